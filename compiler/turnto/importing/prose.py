"""Styled text as a line of the book's language."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from turnto.importing.manuscript import Run
from turnto.importing.output import MARK, Mark, Marked, as_prose

_STARS = {(False, False): "", (True, False): "*", (False, True): "**", (True, True): "***"}


def prose_line(runs: list[Run], marks: Iterable[Mark] = (), *special: re.Pattern[str]) -> Marked:
    """Marks do not overlap. `special` finds what must be escaped here besides the usual."""
    text, marks = "".join(run.text for run in runs), list(marks)
    inserts = [Mark(start, start, stars) for start, stars in _stars(runs, text, marks)]
    for at in (each.start() for pattern in (MARK, *special) for each in pattern.finditer(text)):
        inserts += [] if any(start <= at < end for start, end, _ in marks) else [Mark(at, at, "\\")]
    line = Marked(text, sorted([*inserts, *marks], key=lambda each: each[:2]))
    is_safe = as_prose(source := line.text) == source
    return line if is_safe else Marked(text, [Mark(0, 0, "\\"), *line.marks])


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
