"""Every walk that Turnto ships goes the same way in both interpreters."""

from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

import turnto
from books import ROOT
from player.interpreters import Play, in_both
from turnto.bundle.format import Bundle
from turnto.walks.runner import run_walk_file

WALKS = sorted(
    walk for top in ("book", "templates/starter") for walk in (ROOT / top).rglob("*.walk")
)


@cache
def bundle_in(folder: Path) -> Bundle:
    """The series that this folder is in, or else the nearest folder up that has story files."""
    in_series = any((each / "series.toml").exists() for each in folder.parents)
    if in_series or not any([*folder.glob("*.turn"), *folder.glob("series.toml")]):
        return bundle_in(folder.parent)
    return turnto.compile(turnto.load(folder), seed=0)


def test_there_are_walks() -> None:
    assert WALKS


def case(walk: Path):
    """A dungeon is one paragraph, so each reload plays all its moves again."""
    name = walk.relative_to(ROOT).as_posix()
    return pytest.param(walk, id=name, marks=[pytest.mark.search] * ("sphere" in name))


@pytest.mark.parametrize("walk", [*map(case, WALKS)])
def test_walk(walk: Path) -> None:
    bundle = bundle_in(walk.parent)
    result = run_walk_file(bundle, walk)
    assert result.failure is None

    play = Play(bundle, seed=result.seed, dice=list(result.dice), book=result.book)
    straight = in_both(replace(play, moves=list(result.moves)))
    assert [report["error"] for report in straight if report["error"]] == []

    interrupted = [step for move in result.moves for step in ("reload", move, "undo", move)]
    last = in_both(replace(play, moves=list(interrupted)))[-1]
    for key in ("path", "values", "ending", "events"):
        assert last[key] == straight[-1][key]
