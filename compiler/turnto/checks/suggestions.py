"""Which name a misspelling was meant to be."""

import difflib
from collections import defaultdict
from collections.abc import Container, Iterable
from functools import cached_property
from os.path import commonprefix

from turnto.syntax.spelling import skeleton

_SHORTEST = 3
"""Shorter names are all one slip apart."""
_LONGEST = 80
_WIDE_SEARCH_BUDGET = 100_000
"""Comparisons in all. Once they are spent only single slips are found, which an index does."""


class Speller:
    """Works on folded names. Among equally near ones it prefers a name not yet `in_use`."""

    def __init__(self, keys: Iterable[str], in_use: Container[str] = ()) -> None:
        self._keys = list(keys)
        self._in_use = in_use
        self._answers: dict[str, str | None] = {}
        self._budget = _WIDE_SEARCH_BUDGET

    def meant(self, key: str) -> str | None:
        if key not in self._answers:
            self._answers[key] = self._search(skeleton(key))
        return self._answers[key]

    def _search(self, shape: str) -> str | None:
        if shape in self._by_shape:
            return self._by_shape[shape]
        if len(shape) > _LONGEST:
            return None
        near = {other for stub in _stubs(shape) for other in self._by_stub.get(stub, ())}
        keys = sorted(self._by_shape[other] for other in near if _one_slip_apart(shape, other))
        if keys:
            return min(keys, key=self._in_use.__contains__)
        if self._budget < len(self._keys):
            return None
        self._budget -= len(self._keys)
        close = difflib.get_close_matches(shape, self._by_shape, 1, cutoff=0.75)
        return self._by_shape[close[0]] if close else None

    @cached_property
    def _by_shape(self) -> dict[str, str]:
        return {skeleton(key): key for key in reversed(self._keys)}

    @cached_property
    def _by_stub(self) -> dict[str, list[str]]:
        index = defaultdict(list)
        for shape in self._by_shape:
            for stub in _stubs(shape) if len(shape) <= _LONGEST else ():
                index[stub].append(shape)
        return index


def _stubs(word: str) -> set[str]:
    """The word, and the word without each letter. Two words one slip apart share a stub."""
    return {word[:place] + word[place + 1 :] for place in range(len(word) + 1)}


def _one_slip_apart(first: str, second: str) -> bool:
    """One letter is added, dropped or changed, or two neighbours are swapped."""
    if max(len(first), len(second)) < _SHORTEST:
        return False
    same = len(commonprefix((first, second)))  # noqa: RUF071 (these are words, not paths)
    first, second = first[same:], second[same:]
    swapped = first[1::-1] + first[2:]
    return second in (first[1:], swapped) or second[1:] in (first, first[1:])
