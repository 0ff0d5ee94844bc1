"""The book's theme in the Word file and the e-book."""

import io
import re
import zipfile
from functools import cache

import docx
import pytest
from docx.enum.text import WD_ALIGN_PARAGRAPH
from fontTools.ttLib import TTFont

import turnto


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    @cache
    def build(theme, kind):
        folder = tmp_path_factory.mktemp("book")
        (folder / "a.turn").write_text("== 1\nВы *дома*.\n! конец\n", encoding="utf-8")
        (folder / "book.toml").write_text(f'[print]\ntheme = "{theme}"')
        (path,) = turnto.build(folder, to=kind, out=folder / "dist")
        return path

    return build


@pytest.mark.parametrize(
    ("theme", "font", "alignment", "has_small_capitals"),
    [
        ("classic", "Times New Roman", WD_ALIGN_PARAGRAPH.CENTER, False),
        ("modern", "Arial", WD_ALIGN_PARAGRAPH.LEFT, False),
        ("antique", "Garamond", WD_ALIGN_PARAGRAPH.CENTER, True),
    ],
)
def test_word_has_its_font_and_headings(built, theme, font, alignment, has_small_capitals):
    styles = docx.Document(built(theme, "docx")).styles
    assert styles.element.xpath("w:docDefaults//w:rFonts/@w:ascii") == [font]
    assert styles["Heading 2"].paragraph_format.alignment == alignment
    assert bool(styles["Heading 1"].font.small_caps) == has_small_capitals


@pytest.mark.printing
def test_an_ebook_carries_the_letters_that_it_needs_in_fixed_weights(built):
    with zipfile.ZipFile(built("antique", "epub")) as ebook:
        style, package = (ebook.read(f"EPUB/{n}").decode() for n in ("book.css", "package.opf"))
        names = [name[5:] for name in ebook.namelist() if name.endswith(".ttf")]
        fonts = [TTFont(io.BytesIO(ebook.read(f"EPUB/{name}"))) for name in names]
    assert 'body { font-family: "EB Garamond"' in style
    assert all(name in style and name in package for name in names)
    assert sorted(font["OS/2"].usWeightClass for font in fonts) == [400, 400, 700]
    for font in fonts:
        assert "fvar" not in font
        assert set(map(ord, "Выдома1")) <= font.getBestCmap().keys()
        assert ord("Ω") not in font.getBestCmap()


def test_the_default_theme_leaves_an_ebooks_typeface_to_the_reader(built):
    with zipfile.ZipFile(built("classic", "epub")) as ebook:
        assert b"font-family" not in ebook.read("EPUB/book.css")


@pytest.mark.printing
@pytest.mark.parametrize(
    ("theme", "holder", "family"),
    [("modern", "Adobe", "Book Sans"), ("antique", "The EB Garamond Project", "EB Garamond")],
)
def test_an_ebooks_fonts_keep_to_the_open_font_license(built, theme, holder, family):
    """Condition 2 asks for the notice and the licence, and 3 for no use of a reserved name."""
    with zipfile.ZipFile(built(theme, "epub")) as ebook:
        style, package, licence = (
            ebook.read(f"EPUB/{name}").decode()
            for name in ("book.css", "package.opf", "fonts/licence.txt")
        )
        files = [ebook.read(name) for name in ebook.namelist() if name.endswith(".ttf")]
    assert holder in licence.partition("\n")[0]
    assert "PERMISSION & CONDITIONS" in licence
    assert 'href="fonts/licence.txt"' in package
    assert set(re.findall('font-family: "(.*?)"', style)) == {family}
    tables = [TTFont(io.BytesIO(file))["name"] for file in files]
    assert [table.getBestFullName() for table in tables] == [
        family,
        f"{family} Bold",
        f"{family} Italic",
    ]
    for table in tables:
        assert holder in table.getDebugName(0)
        assert "SIL Open Font License" in table.getDebugName(13)
        # Only the notices of copyright and of the trademark may say it.
        assert {each.nameID for each in table.names if "Source" in str(each)} <= {0, 7}


def test_word_holds_no_font_and_nothing_of_a_template(built):
    with zipfile.ZipFile(built("antique", "docx")) as file:
        parts = {name[5:] for name in file.namelist() if re.match("word/(?!_rels)", name)}
    assert parts == {"document.xml", "styles.xml", "settings.xml", "numbering.xml", "footer1.xml"}
