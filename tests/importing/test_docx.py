"""A Word document is read as Word shows it."""

import docx
import pytest

from importing.office_files import links, looks, losses, png, texts, zipped
from turnto.errors import FileError
from turnto.importing.office.docx import read_docx

USUAL = "http://schemas.openxmlformats.org/{}/2006/{}"
STRICT = "http://purl.oclc.org/ooxml/{}/{}"


@pytest.fixture
def read(tmp_path):
    def read(body, relations=(), dialect=USUAL, **parts):
        spaces = {
            "w": dialect.format("wordprocessingml", "main"),
            "r": dialect.format("officeDocument", "relationships"),
            "m": dialect.format("officeDocument", "math"),
            "a": dialect.format("drawingml", "main"),
            "wp": dialect.format("drawingml", "wordprocessingDrawing"),
            "mc": "http://schemas.openxmlformats.org/markup-compatibility/2006",
            "v": "urn:schemas-microsoft-com:vml",
        }
        declared = " ".join(f'xmlns:{prefix}="{space}"' for prefix, space in spaces.items())
        files = {
            f"word/{name}.xml": f"<w:{name} {declared}>{xml}</w:{name}>"
            for name, xml in {"document": f"<w:body>{body}</w:body>", **parts}.items()
        }
        listed = "".join(
            f'<Relationship Id="{key}" Type="{spaces["r"]}/{kind}" Target="{target}"'
            + (' TargetMode="External"/>' if ":" in target else "/>")
            for key, kind, target in relations
        )
        files["word/_rels/document.xml.rels"] = f"<Relationships>{listed}</Relationships>"
        files |= {"word/media/map.png": png(), "word/media/torn.png": b"torn"}
        return read_docx(zipped(tmp_path / "book.docx", files))

    return read


def val(**settings):
    return "".join(f'<w:{name} w:val="{value}"/>' for name, value in settings.items())


def r(text, **settings):
    return f"<w:r><w:rPr>{val(**settings)}</w:rPr><w:t>{text}</w:t></w:r>"


def p(*pieces, own="", **settings):
    runs = "".join(piece if piece.startswith("<") else r(piece) for piece in pieces)
    return f"<w:p><w:pPr>{val(**settings)}{own}</w:pPr>{runs}</w:p>"


def style(key, paragraph="", run="", **settings):
    inside = f"{val(**settings)}<w:pPr>{paragraph}</w:pPr><w:rPr>{run}</w:rPr>"
    return f'<w:style w:styleId="{key}">{inside}</w:style>'


def numbered(key, depth=0):
    return f"<w:numPr>{val(ilvl=depth, numId=key)}</w:numPr>"


def item(key, depth=0):
    return p(own=numbered(key, depth))


def level(depth, pattern, form="decimal", start=1, **more):
    inside = val(start=start, numFmt=form, lvlText=pattern, **more)
    return f'<w:lvl w:ilvl="{depth}">{inside}</w:lvl>'


def definition(key, *levels):
    return f'<w:abstractNum w:abstractNumId="{key}">{"".join(levels)}</w:abstractNum>' + num(
        key, key
    )


def num(key, defined, override=""):
    override = override and f'<w:lvlOverride w:ilvl="0">{override}</w:lvlOverride>'
    return f'<w:num w:numId="{key}">{val(abstractNumId=defined)}{override}</w:num>'


BEGIN, SEPARATE, END = (
    f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "separate", "end")
)


def code(text):
    return f"<w:r><w:instrText>{text}</w:instrText></w:r>"


def field(text, result=""):
    return BEGIN + code(text) + (result and SEPARATE + result) + END


def bookmark(name, inside=""):
    start = f'<w:bookmarkStart w:id="{name}" w:name="{name}"/>'
    return f'{start}{inside}<w:bookmarkEnd w:id="{name}"/>'


def drawing(inside):
    inline = f'<wp:inline><wp:docPr descr="A map"/>{inside}</wp:inline>'
    return f"<w:r><w:drawing>{inline}</w:drawing></w:r>"


@pytest.mark.parametrize("dialect", [USUAL, STRICT])
def test_a_number_cut_across_runs_is_whole(read, dialect):
    link = f'<w:hyperlink w:anchor="far">{r("1")}{r("2")}</w:hyperlink>'
    book = read(p("Turn to ", link, " и", "\u0306"), dialect=dialect)
    assert texts(book) == ["Turn to 12 й"]
    assert links(book) == [("12", "far")]


def test_emphasis_is_inherited_and_toggled(read):
    styles = style("Base", run="<w:i/>") + style("Letter", basedOn="Base")
    styles += style("Stress", run="<w:i/>") + style("Loop", run="<w:b/>", basedOn="Loop")
    runs = r("a"), r("b", rStyle="Stress"), r("c", rStyle="Loop"), r("d", i="false", b=1)
    [block] = read(p(*runs, pStyle="Letter"), styles=styles).blocks
    assert looks(block) == [("a", "i"), ("b", ""), ("c", "ib"), ("d", "b")]


def test_headings_are_known_by_name_or_outline_level(read):
    styles = style("2", val(jc="center"), "<w:b/>", name="Заголовок 2") + style("Own", basedOn="2")
    styles += style("Plain", val(outlineLvl=9), basedOn="2")
    body = p("1", pStyle="Own") + p("2", outlineLvl=0) + p("3", pStyle="Plain", jc="left")
    blocks = read(body, styles=styles).blocks
    assert [(each.heading, each.centred) for each in blocks] == [(2, True), (1, False), (0, False)]
    assert looks(blocks[0]) == [("1", "b")]


def test_lists_continue_and_restart(read):
    numbering = definition(1, level(0, "%1.")) + num(2, 1) + num(3, 1, val(startOverride=40))
    numbering += definition(4, level(0, "§ %1", start=7)) + definition(5, level(0, "o", "bullet"))
    book = read("".join(map(item, (1, 4, 2, 5, 3, 3, 4, 0, 99))), numbering=numbering)
    assert texts(book) == ["1.", "§ 7", "2.", "•", "40.", "41.", "§ 8"]


def test_levels_start_again_unless_told_not_to(read):
    levels = level(0, "%1", "upperRoman"), level(1, "%1.%2", isLgl=1), level(2, "%3", lvlRestart=0)
    body = "".join(item(1, depth) for depth in (1, 2, 1, 0, 1, 2))
    book = read(body, numbering=definition(1, *levels))
    assert texts(book) == ["1.1", "1", "1.2", "II", "2.1", "2"]


@pytest.mark.parametrize(
    ("form", "start", "shown"),
    [
        ("lowerLetter", 28, "bb"),
        ("lowerRoman", 1994, "mcmxciv"),
        ("russianUpper", 10, "К"),
        ("decimalZero", 7, "07"),
        ("ordinal", 112, "112th"),
        ("upperLetter", 999999999, "999999999"),
    ],
)
def test_number_formats(read, form, start, shown):
    assert texts(read(item(1), numbering=definition(1, level(0, "%1", form, start)))) == [shown]


def test_numbering_comes_through_styles(read):
    styles = style("Step", f"<w:numPr>{val(numId=2)}</w:numPr>") + style("Own", basedOn="Step")
    styles += style("Shared", numbered(1))
    numbering = definition(1, level(0, "%1"), level(1, "%2.", pStyle="Step"))
    numbering += definition(2, val(numStyleLink="Shared"))
    body = p("a", pStyle="Step") + p("b", pStyle="Own", own=numbered(0)) + p("c", pStyle="Own")
    assert texts(read(body, styles=styles, numbering=numbering)) == ["1. a", "b", "2. c"]


def test_counting_fields_need_no_saved_result(read):
    fields = [field("SEQ p"), field("SEQ p", r("10")), field(r"SEQ p \* MERGEFORMAT")]
    fields += [field(r"SEQ p \c"), field(r"SEQ p \r 4 \* ROMAN"), field("SEQ other")]
    fields += [field("AUTONUM"), '<w:fldSimple w:instr=" AUTONUM "/>', field(r"AUTONUMLGL \e")]
    book = read("".join(map(p, fields)))
    assert texts(book) == ["1", "10", "11", "11", "IV", "1", "1.", "2.", "1"]


def test_cross_references_lead_to_their_bookmarks(read):
    pieces = [
        BEGIN + code(" RE") + code(r"F FAR \h") + SEPARATE + r("1") + r("2") + END,
        field(r'HYPERLINK \l "far" \o "tip"', field("PAGEREF far", r("3"))),
        f'<w:fldSimple w:instr="REF far">{r("4")}</w:fldSimple>',
        field("far", r("5")),
        f'<w:hyperlink r:id="own">{r("6")}</w:hyperlink>',
        BEGIN + code("IF ") + field("REF far", r("7")) + code(' = 7 "a"') + SEPARATE + r("a") + END,
        f'<w:hyperlink r:id="web" w:anchor="far">{r("site")}</w:hyperlink>',
    ]
    relations = ("own", "hyperlink", "file:///C:/book.docx#far"), ("web", "hyperlink", "mailto:x")
    book = read("".join(map(p, pieces)) + p(bookmark("far", r("12"))), relations)
    assert texts(book) == ["12", "3", "4", "5", "6", "a", "site", "12"]
    assert links(book) == [(text, "far") for text in ("12", "3", "4", "5", "6")]
    assert losses(book) == [(7, "address")]


def test_a_reference_with_no_result_is_worked_out(read):
    body = p(field("REF a"), " or ", field(r"REF b \r"), field("REF gone"), field("DATE"))
    body += p("§ ", bookmark("a", field(r"SEQ p \r 30"))) + p(
        bookmark("b", r("Hall")), own=numbered(1)
    )
    book = read(body, numbering=definition(1, level(0, "%1.", start=31)))
    assert links(book) == [("30", "a"), ("31", "b"), ("?", "gone")]
    assert losses(book) == [(1, "field")]


def test_a_field_that_never_ends_loses_no_words(read):
    book = read(p(BEGIN, code("REF a"), "One.") + p("Two ", field("REF b", r("2"))) + p("Three."))
    assert texts(book) == ["One.", "Two 2", "Three."]
    assert links(book) == [("2", "b")]


def test_a_newer_character_is_read_from_its_fallback(read):
    versions = "<mc:Choice><a:symEx/></mc:Choice><mc:Fallback><w:t>🎲</w:t></mc:Fallback>"
    body = p(f"<w:r><mc:AlternateContent>{versions}</mc:AlternateContent></w:r>")
    assert texts(read(body)) == ["🎲"]


def test_a_formula_keeps_its_signs_apart(read):
    book = read(p("<m:oMath><m:f><m:r><m:t>1</m:t></m:r><m:r><m:t>2</m:t></m:r></m:f></m:oMath>"))
    assert (texts(book), losses(book)) == (["1 2"], [(1, "formula")])


def test_a_bookmark_in_empty_space_belongs_to_what_follows(read):
    book = read(p("End.") + p(bookmark("a")) + bookmark("b") + p("2", bookmark("_GoBack")))
    found = [(each.line, each.anchors, each.after_gap) for each in book.blocks]
    assert found == [(1, (), False), (3, ("a", "b"), True)]


def test_breaks_and_special_characters(read):
    run = (
        "<w:r><w:t>7</w:t><w:br/><w:t>half</w:t><w:noBreakHyphen/><w:t>gi</w:t><w:softHyphen/>"
        '<w:t>ant</w:t><w:tab/><w:sym w:font="Wingdings" w:char="F0E0"/>'
        '<w:sym w:font="Symbol" w:char="F0BE"/><w:sym w:font="Runes" w:char="F041"/></w:r>'
    )
    book = read(p(run) + p("turn to 12", r("1", vertAlign="superscript")))
    assert texts(book) == ["7", "half-giant →—□", "turn to 12¹"]
    assert losses(book) == [(1, "symbol")]


def test_tracked_changes_are_accepted(read):
    gone = "<w:del><w:r><w:delText>5</w:delText></w:r></w:del>"
    body = p("To ", gone, f"<w:ins>{r('6')}</w:ins><w:moveFrom>{r('7')}</w:moveFrom>")
    body += p(gone, own=numbered(1) + "<w:rPr><w:del/></w:rPr>") + item(1)
    body += p("Run ", own="<w:rPr><w:del/></w:rPr>") + p("on.")
    assert texts(read(body, numbering=definition(1, level(0, "%1")))) == ["To 6", "1", "Run on."]


def test_hidden_text_and_comments_are_not_for_the_reader(read):
    body = p("Go ", r("not to 9 ", vanish=1), "on.", '<w:r><w:commentReference w:id="0"/></w:r>')
    book = read(body, comments=f'<w:comment w:id="0">{p("Too easy?")}</w:comment>')
    found = [(each.text, each.is_comment) for each in book.blocks]
    assert found == [("Go on.", False), ("not to 9", True), ("Too easy?", True)]


def test_notes_follow_their_paragraph(read):
    foot, end = (f'<w:r><w:{kind}noteReference w:id="2"/></w:r>' for kind in ("foot", "end"))
    book = read(
        p("Turn to 12", foot, " now", end) + p("13"),
        footnotes=f'<w:footnote w:id="2">{p(" Or 14.", foot)}</w:footnote>',
        endnotes=f'<w:endnote w:id="2">{p("Quickly.")}</w:endnote>',
    )
    assert texts(book) == ["Turn to 12* now**", "* Or 14.", "** Quickly.", "13"]
    assert [each.line for each in book.blocks if each.is_aside] == [1, 1]


def test_wrapped_text_is_read_once(read):
    box = f"<w:txbxContent>{p('A sign.')}</w:txbxContent>"
    twice = f"<mc:Choice><w:drawing>{box}</w:drawing></mc:Choice>"
    twice += f"<mc:Fallback><w:pict>{box}</w:pict></mc:Fallback>"
    margin = f"<w:r><w:pict><w:txbxContent>{p('5')}</w:txbxContent></w:pict></w:r>"
    tagged = p(
        f"<w:smartTag>{r('he ')}</w:smartTag>",
        f"<w:r><mc:AlternateContent>{twice}</mc:AlternateContent></w:r>{margin}",
        "door.",
    )
    body = p("T", own='<w:framePr w:dropCap="drop"/>')
    body += f"<w:sdt><w:sdtContent>{tagged}</w:sdtContent></w:sdt>"
    assert texts(read(body, header1=p("Page 3"))) == ["5", "The door.", "A sign."]


def test_cells_share_their_row(read):
    row = f"<w:tr><w:tc>{p('SKILL')}</w:tc><w:tc>{p('7')}</w:tc></w:tr>"
    a, b, c, d, after = (each.row for each in read(f"<w:tbl>{row * 2}</w:tbl>{p('8')}").blocks)
    assert a == b != c == d
    assert None not in (a, c)
    assert after is None


def test_a_table_of_contents_is_an_aside(read):
    body = p(BEGIN, code(r"TOC \o"), SEPARATE, "1") + p("2 ", field("PAGEREF a", r("9")))
    book = read(body + p(END, "1"))
    assert [each.is_aside for each in book.blocks] == [True, True, False]


def test_pictures_and_what_cannot_be_held(read):
    old = '<w:r><w:pict><v:shape alt="Old"><v:imagedata r:id="map"/></v:shape></w:pict></w:r>'
    body = p("Turn to ", drawing('<a:blip r:embed="map"/>'), "5.") + p(old)
    for inside in ('<a:blip r:embed="torn"/>', '<a:blip r:link="far"/>', "<a:chart/>"):
        body += p(drawing(inside))
    targets = {"map": "media/map.png", "torn": "/word/media/torn.png", "far": "file:///map.png"}
    book = read(body, [(key, "image", target) for key, target in targets.items()])
    assert texts(book) == ["Turn to 5.", "", ""]
    assert [each.picture.description for each in book.blocks[1:]] == ["A map", "Old"]
    assert losses(book) == [(3, "picture"), (4, "linked-picture"), (5, "object")]


@pytest.mark.parametrize(
    ("styled", "properties", "expected"),
    [
        ("", ("Word Document", "python-docx"), ("", "")),
        ("", ("Документ1", "Пользователь Windows"), ("", "")),
        ("", ("The Mill", "The Miller"), ("The Mill", "The Miller")),
        ("The Weir", ("The Mill", "miller7"), ("The Weir", "")),
    ],
)
def test_title_and_author(tmp_path, styled, properties, expected):
    document = docx.Document()
    document.core_properties.title, document.core_properties.author = properties
    document.add_paragraph(styled, "Title")
    document.save(tmp_path / "book.docx")
    book = read_docx(tmp_path / "book.docx")
    assert (book.title, book.author) == expected


def test_another_kind_of_archive_is_refused(tmp_path):
    with pytest.raises(FileError, match="holds no Word document"):
        read_docx(zipped(tmp_path / "book.docx", {"xl/workbook.xml": "<workbook/>"}))
