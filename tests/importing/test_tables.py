"""Tables, from every kind of manuscript."""

from html import escape

import pytest

import turnto
from importing.office_files import zipped
from importing.test_docx import USUAL, p
from importing.test_fb2 import book
from importing.test_odt import document
from turnto.importing.convert import convert
from turnto.syntax import ast

LEFT, ABOVE = "merged with the cell on the left", "merged with the cell above"
MERGING = ["docx", "fodt", "fb2", "html.md"]


def spans(rows, y, x):
    across = next(at for at, each in enumerate([*rows[y][x + 1 :], ""], 1) if each != LEFT)
    down = next(at for at, each in enumerate([*rows[y + 1 :], [""] * 9], 1) if each[x] != ABOVE)
    return across, down


def cell(kind, rows, y, x, is_head):
    text, (across, down) = escape(rows[y][x]), spans(rows, y, x)
    is_covered = text in (LEFT, ABOVE)
    if kind == "docx":
        settings = f'<w:tcPr><w:gridSpan w:val="{across}"/></w:tcPr>'
        return "" if text == LEFT else f"<w:tc>{settings}{p('' if is_covered else text)}</w:tc>"
    if kind == "fodt":
        own = f"<table:table-cell><text:p>{text}</text:p></table:table-cell>"
        return "<table:covered-table-cell/>" if is_covered else own
    tag = "th" if is_head else "td"
    return "" if is_covered else f'<{tag} colspan="{across}" rowspan="{down}">{text}</{tag}>'


def table(kind, rows, heads):
    if kind == "txt":
        return "\n".join("\t".join(row) for row in rows)
    if kind == "md":
        lines = ["| " + " | ".join(each.replace("|", r"\|") for each in row) + " |" for row in rows]
        return "\n".join(lines[:heads] + ["|--|--|"] * heads + lines[heads:])
    made = ""
    for y, row in enumerate(rows):
        cells = "".join(cell(kind, rows, y, x, y < heads) for x in range(len(row)))
        if kind == "docx":
            made += f"<w:tr><w:trPr>{'<w:tblHeader/>' * (y < heads)}</w:trPr>{cells}</w:tr>"
        elif kind == "fodt":
            own = f"<table:table-row>{cells}</table:table-row>"
            head = f"<table:table-header-rows>{own}</table:table-header-rows>"
            made += head if y < heads else own
        else:
            made += f"<tr>{cells}</tr>"
    tag = {"docx": "w:tbl", "fodt": "table:table"}.get(kind, "table")
    return f"<{tag}>{made}</{tag}>"


@pytest.fixture
def write(tmp_path):
    def write(kind, rows, heads=0):
        path = tmp_path / f"tale.{kind}"
        line = {"docx": p, "fodt": "<text:p>{}</text:p>".format, "fb2": "<p>{}</p>".format}
        line = line.get(kind, "\n\n{}\n\n".format)
        body = line("1") + line("Look, or turn to 20.") + table(kind, rows, heads)
        body += "".join(map(line, ["20", "Turn to 30.", "30", "Home."]))
        if kind == "docx":
            space = USUAL.format("wordprocessingml", "main")
            xml = f'<w:document xmlns:w="{space}"><w:body>{body}</w:body></w:document>'
            return zipped(path, {"word/document.xml": xml})
        if kind == "fodt":
            body = document(f"<office:body><office:text>{body}</office:text></office:body>")
        path.write_text(book(body) if kind == "fb2" else body, encoding="utf-8")
        return path

    return write


def rows_of(path):
    def words(part):
        return part.text if isinstance(part, ast.Words) else f"<{part.target.text}>"

    assert [each.code for each in turnto.check(path) if each.severity == "error"] == []
    rows = [each for each in turnto.load(path).paragraphs["1"].body if isinstance(each, ast.Row)]
    cells = [["".join(map(words, each)) for each in row.cells] for row in rows]
    return cells, sum(row.is_head for row in rows)


@pytest.mark.parametrize("kind", [*MERGING, "md"])
def test_a_table_keeps_its_header_its_empty_cells_and_its_links(write, kind):
    long = "The mail packet, which calls at every island on the way and never hurries"
    rows = [["", "Flag", "Then"], ["Heron", "", "turn to 20"], [long, "red", "turn to 30"]]
    assert rows_of(write(kind, rows, heads=1)) == (
        [rows[0], ["Heron", "", "turn to <20>"], [long, "red", "turn to <30>"]],
        1,
    )


@pytest.mark.parametrize("kind", MERGING)
def test_a_merged_cell_is_printed_once_and_moves_no_other(write, kind):
    rows = [["Wares", LEFT, "Price"], ["Rope", "long", "dear"], [ABOVE, "short", "cheap"]]
    assert rows_of(write(kind, rows)) == (
        [["Wares", "", "Price"], ["Rope", "long", "dear"], ["", "short", "cheap"]],
        0,
    )


@pytest.mark.parametrize("kind", ["docx", "txt"])
def test_words_above_numbers_are_a_header(write, kind):
    rows = [["", "SKILL", "STAMINA"], ["First rat", "5", "4"], ["Second rat", "6", "3"]]
    assert rows_of(write(kind, rows)) == (rows, 1)


def test_no_cell_is_read_as_markup(write):
    rows = [["=", "a|b"], ["--", "--"], ["// no", "*x*"], ["? 3", "[[x]]"], ["! end", "\\"]]
    assert rows_of(write("docx", rows)) == (rows, 0)


@pytest.mark.parametrize(
    ("kind", "rows"),
    [
        ("docx", [["A note in a box."], ["And another."]]),
        ("docx", [["The left column runs on. " * 20, "So does the right."], ["More.", "More."]]),
        ("docx", [["10", "A whole paragraph. Turn to 11."], ["11", "And one more. Turn to 10."]]),
        ("txt", [["a)", "Wait."], ["b)", "Run."]]),
        ("txt", [["One", "two"], ["One", "two", "three"]]),
    ],
)
def test_what_only_lays_out_the_page_stays_prose(write, kind, rows):
    text = convert(write(kind, rows)).text
    assert "! table" not in text
    assert rows[0][-1] in text.replace("[[", "").replace("]]", "")


def test_a_finding_in_a_cell_points_at_that_cell(write):
    path = write("txt", [["North", "turn to 20"], ["South *gate*", "turn to 21"]])
    (found,) = turnto.check(path)
    assert found.code == "unknown-paragraph"
    assert found.source_line[found.column - 1 :][: found.length] == "21"
