"""Grids, maps, options on cells and the board, in both interpreters."""

import random
from typing import Any

import pytest

from player.boards import burrow, literal, map_of
from player.interpreters import Move, Play, PythonPlayer, Report, in_both
from player.routines import D6, STORY, keep, let, op, text, with_rule
from turnto.bundle.operations import Operation

MAZE = literal([[1, 0, 1], [1, "1", None], [1, 1, [1]]])
CORNER = {"x": 1, "y": 1}
LIFE = ["name", "life"]
HUGE = ["fill", 400, ["fill", 400, 0]]


def after(*code: Operation, story: str = STORY) -> Report:
    return in_both(Play(with_rule(*code, story=story), ["1"]))[-1]


def shown(report: Report, kind: str) -> list[dict[str, Any]]:
    return [event for event in report["events"] if event["type"] == kind]


def distances(sources: Any, passable: Any, grid: Any = MAZE) -> Any:
    return ["distances", grid, literal(sources), literal(passable)]


def ask(*options: Any) -> Operation:
    return op("ask", options=literal(list(options)), into="answer")


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        (distances([CORNER], [1]), [[0, None, None], [1, None, None], [2, 3, None]]),
        (distances([CORNER], [0, "1", None, [1]]), [[0, 1, None], [None, 2, None], [None] * 3]),
        (
            distances([{"x": 2, "y": 1}, {"x": 3, "y": 3, "more": 1}, {"x": 2, "y": 1}], [1]),
            [[1, 0, 1], [2, None, None], [2, 1, 0]],
        ),
        (distances([{"x": 0, "y": 1}, {"x": 1, "y": 4}, {"x": -1, "y": 1}], [1]), [[None] * 3] * 3),
        (["cells", MAZE, literal(["1", 0, None, [1]])], [{"x": 2, "y": 1}, {"x": 2, "y": 2}]),
        (["cells", MAZE, ["list"]], []),
        (["chapter"], None),
    ],
)
def test_a_value(expression: Any, value: Any) -> None:
    assert after(keep(expression))["values"]["kept"] == value


def test_the_chapter_is_the_paragraphs() -> None:
    bundle = with_rule(keep(["chapter"]), story=STORY.replace("== 2", "= Below\nDark.\n== 2"))
    kept = in_both(Play(bundle, ["1"]))[-1]["values"]["kept"]
    assert kept in [chapter["id"] for chapter in bundle["chapters"]]


@pytest.mark.parametrize(
    ("operation", "cause"),
    [
        *((keep(distances(1, 1, literal(bad))), "not-a-grid") for bad in (1, [], [[]], [[1], 1])),
        (keep(["cells", literal([[1], [1, 2]]), 1]), "not-a-grid"),
        (keep(["cells", HUGE, ["list"]]), "value-too-long"),
        (keep(["cells", MAZE, 1]), "not-a-list"),
        (keep(distances(CORNER, [])), "not-a-list"),
        (keep(distances([[1, 1]], 1)), "not-a-cell"),
        (keep(distances([{"x": 1, "y": "1"}], [])), "not-a-cell"),
        (map_of([[[1]]], 1), "not-a-grid"),
        (map_of([[1]], 1), "not-a-list"),
        (map_of([[1]], [1]), "has-no-parts"),
        (map_of([[1]], [{"label": []}]), "not-a-text"),
        (map_of([[1]], [], [[]]), "has-no-parts"),
        (map_of([[1]], [], [{"x": 1, "size": "big"}]), "not-a-cell"),
        (map_of([[1]], [], [{**CORNER, "size": "big"}]), "not-a-number"),
        (map_of([[1]], [], [{**CORNER, "most": []}]), "not-a-number"),
        (ask([1, "Here", 5, None]), "not-a-cell"),
        (ask([1, "Here", CORNER, []]), "not-a-text"),
        (ask([1, "Here", CORNER]), "broken-code"),
    ],
)
def test_a_fault(operation: Operation, cause: str) -> None:
    report = after(operation)
    assert report["error"]["values"]["cause"]["key"] == f"errors.{cause}"
    assert report["paragraph"] == "1"


def test_a_rejection_is_in_the_rules_own_words() -> None:
    report = after(op("reject", text=["No ", {"value": LIFE, "em": True}, " {here}."]))
    cause = report["error"]["values"]["cause"]
    assert cause == {"key": "errors.rejected", "values": {"text": "No Life {here}."}}


def test_a_map_has_every_field() -> None:
    legend = [{"key": 1, "label": 7, "colour": "#AbC\n", "texture": "fur"}, {"colour": "#AbC"}]
    piece = ["record", "x", 9, "y", 1, "size", -2, "label", LIFE, "now", LIFE, "chosen", text("y")]
    drawn = {**map_of([[1, None, "a"]], legend), "pieces": ["list", piece]}
    blank = {"label": "", "sign": "", "colour": "", "texture": ""}
    assert shown(after(drawn), "map") == [
        {
            "type": "map",
            "rows": [[1, None, "a"]],
            "legend": [{**blank, "key": 1, "label": "7"}, {**blank, "key": None, "colour": "#AbC"}],
            "pieces": [
                {"x": 9, "y": 1, "size": 1, "label": "Life", "now": 9, "most": None, "chosen": True}
                | dict.fromkeys(("sign", "note", "colour", "badge"), "")
            ],
        }
    ]


def test_an_option_may_have_a_cell_and_a_mark() -> None:
    report = after(ask([1, "A", {**CORNER, "z": 1}, 5], [2, "A", None, None], [3, "B"]))
    assert [(c["key"], c["cell"], c["mark"]) for c in report["offer"]["choices"]] == [
        ("? A", CORNER, "5"),
        ("? A #2", None, ""),
        ("? B", None, ""),
    ]


@pytest.mark.parametrize(("cell", "waits"), [(CORNER, True), (None, False)])
def test_an_option_on_a_cell_ends_a_hurry(cell: Any, waits: bool) -> None:
    bundle = with_rule(let("a", D6), ask([1, "On", cell, None]), let("b", D6))
    report = in_both(Play(bundle, ["1", "rest", "1"], real_dice=True))[-1]
    assert bool(report["offer"]["dice"]) == waits


@pytest.mark.parametrize(
    ("real", "moves", "cues"),
    [(False, [], 0), (True, [], 1), (True, [[1]], 1), (True, [[1, 2]], 0), (True, ["rest"], 0)],
)
def test_a_cue_is_for_dice_that_are_waited_for(real: bool, moves: list[Move], cues: int) -> None:
    cue = op("cue", text=["Roll."])
    play = Play(with_rule(cue, let("a", D6), cue, let("b", D6)), ["1", *moves], real_dice=real)
    play.moves.append("reload")
    assert len(shown(in_both(play)[-2], "text")) == cues


def test_a_group_stands_for_its_kind_and_is_not_reported() -> None:
    story = STORY.replace("== 1", "! item rope\n! item spark\n== 1")
    parts = [["names", "item"], ["names", "spell"]]
    parts += [["at", ["name", "spark"], text(key)] for key in ("words", "none", "kind")]
    bundle = with_rule(op("set", variable="spark", value=1), keep(["list", *parts]), story=story)
    (spark,) = (each for each in bundle["variables"] if each["id"] == "spark")
    spark.update({"group": "spell", "attributes": {"words": ["a", 1], "none": None}})
    report = in_both(Play(bundle, ["1"]))[-1]
    names = [[{"@name": "rope"}], [{"@name": "spark"}]]
    assert report["values"]["kept"] == [*names, ["a", 1], None, "item"]
    assert shown(report, "change") == []


def test_the_board_follows_the_play() -> None:
    before, begun, taken, undone = in_both(Play(burrow(), ["1", "1", "undo"]))
    assert before["board"] == []
    assert [event["type"] for event in begun["board"]] == ["text", "map"]
    assert [piece["chosen"] for piece in taken["board"][1]["pieces"]] == [False, True, False]
    assert undone["board"] == begun["board"]


@pytest.mark.search
@pytest.mark.parametrize("seed", range(3))
def test_a_random_play_on_the_map(seed: int) -> None:
    chance = random.Random(seed)
    play = Play(burrow(), seed=seed, paced=True)
    player = PythonPlayer(play)
    offer = player.move("begin")["offer"]
    for _ in range(60):
        picks: list[Move] = ["1", "1", "2", "3", str(chance.randint(5, 16))]
        if offer["dice"]:
            picks = [[chance.randint(1, 6)], [2, 3], "roll", "rest"]
        play.moves.append(chance.choice([*picks, *picks, "undo", "reload", "switch"]))
        offer = player.move(play.moves[-1])["offer"]
    in_both(play)
