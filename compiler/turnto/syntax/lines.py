"""Source text as lines, sorted by their first mark."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from turnto.diagnostics import Span

LineKind = Literal["heading", "page", "break", "choice", "outcome", "jump", "command", "prose"]

ARROW = r"(?:[-‐‑–—−]{1,3}>|→)"
ESCAPE = r"\\(?P<escaped>[^\w\s])"

_MARK = re.compile(
    rf"(?P<heading>==\s*(?=\w))|(?P<page>=\s+)|(?P<break>\*\s+\*\s+\*$)|(?P<choice>\*\s+)"
    rf"|(?P<outcome>\?\s+)|(?P<jump>(?={ARROW}))|(?P<command>!\s*(?=\w))|(?P<prose>)"
)


@dataclass(slots=True)
class Line:
    """A line without its indent, joined with those that a trailing backslash adds."""

    file: str
    kind: LineKind
    indent: int
    text: str
    content: int
    """Where `text` goes on after the mark."""
    pieces: list[tuple[int, int, int]]
    """For each source line in it: its offset in `text`, its number, and its first column."""
    home: str = ""
    """In a series, the folder of its book."""

    def span(self, start: int = 0, end: int | None = None) -> Span:
        end = len(self.text) if end is None else end
        for offset, number, column in reversed(self.pieces):
            if offset <= start:
                return Span(self.file, number, column + start - offset, max(end - start, 1))
            end = min(end, offset - 1)
        raise ValueError(start)


def read_lines(file: str, source: list[str], home: str = "") -> Iterator[Line]:
    """Every line that means something: blank lines and comments are left out."""
    index = 0
    while index < len(source):
        raw = source[index]
        index += 1
        text = raw.strip()
        if not text or text.startswith("//"):
            continue
        margin = len(raw) - len(raw.lstrip())
        kind, content = _mark(text)
        pieces = [(0, index, margin + 1)]
        joined, length = [], 0
        while _continues(text):
            text = text[:-1].rstrip()
            following = source[index] if index < len(source) else ""
            if not following.strip() or _mark(following.strip())[0] in ("heading", "page"):
                break
            index += 1
            joined.append(text)
            length += len(text) + 1
            pieces.append((length, index, len(following) - len(following.lstrip()) + 1))
            text = following.strip()
        text = " ".join([*joined, text])
        indent = margin + 3 * raw.count("\t", 0, margin)
        yield Line(file, kind, indent, text, min(content, len(text)), pieces, home)


def unescape(text: str) -> str:
    return re.sub(ESCAPE, r"\g<escaped>", text)


def _mark(text: str) -> tuple[LineKind, int]:
    match = _MARK.match(text)
    assert match is not None
    return match.lastgroup, match.end()  # type: ignore[return-value]


def _continues(text: str) -> bool:
    return text.endswith("\\") and (len(text) - len(text.rstrip("\\"))) % 2 == 1
