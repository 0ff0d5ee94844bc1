"""Sets of integers, and arithmetic on them: exact while they are small, too wide after that."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from turnto.limits import LARGEST_INTEGER
from turnto.model.values import ARITHMETIC
from turnto.syntax import ast

UNBOUNDED = LARGEST_INTEGER**3
"""Stands for infinity. Divided by any real number, it is still beyond them all."""

_MOST_PAIRS = 10_000
_OPERATIONS: dict[str, Callable[[int, int], int]] = {**ARITHMETIC, "min": min, "max": max}


@dataclass(frozen=True, slots=True)
class IntegerSet:
    runs: tuple[tuple[int, int], ...] = ()
    """Inclusive, in order, and with a gap between each and the next."""

    @staticmethod
    def of(runs: Iterable[tuple[int | None, int | None]]) -> "IntegerSet":
        """None is no bound."""
        bounded = ((_bound(low, -UNBOUNDED), _bound(high, UNBOUNDED)) for low, high in runs)
        merged: list[tuple[int, int]] = []
        for low, high in sorted(run for run in bounded if run[0] <= run[1]):
            if merged and low <= merged[-1][1] + 1:
                merged[-1] = (merged[-1][0], max(high, merged[-1][1]))
            else:
                merged.append((low, high))
        return IntegerSet(tuple(merged))

    @staticmethod
    def between(low: int | None, high: int | None) -> "IntegerSet":
        return IntegerSet.of([(low, high)])

    @property
    def lowest(self) -> int:
        return self.runs[0][0]

    @property
    def highest(self) -> int:
        return self.runs[-1][1]

    @property
    def size(self) -> int:
        return sum(high - low + 1 for low, high in self.runs)

    def __bool__(self) -> bool:
        return bool(self.runs)

    def __or__(self, other: "IntegerSet") -> "IntegerSet":
        return IntegerSet.of(self.runs + other.runs)

    def __and__(self, other: "IntegerSet") -> "IntegerSet":
        return ~(~self | ~other)

    def __sub__(self, other: "IntegerSet") -> "IntegerSet":
        return ~(~self | other)

    def __invert__(self) -> "IntegerSet":
        lows = [-UNBOUNDED, *(high + 1 for _, high in self.runs)]
        highs = [*(low - 1 for low, _ in self.runs), UNBOUNDED]
        return IntegerSet(tuple(run for run in zip(lows, highs, strict=True) if run[0] <= run[1]))


ZERO = IntegerSet(((0, 0),))
EVERYTHING = ~IntegerSet()


def _bound(value: int | None, default: int) -> int:
    if value is None:
        return default
    # One past the largest number is left alone, so that taking a run out leaves its neighbours.
    if abs(value) <= LARGEST_INTEGER + 1:
        return value
    return UNBOUNDED if value > 0 else -UNBOUNDED


@lru_cache(maxsize=1 << 12)
def combine(operator: str, left: IntegerSet, right: IntegerSet) -> IntegerSet:
    """Whatever `a operator b` can give, where the operator is one of + - * / min max."""
    operation = _OPERATIONS[operator]
    if len(left.runs) * len(right.runs) > _MOST_PAIRS:
        left, right = (IntegerSet.between(each.lowest, each.highest) for each in (left, right))
    if operator == "/":
        right -= ZERO
    if not left or not right:
        return IntegerSet()
    if operator in ("*", "/") and left.size * right.size <= _MOST_PAIRS:
        results = {operation(a, b) for a in _each(left) for b in _each(right)}
        return IntegerSet.of((result, result) for result in results)
    corners = (
        [operation(a, b) for a in first for b in second]
        for first in left.runs
        for second in right.runs
    )
    return IntegerSet.of((min(results), max(results)) for results in corners)


def _each(scores: IntegerSet) -> Iterator[int]:
    for low, high in scores.runs:
        yield from range(low, high + 1)


def listed_scores(roll: ast.Branching) -> IntegerSet:
    return IntegerSet.of(run for outcome in roll.outcomes for run in outcome.scores or ())
