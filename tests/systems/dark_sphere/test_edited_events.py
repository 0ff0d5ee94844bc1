"""What has happened on a level stays so when a save is loaded into an edited book."""

import pytest

from player.interpreters import compiled
from turnto.runtime.game import Game

STORY = """\
! use dark_sphere
! creature goblin "Goblin", attack = 3, defence = 2, life = 8
= The Barrow
! level 1, size = 11
! digging
    ? 2-12: earth
{}
== waking
! gain 1 goblin
! dungeon
== raid
Spades scrape overhead.
! dungeon
== flood
Water drips.
! dungeon
"""


def wait(game, hours):
    for _ in range(hours):
        game.choose(1 + [each.text for each in game.choices].index("End the hour"))
    return game


@pytest.mark.parametrize(
    ("before", "after", "raids"),
    [
        (["2 -> raid"], ["2 -> raid"], 1),
        (["2 -> raid"], ["3 -> raid"], 1),
        (["2 -> raid"], ["6 -> raid"], 1),
        (["2 -> raid"], ["5 -> flood", "1 -> raid"], 1),
        (["2 -> raid"], ["5 -> raid", "2 -> raid"], 2),
        (["2 -> raid", "6 -> raid"], ["2 -> raid", "5 -> raid"], 2),
        (["2 -> raid", "6 -> raid"], ["6 -> raid"], 2),
    ],
)
def test_an_event_happens_once(before, after, raids):
    old, new = (
        compiled(STORY.format("\n".join(f"! on_turn {each}" for each in lines)))
        for lines in (before, after)
    )
    game = wait(Game(old), 3)
    assert game.path.count("raid") == 1
    assert wait(Game(new, save=game.save()), 5).path.count("raid") == raids
