"""Which passage, and which word, of one text is which of another."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping
from collections.abc import Set as AbstractSet
from difflib import SequenceMatcher
from itertools import chain, groupby, takewhile
from typing import NamedTuple

from turnto.merging.matching import Features, Matching
from turnto.merging.tokens import (
    BOX,
    BULLET,
    Passage,
    Stream,
    Token,
    lines,
    phrases_of,
    sentences,
    spelt,
)
from turnto.names import fold

Matches = dict[int, int]
"""From a place in one text to a place in the other."""

_LEAST_ALIKE = 0.4
_TELLING_RUN = 3
"""So many words in a row are not alike by chance."""
_MOST_HOLDERS = 30
"""A phrase that more sentences have than this does not help to find one."""


def paired(old: Stream, new: Stream, by_name: bool) -> dict[Passage, Passage]:
    """Paragraphs are known by their numbers where `by_name` is false, and pages by their titles."""
    matching = Matching(_features(old, by_name), _features(new, by_name))
    return {old.passages[at]: new.passages[other] for at, other in sorted(matching.pairs.items())}


def _features(text: Stream, by_name: bool) -> list[Features]:
    names = {str(x.number): x.name if by_name and x.name else str(x.number) for x in text.passages}

    def of(passage: Passage) -> Features:
        own = passage.own
        name = passage.name if by_name else None
        title = spelt(takewhile(lambda each: not each.ends_line, own[1:]))
        return Features(
            name or (title if passage.number is None else str(passage.number)),
            [fold(each.key) for each in own if each.is_word],
            [names.get(each.text, "") for each in own if each.is_link],
        )

    return [*map(of, text.passages)]


class Differ:
    """Matches whole lines first, then sentences, and then words."""

    def __init__(self, old: list[Token], new: list[Token], key: Callable[[Token], str]) -> None:
        self._texts = old, new
        self._keys = [*map(key, old)], [*map(key, new)]

    def matches(self, old: range, new: range) -> Matches:
        return dict(self._matched(old, new, [lines, sentences]))

    def _matched(
        self, old: range, new: range, cutters: list[Callable[[list[Token], range], list[range]]]
    ) -> Iterator[tuple[int, int]]:
        if self._spelling(0, old) == self._spelling(1, new):
            yield from zip(old, new, strict=True)
        elif old and new and not cutters:
            yield from self._words(old, new)
        elif old and new:
            olds, news = cutters[0](self._texts[0], old), cutters[0](self._texts[1], new)
            units = [self._spelling(0, x) for x in olds], [self._spelling(1, x) for x in news]
            for _, a, b, c, d in SequenceMatcher(None, *units, autojunk=False).get_opcodes():
                yield from self._matched(_joined(olds[a:b]), _joined(news[c:d]), cutters[1:])

    def _spelling(self, side: int, places: range) -> tuple[str, ...]:
        return tuple(self._keys[side][places.start : places.stop])

    def _words(self, old: range, new: range) -> Iterator[tuple[int, int]]:
        """A sentence that shares only a stray word or two is matched nowhere."""
        keys: list[list[Hashable]] = [[*self._spelling(0, old)], [*self._spelling(1, new)]]
        blocks = SequenceMatcher(None, keys[0], keys[1], autojunk=False).get_matching_blocks()
        for side, places in enumerate((old, new)):
            starts = [(places.start + each[side], each.size) for each in blocks]
            runs = {at: start for start, size in starts for at in range(start, start + size)}
            for sentence in sentences(self._texts[side], places):
                if _is_unrelated(self._texts[side], sentence, runs):
                    for at in sentence:
                        keys[side][at - places.start] = side
        for a, b, size in SequenceMatcher(None, keys[0], keys[1], False).get_matching_blocks():
            yield from zip(old[a : a + size], new[b : b + size], strict=True)


def _joined(units: list[range]) -> range:
    return range(units[0].start, units[-1].stop) if units else range(0)


def _is_unrelated(tokens: list[Token], sentence: range, runs: Mapping[int, int]) -> bool:
    if tokens[sentence.start].key in (BULLET, BOX):
        return False  # Most of a choice's line may be Turnto's wording.
    words = [at for at in sentence if tokens[at].is_word]
    kept = [at for at in words if at in runs]
    longest = max(Counter(runs[at] for at in kept).values(), default=0)
    is_telling = longest >= _TELLING_RUN or any(tokens[at].key == "0" for at in kept)
    return len(kept) < _LEAST_ALIKE * len(words) and not is_telling


def located(text: Stream, now: Stream, pairs: Mapping[Passage, Passage]) -> Matches:
    """Where each word is now: in its own passage, or wherever its sentence has been moved to."""
    differ = Differ(text.tokens, now.tokens, lambda each: each.key)
    found: Matches = {}
    for old, new in pairs.items():
        found |= differ.matches(old.places, new.places)
    olds = [*_strays(text, found.keys(), pairs)]
    news = [*_strays(now, set(found.values()), {each: each for each in now.passages})]
    for one, other in _moves(olds, news):
        moved = differ.matches(one, other)
        if len(moved) > sum(each in found for each in one):
            for each in one:
                found.pop(each, None)
            found |= moved
    return found


class _Stray(NamedTuple):
    """A sentence that has not been found whole."""

    places: range
    phrases: set[tuple[str, str]]
    home: Passage | None


def _strays(
    text: Stream, matched: AbstractSet[int], homes: Mapping[Passage, Passage]
) -> Iterator[_Stray]:
    for passage in (each for each in text.passages if not matched >= {*each.places}):
        for own in sentences(text.tokens, passage.places):
            if any(at not in matched and text.tokens[at].is_word for at in own):
                yield _Stray(own, phrases_of(text.tokens[at] for at in own), homes.get(passage))


def _moves(olds: list[_Stray], news: list[_Stray]) -> Iterator[tuple[range, range]]:
    """The most alike first. A sentence that has two equal claims is left, and not guessed at."""
    holders = defaultdict(list)
    for at, each in enumerate(news):
        for phrase in each.phrases:
            holders[phrase].append(at)
    scored = []
    for at, old in enumerate(olds):
        rare = (holders[each] for each in old.phrases if len(holders[each]) <= _MOST_HOLDERS)
        for other in set(chain.from_iterable(rare)):
            new = news[other]
            likeness = 2 * len(old.phrases & new.phrases) / (len(old.phrases) + len(new.phrases))
            # Within its own passage, less is enough.
            if likeness >= _LEAST_ALIKE * (1 if old.home is new.home else 1.5):
                scored.append((-likeness, old.home is not new.home, at, other))
    done: set[int] = set()
    taken: set[int] = set()
    for _, equals in groupby(sorted(scored), lambda each: each[:2]):
        free = [(at, other) for *_, at, other in equals if at not in done and other not in taken]
        claims, rivals = Counter(at for at, _ in free), Counter(other for _, other in free)
        for at, other in free:
            if claims[at] == rivals[other] == 1:
                yield olds[at].places, news[other].places
        done.update(claims)
        taken.update(rivals)
