"""A flag's bonus or penalty counts wherever the Sphere's score does."""

import pytest

from player.interpreters import choices, said
from systems.trials import branches, play_through

BOOK = """\
! use dark_sphere
! stat MAGIC = 3
! stat CHARM = 7
! stat LIFE = 9
! stat RESISTANCE = 7
! flag crack, {effect}
! spell spark "Spark", cost = 2, harm = 3, rating = 6
! creature witch "Witch", attack = 1, defence = 1, life = 6, charm = 5, loyalty = 4
! creature shaman "Shaman", attack = 1, defence = 1, life = 6, magic = 2, spell = spark
= Cave
! level 1, size = 9
! digging
    ? 2-12: earth
! on_turn 2 -> over
== a
! gain crack, spark
{story}
== over
! end
"""


def play(effect, story, dice=(), moves=()):
    return play_through(BOOK.format(effect=effect, story=story), dice, moves)


@pytest.mark.parametrize(
    ("effect", "call", "dice", "outcome"),
    [
        ("CHARM = -1", "! test CHARM", [3, 3], "success"),
        ("CHARM = -1", "! test CHARM", [3, 4], "failure"),
        ("MAGIC = -1", "! cast spark", [], "success"),
        ("MAGIC = -2", "! cast spark", [], "failure"),
    ],
)
def test_in_a_test_and_a_spell(effect, call, dice, outcome):
    assert play(effect, branches(call, "success", "failure"), dice)["path"][-1] == outcome


def test_in_a_duel():
    story = branches("! duel witch", "win", "failure")
    last = play("CHARM = 2, RESISTANCE = -3", story, [1, 1] * 6)
    assert [line for line in said([last], "log") if "against" in line][:2] == [
        "The Sphere → Witch A: 11 against 8, a wound.",
        "Witch A → The Sphere: 7 against 6, a wound.",
    ]


def test_against_a_blow():
    last = play("SPHERE_DEFENCE = -2", "! appear witch, 5, 4\n! dungeon", [2, 2, 1, 2], ["1"])
    assert said([last], "log") == ["Witch A → The Sphere: 5 against 4, a wound."]


def test_against_a_spell():
    last = play("RESISTANCE = -1", "! appear shaman, 5, 4\n! dungeon", [], ["1"])
    assert last["stats"]["LIFE"] == 6


def test_magic_that_a_flag_takes_cannot_be_spent_on_the_map():
    last = play("MAGIC = -2", "! appear witch, 5, 4\n! dungeon", [], ["3"])
    assert choices(last) == ["Back", "Duel with Witch A"]
