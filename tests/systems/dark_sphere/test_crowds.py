"""Forty creatures fit the operations of a move, and random play keeps the map sound."""

import random

import pytest

from player.interpreters import compiled
from player.rule_books import DARK_SPHERE
from systems.dark_sphere.crowds import order_all, play_on, warren
from systems.dark_sphere.sanity import check_state, likely_choice
from turnto.runtime.game import Game

pytestmark = pytest.mark.search


@pytest.mark.parametrize(
    ("creatures", "walled", "order", "moves", "strides"),
    [
        (40, False, "Hunt the enemy", 5, {"End the hour", "Fight the round"}),
        (40, True, "Mine the ore", 2, {"End the hour"}),
        (30, False, "Hunt the enemy", 5, {"Fight out the hour"}),
        (8, True, "Mine the ore", 3, {"Let time pass"}),
    ],
)
def test_a_crowd_on_the_largest_map_stays_within_a_move(creatures, walled, order, moves, strides):
    """A move that needs too many operations raises an error. `pytest -s` shows the counts."""
    game = Game(compiled(warren(creatures, walled=walled, loyalty=1)))
    most = {"A creature's menu": order_all(game, order), **play_on(game, moves)}
    print(f"\n{creatures} creatures, {order}: {most}")
    assert most.keys() >= strides
    check_state(game)


def test_random_play_keeps_the_map_sound():
    bundle = compiled(DARK_SPHERE)
    for seed in range(4):
        chance, game = random.Random(seed), Game(bundle, seed=seed)
        for _ in range(80):
            if game.choices:
                game.choose(likely_choice(chance, game.choices))
                check_state(game)
