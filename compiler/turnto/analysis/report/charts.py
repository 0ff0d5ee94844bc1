"""The numbers behind the charts. The templates do the drawing."""

from collections.abc import Iterator
from itertools import count
from math import sqrt
from typing import NamedTuple

from turnto.analysis.playtest.result import OUTCOMES, Endings, Outcome

_MOST_VALUES = 16
_MOST_LENGTHS = 60
_Z = 1.96


class Bin(NamedTuple):
    low: int
    high: int
    endings: Endings

    @property
    def runs(self) -> int:
        return sum(self.endings.values())


class Rate(NamedTuple):
    bin: Bin
    share: float
    least: float
    most: float


class RateChart(NamedTuple):
    rates: list[Rate]
    ticks: list[float]
    """Up the side, from 0 to the top."""


class Histogram(NamedTuple):
    bins: list[Bin]
    ticks: list[int]
    label_every: int


def rate_chart(values: dict[int, Endings], outcome: Outcome) -> RateChart:
    span = max(values) - min(values) + 1
    if len(values) <= _MOST_VALUES:
        bins = [Bin(value, value, endings) for value, endings in values.items()]
    else:
        bins = _binned(values, min(values), -(-span // (_MOST_VALUES // 2)))
    rates = [
        Rate(each, each.endings[outcome] / each.runs, *interval(each.endings[outcome], each.runs))
        for each in bins
        if each.runs
    ]
    top = min(1000, round(1200 * max(each.share for each in rates))) or 100
    step = 250 if top > 800 else _round_step(top / 4)
    return RateChart(rates, [each / 1000 for each in range(0, top + step, step)])


def interval(hits: int, runs: int) -> tuple[float, float]:
    """Wilson's, at 95%."""
    middle = (hits + _Z**2 / 2) / (runs + _Z**2)
    half = _Z * sqrt(hits * (runs - hits) / runs + _Z**2 / 4) / (runs + _Z**2)
    return middle - half if hits else 0.0, middle + half if hits < runs else 1.0


def histogram(lengths: dict[int, Endings]) -> Histogram:
    width = _round_step(max(lengths) / _MOST_LENGTHS)
    bins = _binned(lengths, 0, width)
    tallest = max(each.runs for each in bins)
    step = _round_step(tallest / 4)
    labels = _round_step(max(len(bins) / 12, 1) * width)
    return Histogram(bins, [*range(0, tallest + step, step)], labels)


def _binned(values: dict[int, Endings], first: int, width: int) -> list[Bin]:
    last = max(values)
    bins = [
        Bin(low, min(low + width - 1, last), dict.fromkeys(OUTCOMES, 0))
        for low in range(first, last + 1, width)
    ]
    for value, endings in values.items():
        for outcome, runs in endings.items():
            bins[(value - first) // width].endings[outcome] += runs
    return bins


def _round_step(least: float) -> int:
    steps: Iterator[int] = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(each for each in steps if each >= least)
