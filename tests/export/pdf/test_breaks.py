"""Where lines and pages break, seen in WeasyPrint's boxes."""

import re
import subprocess
from collections import defaultdict

import pytest
from weasyprint.formatting_structure import boxes

from books import document
from long_books import long_book
from turnto.export.pdf.engine import Engine
from turnto.export.pdf.internals import listening
from turnto.export.pdf.markup import Markup
from turnto.export.pdf.render import render_pdf
from turnto.model.design import THEMES, Design
from turnto.paper.document import Grid, Line, Table
from turnto.wording.phrases import Run


def frames(book, design):
    complaints = []
    with listening(None, complaints):
        pages = Engine(design).lay_out(Markup(book, design).text()).pages
    assert complaints == []
    return [page._page_box for page in pages]


def inside(box, kind):
    return [each for each in box.descendants() if isinstance(each, kind)]


def prices(rows):
    return Grid(
        [(not at, [[Run("Goods" if not at else "rope")], [Run("5")]]) for at in range(rows)]
    )


@pytest.mark.parametrize("theme", THEMES)
def test_no_number_line_or_table_is_left_stranded(theme):
    book = document(long_book(24, words=(10, 70)))
    for section in book.sections[::2]:
        results = Table(
            [([Run(str(each))], [Line("instruction", [Run("Go.")])]) for each in (1, 2)]
        )
        section.blocks[1:1] = [prices(5), results]
    pieces = defaultdict(list)
    for frame in frames(book, Design(110, 178, columns=2, theme=theme)):
        lines = inside(frame, boxes.LineBox)
        assert lines[-1].element_tag != "h3"
        for table in inside(frame, boxes.TableBox):
            assert table.element not in pieces
            pieces[table.element] = []
        for element in {line.element for line in lines if line.element_tag == "p"}:
            pieces[element].append(sum(line.element is element for line in lines))
    split = [counts for counts in pieces.values() if len(counts) > 1]
    assert split
    assert min(map(min, split)) >= 2


def test_a_table_longer_than_the_page_repeats_its_header():
    book = document("== a\n! end")
    book.sections[0].blocks.insert(0, prices(60))
    words = [[each.text for each in inside(f, boxes.TextBox)] for f in frames(book, Design())]
    headers = [each.count("Goods") for each in words if "rope" in each]
    assert len(headers) > 1
    assert set(headers) == {1}


@pytest.mark.parametrize("theme", ["classic", "antique"])
def test_a_justified_line_has_equal_spaces(theme, tmp_path):
    book = document(
        "== a\n‘Yes. A Very odd way, Tom. You will. And **so** " + "on " * 30 + "\n! end"
    )
    (tmp_path / "a.pdf").write_bytes(render_pdf(book, Design(theme=theme)).pdf)
    command = ["pdftotext", "-bbox", "-enc", "UTF-8", str(tmp_path / "a.pdf"), "-"]
    found = subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout
    edges = re.findall(r'xMin="([\d.]+)".*?xMax="([\d.]+)"', found.partition("Yes.")[2])[:10]
    gaps = [float(edges[at + 1][0]) - float(edges[at][1]) for at in range(9)]
    assert max(gaps) - min(gaps) < 0.3
