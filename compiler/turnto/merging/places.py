"""Where the printed tokens stand in one chunk of the source."""

from turnto.merging.cells import Cells
from turnto.merging.tokens import OPENING, Token
from turnto.syntax.lines import Line


class Places:
    """A token is given by its place in the book as it is now, and a cell by its offset."""

    def __init__(self, now: list[Token], source: Cells) -> None:
        self._now, self._source = now, source

    def offsets(self, at: int) -> list[int]:
        """The cells of a token that the author typed."""
        token, found = self._now[at], []
        for run, start, end in token.pieces if token.is_typed else ():
            if run.origin and run.origin.span.chunk is self._source.chunk:
                found += self._source.places(run.origin)[start:end]
        return found if len(found) == len(token.text) else []

    def brackets(self, at: int) -> range | None:
        """The link or the command that a token is part of."""
        part = self._now[at].run.source
        if part is None or part.span.chunk is not self._source.chunk:
            return None
        start = self._source.offset(part.span)
        return range(start, self._source.brackets.get(start, start))

    def edge(self, at: int, step: int) -> int | None:
        """Before a token or after it, and outside any brackets that it is first or last in."""
        own: range | list[int] | None = self.offsets(at)
        if self._now[at + step].run.source is not self._now[at].run.source:
            own = self.brackets(at) or own
        return None if not own else own[0] if step < 0 else own[-1] + 1

    def spaces(self, at: int) -> list[int]:
        """The cells of the space before a token."""
        cells, found = self._source.cells, []
        after, before = self.edge(at - 1, 1), self.edge(at, -1)
        offset, step = (after, 1) if after is not None else ((before or 0) - 1, -1)
        while offset >= 0 and cells[offset].kind in ("s", ""):
            found += [offset] * bool(cells[offset].kind)
            offset += step
        return found

    def line(self, at: int) -> Line | None:
        origin = self._now[at].run.origin
        if origin is None or origin.span.chunk is not self._source.chunk:
            return None
        return self._source.line_at(self._source.offset(origin.span))

    def is_prose(self, line: Line | None) -> bool:
        return line is not None and line.number in self._source.prose_rows

    def opens_statement(self, at: int, line: Line) -> bool:
        """Whether the token is the first that is printed for a choice, a jump or a command."""
        earlier = at - 1
        while self._now[earlier].key != OPENING and self.line(earlier) is not line:
            earlier -= 1
        is_first = self._now[earlier].key == OPENING
        return is_first and line.kind in ("choice", "jump", "command", "break")

    def end_of_block(self, line: Line) -> int:
        source, last = self._source, line
        for each in source.lines[source.lines.index(line) + 1 :]:
            has_block = line.kind != "prose" or last is not line or each.kind == "outcome"
            if each.indent <= line.indent or not has_block:
                break
            last = each
        return source.extent(last).stop

    def is_within(self, at: int, place: range) -> bool:
        """Whether all of the token's link or command is."""
        part = self._now[at].run.source
        return all(self._now[x].run.source is not part for x in (place.start - 1, place.stop))
