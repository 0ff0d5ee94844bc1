"""Places in a file as an editor holds it, which is before its text is tidied for reading."""

import re
from bisect import bisect_left, bisect_right
from pathlib import Path
from typing import NamedTuple

from turnto.diagnostics import Span
from turnto.files.text import LINE_END, tidy

EDITORS_LINE_END = re.compile("\r\n|\r|\n")
_ANY_LINE_END = re.compile(f"{LINE_END.pattern}|\n")


class Stretch(NamedTuple):
    """Part of one line. All three numbers count from 0, and columns count code points."""

    path: Path
    line: int
    start: int
    end: int


class Edit(NamedTuple):
    place: Stretch
    text: str


class Buffer:
    def __init__(self, path: Path, text: str) -> None:
        self.path = path
        self.text = text
        self.lines = EDITORS_LINE_END.split(text)
        first_end = EDITORS_LINE_END.search(text)
        self.line_end = first_end[0] if first_end else "\n"
        self._starts = [(0, 0)]
        """Where each of the compiler's lines begins. More signs end a line for it than here."""
        line = line_start = 0
        for end in _ANY_LINE_END.finditer(text):
            if breaks := len(EDITORS_LINE_END.findall(end[0])):
                line, line_start = line + breaks, end.end()
            self._starts.append((line, end.end() - line_start))

    def stretch(self, span: Span) -> Stretch:
        line, offset = self._starts[min(span.line, len(self._starts)) - 1]
        raw = self.lines[line][offset:]
        start, end = span.column - 1, span.column - 1 + span.length
        if tidy(raw) != raw:
            columns = range(len(raw) + 1)

            def tidied(column: int) -> int:
                return len(tidy(raw[:column]))

            # Each is the last column that fits, so that an accent stays with its letter.
            start, end = (bisect_right(columns, each, key=tidied) - 1 for each in (start, end))
            while end > start + 1 and not tidy(raw[end - 1]):
                end -= 1
        return Stretch(self.path, line, offset + min(start, len(raw)), offset + min(end, len(raw)))

    def line_of(self, source_line: int) -> int:
        return self._starts[min(source_line, len(self._starts)) - 1][0]

    def source_line(self, line: int) -> int:
        return bisect_left(self._starts, (line, 0)) + 1

    def insertion(self, line: int, lines: list[str]) -> Edit:
        """Of whole lines before that one, or at the end."""
        text = "".join(each + self.line_end for each in lines)
        if line < len(self.lines):
            return Edit(Stretch(self.path, line, 0, 0), text)
        end = len(self.lines[-1])
        last = Stretch(self.path, len(self.lines) - 1, end, end)
        return Edit(last, self.line_end * bool(end) + text)

    def edited(self, edits: list[Edit]) -> str:
        lines = self.lines.copy()
        for (path, line, start, end), text in sorted(edits, reverse=True):
            if path == self.path:
                lines[line] = lines[line][:start] + text + lines[line][end:]
        return self.line_end.join(lines)
