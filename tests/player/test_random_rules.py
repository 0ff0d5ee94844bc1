"""Random readers of books with rules see the same in both interpreters, however they roll."""

import random
from itertools import cycle

import pytest

from books import ROOT
from player.interpreters import (
    Move,
    Play,
    PythonPlayer,
    Report,
    assert_same,
    in_javascript,
)
from player.rule_books import BOOKS, bundle_of

SEEDS, MOVES = 3, 60


def random_move(chance: random.Random, report: Report) -> Move:
    offer = report["offer"]
    if offer["dice"]:
        faces = [chance.randint(1, offer["dice"]["sides"]) for _ in range(9)]
        moves: list[Move] = [faces[:1], faces[: offer["dice"]["dice"]], faces, "roll", "rest"]
        return chance.choice(moves)
    if offer["number"]:
        return f"@{chance.randint(*offer['number'])}"
    return str(chance.randint(1, len(offer["choices"]))) if offer["choices"] else "begin"


def standing(report: Report) -> Report:
    keys = ("offer", "path", "values", "ending", "stats", "sections", "notices", "save")
    return {key: report[key] for key in keys}


def random_play(play: Play) -> list[Report]:
    """Adds its moves to `play`. Each is undone and made again, and then the game is reloaded."""
    chance, player = random.Random(play.seed), PythonPlayer(play)
    reports = [player.move("begin")]

    def make(move: Move) -> Report:
        play.moves.append(move)
        reports.append(player.move(move))
        assert reports[-1]["error"] is None, play.moves
        return reports[-1]

    for _ in range(MOVES):
        before = reports[-1]
        move = random_move(chance, before)
        after = make(move)
        if move != "begin":
            assert standing(make("undo")) == standing(before)
            assert make(move) == after
        assert standing(make("reload")) == standing(after), play.moves
    return reports


def test_every_built_in_system_has_a_book() -> None:
    assert {path.stem for path in (ROOT / "grammar/rules").glob("*.rules")} <= BOOKS.keys()


def test_pace_makes_no_difference_to_the_dark_sphere() -> None:
    """So it is played at one pace only."""
    routines = bundle_of("dark_sphere")["routines"]
    assert "pause" not in {operation["op"] for each in routines for operation in each["code"]}


@pytest.mark.search
@pytest.mark.parametrize("real_dice", [False, True])
@pytest.mark.parametrize(
    ("system", "paced"),
    [
        (system, paced)
        for system in (*BOOKS, "three-shores")
        for paced in (False, True)
        if paced or system != "dark_sphere"
    ],
)
def test_plays_agree_with_undo_and_reload(system: str, paced: bool, real_dice: bool) -> None:
    bundle = bundle_of(system)
    ways = cycle(book["id"] for book in bundle["books"] if book.get("entry", True))
    plays = [
        Play(bundle, seed=seed, book=next(ways), paced=paced, real_dice=real_dice)
        for seed in range(SEEDS)
    ]
    python = [random_play(play) for play in plays]
    for play, theirs, ours in zip(plays, in_javascript(plays), python, strict=True):
        assert_same(play, theirs, ours)
