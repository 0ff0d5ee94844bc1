"""`odds`, `prove` and `playtest` use the hero whom the reader makes."""

from fractions import Fraction

import pytest

import turnto
from analysis.exact import exactly
from books import load, write_files

LEAP = """
== leap
! roll 1d6 + SKILL
    ? 9+ -> far
    ? else -> pit
== far
! end victory
== pit
! end death
"""
SPELLS = ["fire", "water", "wind", "stone", "light", "shade", "sleep", "heal"]


def book(steps, story=LEAP, names=""):
    hero = "".join(f"    {line}\n" for line in steps.splitlines())
    stats = "! allow unused-declaration\n! stat SKILL = 2, max = start\n! stat LORE\n"
    return load(f"{stats}{names}! hero\n{hero}{story}")


def sixths(*counts):
    return exactly(Fraction(sum(counts), 6 * len(counts)))


@pytest.mark.parametrize(
    ("steps", "best", "random"),
    [
        ("* A: SKILL = 3\n* B: SKILL = 6", sixths(4), sixths(1, 4)),
        ("! spend 2: 2 SKILL, LORE", sixths(4), sixths(4, 2, 2, 0)),
        (
            "! roll 1d3\n    ? 1: SKILL = 1d2 + 2\n    ? 2: SKILL = 5\n    ? 3: SKILL = 8",
            sixths(1, 2, 3, 3, 6, 6),
            None,
        ),
    ],
)
def test_the_chances_are_those_of_the_heroes(steps, best, random):
    found = turnto.odds(book(steps))
    assert (found.best_play, found.random_play) == (best, best if random is None else random)
    assert not found.example_hero


def test_a_limit_that_follows_the_hero_counts():
    story = "== rest\n! lose 2 SKILL\n! gain 9 SKILL\n-> leap" + LEAP
    made = book("* A: SKILL = 3\n* B: SKILL = 6", story)
    assert turnto.odds(made).random_play == sixths(1, 4)
    assert turnto.odds(made, starts={"SKILL": 7}).random_play == sixths(5)


def test_the_starting_hero_has_been_made():
    story = "== a\n* (if LORE > 9) Never -> leap\n* Go -> pit" + LEAP
    (roll,) = turnto.odds(book("* A: SKILL = 3\n* B: SKILL = 6", story)).rolls
    assert (roll.hero, next(iter(roll.outcomes.values()))) == ("start", sixths(1, 4))


def with_spells(story):
    names = "".join(f"! item {each}\n" for each in SPELLS)
    names += f"! group spell, repeat: {', '.join(SPELLS)}\n"
    return book("* A: SKILL = 3\n* B: SKILL = 6\n! gain 10 of spell", story, names)


def test_one_hero_stands_for_too_many():
    made = with_spells("== a\n! if fire = 2 and water = 2 and heal = 1 -> leap\n-> pit" + LEAP)
    found = turnto.odds(made)
    assert (found.example_hero, found.to_json()["example_hero"]) == (True, True)
    assert (found.best_play, found.random_play) == (sixths(4), sixths(1, 4))
    assert turnto.odds(made, starts={"fire": 3}).best_play == 0


def test_in_a_paragraph_the_reader_still_picks_for_himself():
    made = with_spells("== a\n! gain 2 of spell\n! if heal = 3 -> leap\n-> pit" + LEAP)
    assert turnto.odds(made).best_play == sixths(4)


def test_prove_makes_a_hero_who_can_win():
    made = with_spells("== a\n! if heal > 1 and SKILL > 5 -> leap\n-> pit" + LEAP)
    play = turnto.prove(made, seconds=2).walkthrough.to_json()
    assert play["choose"][0] == "2"
    assert turnto.play(made, choose=play["choose"], dice=play["dice"]).ending == "victory"


@pytest.mark.parametrize(("most", "verdict"), [(2, "unwinnable"), (3, "winnable")])
def test_prove_follows_a_limit_that_the_hero_sets(most, verdict):
    story = "== rest\n! gain 9 SKILL\n-> leap" + LEAP
    made = book(f"* A: SKILL = 1\n* B: SKILL = {most}", story)
    assert turnto.prove(made, seconds=60).verdict == verdict


def test_the_book_in_which_a_game_begins_gives_the_start_values(tmp_path):
    files = {"a/a.turn": "! stat SKILL = 2" + LEAP, "b/b.turn": "! stat SKILL = 6\n== 1\n-> a/leap"}
    both = turnto.load(write_files(tmp_path, files | {"series.toml": "books = ['a', 'b']"}))
    assert [turnto.odds(both, book=each).best_play for each in "ab"] == [0, sixths(4)]
    assert [turnto.prove(both, book=x).verdict for x in "ab"] == ["unwinnable", "winnable"]


def test_playtest_tells_the_heroes_apart():
    found = turnto.playtest(book("* A: SKILL = 1\n* B: SKILL = 8"), runs=40)
    assert {value: each["victory"] > 0 for value, each in found.starts["SKILL"].items()} == {
        1: False,
        8: True,
    }
