"""Two chapters on one level share its map and its clock, but each has its own events."""

from books import play

CHAPTER = """\
= {0}
! level 1, size = 11
! digging
    ? 2-12: earth
! on_turn {1} -> raid
== {0}
! dungeon
"""


def test_two_chapters_events_may_lead_to_one_point():
    chapters = CHAPTER.format("first", 2) + "== raid\n-> second\n" + CHAPTER.format("second", 4)
    game = play(f"! use dark_sphere\n{chapters}")
    for _ in range(5):
        game.choose(1 + [each.text for each in game.choices].index("End the hour"))
    assert game.path == ["first", "raid", "second", "raid", "second"]
