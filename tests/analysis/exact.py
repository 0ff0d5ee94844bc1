"""Chances as fractions, worked out with nothing of `turnto odds`."""

from collections import Counter
from fractions import Fraction
from itertools import product

import numpy as np
import pytest

import turnto
from analysis.small_books import state_of


def throws(count, sides=6):
    sums = Counter(map(sum, product(range(1, sides + 1), repeat=count)))
    return {total: Fraction(ways, sides**count) for total, ways in sorted(sums.items())}


def exactly(expected):
    if isinstance(expected, dict):
        return {name: exactly(each) for name, each in expected.items()}
    return pytest.approx(float(expected), rel=1e-11, abs=1e-14)


def every_play(bundle, most_states):
    """By state of the reference interpreter: whether the reader decides, and the next states."""
    game = turnto.Game(bundle, real_dice=True)
    machine = game.machine

    def note():
        return state_of(game), (machine.state.copy(), machine.dice.copy(), machine.offer)

    waiting = [note()]
    moves = {waiting[0][0]: None}
    while waiting and len(moves) <= most_states:
        key, (state, dice, offer) = waiting.pop()
        moves[key] = (not offer.dice, [])
        for number in range(1, (offer.dice.sides if offer.dice else len(offer.choices)) + 1):
            machine.state, machine.dice, machine.offer = state.copy(), dice.copy(), offer
            game.enter_dice([number]) if offer.dice else game.choose(number)
            after = note()
            if after[0] not in moves:
                moves[after[0]] = None
                waiting.append(after)
            moves[key][1].append(after[0])
    return None if waiting else moves


def chance_of(ending, moves, is_best=False):
    """By plain value iteration, until nothing changes."""
    numbers = {key: at for at, key in enumerate(moves)}
    rows = [[numbers[each] for each in after or [key]] for key, (_, after) in moves.items()]
    targets, sizes = np.concatenate(rows), np.array([*map(len, rows)])
    firsts = np.cumsum(sizes) - sizes
    picks = np.array([is_best and decides for decides, _ in moves.values()])
    values, before = np.array([float(key == ending) for key in moves]), -1
    while abs(values - before).max() > 1e-15:
        before, seen = values, values[targets]
        mean = np.add.reduceat(seen, firsts) / sizes
        values = np.where(picks, np.maximum.reduceat(seen, firsts), mean)
    return values[0]
