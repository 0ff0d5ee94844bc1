"""Swaps shuffled paragraphs until no result of a choice can be seen from the choice.

All is in whole lines of an estimate, so that every machine gives the same order. In a long book few
links are short to begin with, and only those cost any work.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate, combinations, pairwise

from turnto.model.numbering.lengths import Outline

_LINK, _SIBLING, _ENDING = 200, 6, 2
"""What it costs to have each kind of pair too close."""
_MOST_SIBLINGS = 8
"""Of more than these, each is kept apart only from the next."""
_MOST_ROUNDS = 60
_ROUNDS_WITHOUT_GAIN = 5
_TRIES = 20
_TRIES_FOR_EACH = 60
_TRIES_FOR_ANY_BOOK = 8_000


def spread(
    order: Sequence[str],
    outlines: Mapping[str, Outline],
    movable: Mapping[str, int],
    lines_in_a_spread: int,
    pick: Callable[[int], int],
) -> list[str]:
    """A better order. Only the `movable` change places, each with one of the same chapter."""
    if 2 * sum(outlines[key].lines for key in order) < lines_in_a_spread:
        return list(order)
    spreader = _Spreader(order, outlines, movable, lines_in_a_spread, pick)
    return [order[each] for each in spreader.best_order()]


class _Spreader:
    """It knows a paragraph by its place in the first order."""

    def __init__(
        self,
        order: Sequence[str],
        outlines: Mapping[str, Outline],
        movable: Mapping[str, int],
        lines_in_a_spread: int,
        pick: Callable[[int], int],
    ) -> None:
        self._pick = pick
        # Pages seldom break where an estimate says.
        self._apart = lines_in_a_spread * 11 // 10
        self._lines = [outlines[key].lines for key in order]
        self._order = list(range(len(order)))
        self._places = list(self._order)
        self._starts = [0] * len(order)
        self._tries_left = _TRIES_FOR_ANY_BOOK + _TRIES_FOR_EACH * min(len(order), 2_000)
        self._rivals: list[dict[int, int]] = [{} for _ in order]
        """For each: those that it must not be near, and the cost if it is."""
        index = {key: at for at, key in enumerate(order)}
        for at, key in enumerate(order):
            targets = [
                index[each] for each in dict.fromkeys(outlines[key].targets) if each in index
            ]
            for first, second in (
                pairwise(targets) if len(targets) > _MOST_SIBLINGS else combinations(targets, 2)
            ):
                self._part(first, second, _SIBLING)
            for target in targets:
                self._part(at, target, _LINK)
        chapters: dict[int, list[int]] = defaultdict(list)
        for key, chapter in movable.items():
            chapters[chapter].append(index[key])
        self._partners = {at: members for members in chapters.values() for at in members}
        self._clearances: dict[int, int] = {}
        """For each ending: how far it should be from any other."""
        self._ending_starts: list[int] = []
        for members in chapters.values():
            endings = [at for at in members if outlines[order[at]].is_ending]
            room = sum(self._lines[at] for at in members) // (2 * len(endings) or 1)
            self._clearances.update(dict.fromkeys(endings, room))

    def _part(self, first: int, second: int, cost: int) -> None:
        if first != second and cost > self._rivals[first].get(second, 0):
            self._rivals[first][second] = self._rivals[second][first] = cost

    def best_order(self) -> list[int]:
        best, least, idle = self._order, None, 0
        for _ in range(_MOST_ROUNDS):
            # A swap shifts all that lies between, which a round leaves for the next to see.
            for at, start in zip(
                self._order,
                accumulate((self._lines[at] for at in self._order), initial=0),
                strict=False,
            ):
                self._starts[at] = start
            self._ending_starts = sorted(self._starts[at] for at in self._clearances)
            costs = {
                at: cost for at in self._partners if (cost := self._cost(at, self._starts[at]))
            }
            if least is None or sum(costs.values()) < least:
                best, least, idle = self._order.copy(), sum(costs.values()), 0
            # A few endings that are a little close are not worth another round.
            is_good = len(costs) <= len(self._clearances) // 5 and all(
                self._cost_of_rivals(at, self._starts[at]) == 0 for at in costs
            )
            if is_good or self._tries_left <= 0 or (idle := idle + 1) > _ROUNDS_WITHOUT_GAIN:
                break
            worst = sorted(costs, key=costs.__getitem__, reverse=True)
            # Once all is nearly well, a swap for a small gain could bring a link too close again.
            has_links = costs[worst[0]] >= _LINK * self._apart // 2
            for at in worst:
                if idle < 2 or not has_links or costs[at] >= _LINK * self._apart // 2:
                    self._improve(at)
        return best

    def _cost_of_rivals(self, at: int, start: int) -> int:
        starts, lines, apart = self._starts, self._lines, self._apart
        end, total = start + lines[at], 0
        for rival, cost in self._rivals[at].items():
            other = starts[rival]
            gap = other - end if other >= start else start - other - lines[rival]
            if gap < apart:
                # The nearer, the likelier on one spread; but even a near miss must count.
                total += cost * (apart - max(gap, 0) + apart // 2)
        return total

    def _cost(self, at: int, start: int) -> int:
        total = self._cost_of_rivals(at, start)
        if room := self._clearances.get(at):
            near = bisect_left(self._ending_starts, start + room) - bisect_right(
                self._ending_starts, start - room
            )
            total += _ENDING * self._apart * max(near - (abs(self._starts[at] - start) < room), 0)
        return total

    def _improve(self, at: int) -> None:
        starts, partners = self._starts, self._partners[at]
        own = self._cost(at, starts[at])
        for _ in range(_TRIES if own else 0):
            self._tries_left -= 1
            other = partners[self._pick(len(partners))]
            here, there = starts[at], starts[other]
            moved = self._cost(at, there)
            if moved < own and moved + self._cost(other, here) < own + self._cost(other, there):
                self._swap(at, other)
                return

    def _swap(self, first: int, second: int) -> None:
        starts, places = self._starts, self._places
        for ending, other in ((first, second), (second, first)):
            if ending in self._clearances:
                del self._ending_starts[bisect_left(self._ending_starts, starts[ending])]
                self._ending_starts.insert(
                    bisect_left(self._ending_starts, starts[other]), starts[other]
                )
        starts[first], starts[second] = starts[second], starts[first]
        places[first], places[second] = places[second], places[first]
        self._order[places[first]], self._order[places[second]] = first, second
