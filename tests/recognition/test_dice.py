"""Rolls of dice and random numbers, and the ranges that they lead to."""

import re

import pytest

from recognition.enforcing import Enforced, enforced
from recognition.test_calls import guards, played, ways


def roll_in(prose, **options):
    return re.search(r"! (?:roll|бросок) ([^\]]*)", enforced(prose, **options))[1]


@pytest.mark.parametrize(
    ("prose", "roll", "low", "high"),
    [
        ("Roll one die. If you roll 1-4, [[2]]. If you roll a 5 or 6, [[3]].", "1d6", "1-4", "5-6"),
        ("Throw two dice. If the total is under 7, [[2]]; otherwise [[3]].", "2d6", "2-6", "7-12"),
        ("Roll 1d6+2. If 3-5, [[2]]. If 6-8, [[3]].", "1d6 + 2", "3-5", "6-8"),
        ("Roll 2d6.\n2 to 8: [[2]].\n9+: [[3]].", "2d6", "2-8", "9-12"),
        (
            "Roll a die: on 1, 2 or 3 turn to [[2]], on 4 or more turn to [[3]].",
            "1d6",
            "1-3",
            "4-6",
        ),
        ("Roll a die. If it is odd, [[2]]. If even, [[3]].", "1d6", "1, 3, 5", "2, 4, 6"),
        (
            "Roll a die.\n! table\n    Score 1, 2 | [[2]]\n    Score 3–6 | [[3]]",
            "1d6",
            "1-2",
            "3-6",
        ),
        (
            "Roll a die. If you roll a six, [[3]]. If you roll anything else, [[2]].",
            "1d6",
            "1-5",
            "6",
        ),
        ("Roll a die and add 2. If it is 3-5, [[2]]. If 6-7, [[3]].", "1d6 + 2", "5 or less", "6+"),
        (
            "Roll two dice and add your SKILL. If the total is 15 or less, [[2]]. If not, [[3]].",
            *("2d6 + SKILL", "15 or less", "16+"),
        ),
        (
            "Roll four dice. If the total is no more than your STAMINA, [[2]]. If not, [[3]].",
            *("4d6 - STAMINA", "0 or less", "1+"),
        ),
        (
            "Бросьте кубик.\nВыпало от 1 до 3 ([[2]]).\nВыпало 4, 5 или 6 ([[3]]).",
            "1d6",
            "1-3",
            "4-6",
        ),
        ("Киньте кубик. Если выпала шестёрка — [[3]], если нет — [[2]].", "1d6", "1-5", "6"),
        ("Брось кубик.\nНечёт — [[2]].\nЧёт — [[3]].", "1d6", "1, 3, 5", "2, 4, 6"),
        (
            "Киньте кубик дважды. Если сумма меньше или равна вашему Мастерству — [[2]], "
            "если больше — [[3]].",
            *("2d6 - МАСТЕРСТВО", "0 или меньше", "1+"),
        ),
    ],
)
def test_the_ranges_guard_the_ways_on(prose, roll, low, high):
    assert (roll_in(prose), guards(prose)) == (roll, {2: f"? {low}", 3: f"? {high}"})


@pytest.mark.parametrize(("dice", "way"), [([4, 4], "2"), ([4, 5], "3")])
def test_a_roll_that_equals_the_stat_is_within_it(dice, way):
    prose = (
        "Roll two dice and compare the total with your SKILL. If it is higher, turn to [[3]]. "
        "If it is lower or the same, turn to [[2]]."
    )
    assert ways(played(prose, dice)) == [way]


@pytest.mark.parametrize(("dice", "way"), [([5, 5], "2"), ([4, 6], "3")])
def test_a_double_is_two_of_a_kind(dice, way):
    prose = "Roll two dice. If you roll a double, turn to [[2]]. If not, turn to [[3]]."
    assert ways(played(prose, dice)) == [way]


@pytest.mark.parametrize(("endurance", "die", "way"), [(21, 3, "3"), (20, 3, "2"), (20, 10, "2")])
def test_a_random_number_has_its_conditional_bonus(endurance, die, way):
    prose = (
        "Pick a random number. If your ENDURANCE is above 20, add 2 to the "
        "number you have picked.\nIf your total is now 0–4, turn to [[2]].\nIf it is 5–9, [[3]]."
    )
    top = f"! stat ENDURANCE = {endurance}"
    assert ways(played(prose, [1, 1, die], top=top, rules="combat_ratio")) == [way]


@pytest.mark.parametrize(("die", "stamina", "luck"), [(1, 16, 7), (3, 20, 6), (6, 20, 7)])
@pytest.mark.parametrize(
    "cases",
    [
        "1-2: A rock falls. It hurts. Lose 4 STAMINA.\n3: Lose 1 LUCK.\n4-6: Nothing happens.",
        "! table\n    1-2 | Lose 4 STAMINA\n    3 | Lose 1 LUCK\n    4-6 | Nothing happens",
    ],
)
def test_each_score_in_a_list_has_its_own_effect(cases, die, stamina, luck):
    game = played(f"Roll one die.\n{cases}\nNow turn to [[2]].", [die])
    assert (game.stats["STAMINA"], game.stats["LUCK"], ways(game)) == (stamina, luck, ["2"])


@pytest.mark.parametrize(("die", "stamina", "way"), [(1, 20, "3"), (2, 18, "2"), (5, 20, "2")])
def test_the_scores_that_do_not_leave_share_the_last_way_on(die, stamina, way):
    prose = (
        "Roll one die. If you roll 1, turn to [[3]]. If you roll 2, lose 2 STAMINA.\n"
        "You reach the far side: turn to [[2]]."
    )
    game = played(prose, [die])
    assert (game.stats["STAMINA"], ways(game)) == (stamina, [way])


@pytest.mark.parametrize(
    ("prose", "doubt"),
    [
        ("Roll a die. If you roll 1-2, [[2]]. If you roll 4-6, [[3]].", "unclear-outcomes"),
        ("Roll a die. If you roll 1-4, [[2]]. If you roll 4-6, [[3]].", "unclear-outcomes"),
        (
            "Roll two dice. If under your SKILL, [[2]]. If over your SKILL, [[3]].",
            "unclear-outcomes",
        ),
        ("Roll the dice. If you roll 2-6, [[2]]. If you roll 7-12, [[3]].", "how-many-dice"),
        ("Roll a die and halve it. If it is 1, [[2]]. If not, [[3]].", "unread-modifier"),
        ("Roll a die. If it is 1-5, [[2]]. If it is 6, roll again. [[3]]", "unread-modifier"),
        ("Roll two dice. If the total is below your Courage, [[2]]. If not, [[3]].", "unread-roll"),
        ("Each round, roll a die. If you roll 6, it bites. [[2]]", "unread-roll"),
    ],
)
def test_a_roll_that_is_not_plain_is_left_to_the_author(prose, doubt):
    result = Enforced(prose)
    assert (result.prose, result.doubts) == (prose, [doubt])


def test_the_best_guess_gives_a_forgotten_score_a_way_on():
    result = Enforced("Roll a die. If you roll 1-2, [[2]]. If you roll 4-6, [[3]].")
    assert "(? 1-3) " in [each.text for each in result.left[0].answers[0].patches]
