"""Steps about cells, the board, the sheet and the dice."""

from pathlib import Path

import pytest

from player.routines import STORY
from runtime.caves import OPTIONS, cave, on
from turnto.walks.runner import run_walk

CAVE = cave()


def walk(*lines, bundle=CAVE):
    return run_walk(bundle, Path("a.walk"), "\n".join(["choose Begin", *lines]))


def test_cells_are_played_as_numbered_choices():
    result = walk("cell 2 1", "expect text Done: Dig north", "cell 5:4 talk", "клетка 5 4 Attack")
    assert (result.failure, result.moves) == (None, ["1", "1", "3", "2"])


@pytest.mark.parametrize(
    "line",
    [
        "expect cell 4 2 lava",
        "expect cell 4:2 ~",
        "expect cell 4-5 2-3 LAVA",
        "expect cell 5–4 3-2 lava",
        "expect cell 2-5 4 floor",
        "expect cell 2 2 Goblin 1",
        "expect cell 2 2 goblin",
        "expect cell 2-3 3-4 worm",
        "expect no cell 4 4 worm",
        "expect no cell 5 4 Goblin 1",
        "expect no cell 1 1 rock",
        "expect no cell 1-3 1-5 lava",
        "expect no cell 1-6 1-5 gold",
        "expect choice 2 1",
        "expect choice 5:4 talk",
        "expect no choice 1 2",
        "expect no choice 5 4 dig",
        "expect sheet mana is low",
        "expect sheet Goblin 12, 3/8",
        "expect no sheet Goblin 2",
        "expect sheet Goblin 1, Life = 6",
        "expect sheet goblin 1, life = 6 / 8",
        "expect sheet Goblin 1, Mood = -1",
        "expect sheet Goblin 1, Order = dig north",
        "expect sheet Goblin 12, Order = -",
        "expect no sheet Goblin 1, Life = 8",
        "expect no dice",
        "ожидать клетка 4 2 lava",
        "ожидать нет клетки 1 1 lava",
        "ожидать выбор 2 1",
        "ожидать нет выбора 1 1",
        "ожидать лист Goblin 1, Life = 6",
        "ожидать нет в листе Troll",
        "ожидать нет кубиков",
    ],
)
def test_a_true_step_passes(line):
    assert walk(line).failure is None


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("cell 1 2", "on the cell 1:2. Open: Rest | Roll | Dig north (2:1) | Attack (5:4)"),
        ("cell 5 4", "add the words of one: Attack | Talk"),
        ("cell 5 4 dig", "Open there: Attack | Talk"),
        ("expect choice 1 2", "No choice is open on the cell 1:2"),
        ("expect no choice 2 1", "This choice is open: Dig north"),
        ("expect cell 2 2 lava", "no “lava” here: 2:2 ., Cave floor, Goblin 1"),
        ("expect cell 4-6 2 lava", "here: 6:2 #, Rock"),
        ("expect no cell 1-4 1-2 lava", "There is “lava” here: 4:2 ~, Lava"),
        ("expect no cell 7 1 lava", "columns are 1–6 and rows 1–5"),
        ("expect cell 0 1 rock", "columns are 1–6"),
        ("expect sheet Troll", "They show: Mana is low. | Creature, Life"),
        ("expect no sheet Goblin 12", "The sheet shows: Goblin 12, 3/8"),
        ("expect sheet Goblin 1, Life = 8", "The sheet shows: Goblin 1, Life = 6/8"),
        ("expect sheet Goblin 1, Mood = 1", "Mood = −1"),
        ("expect no sheet Goblin 1, Life = 6", "Life = 6/8"),
        ("expect sheet Troll, Life = 6", "The rows are: Goblin 1 | Goblin 12"),
        ("expect sheet Goblin 1, Luck = 6", "columns are: Creature | Life | Mood | Order"),
        ("expect sheet Goblin, Life = 6", "more than one place"),
    ],
)
def test_a_false_step_says_what_it_found(line, message):
    failure = walk(line).failure
    assert (failure.code, failure.span.row) == ("walk", 2)
    assert message in failure.message.render("en")
    assert failure.message.render("ru")


@pytest.mark.parametrize(
    ("line", "column", "hint"),
    [
        ("cell 3", 6, "cell 3 4"),
        ("cell 3-4 5", 6, "cell 3 4"),
        ("expect cell lava", 13, "expect cell 3 4 lava"),
        ("expect cell 3 4", 1, "expect cell 3 4 lava"),
        ("expect sheet", 1, "Life = 6"),
    ],
)
def test_an_unreadable_step_gets_an_example_of_its_kind(line, column, hint):
    failure = walk(line).failure
    assert (failure.code, failure.span.row, failure.span.column) == ("syntax", 2, column)
    assert hint in failure.hint.render("en")


def test_there_may_be_no_map_yet():
    failure = run_walk(CAVE, Path("a.walk"), "expect no cell 1 1 lava").failure
    assert "no map" in failure.message.render("en")


def test_no_dice_looks_only_at_those_given_above():
    assert walk("dice 3", "choose Roll", "expect no dice", "dice 4", "choose Roll").failure is None
    failure = walk("dice 3 5", "choose Roll", "expect no dice", "dice 4").failure
    assert failure.span.row == 4
    assert "have not been rolled: 5." in failure.message.render("en")


def test_a_long_list_of_choices_is_cut():
    bundle = cave([*(on(x, 9, "Go") for x in range(1, 101)), *OPTIONS])
    message = walk("choose Swim", bundle=bundle).failure.message.render("en")
    assert "Open: Rest | Roll | Dig north" in message
    assert message.endswith("and 85 more")


@pytest.mark.parametrize(
    "condition",
    [
        "cell = 2",
        "cell + 1 > 2",
        "text >= 2",
        "(text + 1) = 3",
        "choice != 3",
        "sheet - 1 = 1",
        "лист больше 1",
    ],
)
def test_variables_may_be_named_like_keywords(condition):
    names = ("cell", "text", "choice", "sheet", "лист")
    story = "".join(f"! stat {name} = 2\n" for name in names) + STORY
    assert walk(f"expect {condition}", bundle=cave(story=story)).failure is None
