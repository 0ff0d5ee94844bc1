"""A file as an editor holds it, which is before its text is tidied for reading."""

import re
from bisect import bisect_left, bisect_right
from functools import cached_property, reduce
from itertools import islice
from operator import iadd
from pathlib import Path
from typing import NamedTuple
from unicodedata import is_normalized

from turnto.files.text import LINE_END, tidy
from turnto.syntax.chunks import split_story

_EDITORS_LINE_END = re.compile("\r\n|\r|\n")
_ANY_LINE_END = re.compile(f"{LINE_END.pattern}|\n")
_BEFORE_A_PLAIN_HEADING = re.compile(r"\n(?===? \w)")
_PIECE_LENGTH = 10_000


class Range(NamedTuple):
    """Part of one line. All three numbers count from 0, and columns count code points."""

    path: Path
    line: int
    start: int
    end: int


class Edit(NamedTuple):
    """A place that ends one past its line takes the line's end too."""

    place: Range
    text: str


class _Piece:
    """The text from one heading to a later one, which an edit elsewhere leaves as it is."""

    def __init__(self, text: str, is_last: bool) -> None:
        self.text, tidied = text, tidy(text)
        self.lines = _EDITORS_LINE_END.split(text)
        self.is_plain = tidied.count("\n") == len(self.lines) - 1 and "\r\r" not in text
        """The editor and the compiler count its lines alike."""
        if not is_last:
            del self.lines[-1]
        self.chunks = split_story(tidied if is_last else tidied[:-1])


class Buffer:
    def __init__(self, path: Path, text: str, earlier: "Buffer | None" = None) -> None:
        """Any `earlier` text of the file saves the work on what has stayed the same."""
        self.path, self.text = path, text
        self.pieces: list[_Piece] = _cut(text, earlier.pieces if earlier else [])

    @cached_property
    def lines(self) -> list[str]:
        return reduce(iadd, (each.lines for each in self.pieces), [])

    @cached_property
    def chunks(self) -> list[str]:
        """What `split_story` makes of its tidied text."""
        return reduce(iadd, (each.chunks for each in self.pieces), [])

    @cached_property
    def line_end(self) -> str:
        first = _EDITORS_LINE_END.search(self.text)
        return first[0] if first else "\n"

    @cached_property
    def _starts(self) -> list[tuple[int, int]] | None:
        """Where each of the compiler's lines begins, if other signs end a line for it than here."""
        if all(each.is_plain for each in self.pieces):
            return None
        starts, line, line_start = [(0, 0)], 0, 0
        for end in _ANY_LINE_END.finditer(self.text):
            if breaks := len(_EDITORS_LINE_END.findall(end[0])):
                line, line_start = line + breaks, end.end()
            starts.append((line, end.end() - line_start))
        return starts

    def _start_of(self, source_line: int) -> tuple[int, int]:
        if self._starts is None:
            return min(source_line, len(self.lines)) - 1, 0
        return self._starts[min(source_line, len(self._starts)) - 1]

    def range_at(self, source_line: int, column: int, length: int) -> Range:
        """Of a place as the compiler counts it, in the tidied text and from 1."""
        line, offset = self._start_of(source_line)
        raw = self.lines[line][offset:]
        start, end = column - 1, column - 1 + length
        if not (raw.isprintable() and is_normalized("NFC", raw)):
            columns = range(len(raw) + 1)

            def tidied(column: int) -> int:
                return len(tidy(raw[:column]))

            # Each is the last column that fits, so that an accent stays with its letter.
            start, end = (bisect_right(columns, each, key=tidied) - 1 for each in (start, end))
            while end > start + 1 and not tidy(raw[end - 1]):
                end -= 1
        return Range(self.path, line, offset + min(start, len(raw)), offset + min(end, len(raw)))

    def line_of(self, source_line: int) -> int:
        return self._start_of(source_line)[0]

    def source_line(self, line: int) -> int:
        return (line if self._starts is None else bisect_left(self._starts, (line, 0))) + 1

    def find_line(self, line: int) -> tuple[int, str]:
        """Where it begins in `text`, and what it says. One past the last is empty."""
        offset = 0
        for piece in self.pieces:
            if line < len(piece.lines):
                ends = (each.end() for each in _EDITORS_LINE_END.finditer(piece.text))
                return offset + max(islice(ends, line), default=0), piece.lines[line]
            offset, line = offset + len(piece.text), line - len(piece.lines)
        return offset, ""

    def insertion(self, line: int, lines: list[str]) -> Edit:
        """Of whole lines before that one, or at the end."""
        text = "".join(each + self.line_end for each in lines)
        if line < len(self.lines):
            return Edit(Range(self.path, line, 0, 0), text)
        end = len(self.lines[-1])
        last = Range(self.path, len(self.lines) - 1, end, end)
        return Edit(last, self.line_end * bool(end) + text)

    def edited(self, edits: list[Edit]) -> str:
        lines = self.lines.copy()
        for (path, line, start, end), text in sorted(edits, reverse=True):
            if path == self.path:
                is_joined = end > len(lines[line]) and line + 1 < len(lines)
                rest = lines.pop(line + 1) if is_joined else lines[line][end:]
                lines[line] = lines[line][:start] + text + rest
        return self.line_end.join(lines)


def _cut(text: str, old: list[_Piece]) -> list[_Piece]:
    head, tail, start, end = list[_Piece](), list[_Piece](), 0, len(text)
    for piece in old:
        if not text.startswith(piece.text, start):
            break
        head.append(piece)
        start += len(piece.text)
    for piece in reversed(old[len(head) :]):
        if not text.endswith(piece.text, start, end):
            break
        tail.append(piece)
        end -= len(piece.text)
    # The piece on each side of the change is cut again, since its heading may have come or gone.
    start -= len(head.pop().text) if head else 0
    end += len(tail.pop().text) if tail else 0
    while found := _BEFORE_A_PLAIN_HEADING.search(
        text, start + _PIECE_LENGTH, end - _PIECE_LENGTH // 2
    ):
        head.append(_Piece(text[start : found.end()], is_last=False))
        start = found.end()
    return [*head, _Piece(text[start:end], is_last=not tail), *reversed(tail)]
