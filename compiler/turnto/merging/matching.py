"""Which section of one version of a book is which of another, though any may have been renamed."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import fsum
from typing import NamedTuple

_ALIKE = 0.5
_CLEAR_LEAD = 0.3
"""By how much a pair must beat its rivals to be taken before more is known."""
_ENOUGH = 1.5
"""No single sign is enough, except very similar words."""
_MOST_HOLDERS = 8
"""Words that more sections have in common suggest no pair."""

_Pair = tuple[int, int]


class Features(NamedTuple):
    name: str
    words: list[str]
    links: list[str]
    """The names that it leads to, in order."""


class Matching:
    """Sections are paired by their words first, and the rest by their names and neighbours."""

    def __init__(self, old: Sequence[Features], new: Sequence[Features]) -> None:
        self._old, self._new = _Version(old), _Version(new)
        self.pairs: dict[int, int] = {}
        """From a place in `old` to a place in `new`."""
        self._taken: set[int] = set()
        holders = (x for text in (self._old, self._new) for x in text.holders.items())
        by_count = sorted(holders, key=lambda each: len(each[1]))
        self._weights = {phrase: 1 / len(places) for phrase, places in by_count}
        self._totals = [[*map(self._weight, text.phrases)] for text in (self._old, self._new)]
        self._likeness: dict[_Pair, float] = {}
        self._alike = [each for each in self._with_rare_words() if self.likeness(each) >= _ALIKE]
        self._take(_clear({each: 2 * self.likeness(each) for each in self._alike}))
        # A name or a place says as much as it did of those pairs: after a shuffle, nothing.
        sure = self.pairs.items()
        names = [old[here].name == new[there].name for here, there in sure]
        places = [b[1] > a[1] for a, b in pairwise(sorted(sure))]
        self._name_weight = float(2 * sum(names) >= len(names))
        self._place_weight = float(sum(places) >= 0.8 * len(places))
        while scores := self._scores():
            # What a paired section leads to goes first, since most is known of it.
            reached = {to for each in self.pairs for to in self._old.targets[each]}
            scores = {each: scores[each] for each in scores if each[0] in reached} or scores
            self._take(_clear(scores) or [max(scores, key=scores.__getitem__)])

    @property
    def share(self) -> float:
        """How much of the shorter version is in the other, from 0 to 1."""
        count = min(len(self._old.names), len(self._new.names))
        return sum(map(self.likeness, self.pairs.items())) / max(count, 1)

    def likeness(self, pair: _Pair) -> float:
        """From 0 to 1. Words that the whole book repeats count for little."""
        if pair not in self._likeness:
            shared = self._weight(self._old.phrases[pair[0]] & self._new.phrases[pair[1]])
            whole = self._totals[0][pair[0]] + self._totals[1][pair[1]]
            self._likeness[pair] = 2 * shared / whole if whole else 0
        return self._likeness[pair]

    def _weight(self, phrases: set[tuple[str, ...]]) -> float:
        return fsum(map(self._weights.__getitem__, phrases))

    def _with_rare_words(self) -> list[_Pair]:
        found: list[_Pair] = []
        for here, phrases in enumerate(self._old.phrases):
            holders = (self._new.holders.get(each, []) for each in sorted(phrases))
            rare = Counter(at for each in holders if len(each) <= _MOST_HOLDERS for at in each)
            found += [(here, there) for there, _ in rare.most_common(_MOST_HOLDERS)]
        return found

    def _take(self, pairs: list[_Pair]) -> None:
        self.pairs.update(pairs)
        self._taken.update(there for _, there in pairs)

    def _scores(self) -> dict[_Pair, float]:
        signs = dict.fromkeys(self._alike, 0.0)
        for here in (each for each in range(len(self._old.names)) if each not in self.pairs):
            for there, weight in self._signs(here):
                signs[here, there] = signs.get((here, there), 0) + weight
        free = (each for each in signs if each[0] not in self.pairs and each[1] not in self._taken)
        scores = {each: signs[each] + 3 * self.likeness(each) for each in free}
        return {each: score for each, score in scores.items() if score >= _ENOUGH}

    def _signs(self, here: int) -> Iterator[tuple[int, float]]:
        """The sections of the new version that something points to, and how strongly."""
        old, new, pairs = self._old, self._new, self.pairs
        yield from ((each, self._name_weight) for each in new.places.get(old.names[here], ()))
        beside = {pairs[here + step] - step for step in (-1, 1) if here + step in pairs}
        yield from ((each, self._place_weight) for each in beside if 0 <= each < len(new.names))
        in_its_stead: set[int] = set()
        for source in (each for each in old.sources[here] if each in pairs):
            was = [each for each in old.targets[source] if each not in pairs]
            now = [each for each in new.targets[pairs[source]] if each not in self._taken]
            in_its_stead |= {now[was.index(here)]} if len(was) == len(now) else set(now)
        yield from ((each, 1 + 1.5 * self.likeness((here, each))) for each in in_its_stead)
        if onward := [set(new.sources[pairs[each]]) for each in old.targets[here] if each in pairs]:
            yield from ((each, 0.6) for each in set.intersection(*onward))


class _Version:
    def __init__(self, sections: Sequence[Features]) -> None:
        self.names = [each.name for each in sections]
        self.phrases = [{*zip(each.words), *pairwise(each.words)} for each in sections]
        self.holders: dict[tuple[str, ...], list[int]] = defaultdict(list)
        self.places: dict[str, list[int]] = defaultdict(list)
        for place, name in enumerate(self.names):
            self.places[name].append(place)
            for phrase in self.phrases[place]:
                self.holders[phrase].append(place)
        self.targets = [
            [self.places[name][0] for name in dict.fromkeys(each.links) if name in self.places]
            for each in sections
        ]
        self.sources: list[list[int]] = [[] for _ in sections]
        for place, targets in enumerate(self.targets):
            for target in targets:
                self.sources[target].append(place)


def _clear(scores: dict[_Pair, float]) -> list[_Pair]:
    """The pairs that are well ahead of every other pair for either of their sections."""
    rivals: dict[tuple[int, int], list[_Pair]] = defaultdict(list)
    for pair in scores:
        for side in (0, 1):
            rivals[side, pair[side]].append(pair)
    return [
        pair
        for pair, score in scores.items()
        if all(
            other == pair or scores[other] + _CLEAR_LEAD <= score
            for side in (0, 1)
            for other in rivals[side, pair[side]]
        )
    ]
