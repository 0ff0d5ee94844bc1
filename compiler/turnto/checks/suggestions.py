"""Which name a misspelling was meant to be."""

import difflib
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property

from turnto.names import skeleton

_SHORTEST = 3
"""Shorter names are all one slip apart."""
_LONGEST = 80
_LIKENESS = 0.75
_WIDE_SEARCH_BUDGET = 100_000
"""Comparisons for one list of misspellings. Once they are spent, only single slips are found."""


class Speller:
    """Works on folded names."""

    def __init__(self, keys: Iterable[str]) -> None:
        self._keys = list(keys)
        self._near, self._closest = cache(self._one_slip_from), cache(self._most_like)

    def meant(self, key: str) -> str | None:
        return self.meant_by([key], lambda _: False)[key]

    def meant_by(
        self, keys: Iterable[str], is_used: Callable[[str], bool]
    ) -> dict[str, str | None]:
        """Among equally near names it prefers one that is not used yet."""
        found: dict[str, str | None] = dict.fromkeys(keys)
        budget = _WIDE_SEARCH_BUDGET
        for key in found:
            shape = skeleton(key)
            if shape in self._by_shape or len(shape) > _LONGEST:
                found[key] = self._by_shape.get(shape)
            elif near := self._near(shape):
                found[key] = min(near, key=is_used) if near[1:] else near[0]
            elif (budget := budget - len(self._keys)) >= 0:
                found[key] = self._closest(shape)
        return found

    def _one_slip_from(self, shape: str) -> list[str]:
        near = self._by_shape.keys() & _slips(shape, self._letters)
        return sorted(
            self._by_shape[each] for each in near if max(len(each), len(shape)) >= _SHORTEST
        )

    def _most_like(self, shape: str) -> str | None:
        # Most names have too few of its letters, which is far quicker to see than their likeness.
        its_letters = dict.fromkeys(map(ord, shape))
        possible = [
            each
            for each in self._by_shape
            if 2 * (len(each) - len(each.translate(its_letters))) >= _LIKENESS * len(each + shape)
        ]
        close = difflib.get_close_matches(shape, possible, 1, cutoff=_LIKENESS)
        return self._by_shape[close[0]] if close else None

    @cached_property
    def _by_shape(self) -> dict[str, str]:
        return {skeleton(key): key for key in reversed(self._keys)}

    @cached_property
    def _letters(self) -> set[str]:
        return set("".join(self._by_shape))


def _slips(word: str, letters: set[str]) -> Iterator[str]:
    """One letter is added, dropped or changed, or two neighbours are swapped."""
    for place in range(len(word) + 1):
        before, after = word[:place], word[place:]
        yield before + after[1:]
        yield before + after[1::-1] + after[2:]
        yield from (before + letter + rest for letter in letters for rest in (after, after[1:]))
