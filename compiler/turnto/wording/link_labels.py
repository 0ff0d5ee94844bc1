"""What an inline link or action is called in a list of choices."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import groupby

from turnto.syntax import ast
from turnto.wording.phrases import Run, Text, plain

_SENTENCE_END = re.compile(r"[.!?…][\"”’»)]*\s+(?=[^a-zа-яё\s(—–-])")
_CLAUSE_END = re.compile(
    r"[,;:](?![0-9])\s*|(?<=[.!?…])(?=[A-ZА-ЯЁ])"
    r"|(?<!\s)\s++(?=(?:or|или|либо)\s)"
)
_CLOSING = re.compile(r"[)\]\"”’»*⁰¹²³⁴-⁹]*")
"""What belongs to the link before it, as the bracket of `(57)` does."""
_FEWEST_WORDS = 4


def link_labels(line: Text) -> dict[ast.Link, Text]:
    """Its own words; or else its sentence, cut down to its clause where links share one."""
    text, places = plain(line), _link_places(line)
    breaks = [0, *(match.end() for match in _SENTENCE_END.finditer(text)), len(text)]
    ends = [0, *(end for _, end in places.values())]
    begins = [*(begin for begin, _ in places.values()), len(text)]
    labels = {}
    for index, (link, runs) in enumerate(_link_runs(line)):
        if link.words:
            closing = next(at for at, run in enumerate(runs) if run.target is not None)
            labels[link] = runs[: closing - 1]
        else:
            clause = _clause(text, breaks, places[link], ends[index], begins[index + 1])
            labels[link] = [Run(clause.strip())]
    return labels


def mechanic_label(line: Text, mechanic: ast.Mechanic) -> Text:
    runs = [run._replace(source=None) for run in line if run.source is mechanic]
    return runs[:-2] if mechanic.effect.guards.once else runs


def _clause(text: str, breaks: list[int], place: tuple[int, int], earlier: int, later: int) -> str:
    """`earlier` is where the link before it ends, and `later` where the next begins."""
    begin, end = place
    index = bisect_right(breaks, begin) - 1
    start, stop = breaks[index], breaks[bisect_left(breaks, end)]
    if earlier > start:
        cut = _CLAUSE_END.search(text, earlier, begin)
        start = cut.end() if cut else _after_closing(text, earlier)
    elif index and breaks[index - 1] >= earlier and len(text[start:begin].split()) < _FEWEST_WORDS:
        # "Turn to 57." says nothing without the sentence before it.
        start = breaks[index - 1]
    if later < stop:
        cut = _CLAUSE_END.search(text, end, later)
        stop = cut.start() if cut else _after_closing(text, end)
    return text[start:stop]


def _after_closing(text: str, end: int) -> int:
    closing = _CLOSING.match(text, end)
    return closing.end() if closing else end


def _link_runs(line: Text) -> Iterator[tuple[ast.Link, Text]]:
    for source, runs in groupby(line, key=lambda run: run.source):
        if isinstance(source, ast.Link):
            yield source, list(runs)


def _link_places(line: Text) -> dict[ast.Link, tuple[int, int]]:
    places: dict[ast.Link, tuple[int, int]] = {}
    offset = 0
    for run in line:
        if isinstance(run.source, ast.Link):
            begin, _ = places.get(run.source, (offset, offset))
            places[run.source] = (begin, offset + len(run.text))
        offset += len(run.text)
    return places
