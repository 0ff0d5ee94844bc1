from pathlib import Path

import pytest

import turnto
from books import ROOT, load
from turnto.walks.discovery import find_walks
from turnto.walks.runner import run_walk, run_walk_file

BOOK = """
! codeword Anchor
! stat gold = 1d6
== quay
The *gulls* cry, “Go!”
! secret +2 -> vault
* Go north -> north
* Go north-east -> north
* Go -> north
== north
! gain Anchor
* Rest -> quay
! end death
== vault
! end victory
"""


def walk(*lines):
    return run_walk(turnto.compile(load(BOOK)), Path("a.walk"), "\n".join(lines))


def test_every_kind_of_step_passes_when_true():
    result = walk(
        "// Note", "dice 4", "expect gold = 4 and not has Anchor", 'expect text gulls cry, "go',
        "expect no text whale", "expect choice north-east", "expect no choice south", "choose go",
        "expect paragraph NORTH", "choose 1", "type +2", "expect visited north",
        "expect ending victory",
    )  # fmt: skip
    assert (result.failure, result.moves, result.dice) == (None, ["3", "1", "@3"], [4])


def test_russian_steps():
    result = walk("кубики 2", "выбрать «Go north»", "выбрать читать дальше", "ожидать финал гибель")
    assert (result.failure, result.moves) == (None, ["1", "2"])


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("expect gold = 5", "where gold = 4"),
        ("expect has Ancor", "declares no “Ancor”"),
        ("expect paragraph north", "is in “quay”, not in “north”"),
        ("expect visited north", "has not been to “north”"),
        ("expect ending death", "has not ended"),
        ("expect choice swim", "Open: Go north | Go north-east | Go"),
        ("expect no choice east", "This choice is open: Go north-east"),
        ("expect text whale", "has not been shown “whale”"),
        ("expect no text gulls", "has been shown “gulls”"),
        ("choose nor", "fits more than one choice"),
        ("choose 4", "Choice 4 is not open"),
        ("type 2", "leads nowhere"),
        ("dice 6 6", "before these dice were rolled: 6 6"),
        ("pick Go", "“pick” cannot stand here"),
    ],
)
def test_a_false_step_fails_at_its_line(line, message):
    failure = walk("dice 4", line).failure
    assert failure.span.row == 2
    assert message in failure.message.render("en")
    assert failure.message.render("ru")


def test_books_that_share_a_folder_keep_their_own_walks(tmp_path):
    for name in ("sea.turn", "sea2.turn", "sea-win.walk", "sea2.walk"):
        (tmp_path / name).touch()
    assert find_walks(tmp_path / "sea.turn") == [tmp_path / "sea-win.walk"]


@pytest.mark.parametrize(
    "folder",
    [*(ROOT / "book").iterdir(), *(ROOT / "templates" / "starter").glob("*/")],
    ids=lambda p: p.name,
)
def test_our_own_books_are_clean_and_pass_their_walks(folder):
    assert turnto.check(folder) == []
    bundle = turnto.compile(folder)
    assert {run_walk_file(bundle, path).failure for path in find_walks(folder)} == {None}
