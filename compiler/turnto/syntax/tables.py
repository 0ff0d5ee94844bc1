"""The lines under `! table`, as rows of cells."""

import re
from dataclasses import field
from itertools import pairwise

from turnto.messages import Message
from turnto.syntax import ast
from turnto.syntax.brackets import trim
from turnto.syntax.grammar import ParseError
from turnto.syntax.lines import Line
from turnto.syntax.nodes import node_class
from turnto.syntax.prose import read_text

_BARS = re.compile(r"\\.|\[\[[^\[\]]*+\]\]|(?P<bar>\|)")
_DASHES = re.compile(r":?[-–—]{2,}:?")


@node_class
class TableReader(ast.Node):
    """It is no part of the tree: its rows stand among the lines around it."""

    on_screen: bool = False
    rows: list[ast.Row] = field(default_factory=list)

    def read(self, line: Line) -> ast.Row | None:
        """None for the dashes that make a header of the rows above them."""
        places = _cells(line.text)
        if all(_DASHES.fullmatch(line.text, *each) for each in places):
            self._make_header(line)
            return None
        if line.kind != "prose" and "|" not in line.text:
            raise ParseError(line.span(), "not-a-table-row", Message("syntax.unindent"))
        width = len(self.rows[0].ends) if self.rows else len(places)
        if len(places) > width:
            hint = Message("syntax.escape-bar")
            raise ParseError(line.span(), "too-many-cells", hint, found=len(places), limit=width)
        row = ast.Row(line.span(), [], line)
        for begin, end in places:
            row.parts += read_text(line, begin, end, self.on_screen)
            row.ends.append(len(row.parts))
        row.ends += [len(row.parts)] * (width - len(places))
        for link in (each for each in row.parts if isinstance(each, ast.Link) and each.guards.must):
            raise ParseError(link.span, "must-in-table", Message("syntax.below-table"))
        self.rows.append(row)
        return row

    def _make_header(self, line: Line) -> None:
        if not self.rows or self.rows[0].is_head:
            raise ParseError(line.span(), "stray-dashes", Message("syntax.dashes-go"))
        for row in self.rows:
            row.is_head = True


def _cells(text: str) -> list[tuple[int, int]]:
    """A row that both begins and ends with a bar has no cell outside them."""
    bars = [each.start() for each in _BARS.finditer(text) if each["bar"]]
    edges = [-1, *bars, len(text)]
    if len(bars) > 1 and (bars[0], bars[-1]) == (0, len(text) - 1):
        edges = bars
    return [trim(text, left + 1, right) for left, right in pairwise(edges)]
