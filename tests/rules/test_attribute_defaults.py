"""An attribute's default, and how an item that departs from it is worded."""

import turnto
from books import errors

RULES = """\
attribute weight (ru вес) = 1
    label "pound|pounds"
function burden
    paper "your burden"
    let total = 0
    for thing in items()
        let total = total + thing * thing.weight
    return total
"""
STORY = """\
! use own
! item rope
! item anvil, вес = 30
! item feather, weight = 0
! stat load
== a
! gain 2 rope, anvil, feather
! set load = burden() + 100 * rope.weight
! end
"""


def test_an_item_has_the_default_unless_it_gives_a_number(load):
    game = turnto.play(load(STORY, RULES))
    assert game.stats["load"] == 2 + 30 + 0 + 100


def test_only_a_departure_from_the_default_is_printed(load):
    shown = str(turnto.play(load(STORY, RULES)).events)
    assert ["30 pounds" in shown, "(0 pounds)" in shown, "1 pound" in shown] == [True, True, False]


def test_a_default_is_a_plain_number(load):
    [message] = errors(load("! use own\n== a\n! end", "attribute weight = 1d6"))
    assert "must be a plain number" in message
