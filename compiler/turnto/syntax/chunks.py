"""Cuts a story into the chunks that are parsed, and cached, one by one."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate, count

from turnto.cache import Cache
from turnto.diagnostics import Chunk, Span
from turnto.syntax.keywords import pattern

_HEADING = r"[^\S\n]*+(?:==[^\S\n]*+\w|=[^\S\n]++\S)"
_BEFORE_A_HEADING = re.compile(rf"\n(?={_HEADING})")
# The line above must not be one that a backslash continues.
_BEFORE_A_COMMAND = re.compile(
    rf"(?<!\\|[^\S\n])\n(?=![^\S\n]*+(?!{pattern('else')})\w)", re.IGNORECASE
)


def split_story(text: str) -> list[str]:
    """Joined with line feeds, they are the text again. It must have no other line ends."""
    texts = _BEFORE_A_HEADING.split(text)
    if not re.match(_HEADING, texts[0]):
        texts[:1] = _BEFORE_A_COMMAND.split(texts[0])
    return texts


class Layout:
    """A story's chunks, and the lines at which they stand."""

    def __init__(self, chunks: list[Chunk], sizes: list[int]) -> None:
        self.chunks, self._sizes = chunks, sizes

    @cached_property
    def positions(self) -> dict[Chunk, int]:
        return dict(zip(self.chunks, count()))

    @cached_property
    def _lines_above(self) -> list[int]:
        return [0, *accumulate(self._sizes[:-1])]

    def line(self, span: Span) -> int:
        return self._lines_above[self.positions[span.chunk]] + span.row

    def span_at(self, line: int, column: int = 1, length: int = 1) -> Span:
        at = bisect_left(self._lines_above, line) - 1
        return Span(self.chunks[at], line - self._lines_above[at], column, length)


def layout_of(file: str, text: str) -> Layout:
    return Chunker((file, "")).layout(split_story(text))


class Chunker:
    """Gives the same chunk of a file for the same text, version after version."""

    def __init__(self, file_and_home: tuple[str, str]) -> None:
        self._file, self._home = file_and_home
        self._cache = Cache()

    def layout(self, texts: list[str]) -> Layout:
        return self._cache.last(self._layout, texts)

    def _layout(self, texts: list[str]) -> Layout:
        keys: list[str | tuple[str, int]] = [*texts]
        if len(set(texts)) < len(texts):
            # A chunk has one place, so each copy of a text needs its own.
            copies: dict[str, Iterator[int]] = defaultdict(count)
            keys = [(each, nth) if (nth := next(copies[each])) else each for each in texts]
        chunks = self._cache.each(self._chunk, keys)
        return Layout(chunks, self._cache.column(_size, chunks))

    def _chunk(self, key: str | tuple[str, int]) -> Chunk:
        return Chunk(self._file, (key if isinstance(key, str) else key[0]).split("\n"), self._home)


def _size(chunk: Chunk) -> int:
    return len(chunk.lines)
