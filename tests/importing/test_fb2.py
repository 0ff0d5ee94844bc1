"""FictionBook as a manuscript."""

import base64
import io
import zipfile

import pytest
from PIL import Image

from turnto.importing.manuscript import Run
from turnto.importing.reader import read_manuscript

WORDS = "Вы стоите у ворот замка, и стража спит."


def book(body, about="", rest="", declared="utf-8"):
    return (
        f'<?xml version="1.0" encoding="{declared}"?>\n'
        '<FictionBook xmlns="http://www.gribuser.ru/xml/fictionbook/2.0"'
        ' xmlns:l="http://www.w3.org/1999/xlink">'
        f"<description><title-info>{about}</title-info></description>"
        f"<body>{body}</body>{rest}</FictionBook>"
    )


def section(number, text, prefix="p"):
    return f'<section id="{prefix}{number}"><title><p>{number}</p></title><p>{text}</p></section>'


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "tale.fb2").write_bytes(text.encode(encoding))
        return read_manuscript(tmp_path / "tale.fb2")

    return read


def texts(manuscript):
    return [block.text for block in manuscript.blocks]


def test_title_authors_cover_and_annotation(read):
    png = io.BytesIO()
    Image.new("RGB", (2, 2)).save(png, "PNG")
    about = (
        "<author><first-name>А.</first-name><last-name>Б.</last-name></author>"
        "<author><nickname>В.</nickname></author><book-title>Замок</book-title>"
        '<annotation><p>О замке.</p></annotation><coverpage><image l:href="#c.png"/></coverpage>'
    )
    binary = f'<binary id="c.png">{base64.encodebytes(png.getvalue()).decode()}</binary>'
    manuscript = read(book(section(1, 'Да.<image l:href="#gone"/>'), about, binary))
    assert (manuscript.title, manuscript.author) == ("Замок", "А. Б., В.")
    assert texts(manuscript) == ["", "О замке.", "1", "Да."]
    assert manuscript.blocks[0].picture.data == png.getvalue()
    assert ["gone" in loss.message.render("ru") for loss in manuscript.losses] == [True]


def test_headings_anchors_links_and_emphasis(read):
    text = '<emphasis>Go\n  on</emphasis> to <a l:href="#p1" type="note"><strong>1</strong></a>'
    heading, prose = read(book(section(1, text))).blocks
    assert heading.heading and heading.anchors == ("p1",)
    assert prose.runs == [Run("Go on", em=True), Run(" to "), Run("1", strong=True, anchor="p1")]


def test_poems_quotations_and_tables_lose_no_word(read):
    blocks = read(
        book(
            "<epigraph><p>a</p><text-author>b</text-author></epigraph><section>"
            "<poem><title><p>c</p></title><stanza><v>d</v><v>e</v></stanza></poem><empty-line/>"
            "<cite><p>f</p></cite>g<table><tr><th>h</th><td>7</td></tr></table></section>"
        )
    ).blocks
    assert "".join(each.text + " " for each in blocks) == "a b c d e f g h 7 "
    assert not any(each.heading for each in blocks)
    assert blocks[5].after_gap and blocks[-1].row == blocks[-2].row != blocks[-3].row


def test_a_note_follows_its_paragraph_and_is_no_link(read):
    story = section(1, 'An ell<a l:href="#n2" type="note">2</a>.') + section(2, "End.")
    notes = f'<body name="notes">{section(2, "A measure.", "n")}</body>'
    blocks = read(book(story, rest=notes)).blocks
    assert [each.text for each in blocks] == ["1", "An ell².", "² A measure.", "2", "End."]
    assert blocks[2].is_aside and not any(run.anchor for run in blocks[1].runs)


def test_paragraphs_may_be_kept_as_notes(read):
    paragraphs = section(1, '<a l:href="#p2" type="note">2</a>') + section(2, "End.")
    rules = "<p>1. Roll.</p><p>2. Add.</p>"
    blocks = read(book(rules, rest=f'<body name="notes">{paragraphs}</body>')).blocks
    assert [each.text for each in blocks if each.heading] == ["1", "2"]


def test_a_number_that_is_only_in_the_id(read):
    body = '<section id="p1"><p>Go.</p></section><section id="p7"><p>End.</p></section>'
    assert texts(read(book(body))) == ["1", "Go.", "7", "End."]


@pytest.mark.parametrize("declared", ["utf-8", "windows-1251", "utf-16", "latin-1", "nonsense"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251", "koi8-r"])
def test_the_bytes_outweigh_the_declared_encoding(read, declared, encoding):
    assert texts(read(book(f"<p>{WORDS}</p>", declared=declared), encoding)) == [WORDS]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("<p>salt & bread &amp; more</p>", ["salt & bread & more"]),
        ("<p>a&nbsp;&mdash; b&#1;\x02</p>", ["a\u00a0— b"]),
        ("<p>if 2 < 3 <your name></p>", ["if 2 < 3 <your name>"]),
        ("<p><strong>a<emphasis>b</strong></emphasis><p>c<br>d</p></i>", ["ab", "c", "d"]),
        ("<p>& <a x:href=#z>1</a><!-- b --><![CDATA[<c>]]></p>", ["& 1<c>"]),
    ],
)
def test_ill_formed_files_are_mended(read, written, meant):
    assert texts(read("junk\n" + book(written) + "\0junk")) == meant


@pytest.mark.parametrize("name", ["tale.fb2.zip", "tale.fbz", "tale.zip", "tale.fb2"])
def test_zipped(tmp_path, name):
    with zipfile.ZipFile(tmp_path / name, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("library.txt", "About us")
        archive.writestr("__MACOSX/._tale.fb2", "x")
        archive.writestr("tale.fb2", book(f"<p>{WORDS}</p>"))
    assert texts(read_manuscript(tmp_path / name)) == [WORDS]
