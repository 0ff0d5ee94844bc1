"""Styled text as a line of the book's language."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from turnto.importing.manuscript import Run
from turnto.importing.output import as_prose, escaped

_STARS = {(False, False): "", (True, False): "*", (False, True): "**", (True, True): "***"}


class Mark(NamedTuple):
    """Source text that takes the place of a stretch of the words, such as a link."""

    start: int
    end: int
    source: str


def prose_line(runs: list[Run], marks: Iterable[Mark] = ()) -> tuple[str, list[int]]:
    """The line, and the column from 1 of each mark in it. Marks are in order and do not overlap."""
    text, marks = "".join(run.text for run in runs), list(marks)
    inserts = [(start, start, stars) for start, stars in _stars(runs, text, marks)]
    pieces, columns, position, length = [], [], 0, 0
    for start, end, source in sorted([*inserts, *marks], key=lambda each: each[:2]):
        pieces += [words := escaped(text[position:start]), source]
        columns += [length + len(words) + 1] if end > start else []
        position, length = end, length + len(words) + len(source)
    line = "".join(pieces) + escaped(text[position:])
    safe = as_prose(line)
    return safe, [each + len(safe) - len(line) for each in columns]


def _stars(runs: list[Run], text: str, marks: list[Mark]) -> Iterator[tuple[int, str]]:
    """Stars stand only at the edges of words, so a word takes the style of most of its letters."""
    if not any(run.em or run.strong for run in runs):
        return
    styles = [_STARS[run.em, run.strong] for run in runs for _ in run.text]
    # A mark is not split by its spaces, and its own style is the book's to choose.
    masked = list(text)
    for start, end, _ in marks:
        masked[start:end] = "\0" * (end - start)
    words = [each.span() for each in re.finditer(r"\S+", "".join(masked))]

    def style_of(word: tuple[int, int]) -> str | None:
        own = [styles[at] for at in range(*word) if masked[at].isalnum()]
        return max(sorted(set(own), reverse=True), key=own.count) if own else None

    lettered = [(word, style) for word in words if (style := style_of(word)) is not None]
    for stars, group in groupby(lettered, key=lambda each: each[1]):
        spans = [word for word, _ in group]
        start, end = spans[0][0], spans[-1][1]
        while stars and styles[start] != stars and not masked[start].isalnum():
            start += 1
        while stars and styles[end - 1] != stars and not masked[end - 1].isalnum():
            end -= 1
        # Neither may land inside a mark, or beside one that begins or ends the word.
        start = spans[0][0] if "\0" in masked[spans[0][0] : start + 1] else start
        end = spans[-1][1] if "\0" in masked[end - 1 : spans[-1][1]] else end
        yield from [(start, stars), (end, stars)] if stars else ()
