"""Whole books: the chance of victory, and which hero comes to each roll."""

import os
from fractions import Fraction

import pytest

import turnto
from analysis.exact import chance_of, exactly
from analysis.small_books import listable
from books import errors, load
from turnto.analysis.engine import runner
from turnto.analysis.odds import linear, solver
from turnto.analysis.odds.compute import book_odds

SEEDS = int(os.environ.get("TURNTO_RANDOM_BOOKS", 12))
ENDS = "== won\n! end victory\n== dead\n! end death\n"
CLIMB = "! roll 1d6 + LUCK\n    ? 6 or less -> dead\n    ? 7+ -> won\n"
GRINDING = "! gain 1 gold\n* Again -> mill\n* (if gold > LUCK * 2) Stop -> {}\n"


def odds(story, **options):
    book = load(f"! stat LUCK = 1\n! stat gold\n{story}{ENDS}")
    assert errors(book) == []
    return book_odds(book, **options)


def test_the_hero_is_as_random_play_brings_him():
    found = odds(
        f"== a\n* Pray -> b\n* Go -> c\n* Quit -> dead\n== b\n! gain 3 LUCK\n-> c\n== c\n{CLIMB}"
    )
    (roll,) = found.rolls
    assert roll.outcomes["7+"] == exactly(Fraction(1 + 4, 12))
    assert (roll.hero, roll.expected_visits) == ("random_play", exactly(2 / 3))
    assert (found.best_play, found.random_play) == (exactly(4 / 6), exactly(5 / 18))


def test_each_visit_counts():
    story = "== a\n! roll 1d2 + LUCK\n    ? 3+ -> won\n    ? else\n! set LUCK = 2\n-> a\n"
    (roll,) = odds(story).rolls
    assert (roll.expected_visits, roll.outcomes["3+"]) == (1.5, exactly(2 / 3))


def test_best_play_does_not_wait_for_ever():
    found = odds(f"== a\n* Wait -> b\n* Climb -> c\n== b\n* Wait -> a\n* Stay -> b\n== c\n{CLIMB}")
    assert found.best_play == found.random_play == exactly(1 / 6)


def test_every_ending_of_random_play():
    found = odds(
        "== a\n* A -> won\n* B -> dead\n* C -> shut\n* D -> maze\n* E\n    ! set LUCK = 1 / gold\n"
        "* F\n    ! end\n== shut\n* (if gold > 0) Pay -> won\n"
        "== maze\n! roll 1d6 + LUCK\n    ? 7\n    ? else\n! set LUCK = 0\n* On -> maze\n"
    )
    endings = ("victory", "death", "stuck", "endless", "fault", "end")
    assert found.endings == exactly(dict.fromkeys(endings, 1 / 6))
    (roll,) = found.rolls
    assert (roll.hero, roll.expected_visits, roll.fractions["7"]) == ("start", None, "1/6")


def test_a_book_with_no_victory():
    found = book_odds(load("== a\n* On -> a"))
    assert (found.best_play, found.random_play, found.has_victory) == (0, 0, False)
    assert found.endings["endless"] == 1


def test_a_roll_that_nobody_reaches_is_for_the_starting_hero():
    story = (
        f"== a\n! gain 1 LUCK\n* (if gold > 0) Pay -> b\n* Go -> won\n== b\n! gain 2 LUCK\n{CLIMB}"
    )
    (roll,) = odds(story).rolls
    assert (roll.hero, roll.expected_visits, roll.outcomes["7+"]) == ("start", 0, 0.5)
    (roll,) = odds(f"== a\n! if gold = 0 -> won\n{CLIMB}").rolls
    assert (roll.hero, roll.outcomes["7+"]) == ("start", exactly(1 / 6))


def test_only_what_lies_beyond_too_many_states_is_lost():
    story = "== a\n! gain 1 LUCK\n* Work -> mill\n* Climb -> beside\n"
    story += f"== mill\n{GRINDING.format('beyond')}== beside\n{CLIMB}== beyond\n{CLIMB}"
    found = odds(story, seconds=0.6)
    assert [(each.hero, each.fractions["7+"]) for each in found.rolls] == [
        ("random_play", "2/6"),
        ("start", "1/6"),
    ]
    assert (found.best_play, found.random_play, found.endings) == (None, None, None)


def test_a_certain_victory_needs_no_more_states():
    found = odds(f"== mill\n{GRINDING.format('won')}", seconds=0.1)
    assert (found.best_play, found.random_play) == (1, None)


def test_many_rolled_stats_cost_nothing_until_they_are_read():
    stats = "".join(f"! stat s{each} = 3d6\n" for each in range(12))
    found = odds(f"{stats}== a\n! roll s3\n    ? 18 -> won\n    ? else -> dead\n")
    assert (found.rolls[0].outcomes["18"], found.best_play) == (exactly(1 / 216),) * 2


def test_a_loop_that_is_hardly_ever_left():
    doors = "".join(f"== d{each}\n* On -> d{each + 1}\n* Back -> d0\n" for each in range(70))
    found = odds(f"{doors}== d70\n{CLIMB}")
    assert found.best_play == found.random_play == exactly(1 / 6)
    assert found.rolls[0].expected_visits == exactly(1)


def test_a_gamblers_ruin():
    story = "== a\n! set gold = 7\n-> b\n== b\n! if gold = 0 -> dead\n! if gold = 60 -> won\n"
    story += "* Bet\n    ! roll 1d5\n        ? 1-2\n            ! gain 1 gold\n"
    story += "        ? else\n            ! lose 1 gold\n    -> b\n"
    ratio = Fraction(3, 2)
    assert odds(story).random_play == exactly((ratio**7 - 1) / (ratio**60 - 1))


@pytest.mark.search
@pytest.mark.parametrize("has_rules", [False, True])
@pytest.mark.parametrize("seed", range(SEEDS))
def test_random_books_against_brute_force(seed, has_rules, tmp_path, monkeypatch):
    # Small books must stand in for large ones, so each of the solver's ways gets its turn.
    monkeypatch.setattr(solver, "_LAYER", (0, 20, 2000)[seed % 3])
    monkeypatch.setattr(runner, "MOST_STEPS", 500)
    if seed % 4 == 1:
        monkeypatch.setattr(linear, "_LONGEST_STAY", 0)
    elif seed % 4 == 2:
        monkeypatch.setattr(linear, "_ALWAYS_QUICK", 0)
        monkeypatch.setattr(linear, "_multiplications", lambda _: 2e9)
    _, book, _, truth = listable(tmp_path, seed, has_rules, 1500, lambda x: "victory" in x.moves)
    found = book_odds(book)
    assert found.best_play == pytest.approx(chance_of("victory", truth.moves, True), abs=1e-9)
    assert found.random_play == pytest.approx(chance_of("victory", truth.moves), abs=1e-9)
    played = turnto.playtest(book, runs=400, max_choices=200)
    shares = {"victory": played.endings["victory"], "death": played.endings["death"]}
    for ending, count in (shares | {"fault": played.faulted}).items():
        chance = chance_of(ending, truth.moves)
        assert found.endings[ending] == pytest.approx(chance, abs=1e-9)
        # Four standard deviations.
        assert count / 400 == pytest.approx(chance, abs=0.1)
    assert sum(found.endings.values()) == pytest.approx(1)
    assert all(sum(each.outcomes.values()) == pytest.approx(1) for each in found.rolls)
