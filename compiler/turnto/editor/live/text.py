"""A story's text as it is typed, and the lines in which each version differs from the last."""

from pathlib import Path
from typing import NamedTuple

from turnto.diagnostics import Span
from turnto.editor.places import Buffer, Stretch
from turnto.files.text import tidy

_BLOCK = 1 << 14


class Splice(NamedTuple):
    """The lines from `start` up to `end`, counted from 0, give way to `lines`."""

    start: int
    end: int
    lines: list[str]


class LiveText:
    def __init__(self, path: Path, text: str, tidied: list[str]) -> None:
        self.path = path
        self.text = text
        self.tidied = tidied.copy()
        self.lines = text.split("\n")
        """As typed. Each keeps any carriage return."""
        self.is_plain = _has_plain_ends(text, self.lines, tidied)
        """The editor and the compiler count its lines alike."""

    def change(self, text: str) -> Splice | None:
        """None if the lines can no longer be followed."""
        old = self.text
        begin = old.rfind("\n", 0, _same_at_start(old, text)) + 1
        end = old.find("\n", len(old) - _same_at_end(old, text, begin))
        is_at_end = end < 0
        piece = text[begin:] if is_at_end else text[begin : end + 1 + len(text) - len(old)]
        typed, lines = piece.split("\n"), tidy(piece).split("\n")
        if not _has_plain_ends(piece, typed, lines):
            return None
        if not is_at_end:
            del typed[-1], lines[-1]
        first = old.count("\n", 0, begin)
        last = first + old.count("\n", begin, None if is_at_end else end) + 1
        splice = _narrowed(Splice(first, last, lines), self.tidied)
        self.text, self.lines[first:last], self.tidied[first:last] = text, typed, lines
        return splice

    def stretch(self, span: Span) -> Stretch:
        alone = Buffer(self.path, self.lines[span.line - 1])
        return alone.stretch(span._replace(line=1))._replace(line=span.line - 1)


def _has_plain_ends(text: str, typed: list[str], tidied: list[str]) -> bool:
    return len(typed) == len(tidied) and "\r\r" not in text


def _narrowed(splice: Splice, old: list[str]) -> Splice:
    start, end, lines = splice
    first, last = 0, len(lines)
    while start < end and first < last and old[start] == lines[first]:
        start, first = start + 1, first + 1
    while start < end and first < last and old[end - 1] == lines[last - 1]:
        end, last = end - 1, last - 1
    return Splice(start, end, lines[first:last])


def _same_at_start(old: str, new: str) -> int:
    same, step, most = 0, _BLOCK, min(len(old), len(new))
    while step:
        if same + step <= most and old.startswith(new[same : same + step], same):
            same += step
        else:
            step //= 2
    return same


def _same_at_end(old: str, new: str, spared: int) -> int:
    same, step, most = 0, _BLOCK, min(len(old), len(new)) - spared
    while step:
        end = len(new) - same
        if same + step <= most and old.endswith(new[end - step : end], 0, len(old) - same):
            same += step
        else:
            step //= 2
    return same
