"""Walks with fixed dice. Their expectations come from the rules, and not from the program.

Those under `walks/table` are named after the row of the system's table that they play, and those
under `walks/manual` play whatever else the printed rules and `docs/writers/dark-sphere.md` promise.
"""

from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

import turnto
from player.interpreters import Play, PythonPlayer, assert_same, in_both, in_javascript, in_python
from turnto.walks.runner import run_walk_file

HERE = Path(__file__).parent
WALKS = {walk.stem: walk for walk in sorted(HERE.glob("*/walks/*/*.walk"))}

ROWS = """
    sphere sheet levels map creatures time dig fill-in move void earth stone metal water fire
    overwriting round ending-a-fight several-foes mental-duel spells loyalty
"""
EDGES = """
    void-the-seventh overwriting-a-lake-over-a-tunnel water-lake-at-the-border
    stone-vein-at-the-border metal-seam-at-the-border fire-resistance-of-exactly-8
    loyalty-the-third-wound-in-a-row loyalty-the-parting-blow several-foes-a-ninth-attacker
"""
# Between them: a menu, an order, a formation, a round, a captive, a duel, an event and a new level.
INTERRUPTED = """
    sphere water ending-a-fight-pulling-out loyalty-surrender mental-duel event-on-death levels
    command-duel-broken-off
"""
STANDING = ("path", "values", "ending", "board", "sections", "offer")


@cache
def bundle_in(folder):
    return turnto.compile(turnto.load(folder), seed=0)


@cache
def walked(name):
    bundle = bundle_in(WALKS[name].parents[2])
    result = run_walk_file(bundle, WALKS[name])
    return result, Play(bundle, list(result.moves), dice=result.dice)


def standing(report):
    return {key: report[key] for key in STANDING}


def test_every_row_and_edge_has_a_walk():
    assert len(WALKS) == len(list(HERE.rglob("*.walk")))
    of_the_table = {name for name, walk in WALKS.items() if walk.parent.name == "table"}
    assert {*ROWS.split(), *EDGES.split()} - of_the_table == set()


@pytest.mark.parametrize("name", WALKS)
def test_walk(name):
    assert walked(name)[0].failure is None


@pytest.mark.search
@pytest.mark.parametrize("name", WALKS)
def test_the_interpreters_agree_on_a_walk(name):
    reports = in_both(walked(name)[1])
    assert [report["error"] for report in reports if report["error"]] == []
    assert reports[-1]["save"]["drawn"] == 0, "The walk gives too few dice."


@pytest.mark.search
@pytest.mark.parametrize("name", INTERRUPTED.split())
def test_undo_and_reload_at_every_move_change_nothing(name):
    play = walked(name)[1]
    straight = in_python(play)
    moves = [step for move in play.moves for step in (move, "undo", move, "reload")]
    reports = in_both(replace(play, moves=moves))
    for place in range(len(play.moves)):
        made, undone, remade, reloaded = reports[1 + 4 * place : 5 + 4 * place]
        assert standing(undone) == standing(straight[place])
        for report in (made, remade, reloaded):
            assert standing(report) == standing(straight[place + 1])


@pytest.mark.search
@pytest.mark.parametrize("name", ["sphere", "dig", "earth", "loyalty-the-parting-blow"])
def test_real_dice_give_the_same_game(name):
    given = walked(name)[1]
    dice, moves = list(given.dice), list(given.moves)
    play = Play(given.bundle, real_dice=True)
    player = PythonPlayer(play)
    reports = [player.move("begin")]
    while (wanted := reports[-1]["offer"]["dice"]) or moves:
        move = [dice.pop(0) for _ in range(wanted["dice"])] if wanted else moves.pop(0)
        for step in (move, "reload"):
            play.moves.append(step)
            reports.append(player.move(step))
            assert reports[-1]["error"] is None
    assert dice == []
    assert standing(reports[-1]) == standing(in_python(given)[-1])
    assert_same(play, in_javascript([play])[0], reports)


def test_a_reader_with_real_dice_is_told_what_each_roll_is_for():
    play = walked("dig")[1]
    reports = in_python(Play(play.bundle, [*play.moves[:3], [2, 2]], real_dice=True))
    assert "Goblin 1" in str(reports[-2]["events"][-1])
    assert "north" in str(reports[-2]["events"][-1])
    assert "Which " in str(reports[-1]["events"][-1])
    assert [report["offer"]["dice"]["dice"] for report in reports[-2:]] == [2, 1]
