"""A row of a manuscript's table as a line under `! table`."""

import re
from collections.abc import Mapping

from turnto.importing.output import Locator, Mark, Marked, Origin
from turnto.importing.prose import prose_line
from turnto.importing.structure.passages import Passage
from turnto.importing.structure.tables import Piece, Row

INDENT = "    "
_SPECIAL = re.compile(r"\||^=$|^[-–—:](?=[-–—:]+$)")
"""What would end the cell, begin a page, or make a header of the rows above."""


def table_row(
    row: Row, links: Mapping[Passage, list[Mark]], is_head: bool
) -> tuple[str, Origin, Locator]:
    has_edges = not (row[0] and row[-1])
    text = INDENT + "| " * has_edges
    marks: list[Mark] = []
    starts: list[tuple[int, Piece]] = []
    for column, cell in enumerate(row):
        text += " | " * bool(column)
        for index, piece in enumerate(cell):
            text += " " * bool(index)
            starts.append((at := len(text), piece))
            own = _marks(piece, links[piece.passage], is_head)
            marks += (Mark(start + at, end + at, source) for start, end, source in own)
            text += piece.text
    line = Marked(text + " |" * has_edges, marks)

    def origin_of(start: int, end: int) -> Origin:
        start, end = line.before(start, end)
        at, piece = next((each for each in reversed(starts) if each[0] <= start), starts[0])
        return piece.passage.origin(max(start, at) - at + piece.start, end - at + piece.start)

    return line.text, starts[0][1].passage.origin(starts[0][1].start), origin_of


def _marks(piece: Piece, links: list[Mark], is_head: bool) -> list[Mark]:
    """A header needs no bold type of its own."""
    own = [
        Mark(start - piece.start, end - piece.start, source)
        for start, end, source in links
        if piece.start <= start < piece.end
    ]
    runs = [run._replace(strong=run.strong and not is_head) for run in piece.runs]
    return prose_line(runs, own, _SPECIAL).marks
