"""A group's name in the editor, whether a story or the rules declare it."""

import pytest

from turnto.editor.completion import completions
from turnto.editor.highlighting import colours
from turnto.editor.hover import hover
from turnto.editor.name_table import register
from turnto.editor.rename import CannotRename, rename

STORY = """\
! use own
! item lantern
! hex toad
! group light "a light": lantern
! group gear: light, toad
== a
! gain 1 of gear
! if has any light and heavy(least = 2) = 0
    ! lose all light, all hex
! lose 1 of items at random
* (pay heavy) Go -> a
* Stop
    ! end
"""
RULES = """\
kind hex
group heavy (least: number = 1)
    paper "load|loads"
    for thing in items()
        if thing >= least
            option thing
"""


@pytest.fixture
def book(desk):
    return desk.write({"story.turn": STORY, "own.rules": RULES, "a.walk": "expect has any light\n"})


@pytest.mark.parametrize(
    ("marked", "old"),
    [
        ("any li|ght", "light"),
        ("group li|ght", "light"),
        ("item lan|tern", "lantern"),
        ("pay he|avy", "heavy"),
        ("all h|ex", "hex"),
        ("le|ast = 2", "least"),
    ],
)
def test_renaming_reaches_every_use(book, marked, old):
    files = {name: book.read(name) for name in ("story.turn", "own.rules", "a.walk")}
    snapshot, *place = book.at("story.turn", marked)
    book.apply(snapshot, rename(snapshot, *place, "new"))
    for name, text in files.items():
        assert book.read(name) == text.replace(old, "new").replace("a new", "a light")


def test_items_cannot_be_renamed(book):
    with pytest.raises(CannotRename):
        rename(*book.at("story.turn", "of it|ems"), "new")


def test_hover_gives_the_members_or_the_parameters(book):
    said = hover(*book.at("story.turn", "of ge|ar"))
    assert "Members: lantern, toad" in said
    assert "heavy least?" in hover(*book.at("story.turn", "pay he|avy"))


def test_groups_are_completed(book):
    for marked in ("lose 1 of |items", "has any |light", "(pay |heavy"):
        _, found = completions(*book.at("story.turn", marked))
        assert {"light", "gear", "items", "hex", "heavy"} <= {each.text for each in found}


def test_colours(book):
    snapshot, path = book.file("story.turn")
    found = {book.text(snapshot, place): colour for place, colour in colours(snapshot, path)}
    assert {found[word] for word in ("group", "any", "of", "at", "random")} == {"keyword"}
    assert {found[word] for word in ("light", "items", "heavy")} == {"name"}


def test_the_table_of_names_has_the_storys_groups(book):
    entries = {each.name: each for each in register(book.file("story.turn")[0])}
    assert entries.keys() == {"lantern", "toad", "light", "gear"}
    assert [each.use for each in entries["light"].lines] == ["defined", "named", "tested", "lost"]
