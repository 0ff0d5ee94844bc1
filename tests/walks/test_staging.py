"""`start`, `given` and `set`."""

from pathlib import Path

import pytest

import turnto
from turnto.editor.rename import rename
from turnto.walks.runner import run_walk
from turnto.workspace.workspace import Workspace

BUNDLE = turnto.compile(
    turnto.load_text(
        """! codeword Key
! stat LUCK = 1d6, max = start
! stat gold = 3, min = -5, max = 10
== hall
* (if has Key) Unlock -> vault
* (pay 1 gold) Wait -> hall
== vault
! if not has Key -> hall
! end victory
"""
    )
)


@pytest.mark.parametrize(
    "walk",
    [
        "start vault\nexpect paragraph hall",
        "start Vault\nexpect ending victory\ngiven key = 1",
        "начало vault\nдано Key = 1\nожидать финал победа",
        "expect no choice Unlock\nset Key = 1\nchoose Unlock\nexpect ending victory",
        "задать gold = −9\nexpect gold = -5\nexpect no choice Wait",
        "given gold = 99\nexpect gold = 10",
        "dice 4\ngiven LUCK = 12\nexpect LUCK = 12",
        "dice 4\ngiven LUCK = 1\nexpect LUCK = 1\nset LUCK = 12\nexpect LUCK = 4",
    ],
)
def test_it_passes(walk):
    result = run_walk(BUNDLE, Path("a.walk"), walk)
    assert result.failure is None
    assert result.is_staged


@pytest.mark.parametrize(
    ("walk", "line", "words"),
    [
        ("start cellar", 1, "no paragraph “cellar”"),
        ("start hall\nstart vault", 2, "begins in one place"),
        ("choose Wait\nset silver = 1", 2, "declares no “silver”"),
        ("start vault\ngiven Key = 1\nset gold = 1", 3, "has ended"),
        ("set gold", 1, "set Key = 1"),
    ],
)
def test_it_fails_and_says_why(walk, line, words):
    failure = run_walk(BUNDLE, Path("a.walk"), walk).failure
    assert failure.span.row == line
    said = (each.render("en") for each in (failure.message, failure.hint) if each)
    assert words in " ".join(said)


def test_renaming_reaches_these_steps(tmp_path):
    story, walk = tmp_path / "book.turn", tmp_path / "a.walk"
    story.write_text("! stat gold\n== hall\n! end\n")
    walk.write_text("start hall\ngiven gold = 1\nset gold = 2\n")
    snapshot = Workspace(tmp_path).snapshot()
    edits = [*rename(snapshot, story, 0, 8, "coins"), *rename(snapshot, story, 1, 4, "porch")]
    assert snapshot.buffer(walk).edited(edits) == "start porch\ngiven coins = 1\nset coins = 2\n"
