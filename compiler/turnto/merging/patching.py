"""An edit to the printed words as patches to the source, or the reason why there can be none."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from turnto.checks.typed_numbers import typed_links
from turnto.diagnostics import Chunk
from turnto.merging.cells import Cell, Cells, markup
from turnto.merging.edits import Edit
from turnto.merging.figures import figures_differ, loses_start, loses_stated_number
from turnto.merging.places import Places
from turnto.merging.plan import Kind
from turnto.merging.rewriting import Patch
from turnto.merging.tokens import BOX, BULLET, EM, PICTURE, STRONG, Token, spelt
from turnto.model.book import Book
from turnto.paper.typography import typeset_string
from turnto.syntax import ast
from turnto.syntax.lines import Line

_SPACE = Cell("s", " ", " ", EM | STRONG)
"""It keeps as much of that style as both its neighbours have."""
_CURLY = "“”«»„‘’"
_STRAIGHT = str.maketrans(_CURLY, '"""""\'\'')


class Held(Exception):
    """The edit is for the author to settle."""

    def __init__(self, kind: Kind, is_apart: bool = False) -> None:
        self.kind, self.is_apart = kind, is_apart
        """Whether the other edits to its sentence make sense without it."""


class Placed(NamedTuple):
    """An edit from one text to another, and the place in the book that has the first."""

    edit: Edit
    before: list[Token]
    after: list[Token]
    place: range
    restyled: int
    """How the file's styles differ from the book's here, as in a title that is set in italics."""


class Patcher:
    def __init__(self, book: Book, now: list[Token], names: Mapping[str, str]) -> None:
        """`names` has each paragraph's full name, by its number in the returned file."""
        self.book, self.now, self.names = book, now, names
        self._cells: dict[Chunk, Cells] = {}
        quotes = [each.text for each in now if each.key == '"' and each.is_typed]
        self.is_straight = 2 * sum(each in _CURLY for each in quotes) < len(quotes)

    def cells(self, chunk: Chunk) -> Cells:
        if chunk not in self._cells:
            self._cells[chunk] = Cells(chunk, self.book.rules.commands.get)
        return self._cells[chunk]

    def spot(self, token: Token) -> tuple[Cells, int] | None:
        """Where it is typed, or else where the line is that it is worded for."""
        if (origin := token.run.origin) is None:
            return None
        source = self.cells(origin.span.chunk)
        own = source.places(origin)[token.pieces[0].start :] if token.is_typed else []
        return source, own[0] if own else source.offset(origin.span)

    def patches(self, placed: Placed, is_forced: bool) -> tuple[Cells, list[Patch]]:
        """Raises `Held`. Once the author has forced it, only if it cannot be done at all."""
        at = placed.place
        near = self.now[at.start : at.stop] or [self.now[at.start]]
        near += self.now[max(at.start - 2, 0) : at.start][::-1]
        for source, _ in filter(None, map(self.spot, near)):
            return source, [*_Patching(self, source, placed, is_forced).patches()]
        raise Held("generated", is_apart=True)

    def new_cells(self, after: list[Token], new: range, restyled: int, home: str) -> list[Cell]:
        """The editor's words, with their numbers as links where they are links."""
        whole = _line_around(after, new)
        line, cells = spelt(whole), []
        links = {each["number"] for each in typed_links(line)} if re.search(r"\d", line) else ()
        # The author's habit in typing quotes is kept, if it prints the same.
        straight = typeset_string(line.translate(_STRAIGHT), self.book.language)
        is_straight = self.is_straight and _quotes(straight) == _quotes(line)
        for at in new:
            token = after[at]
            cells += [_SPACE] * (token.is_spaced and at > new.start)
            if token.text == PICTURE:
                raise Held("other")
            if token.is_link or token.text in links:
                cells += [Cell("(", x, x) for x in f"[[{self.name(token, home)}"]
                cells += [Cell(")", "]", "]")] * 2
            elif token.ends_line:
                cells += markup("\n")
            elif not (token.key in (BULLET, BOX) and after[at - 1].ends_line):
                text = token.text.translate(_STRAIGHT) if is_straight else token.text
                style = token.style ^ restyled
                cells += [Cell("t", x, f"\\{x}" if x in "\\*{" else x, style) for x in text]
        return markup("* * *\n") if "".join(x.sign for x in cells) == "* * *\n" else cells

    def name(self, number: Token, home: str) -> str:
        if number.text not in self.names:
            raise Held("link")
        return self.names[number.text].removeprefix(f"{home}/")


def _line_around(tokens: list[Token], places: range) -> list[Token]:
    start, end = places.start, max(places.stop - 1, places.start)
    while not tokens[start - 1].ends_line:
        start -= 1
    while not tokens[end].ends_line:
        end += 1
    return tokens[start:end]


def _quotes(text: str) -> list[str]:
    return [each for each in text if each in _CURLY]


class _Patching:
    def __init__(self, patcher: Patcher, source: Cells, placed: Placed, is_forced: bool) -> None:
        self._patcher, self._source, self._is_forced = patcher, source, is_forced
        self._now, self._places = patcher.now, Places(patcher.now, source)
        self._edit, self._before, self._after, self._place, self._restyled = placed
        self._new = [self._after[at] for at in self._edit.new]

    def patches(self) -> Iterator[Patch]:
        (old, new, is_restyling), place = self._edit, self._place
        is_whole_lines = self._now[place.start - 1].ends_line and not (old and new)
        if is_restyling:
            yield from self._restyling()
        elif not (old or new):
            yield from self._spacing(place.start, self._after[new.start].is_spaced)
        elif is_whole_lines and new and self._new[-1].ends_line:
            yield self._new_line()
        elif is_whole_lines and old and self._now[place[-1]].ends_line:
            yield from self._whole_statement() or self._replacing(place[:-1])
        elif old:
            yield from self._replacing(place)
        else:
            yield from self._inserting()

    def _hold(self, kind: Kind, is_apart: bool = False) -> None:
        if not self._is_forced:
            raise Held(kind, is_apart)

    # Words

    def _spacing(self, at: int, is_spaced: bool) -> Iterator[Patch]:
        if self._now[at].is_spaced == is_spaced:
            return
        edge = self._places.edge(at - 1, 1) or self._places.edge(at, -1)
        if is_spaced and edge is not None:
            yield Patch(edge, edge, (_SPACE,))
        elif not is_spaced and (spaces := self._places.spaces(at)):
            yield from _removing(spaces)
        else:
            raise Held("generated", is_apart=True)

    def _words(self, at: int) -> list[Cell]:
        """The new ones, to stand by that token."""
        home, line = self._source.chunk.home, self._places.line(at)
        cells = self._patcher.new_cells(self._after, self._edit.new, self._restyled, home)
        if any(each.kind == "(" for each in cells):
            self._hold("link")
        if line and self._changes_figures(line):
            self._hold("number")
        if any(each.kind == "n" for each in cells) and not self._places.is_prose(line):
            raise Held("markup")
        indent = markup(self._source.indent(line)) if line else []
        return [x for each in cells for x in (each, *indent * (each.kind == "n"))]

    def _inserting(self) -> Iterator[Patch]:
        at, new = self._place.start, self._edit.new
        leading, trailing = self._new[0].is_spaced, self._after[new.stop].is_spaced
        left, right = self._places.edge(at - 1, 1), self._places.edge(at, -1)
        # Any space that was there stays on the far side, unless the editor has taken it away.
        was_spaced = self._before[self._edit.old.start].is_spaced
        if left is not None:
            edge, words, far = left, self._words(at - 1), trailing
            trailing &= not was_spaced
        elif right is not None:
            edge, words, far = right, self._words(at), leading
            leading &= not was_spaced
        else:
            raise Held("generated", is_apart=True)
        yield Patch(edge, edge, (*[_SPACE] * leading, *words, *[_SPACE] * trailing))
        if was_spaced and not far:
            yield from _removing(self._places.spaces(at))

    def _replacing(self, place: range) -> Iterator[Patch]:
        now, (old, new, _) = self._now, self._edit
        if len(place) == len(new) == 1 and now[place.start].is_link and self._new[0].key == "0":
            yield self._retargeting(now[place.start])
            return
        gone = self._taken_whole(place)
        kept = [x for x in place if now[x].run.source not in gone and not now[x].ends_line]
        if not all(map(self._places.offsets, kept)):
            has_link = any(now[at].is_link for at in place)
            is_own = any(now[at].is_typed and now[at].is_word for at in place)
            raise Held("link" if has_link and is_own else "generated", is_apart=not is_own)
        cells = self._words(kept[0] if kept else place.start)
        is_same = spelt(now[at] for at in place) == "".join(each.sign for each in cells)
        if not is_same or gone or any(now[at].ends_line for at in place):
            yield from self._exchanging(place, kept, cells, [*gone.values()])
        if not new:
            yield from self._closing_up(place)
            return
        for at, was, has in ((place.start, old.start, new.start), (place.stop, old.stop, new.stop)):
            if self._before[was].is_spaced != self._after[has].is_spaced:
                yield from self._spacing(at, self._after[has].is_spaced)

    def _exchanging(
        self, place: range, kept: list[int], cells: list[Cell], gone: list[range]
    ) -> Iterator[Patch]:
        now = self._now
        removed = {offset for at in kept for offset in self._places.offsets(at)}
        removed.update(*map(self._places.spaces, place[1:]))
        removed.difference_update(*gone)
        yield from _removing(sorted(removed))
        yield from (Patch(each.start, each.stop) for each in gone)
        yield from (x for at in place if now[at].ends_line for x in self._joining(at))
        if cells:
            # They go into a command that would otherwise be left with no words.
            inner = [x for x in kept if now[x].run.source and self._places.is_within(x, place)]
            starts = [self._places.offsets(at)[0] for at in inner or kept] or [
                x.start for x in gone
            ]
            start = min(starts, default=self._places.edge(place.start - 1, 1) or 0)
            yield Patch(start, start, tuple(self._in_its_case(cells, place.start, start)))

    def _in_its_case(self, cells: list[Cell], at: int, offset: int) -> list[Cell]:
        """Turnto gives some of the author's words a capital, or takes it away."""
        typed, shown, first = self._source.cells[offset].sign, self._now[at].text[0], cells[0]
        if typed != shown == typed.swapcase() and first.sign.isupper() == shown.isupper():
            first = first._replace(sign=first.sign.swapcase(), source=first.source.swapcase())
        return [first, *cells[1:]]

    def _taken_whole(self, place: range) -> dict[object, range]:
        """The links and commands that go with their words."""
        gone: dict[object, range] = {}
        for at in place:
            part, brackets = self._now[at].run.source, self._places.brackets(at)
            if not (brackets and self._places.is_within(at, place)):
                continue
            if isinstance(part, ast.Mechanic) and part.words and self._new:
                if any(self._now[each].run.source is not part for each in place):
                    self._hold("markup")
                continue
            self._hold("link" if isinstance(part, ast.Link) else "markup")
            if self._new and not (isinstance(part, ast.Link) and part.guards is ast.NO_GUARDS):
                raise Held("markup")
            gone[part] = brackets
        return gone

    def _closing_up(self, place: range) -> Iterator[Patch]:
        """Of the spaces on either side of what is deleted, one stays or none."""
        wanted = self._after[self._edit.new.start].is_spaced
        spaced = [at for at in (place.stop, place.start) if self._now[at].is_spaced]
        typed = [each for each in map(self._places.spaces, spaced) if each]
        typed.sort(key=lambda each: len(self._source.cells[each[0]].source))
        for spaces in typed[: max(len(spaced) - wanted, 0)]:
            yield from _removing(spaces)
        edge = self._places.edge(place.stop, -1)
        if wanted and not spaced and edge is not None:
            yield Patch(edge, edge, (_SPACE,))

    def _retargeting(self, number: Token) -> Patch:
        self._hold("link", is_apart=True)
        source, target = self._source, number.run.target
        if target is None or target.is_external or target.span.chunk is not source.chunk:
            raise Held("link")
        start, name = source.offset(target.span), self._patcher.name(self._new[0], target.home)
        kind, style = source.cells[start].kind, source.cells[start].style
        return Patch(start, start + target.span.length, (*(Cell(kind, x, x, style) for x in name),))

    def _changes_figures(self, line: Line) -> bool:
        (old, new, _), place = self._edit, self._place
        parts = {self._now[at].run.source for at in place or (place.start - 1, place.start)}
        is_in_command = any(isinstance(each, ast.Mechanic) for each in parts)
        is_in_command &= bool(place) or len(parts) == 1
        was, has = self._before[old.start : old.stop + 1], self._after[new.start : new.stop + 1]
        if is_in_command or line.kind == "command":
            return figures_differ(was, has, self._patcher.book)
        if loses_start(was, has, line, self._patcher.book):
            raise Held("number")
        return loses_stated_number(was, has, self._source, line)

    def _restyling(self) -> Iterator[Patch]:
        was, has = self._before[self._edit.old.start].style, self._new[0].style
        offsets: set[int] = set()
        for at in self._place:
            token, brackets = self._now[at], self._places.brackets(at)
            if brackets and self._places.is_within(at, self._place):
                offsets.update(brackets)
            elif token.is_word and not (self._places.offsets(at) or token.is_link):
                raise Held("generated", is_apart=True)
            offsets.update(self._places.offsets(at))
        cells = self._source.cells

        def restyled(offset: int) -> Patch:
            style = (cells[offset].style | (has & ~was)) & ~(was & ~has)
            return Patch(offset, offset + 1, (cells[offset]._replace(style=style),))

        if any(cells[x].sign.isalnum() and restyled(x).cells != (cells[x],) for x in offsets):
            offsets.update(*map(self._places.spaces, (*self._place, self._place.stop)))
            yield from (restyled(each) for each in sorted(offsets) if cells[each].kind)

    # Lines

    def _joining(self, at: int) -> Iterator[Patch]:
        source, one, other = self._source, self._places.line(at - 1), self._places.line(at + 1)
        if not (one and other and self._places.is_prose(one) and self._places.is_prose(other)):
            raise Held("markup")
        lines = source.lines
        if one.indent != other.indent or lines.index(other) != lines.index(one) + 1:
            raise Held("markup")
        above, below = source.extent(one), source.extent(other)
        if comments := re.sub(r"(?m)^\s*\n", "", source.text[above.stop : below.start]):
            yield Patch(above.start, above.start, tuple(markup(comments)))
        yield Patch(len(source.text[: above.stop].rstrip()), below.start + other.column - 1)

    def _new_line(self) -> Patch:
        """It stands with the line above or below it that is in the same ruled passage or cell."""
        at, new, source = self._place.start, self._edit.new, self._source
        cells = self._patcher.new_cells(self._after, new, 0, source.chunk.home)
        if any(each.kind == "(" for each in cells):
            self._hold("link")
        if self._new[0].key in (BULLET, BOX):
            self._hold("added")
        above = self._places.line(at - 2) if self._now[at - 1].key == "\n" else None
        below = self._places.line(at)
        frame, places = self._new[0].frame, []
        is_with_above = self._after[new.start - 1].frame == frame
        is_with_below = self._after[new.stop].frame == frame
        if above and self._places.is_prose(above):
            places.append((is_with_above, above, self._places.end_of_block(above)))
        if below and (self._places.is_prose(below) or self._places.opens_statement(at, below)):
            places.append((is_with_below, below, source.extent(below).start))
        if above and above.kind == "choice":
            end = self._places.end_of_block(above)
            is_past = not below or source.extent(below).start >= end
            places.append((is_with_above and is_past, above, end))
        if not any(fits for fits, *_ in places):
            self._hold("added")
        for _, line, offset in sorted(places, key=lambda each: not each[0]):
            return Patch(offset, offset, (*markup(source.indent(line)), *cells))
        raise Held("added")

    def _whole_statement(self) -> list[Patch]:
        """A deleted line that is a scene break, a picture or a choice with nothing under it."""
        statement, line = (
            self._now[self._place.start].run.origin,
            self._places.line(self._place.start),
        )
        if not (line and isinstance(statement, ast.SceneBreak | ast.Picture | ast.Choice)):
            return []
        own = self._source.extent(line)
        if not isinstance(statement, ast.SceneBreak):
            self._hold("deleted")
        is_alone = isinstance(statement, ast.Choice) or line.text == statement.span.text
        if self._places.end_of_block(line) != own.stop or not is_alone:
            raise Held("deleted")
        return [Patch(own.start, own.stop - 1)]


def _removing(offsets: list[int]) -> list[Patch]:
    return [Patch(each, each + 1) for each in offsets]
