"""Luck that is tested by crossing out numbers, with fixed dice, in both interpreters."""

from fractions import Fraction

import pytest

import turnto
from books import load
from player.interpreters import choices
from systems.trials import branches, play_through

TEST = branches("! test_luck", "lucky", "unlucky")
WIN = "! test_luck\n    ? lucky\n        ! end victory\n    ? unlucky\n        ! end death"


def source(story, system="skill_stamina_luck", **settings):
    head = "".join(f"! stat {name} = {value}\n" for name, value in settings.items())
    uses = f"! use {system}\n! use luck_numbers\n"
    return f"{uses}! stat SKILL = 8\n! stat STAMINA = 10\n{head}== a\n{story}"


def play(story, dice, moves=(), **options):
    return play_through(source(story, **options), dice, moves)


def crossed(report):
    numbers = [n for n, is_out in enumerate(report["values"]["is_crossed"], 1) if is_out]
    assert report["stats"]["LUCK"] == 6 - len(numbers)
    return numbers


@pytest.mark.parametrize(
    ("dice", "settings", "numbers"),
    [([5, 2], {}, [2, 5]), ([4, 4], {}, [4]), ([], {"LUCK_DICE": 0}, [])],
)
def test_some_numbers_are_crossed_out_at_the_start(dice, settings, numbers):
    assert crossed(play("! end", dice, **settings)) == numbers


@pytest.mark.parametrize("system", ["skill_stamina_luck", "skill_stamina_spells"])
@pytest.mark.parametrize(
    ("die", "returns", "outcome", "numbers"),
    [(3, 1, "lucky", [2, 3, 5]), (5, 1, "unlucky", [2]), (5, 0, "unlucky", [2, 5])],
)
def test_a_test(system, die, returns, outcome, numbers):
    last = play(TEST, [5, 2, die], system=system, LUCK_RETURNS=returns)
    assert (last["path"][-1], crossed(last)) == (outcome, numbers)


@pytest.mark.parametrize(
    ("change", "numbers"),
    [
        ("lose 2", [1, 2, 3, 5]),
        ("lose 9", [1, 2, 3, 4, 5, 6]),
        ("gain 1", [5]),
        ("gain 9", []),
    ],
)
def test_gains_and_losses_begin_from_the_lowest_number(change, numbers):
    assert crossed(play(f"! {change} LUCK\n! end", [5, 2])) == numbers


def test_luck_in_a_fight_uses_the_numbers():
    fight = branches('! fight "Orc", 6, 4, luck = yes', "win", "flee")
    last = play(fight, [5, 2, 3, 3, 3, 4, 6], ["1", "1"])
    assert (last["path"][-1], crossed(last)) == ("win", [2, 5, 6])
    hopeless = play(f"! lose all LUCK\n{fight}", [5, 2, 3, 3, 3, 4], ["1"], LUCK_RETURNS=0)
    assert choices(hopeless)[0] == "Fight a round"


def test_the_odds_of_a_first_test():
    """The die must differ from both of those that were rolled at the start."""
    odds = turnto.odds(load(source(WIN)))
    assert odds.best_play == pytest.approx(Fraction(5, 6) ** 2)
