"""An OpenDocument text is read as Writer shows it, whether it is zipped or flat."""

import base64

import pytest

from importing.office_files import links, looks, losses, png, texts, zipped
from turnto.errors import FileError
from turnto.importing.office.odt import read_odt

OASIS = "urn:oasis:names:tc:opendocument:xmlns:{}:1.0"
SPACES = {
    **{name: OASIS.format(name) for name in ("office", "text", "style", "table", "manifest")},
    "draw": OASIS.format("drawing"),
    "fo": OASIS.format("xsl-fo-compatible"),
    "svg": OASIS.format("svg-compatible"),
    "xlink": "http://www.w3.org/1999/xlink",
    "dc": "http://purl.org/dc/elements/1.1/",
}


def document(inside):
    declared = " ".join(f'xmlns:{prefix}="{space}"' for prefix, space in SPACES.items())
    return f"<office:document {declared}>{inside}</office:document>"


@pytest.fixture(params=["odt", "fodt"])
def read(request, tmp_path):
    def read(body, styles="", automatic="", meta=""):
        parts = {
            "meta.xml": f"<office:meta>{meta}</office:meta>",
            "styles.xml": f"<office:styles>{styles}</office:styles>",
            "content.xml": f"<office:automatic-styles>{automatic}</office:automatic-styles>"
            f"<office:body><office:text>{body}</office:text></office:body>",
        }
        path = tmp_path / f"book.{request.param}"
        if request.param == "odt":
            zipped(path, {name: document(xml) for name, xml in parts.items()} | {"map.png": png()})
        else:
            inside = f"<office:binary-data>{base64.b64encode(png()).decode()}</office:binary-data>"
            flat = "".join(parts.values()).replace(' xlink:href="map.png">', f">{inside}")
            path.write_text(document(flat), "utf-8")
        return read_odt(path)

    return read


def t(tag, inside="", **attributes):
    own = "".join(f' text:{key.replace("_", "-")}="{value}"' for key, value in attributes.items())
    return f"<text:{tag}{own}>{inside}</text:{tag}>"


def p(inside="", style=""):
    return t("p", inside, style_name=style)


def style(name, parent="", text="", paragraph="", family="paragraph"):
    return (
        f'<style:style style:name="{name}" style:family="{family}"'
        f' style:parent-style-name="{parent}"><style:paragraph-properties {paragraph}/>'
        f"<style:text-properties {text}/></style:style>"
    )


def level(depth, form="1", more="", tag="list-level-style-number"):
    return f'<text:{tag} text:level="{depth}" style:num-format="{form}" {more}/>'


def list_style(name, *levels):
    return f'<text:list-style style:name="{name}">{"".join(levels)}</text:list-style>'


ITEM = t("list-item", p())


def test_styles_are_inherited(read):
    styles = style("Heading_20_2", text='fo:font-weight="bold"')
    automatic = style("P1", "Heading_20_2", paragraph='fo:text-align="center"')
    automatic += style("T1", text='fo:font-style="italic" fo:font-weight="400"', family="text")
    [block] = read(p("a" + t("span", "b", style_name="T1") + "c", "P1"), styles, automatic).blocks
    assert (block.heading, block.centred) == (2, True)
    assert looks(block) == [("a", "b"), ("b", "i"), ("c", "b")]


def test_spaces_and_breaks(read):
    book = read(p("\n  7<text:line-break/>a\n b<text:tab/>c<text:s/>gi\xadant") + p() + p("8"))
    assert texts(book) == ["7", "a b c giant", "8"]
    assert [(each.line, each.after_gap) for each in book.blocks[1:]] == [(1, False), (3, True)]


def test_lists_start_again_unless_continued(read):
    styles = list_style("L", level(1, more='style:num-prefix="§ " text:start-value="5"'))
    styles += list_style("B", level(1, tag="list-level-style-bullet"))
    body = f'<text:list xml:id="first" text:style-name="L">{ITEM * 2}</text:list>'
    body += t("list", ITEM, style_name="L") + t("list", ITEM, style_name="B")
    body += t("list", t("list-header", p("head")) + ITEM, style_name="L", continue_list="first")
    restarted = t("list-item", p("a") + p("b"), start_value=40)
    body += t("list", ITEM + restarted + ITEM, style_name="L", continue_numbering="true")
    expected = ["§ 5", "§ 6", "§ 5", "•", "head", "§ 7", "§ 8", "§ 40 a", "b", "§ 41"]
    assert texts(read(body, styles)) == expected


def test_nested_lists_show_the_levels_above(read):
    styles = list_style("L", level(1, "I"), level(2, "a", 'text:display-levels="2"'))
    nested = t("list-item", p() + t("list", ITEM * 2))
    body = t("list", nested * 2 + t("list-item", t("list", ITEM)), style_name="L")
    assert texts(read(body, styles)) == ["I", "I.a", "I.b", "II", "II.a", "II.b", "II.c"]


def test_headings_take_the_outline_numbers(read):
    levels = level(1, "", tag="outline-level-style") + level(2, tag="outline-level-style")
    body = t("h", "Part", outline_level=1) + t("h", outline_level=2) * 2
    body += t("h", "Aside", outline_level=2, is_list_header="true")
    body += t("h", outline_level=2, restart_numbering="true", start_value=9)
    book = read(body, t("outline-style", levels))
    found = [(each.text, each.heading) for each in book.blocks]
    assert found == [("Part", 1), ("1", 2), ("2", 2), ("Aside", 2), ("9", 2)]


def test_links_and_references(read):
    pieces = [
        '<text:a xlink:href="#%D1%8F">1<text:span>2</text:span></text:a>',
        t("bookmark-ref", ref_name="я"),
        t("sequence-ref", "3", ref_name="ref0"),
        '<text:a xlink:href="#1.14|outline">14</text:a>',
        '<text:a xlink:href="mailto:x">post</text:a>',
    ]
    body = p(" ".join(pieces)) + p(
        t("bookmark-start", name="я") + "12" + t("bookmark-end", name="я")
    )
    body += p(t("sequence", "12", name="N")) + p(t("sequence", name="N", ref_name="ref0"))
    book = read(body + t("h", "14"))
    assert links(book) == [("12", "я"), ("12", "я"), ("3", "ref0"), ("14", "1.14|outline")]
    found = [(each.text, each.anchors) for each in book.blocks if each.anchors]
    assert found == [("12", ("я",)), ("13", ("ref0",)), ("14", ("1.14|outline",))]
    assert losses(book) == [(1, "address")]


def test_changes_notes_and_comments(read):
    body = t("tracked-changes", t("changed-region", t("deletion", p("old")), id="d"))
    gone = t("change-start", change_id="d") + "5" + t("change-end", change_id="d")
    note = t("note", t("note-citation", "1") + t("note-body", p("Or 7.")))
    remark = f"<office:annotation><dc:creator>x</dc:creator>{p('Why?')}</office:annotation>"
    body += p(f"To {gone}6{note}{t('span', 'secret', style_name='H')}.{remark}")
    book = read(body, style("H", text='text:display="none"', family="text"))
    assert texts(book) == ["To 6*.", "secret", "* Or 7.", "Why?"]
    assert [each.text for each in book.blocks if each.is_comment] == ["secret", "Why?"]
    assert [each.text for each in book.blocks if each.is_aside] == ["* Or 7."]


def test_tables_and_contents(read):
    source = t("table-of-content-source", t("index-title-template", "Contents"))
    cells = f"<table:table-cell>{p('7')}</table:table-cell>" * 2
    body = t("table-of-content", source + t("index-body", p("1")))
    body += f"<table:table>{f'<table:table-row>{cells}</table:table-row>' * 2}</table:table>"
    contents, a, b, c, d = read(body).blocks
    assert (contents.text, contents.is_aside, contents.row) == ("1", True, None)
    assert a.row == b.row != c.row == d.row


def test_frames(read):
    insides = [
        '<draw:image xlink:href="map.png"></draw:image><svg:desc>A map</svg:desc>',
        f"<draw:text-box>{p('A sign.')}</draw:text-box>",
        '<draw:image xlink:href="../map.png"/>',
        "<draw:object/>",
    ]
    book = read("".join(p(f"<draw:frame>{each}</draw:frame>") for each in insides))
    assert texts(book) == ["", "A sign."]
    assert (book.blocks[0].picture.suffix, book.blocks[0].picture.description) == (".png", "A map")
    assert losses(book) == [(3, "linked-picture"), (4, "object")]


def test_the_title_style_comes_before_the_properties(read):
    meta = "<dc:title>The Mill</dc:title><dc:creator>The Miller</dc:creator>"
    assert read(p("12", "Title"), meta=meta).title == "The Mill"
    book = read(p("The<text:line-break/>Weir", "P1"), automatic=style("P1", "Title"), meta=meta)
    assert (book.title, book.author) == ("The Weir", "The Miller")


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ({"content.xml": document("<office:body/>")}, "holds no text document"),
        ({"META-INF/manifest.xml": document("<manifest:encryption-data/>")}, "password"),
    ],
)
def test_refusals(tmp_path, parts, cause):
    with pytest.raises(FileError, match=cause):
        read_odt(zipped(tmp_path / "book.odt", parts))
