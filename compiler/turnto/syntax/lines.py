"""Source text as lines, sorted by their first mark."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from operator import itemgetter
from typing import Literal

from turnto.diagnostics import Chunk, Span

LineKind = Literal["heading", "page", "break", "choice", "outcome", "jump", "command", "prose"]

ARROW = r"(?:[-‐‑–—−]{1,3}>|→)"
ESCAPE = r"\\(?P<escaped>[^\w\s])"
QUOTED = r'"[^"]*+"|«[^«»]*+»|“[^“”]*+”'
PLAIN_NAME = r"\w[-\w]{0,99}+"
"""Most paragraphs' names, which need no parser."""

_MARK_BEGINS = "=*?!-‐‑–—−→"
_MARK = re.compile(
    rf"(?P<heading>==\s*(?=\w))|(?P<page>=\s+)|(?P<break>\*\s+\*\s+\*$)|(?P<choice>\*\s+)"
    rf"|(?P<outcome>\?\s+)|(?P<jump>(?={ARROW}))|(?P<command>!\s*(?=\w))|(?P<prose>)"
)


@dataclass(slots=True)
class Line:
    """A line without its indent, joined with those that a trailing backslash adds."""

    chunk: Chunk
    kind: LineKind
    indent: int
    text: str
    content: int
    """Where `text` goes on after the mark."""
    number: int
    column: int
    """Where `text` begins in the chunk."""
    has_calls: bool = False
    """Set once a call or an `a.b` has been read from it."""
    has_ties: bool = False
    """Set once a guard that depends on other lines has been read from it."""
    joins: list[tuple[int, int, int]] | None = None
    """For each further source line in it: its offset in `text`, its number, and its column."""

    @property
    def pieces(self) -> list[tuple[int, int, int]]:
        """Like `joins`, with its first source line too."""
        return [(0, self.number, self.column), *(self.joins or ())]

    def command(self, begin: int, end: int) -> "Line":
        """A `! command` within it, as a line of its own."""
        text, start = self.text[begin:end].rstrip(), self.span(begin)
        joins = [(at - begin, row, x) for at, row, x in self.joins or () if begin < at < end]
        content = len(text) - len(text[1:].lstrip())
        return Line(
            self.chunk, "command", self.indent, text, content, start.row, start.column, joins=joins
        )

    def span(self, start: int = 0, end: int | None = None) -> Span:
        if end is None:
            end = len(self.text)
        number, column = self.number, self.column + start
        if self.joins:
            following = bisect_right(self.joins, start, key=itemgetter(0))
            if following < len(self.joins):
                end = min(end, self.joins[following][0] - 1)
            if following:
                offset, number, column = self.joins[following - 1]
                column += start - offset
        return Span(self.chunk, number, column, end - start if end > start else 1)


def read_lines(chunk: Chunk) -> Iterator[Line]:
    """Every line that means something: blank lines and comments are left out."""
    last_joined = 0
    for number, raw in enumerate(chunk.lines, 1):
        text = raw.strip()
        if not text or number <= last_joined:
            continue
        first = text[0]
        if first == "/" and text.startswith("//"):
            continue
        margin = indent = 0
        if raw[0] != first:
            margin = raw.index(first)
            indent = margin + 3 * raw.count("\t", 0, margin)
        kind, content = _mark(text) if first in _MARK_BEGINS else ("prose", 0)
        line = Line(chunk, kind, indent, text, content, number, margin + 1)
        if text[-1] == "\\":
            last_joined = _join_following(line, chunk.lines)
        yield line


def _join_following(line: Line, source: list[str]) -> int:
    """Gives the number of the last source line that it takes."""
    text, number, joined, length = line.text, line.number, [], 0
    line.joins = []
    while _continues(text):
        text = text[:-1].rstrip()
        following = source[number] if number < len(source) else ""
        if not following.strip() or _mark(following.strip())[0] in ("heading", "page"):
            break
        number += 1
        joined.append(text)
        length += len(text) + 1
        line.joins.append((length, number, len(following) - len(following.lstrip()) + 1))
        text = following.strip()
    line.text = " ".join([*joined, text])
    line.content = min(line.content, len(line.text))
    return number


def quoted(words: str) -> str:
    return '"' + " ".join(words.split()).replace("\\", "\\\\").replace('"', '\\"') + '"'


def unescape(text: str) -> str:
    return re.sub(ESCAPE, r"\g<escaped>", text) if "\\" in text else text


def _mark(text: str) -> tuple[LineKind, int]:
    match = _MARK.match(text)
    assert match is not None
    return match.lastgroup, match.end()  # type: ignore[return-value]


def _continues(text: str) -> bool:
    return text.endswith("\\") and (len(text) - len(text.rstrip("\\"))) % 2 == 1
