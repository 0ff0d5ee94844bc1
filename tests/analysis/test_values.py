"""Odds and proofs of books with conditional values, rows of boxes, loops and modifiers."""

from fractions import Fraction

import pytest

import turnto
from analysis.exact import exactly
from books import errors, load
from turnto.analysis.odds.compute import book_odds

ENDS = "== won\n! end victory\n== dead\n! end death\n"
CHANCES = {
    # 7 or more on two dice, the second of which the stat gives.
    "! stat HULL = 2\n== a\n! roll dice(HULL, 6)\n    ? 7+ -> won\n    ? else -> dead": "21/36",
    # Anything but two rolls of 4 or less.
    "== a\n! roll max(1d6, 1d6)\n    ? 5+ -> won\n    ? else -> dead": "20/36",
    # Three tries at a six.
    "== a\n! tick 3\n! roll 1d6\n    ? 6 -> won\n    ? else\n"
    "! if ticks < 3 -> a\n-> dead": "91/216",
    # Only a six, and then a 2 or more, costs 8.
    "! stat LIFE = 8\n== a\n! let hit = 6\n! while hit = 6\n    ! let hit = 1d6\n"
    "    ! lose hit LIFE\n! if LIFE > 0 -> won\n-> dead": "31/36",
    # A loop that may go on for ever ends on each of the other five scores alike.
    "== a\n! let x = 6\n! while x = 6\n    ! let x = 1d6\n! if x > 3 -> won\n-> dead": "2/5",
    # The curse leaves only a 6.
    "! stat SKILL = 3\n! flag curse, SKILL = -2\n== a\n! gain curse\n! roll 1d6 + SKILL\n"
    "    ? 7+ -> won\n    ? else -> dead": "1/6",
}


def book(story):
    whole = load(f"{story}\n{ENDS}")
    assert errors(whole) == []
    return whole


@pytest.mark.parametrize("story", CHANCES)
def test_the_chance_of_victory(story):
    assert book_odds(book(story)).best_play == exactly(Fraction(CHANCES[story]))
    assert turnto.prove(book(story)).verdict == "winnable"


def test_best_play_picks_the_better_ability():
    story = (
        "! use fabled_lands\n! stat COMBAT = 2\n! stat MAGIC = 4\n== a\n"
        "! check COMBAT or MAGIC, 9\n    ? success -> won\n    ? failure -> dead"
    )
    found = book_odds(book(story))
    assert (found.best_play, found.random_play) == (exactly(26 / 36), exactly((15 + 26) / 72))


@pytest.mark.parametrize(("boxes", "verdict"), [(3, "unwinnable"), (4, "winnable")])
def test_a_row_counts_no_further_than_its_boxes(boxes, verdict):
    story = f"== a\n! tick {boxes}\n* (if ticks = 4) Win -> won\n* Again -> a\n* Quit -> dead"
    assert turnto.prove(book(story)).verdict == verdict


@pytest.mark.parametrize(("cure", "verdict"), [("", "unwinnable"), ("! lose curse\n", "winnable")])
def test_a_penalty_can_bar_the_way(cure, verdict):
    story = (
        "! stat SKILL = 3\n! flag curse, SKILL = -1\n== a\n! gain curse\n"
        f"{cure}* (if SKILL >= 3) Leap -> won\n* Fall -> dead"
    )
    assert turnto.prove(book(story)).verdict == verdict
