"""Grids, maps, cell options and the board."""

import pytest

from player.routines import D6, STORY, keep, let, local, op, text, with_rule
from runtime.caves import cave, drawing, literal, on
from turnto.errors import MoveError, PlayError
from turnto.runtime.game import Game
from turnto.runtime.values import Fault, Sizes

GRID = [[0, 0, 1], [1, 0, 1], [0, 1, "a"]]
N = None


def begun(bundle, **options):
    game = Game(bundle, **options)
    game.choose(1)
    return game


def value(name, *operands):
    return begun(with_rule(keep([name, *map(literal, operands)]))).machine.state.values["kept"]


def at(x, y):
    return {"x": x, "y": y}


def shown(game):
    return [event["text"] for event in game.events if event["type"] == "text"]


@pytest.mark.parametrize(
    ("sources", "passable", "expected"),
    [
        ([at(1, 1)], [0], [[0, 1, N], [N, 2, N], [N, N, N]]),
        ([at(3, 2)], [0, "a"], [[3, 2, N], [N, 1, 0], [N, N, 1]]),
        ([at(3, 1), at(1, 3), at(1, 3)], [0, 1], [[2, 1, 0], [1, 2, 1], [0, 1, N]]),
        ([at(4, 1), at(1, 4)], [0, 1], [[N] * 3] * 3),
    ],
)
def test_distances(sources, passable, expected):
    assert value("distances", GRID, sources, passable) == expected


def test_cells_come_row_by_row_and_only_integers_and_strings_match():
    assert value("cells", GRID, ["a", 1]) == [at(3, 1), at(1, 2), at(3, 2), at(2, 3), at(3, 3)]
    assert value("cells", [[N, [1], "1", 1]], [N, [1], 1]) == [at(4, 1)]


@pytest.mark.parametrize(
    ("operation", "fault"),
    [
        *((keep(["cells", literal(bad), 0]), "not-a-grid") for bad in (1, [], [[]], [[1], []])),
        (keep(["distances", 0, literal([0]), ["list"]]), "not-a-grid"),
        (keep(["distances", literal(GRID), literal([{"x": 1}]), ["list"]]), "not-a-cell"),
        (keep(["cells", ["fill", 317, ["fill", 316, 0]], ["list"]]), "value-too-long"),
        (drawing([[[1]]]), "not-a-grid"),
        (drawing(legend=["rock"]), "has-no-parts"),
        (drawing(pieces=[{"sign": "g"}]), "not-a-cell"),
        (op("ask", options=literal([[1, "Go", 5, N]]), into="a"), "not-a-cell"),
    ],
)
def test_faults(operation, fault):
    with pytest.raises(PlayError) as caught:
        begun(with_rule(operation))
    assert caught.value.message.values["cause"].key == f"errors.{fault}"
    assert caught.value.rejected is None


def test_a_map_carries_every_field():
    legend = [{"key": 1, "colour": "red", "texture": "fur"}, {"key": "a", "colour": "#a0F"}]
    pieces = [{"x": 2, "y": 1, "size": -3, "label": 7, "now": 0, "chosen": "yes"}]
    blank = {"label": "", "sign": "", "colour": ""}
    assert begun(with_rule(drawing(GRID, legend, pieces))).events[-1] == {
        "type": "map",
        "rows": GRID,
        "legend": [
            {**blank, "key": 1, "texture": ""},
            {**blank, "key": "a", "colour": "#a0F", "texture": ""},
        ],
        "pieces": [
            {**blank, **at(2, 1), "size": 1, "label": "7", "note": "", "badge": ""}
            | {"now": 0, "most": None, "chosen": True}
        ],
    }


def test_reject_gives_its_words_and_leaves_the_game_as_it_was():
    game = Game(with_rule(keep(1), op("reject", text=["Not {", {"value": 7}, "}."])))
    with pytest.raises(PlayError, match=r"yard\.rules, line 1") as caught:
        game.choose(1)
    assert caught.value.rejected == "Not {7}."
    assert (game.paragraph, game.machine.state.values["kept"]) == ("1", None)


def test_a_cue_is_shown_only_when_the_reader_is_about_to_roll():
    throw = op("cue", text=["To dig."]), let("die", D6)
    bundle = with_rule(*throw * 4)
    assert shown(begun(bundle)) == []
    game = begun(bundle, real_dice=True)
    assert shown(game) == [["To dig."]]
    game.enter_dice([1, 2])
    assert shown(game) == shown(Game(bundle, save=game.save())) == [["To dig."]]
    game.let_program_roll(to_the_end=True)
    assert shown(game) == []


@pytest.mark.parametrize(("option", "waits"), [(on(1, 1, "Go"), True), (["Go", "Go"], False)])
def test_cell_options_end_a_hurry(option, waits):
    ask = op("ask", options=literal([option]), into="a")
    game = begun(with_rule(let("a", D6), ask, let("a", D6)), real_dice=True)
    game.let_program_roll(to_the_end=True)
    game.choose(1)
    assert bool(game.dice_wanted) == waits


def test_cell_options_keep_dice_entered_ahead():
    ask = op("ask", options=literal([on(1, 1, "Go")]), into="a")
    game = begun(with_rule(let("a", D6), ask, keep(D6)), real_dice=True)
    game.enter_dice([1, 5])
    game.choose_cell(1, 1)
    assert game.machine.state.values["kept"] == 5


def test_the_board_follows_moves_undo_and_saves():
    bundle = cave()
    assert Game(bundle).board() == Game(with_rule()).board() == []
    game = begun(bundle)
    assert (game.choices[0].cell, game.choices[0].mark) == (at(2, 1), "^")
    for _ in range(3):
        game.choose_cell(2, 1)
    game.undo()
    with pytest.raises(MoveError, match=r"2\. Attack \| 3\. Talk"):
        game.choose_cell(5, 4)
    assert game.save()["moves"] == ["? Dig north"] * 2
    assert Game(bundle, save=game.save()).board()[1]["text"] == ["Hour ", {"text": "3"}]


def test_a_group_is_a_kind_of_its_own():
    names = ["list", ["names", "spell"], ["names", "item"], ["at", ["name", "fire"], text("by")]]
    gain = op("set", variable="fire", value=2)
    bundle = with_rule(gain, keep(names), story="! item fire\n! item rope\n" + STORY)
    bundle["variables"][0] |= {"group": "spell", "attributes": {"by": ["hand"]}}
    game = begun(bundle)
    kept = game.machine.state.values["kept"]
    assert kept == [[{"@name": "fire"}], [{"@name": "rope"}], ["hand"]]
    assert "change" not in [event["type"] for event in game.events]
    assert (game.items, game.to_json()["kinds"]) == ({}, {"spell": {"fire": 2}})


@pytest.mark.parametrize("chapter", [None, "deep"])
def test_chapter(chapter):
    bundle = with_rule(let("a", ["chapter"]), keep(["list", local("a")]))
    bundle["chapters"].append({"id": "deep", "pages": []})
    for paragraph in bundle["paragraphs"]:
        paragraph.pop("chapter", None)
        paragraph |= {"chapter": chapter} if chapter and paragraph["id"] == "2" else {}
    assert begun(bundle).machine.state.values["kept"] == [chapter]


def test_parts_measured_before_still_count():
    sizes, row, deep = Sizes(), [0] * 999, []
    sizes.bounded([row] * 100)
    for _ in range(39):
        deep = sizes.bounded([deep])
    for too_large in ([*[row] * 100, 0], [deep]):
        with pytest.raises(Fault):
            sizes.bounded(too_large)
