"""Every walk that Turnto ships goes the same way in both interpreters."""

from functools import cache
from pathlib import Path

import pytest

import turnto
from player.interpreters import ROOT, Play, in_both
from turnto.bundle.format import Bundle
from turnto.walks.runner import run_walk_file

WALKS = sorted(
    walk for top in ("book", "templates/starter") for walk in (ROOT / top).rglob("*.walk")
)


@cache
def bundle_in(folder: Path) -> Bundle:
    """The book of the nearest folder, from this one up, that has story files."""
    if not any(folder.glob("*.turn")):
        return bundle_in(folder.parent)
    return turnto.compile(turnto.load(folder), seed=0)


def test_there_are_walks() -> None:
    assert WALKS


@pytest.mark.parametrize("walk", WALKS, ids=lambda walk: walk.relative_to(ROOT).as_posix())
def test_walk(walk: Path) -> None:
    bundle = bundle_in(walk.parent)
    result = run_walk_file(bundle, walk)
    assert result.failure is None

    straight = in_both(Play(bundle, list(result.moves), result.seed, list(result.dice)))
    assert [report["error"] for report in straight if report["error"]] == []

    interrupted = [step for move in result.moves for step in ("reload", move, "undo", move)]
    last = in_both(Play(bundle, list(interrupted), result.seed, list(result.dice)))[-1]
    for key in ("path", "values", "ending", "events"):
        assert last[key] == straight[-1][key]
