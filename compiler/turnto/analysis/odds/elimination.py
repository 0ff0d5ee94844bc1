"""Elimination with no subtraction, after Grassmann, Taksar and Heyman.

It is slow, but loses no digits in a loop that a random reader needs 2**60 tries to leave.
"""

import heapq
from collections.abc import Iterable

from turnto.analysis.odds.budget import OverBudget

_MOST_MULTIPLICATIONS = 3_000_000


class Elimination:
    def __init__(self, steps: Iterable[tuple[int, int, float]], leaks: list[float]) -> None:
        """`leaks` has each state's chance of leaving them all, and is used up."""
        self._onward: list[dict[int, float]] = [{} for _ in leaks]
        self._inward: list[dict[int, float]] = [{} for _ in leaks]
        """These two end with the steps that each state had when it was taken out."""
        self._leaving: dict[int, float] = {}
        """In the order in which they were taken out."""
        for source, target, chance in steps:
            self._onward[source][target] = self._inward[target][source] = chance
        cheapest = sorted((self._cost(state), state) for state in range(len(leaks)))
        work = 0
        while cheapest:
            cost, state = heapq.heappop(cheapest)
            if cost < self._cost(state):
                heapq.heappush(cheapest, (self._cost(state), state))
            elif (work := work + cost) > _MOST_MULTIPLICATIONS:
                raise OverBudget
            else:
                self._take_out(state, leaks)

    def solve(self, known: list[float], is_forwards: bool) -> list[float]:
        ahead, behind = (self._onward, self._inward)[:: 1 if is_forwards else -1]
        for state, leaving in self._leaving.items():
            for other, chance in ahead[state].items():
                known[other] += known[state] / leaving * chance
        for state, leaving in reversed(self._leaving.items()):
            later = sum(known[other] * chance for other, chance in behind[state].items())
            known[state] = (known[state] + later) / leaving
        return known

    def _cost(self, state: int) -> int:
        return len(self._onward[state]) * len(self._inward[state])

    def _take_out(self, state: int, leaks: list[float]) -> None:
        onward, inward = self._onward, self._inward
        leaving = self._leaving[state] = leaks[state] + sum(onward[state].values())
        if leaving < 1e-290:
            raise OverBudget
        for target in onward[state]:
            del inward[target][state]
        for source, first in inward[state].items():
            del onward[source][state]
            leaks[source] += first * leaks[state] / leaving
            for target, second in onward[state].items():
                if target != source:
                    chance = onward[source].get(target, 0) + first * second / leaving
                    onward[source][target] = inward[target][source] = chance
