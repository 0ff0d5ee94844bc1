"""Small books are built, and their PDFs read back."""

import io
import json
import re
import subprocess
import time
from importlib.resources import files
from typing import NamedTuple

import pypdf
import pytest
from fontTools.ttLib import TTFont
from PIL import Image

import turnto
from books import pdf_text
from long_books import long_book
from turnto.cli.main import run
from turnto.model.design import THEMES

MM = 72 / 25.4
TINY = '! title "Tiny"\n== a\n* On -> b\n== b\n! end'


class Built(NamedTuple):
    path: object
    reader: pypdf.PdfReader
    warnings: dict

    @property
    def pages(self):
        return pdf_text(self.path).split("\f")[:-1]

    @property
    def fonts(self):
        return self.reader.pages[0]["/Resources"]["/Font"].values()

    def page_of(self, number):
        return self.reader.get_destination_page_number(self.reader.named_destinations[f"p{number}"])


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "book").mkdir()
    return tmp_path / "book"


@pytest.fixture
def build(folder):
    def build(source=TINY, settings="", **options):
        (folder / "a.turn").write_text(source, encoding="utf-8")
        (folder / "book.toml").write_text(f"[print]\n{settings}", encoding="utf-8")
        warnings = []
        (path,) = turnto.build(folder, to="pdf", out=folder.parent, warn=warnings.append, **options)
        return Built(path, pypdf.PdfReader(path), {each.code: each for each in warnings})

    return build


@pytest.mark.parametrize("columns", [1, 2])
def test_heads_margins_and_the_report_agree_with_the_pages(build, folder, columns):
    built = build(long_book(24, chapters=2), f"columns = {columns}")
    places = {number: built.page_of(number) for number in range(1, 25)}
    texts = built.pages
    assert len(texts) % 2 == 0
    assert re.search(r"Part 0 +1–12\s+Part 12 +13–24", texts[2])
    for page in set(places.values()):
        own = [number for number in places if places[number] == page]
        head = texts[page].strip().split("\n")[0].split()
        wanted = f"{own[0]}–{own[-1]}" if own[1:] else str(own[0])
        assert head[0 if page % 2 else -1] == wanted
        left = min(built.reader.named_destinations[f"p{each}"].left for each in own) / MM
        assert round(left - (13 if page % 2 else 19), 1) in (0, 61.5)
    numbers = {each["id"]: each["number"] for each in turnto.compile(folder)["paragraphs"]}
    close = {
        (each["number"], numbers[op["to"]])
        for each in turnto.compile(folder)["paragraphs"]
        for op in each["code"]
        if op["op"] == "goto"
    }
    seen = {
        int(note["/Dest"][1:])
        for page in range(min(places.values()), len(texts))
        for note in built.reader.pages[page].get("/Annots", [])
        if (places[int(note["/Dest"][1:])] + 1) // 2 == (page + 1) // 2
    }
    links = built.warnings["same-spread"].links
    assert set(links) <= close
    assert {target for _, target in links} == seen
    titles = [each.title for each in built.reader.outline if not isinstance(each, list)]
    assert titles == ["Contents", "How to play", "Part 0", "Part 12"]


def test_a_long_book_has_no_link_on_its_own_spread_even_on_the_largest_page(build):
    built = build(long_book(200, words=(5, 20)), 'trim = "A4"\ncolumns = 2')
    assert built.warnings == {}


def test_the_warning_fails_nothing_and_is_silent_in_source_order(build, folder, capsys):
    assert build(settings='[numbering]\norder = "source"').warnings == {}
    (folder / "book.toml").unlink()
    assert not run(["build", str(folder), "--strict", "--format", "json", "--out", str(folder)])
    (warning,) = json.loads(capsys.readouterr().out)["print_warnings"]
    assert (warning["code"], warning["links"]) == ("same-spread", [{"from": 1, "to": 2}])


@pytest.mark.parametrize(
    ("theme", "family"), list(zip(THEMES, ["PT-Serif", "Source-Sans", "EB-Garamond"], strict=True))
)
def test_a_theme_needs_no_other_font_and_no_clock(build, monkeypatch, theme, family):
    source = (
        "! язык ru\n== a\nЁж № 1 −2 ○·°×◊≈§●»↑→↓← **жирный** *косой*\n* Дальше -> b\n== b\n! конец"
    )
    built = build(source, "dice = true", theme=theme)
    assert "missing-letters" not in built.warnings
    names = {font["/BaseFont"].partition("+")[2] for font in built.fonts}
    assert family in names
    assert all(name.startswith((family, "Source-Sans")) for name in names)
    for font in built.fonts:
        # Letters must be spaced for the weight in which they are drawn.
        (inner,) = font["/DescendantFonts"]
        drawn = TTFont(io.BytesIO(inner["/FontDescriptor"]["/FontFile2"].get_data()))
        first, widths = inner["/W"][-2:]
        assert widths[0] == pytest.approx(drawn["hmtx"][drawn.getGlyphName(first)][0], abs=1)
    before, later = built.path.read_bytes(), time.time() + 1000
    monkeypatch.setattr(time, "time", lambda: later)
    assert build(source, "dice = true", theme=theme).path.read_bytes() == before


def test_a_letter_that_no_bundled_font_has_is_reported(build):
    assert "龍" in build("== a\nA 龍.\n! end").warnings["missing-letters"].message


def test_bleed_lies_outside_the_trim_and_marks_outside_the_bleed(build, folder):
    def sides(box):
        return [round(float(each) / MM, 1) for each in box]

    Image.new("RGB", (90, 120), "red").save(folder / "cover.png")
    built = build(settings='trim = "pocket"\nbleed = 5\ncrop_marks = true\ncover = "cover.png"')
    page = built.reader.pages[0]
    assert sides(page.trimbox) == [0, 0, 110, 178]
    assert sides(page.bleedbox) == [-5, -5, 115, 183]
    assert sides(page.mediabox)[0] < -10
    assert "Tiny" in built.pages[2]
    built = build(settings='bleed = 3\ninside_bleed = false\ncover = "cover.png"')
    boxes = [sides(page.mediabox) for page in built.reader.pages[:2]]
    assert boxes == [[0, -3, 151, 213], [-3, -3, 148, 213]]
    command = ["pdftoppm", "-r", "20", "-l", "1", str(built.path)]
    shown = Image.open(io.BytesIO(subprocess.run(command, capture_output=True, check=True).stdout))
    corners = [(1, 1), (shown.width - 2, shown.height - 2)]
    assert {shown.getpixel(each) for each in corners} == {(255, 0, 0)}
    assert "cover.png" in built.warnings["low-resolution"].message


def test_a_full_page_picture_follows_its_paragraph_and_is_judged_at_that_size(build, folder):
    Image.new("L", (580, 100)).save(folder / "plate.png", dpi=(300, 300))
    source = "== a\nBefore.\n![A plate](plate.png)\nAfter.\n! end"
    assert build(source).warnings == {}
    built = build(source, 'full_page = "plate.png"')
    assert "After." in built.pages[built.page_of(1)]
    assert built.pages[built.page_of(1) + 1].split() == ["1", "A", "plate"]
    # 580 pixels across 116 mm.
    assert "127 dpi" in built.warnings["low-resolution"].message


def test_own_fonts_css_and_templates(build, folder):
    font = files("fontpkg_pt_serif").joinpath("files/PT_Serif-Web-Bold.ttf").read_bytes()
    for name in ("style", "templates"):
        (folder / name).mkdir()
    (folder / "style" / "own.ttf").write_bytes(font)
    (folder / "style" / "ещё.css").write_text('h3::after { content: " ЗНАК" }', encoding="utf-8")
    (folder / "style" / "a.css").write_text(
        '@import "ещё.css"; @page { size: A3; margin: 4cm } h1 { colr: red }', encoding="utf-8"
    )
    (folder / "templates" / "margins.html").write_text(
        '{% include "turnto/margins.html" %}<p>folio {{ page.folio }}</p>'
    )
    built = build(
        settings='css = "style/a.css"\nheading_fonts = "style/own.ttf"\ntemplates = "templates"'
    )
    page = built.page_of(1)
    assert "ЗНАК" in built.pages[page]
    assert f"folio {page + 1}" in built.pages[page]
    assert round(built.reader.pages[0].mediabox.width / MM) == 148
    assert any("Book-Heading" in font["/BaseFont"] for font in built.fonts)
    assert "colr" in built.warnings["own-style"].message


def test_own_css_cannot_reach_outside_the_book(build, folder):
    outside = folder.parent / "private.css"
    outside.write_text('h3::after { content: "PRIVATE" }')
    (folder / "link.css").symlink_to(outside)
    names = [outside.as_uri(), "../private.css", "%2e%2e/private.css", "link.css"]
    (folder / "a.css").write_text("".join(f'@import "{each}";' for each in names))
    built = build(settings='css = "a.css"')
    assert "PRIVATE" not in "".join(built.pages)
    assert "not inside" in built.warnings["own-style"].message


@pytest.mark.parametrize(
    "text", ["{{ book.__class__.__mro__ }}", "{% if %}", "{{ design.folder }}"]
)
def test_a_faulty_template_is_named_with_its_line(build, folder, text):
    (folder / "own").mkdir()
    (folder / "own" / "title.html").write_text(f"<p>\n{text}")
    with pytest.raises(turnto.FileError, match=r"“title.html”, line 2"):
        build(settings='templates = "own"')


def test_progress_counts_the_pages(build):
    told = []
    build(progress=lambda *each: told.append(each))
    assert told == [("book.pdf", page) for page in range(len(told))]
    assert len(told) > 2


def test_sixteen_bit_grey_keeps_its_tone(build, folder):
    Image.new("I;16", (9, 9), 100 * 257).save(folder / "scan.png")
    built = build("== a\n![](scan.png)\n! end")
    assert built.reader.pages[built.page_of(1)].images[0].image.getpixel((4, 4)) == 100


def test_a_long_title_caption_or_imprint_loses_no_word(build, folder):
    Image.new("L", (10, 90)).save(folder / "tall.png")
    source = f'! title "{"title " * 20}"\n== a\n![{"caption " * 30}](tall.png)\n! end'
    settings = f'trim = "150x100"\nfull_page = "tall.png"\nimprint = "{"imprint " * 300}"'
    pages = [page.lower() for page in build(source, settings, theme="antique").pages]
    assert pages[0].count("title") == 20
    assert max(page.count("caption") for page in pages) == 30
    assert "".join(pages).count("imprint") == 300
