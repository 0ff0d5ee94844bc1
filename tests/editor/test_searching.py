import unicodedata

import pytest

from turnto.editor.overview import entries
from turnto.editor.search import Search, matches, replacement
from turnto.workspace.workspace import Workspace

STORY = """\
! item troll "troll tooth"
= The troll
== troll
A Troll! TROLL! ![a troll](troll.png) Go [[to the troll -> troll]], controlled.
* (if has troll) Feed the troll -> troll
-> troll as "A troll at [[troll]]"
"""


def replaced(tmp_path, story, search, words):
    (path := tmp_path / "story.turn").write_text(story, encoding="utf-8")
    snapshot = Workspace(tmp_path).snapshot()
    edits = [replacement(snapshot, search, each, words) for each in matches(snapshot, search)]
    return snapshot.buffer(path).edited(edits)


def test_prose_alone_can_be_replaced_and_capitals_are_kept(tmp_path):
    search = Search("troll", whole_words=True, prose_only=True)
    assert replaced(tmp_path, STORY, search, "ogre").splitlines() == [
        '! item troll "ogre tooth"',
        "= The ogre",
        "== troll",
        "A Ogre! OGRE! ![a ogre](troll.png) Go [[to the ogre -> troll]], controlled.",
        "* (if has troll) Feed the ogre -> troll",
        '-> troll as "A ogre at [[troll]]"',
    ]


def test_everything_is_replaced_otherwise(tmp_path):
    search = Search("troll", match_case=True)
    assert replaced(tmp_path, STORY, search, "x") == STORY.replace("troll", "x")


@pytest.mark.parametrize(
    ("text", "search", "expected"),
    [
        ("Ёж и еж", Search("еж"), "X и x"),
        ("ёж и еж", Search("еж", match_case=True), "ёж и x"),
        (unicodedata.normalize("NFD", "мой и мои"), Search("мой"), "x и мои"),
        (unicodedata.normalize("NFD", "й и"), Search("и"), unicodedata.normalize("NFD", "й x")),
        ("it’s\u00a0so", Search("it's so"), "x"),
        ("a.b (axb)", Search("a.b ("), "xaxb)"),
        ("ежи", Search("еж", whole_words=True), "ежи"),
    ],
)
def test_words_are_found_however_they_were_typed(tmp_path, text, search, expected):
    assert replaced(tmp_path, f"== 1\n{text}", search, "x") == f"== 1\n{expected}"


def test_built_in_rules_are_not_searched(tmp_path):
    (tmp_path / "story.turn").write_text("! use fabled_lands\n== 1\nStamina.\n! end\n")
    found = matches(Workspace(tmp_path).snapshot(), Search("stamina"))
    assert [(each.path.name, each.line) for each in found] == [("story.turn", 2)]


def test_the_overview_counts_the_readers_words_and_knows_the_shape(tmp_path):
    story = "== a\n// not these\nOne — *two*, well-known.\n* Go on -> b\n\n"
    story += "== b\n! end death\n== c\n! end"
    (tmp_path / "story.turn").write_text(story, encoding="utf-8")
    found = [
        (each.words, each.last_line, each.is_start, each.ending, each.is_unreachable, each.leads_to)
        for each in entries(Workspace(tmp_path).snapshot())
    ]
    assert found == [
        (5, 4, True, None, False, ["b"]),
        (0, 6, False, "death", False, []),
        (0, 8, False, "end", True, []),
    ]
