"""Chances as fractions, worked out with nothing of `turnto odds`."""

from collections import Counter
from fractions import Fraction
from itertools import product

import numpy as np
import pytest


def throws(count, sides=6):
    sums = Counter(map(sum, product(range(1, sides + 1), repeat=count)))
    return {total: Fraction(ways, sides**count) for total, ways in sorted(sums.items())}


def exactly(expected):
    if isinstance(expected, dict):
        return {name: exactly(each) for name, each in expected.items()}
    return pytest.approx(float(expected), rel=1e-11, abs=1e-14)


def chance_of(ending, moves, is_best=False):
    """By plain value iteration, until nothing changes."""
    numbers = {key: at for at, key in enumerate(moves)}
    rows = [[numbers[each] for each in after or [key]] for key, (_, after) in moves.items()]
    targets, sizes = np.concatenate(rows), np.array([*map(len, rows)])
    firsts = np.cumsum(sizes) - sizes
    picks = np.array([is_best and decides for decides, _ in moves.values()])
    values, before = np.array([float(key.split()[0] == ending) for key in moves]), -1
    while abs(values - before).max() > 1e-15:
        before, seen = values, values[targets]
        mean = np.add.reduceat(seen, firsts) / sizes
        values = np.where(picks, np.maximum.reduceat(seen, firsts), mean)
    return values[0]
