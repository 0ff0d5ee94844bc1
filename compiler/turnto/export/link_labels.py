"""What an inline link is called in a list of choices."""

import re

from turnto.export.wording.phrases import Run, Text, plain
from turnto.syntax import ast

_SENTENCE_END = re.compile(r"[.!?…][\"”’»)]*\s+(?=[^a-zа-яё\s(—–-])")
_CLAUSE_END = re.compile(r"[,;:]\s+|\s+(?=(?:or|или|либо)\s)")
_FEWEST_WORDS = 4


def link_label(line: Text, link: ast.Link) -> Text:
    """Its own words; or else its sentence, cut down to its clause where links share one."""
    own = [run for run in line if run.source is link]
    if link.words:
        closing = next(index for index, run in enumerate(own) if run.target is not None)
        return own[: closing - 1]
    text = plain(line)
    places = _link_places(line)
    begin, end = places.pop(link)
    breaks = [0, *(match.end() for match in _SENTENCE_END.finditer(text)), len(text)]
    index = max(index for index, place in enumerate(breaks) if place <= begin)
    start, stop = breaks[index], next(place for place in breaks if place >= end)
    earlier = max((after for _, after in places.values() if after <= begin), default=0)
    later = min((before for before, _ in places.values() if before >= end), default=len(text))
    if earlier > start:
        cut = _CLAUSE_END.search(text, earlier, begin)
        start = cut.end() if cut else earlier
    elif index and breaks[index - 1] >= earlier and len(text[start:begin].split()) < _FEWEST_WORDS:
        # "Turn to 57." says nothing without the sentence before it.
        start = breaks[index - 1]
    if later < stop:
        cut = _CLAUSE_END.search(text, end, later)
        stop = cut.start() if cut else end
    return [Run(text[start:stop].strip())]


def _link_places(line: Text) -> dict[ast.Link, tuple[int, int]]:
    places: dict[ast.Link, tuple[int, int]] = {}
    offset = 0
    for run in line:
        if isinstance(run.source, ast.Link):
            begin, _ = places.get(run.source, (offset, offset))
            places[run.source] = (begin, offset + len(run.text))
        offset += len(run.text)
    return places
