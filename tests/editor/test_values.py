"""Conditional values, functions, rows of boxes and modifiers in the editor."""

import pytest

from turnto.editor.completion import completions
from turnto.editor.highlighting import colours
from turnto.editor.hover import hover
from turnto.editor.rename import CannotRename, rename

STORY = """\
! use own
! stat NERVE = 3, max = (5 if has curse else 9)
! flag curse, NERVE = -1
! hex warts, NERVE = -2
== a
! gain curse, warts
! tick 3
! while NERVE < ticks
    ! gain max(1, curse.NERVE) NERVE
! test NERVE or SWIM
* (pay (1 if lit() else 2) NERVE, if not lit()) Go -> a
* Stop
    ! end death final
"""
RULES = """\
stat SWIM
flag cramp, SWIM = -1
kind hex
    like flag
function lit
    paper "you have a light"
    paper not "you have no light"
    return (yes if SWIM > 1 else no)
rule test (score: stat)
    paper "Test your {score}."
    log score + modifier(score)
"""


@pytest.fixture
def book(desk):
    return desk.write({"story.turn": STORY, "own.rules": RULES})


@pytest.mark.parametrize("marked", ["NER|VE = -1", "SW|IM", "cur|se else", "li|t() else"])
def test_renaming_reaches_every_use(book, marked):
    old = marked.replace("|", "").split()[0].strip("()")
    snapshot, *place = book.at("story.turn", marked)
    book.apply(snapshot, rename(snapshot, *place, "new"))
    assert book.read("story.turn") == STORY.replace(old, "new")
    assert book.read("own.rules") == RULES.replace(old, "new")


def test_ticks_cannot_be_renamed(book):
    with pytest.raises(CannotRename):
        rename(*book.at("story.turn", "< tic|ks"), "new")


def test_hover_gives_the_modifiers_of_a_stat_and_of_a_flag(book):
    assert "- curse: NERVE -1\n- warts: NERVE -2" in hover(*book.at("story.turn", "while NER|VE"))
    assert "warts: NERVE" not in hover(*book.at("story.turn", "gain cur|se"))


@pytest.mark.parametrize(
    ("marked", "words"),
    [
        ("while NERVE < |", {"NERVE", "ticks", "lit", "min", "dice"}),
        ("(pay (1 |", {"if", "else", "lit"}),
        ("test NERVE |", {"or", "SWIM"}),
        ("flag curse, |", {"NERVE", "SWIM"}),
        ("end death |", {"final"}),
    ],
)
def test_completion(book, marked, words):
    assert words <= {each.text for each in completions(*book.at("story.turn", marked))[1]}


def test_colours(book):
    snapshot, path = book.file("story.turn")
    found = {book.text(snapshot, place): colour for place, colour in colours(snapshot, path)}
    assert {found[word] for word in ("tick", "ticks", "while", "final", "else")} == {"keyword"}
    assert (found["lit"], found["SWIM"]) == ("routine", "name")
