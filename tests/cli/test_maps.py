"""Maps, cell options and the sheet's sections in the terminal."""

import io
import json
import sys
from pathlib import Path

import pytest

from player.routines import STORY, op, with_rule
from runtime.caves import OPTIONS, cave, drawing, on
from turnto.cli.main import run

PICTURE = """\
  1 2 3 4 5 6
1 H #^# # # #
2 # g . ~ ~ #
3 # W W ~ ~ #
4 # W W . g*#
5 # # # # # #
# Rock   . Cave floor   ~ Lava   H Hard rock
  g 2:2 Goblin 1 6/8 — digging
  W 2:3 Lava worm [!]
  g 5:4 Goblin 12
Hour 1
"""
WALKS = [on(x, y, f"Go to {x}:{y}") for x in (1, 4, 6) for y in range(1, 6)]
GALLERY = ["#" * 41] * 20 + ["#" + "." * 39 + "#"] + ["#" * 41] * 20


@pytest.fixture
def play(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TURNTO_DEBUG", "1")

    def invoke(bundle, typed="", options="", status=0, width=80):
        """`typed` has a bar between entries."""
        monkeypatch.setenv("COLUMNS", str(width))
        Path("book.json").write_text(json.dumps(bundle), encoding="utf-8")
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed.replace("|", "\n") + "\n"))
        assert run(["play", "book.json", *options.split()]) == status
        return "".join(line.rstrip() + "\n" for line in "".join(capsys.readouterr()).splitlines())

    return invoke


def test_the_board_is_drawn_with_its_marks_legend_and_pieces(play):
    assert PICTURE in play(cave(), "1")


def test_a_map_in_the_story_is_drawn_where_it_stands(play):
    text = play(with_rule(drawing(), op("text", text=["Below."])), "1")
    assert "1 H # # # # #\n" in text
    assert "Goblin 12\nBelow." in text


def test_the_board_is_shown_again_only_when_it_has_changed_or_is_asked_for(play):
    assert play(cave(), "1|4|4").count("Hour") == 1
    assert play(cave(), "1|4|map|карта").count(PICTURE) == 3
    assert "Hour 2" in play(cave(), "1|1")
    assert "There is no map now." in play(cave(), "map")


@pytest.mark.parametrize("typed", ["2 1", "2:1", "2, 1"])
def test_a_cell_is_picked_by_column_and_row(play, typed):
    assert "Done: Dig north" in play(cave(), f"1|{typed}")


def test_a_shared_cell_gives_a_menu_and_an_idle_one_a_refusal(play):
    text = play(cave(), "1|1 2|5 4|3")
    assert "No choice is open on the cell 1:2." in text
    assert "On the cell 5:4:\n  2. Attack (5:4)\n  3. Talk (5:4)\n> → Talk" in text


def test_many_cells_are_marked_on_the_map_and_not_listed(play):
    text = play(cave([*WALKS, *OPTIONS]), "1|4|6 5")
    assert "\n  1. ^ Dig north (2:1)\n  2. Attack (5:4)\n  3. Talk (5:4)\n  4. Rest\n" in text
    assert "2 #*g . ~*~ #*\n" in text
    assert "marked on the map (15)" in text
    assert "Done: Rest" in text
    assert "Done: Go to 6:5" in text


def test_with_no_map_the_cells_are_named(play):
    assert "on these cells: 1:1 1:2" in play(cave(WALKS, op("break")), "1")


def test_a_scripted_play_takes_cells_and_shows_the_numbers_that_it_takes(play):
    bundle = cave([*WALKS, *OPTIONS])
    text = play(bundle, options="--choose 1,2:1,19")
    assert "Done: Dig north" in text
    assert "Done: Rest" in text
    assert " 19. Rest" in text
    assert "17. Attack | 18. Talk" in play(bundle, options="--choose 1,5:4", status=2)


def test_json_has_the_cells_and_the_board(play):
    shown = json.loads(play(cave(), options="--choose 1,2:1 --format json"))
    assert shown["cells"] == [
        {"choice": 1, "x": 2, "y": 1, "mark": "^"},
        {"choice": 2, "x": 5, "y": 4, "mark": ""},
        {"choice": 3, "x": 5, "y": 4, "mark": ""},
    ]
    assert [event["type"] for event in shown["board"]] == ["map", "text"]


def test_a_wide_board_is_cropped_around_the_chosen_piece_and_map_shows_it_all(play):
    piece = {"x": 30, "y": 21, "sign": "g", "chosen": 1}
    bundle = cave([on(31, 21, "Go")], drawing(GALLERY, pieces=[piece]))
    cropped, _, whole = play(bundle, "1|map", width=25).partition("shows it all")
    assert "Columns 25–35 and rows 19–23 of a 41×41 map." in cropped
    assert "\n21 . . . . . g .*. . . .\n" in cropped
    rows = [line[3:] for line in whole.splitlines() if line.startswith("21 ")]
    assert "".join(rows).replace(" ", "") == "#" + "." * 28 + "g.*" + "." * 9 + "#"
    assert max(map(len, rows)) <= 22


def test_wide_signs_stay_in_line_and_cannot_steer_the_terminal(play):
    pieces = [
        {"x": 1, "y": 1, "sign": "🐉"},
        {"x": 2, "y": 1, "sign": "\x1b\nG1x", "label": "\x1b[2J"},
    ]
    text = play(cave([on(3, 1, "Go", "🐉")], drawing(["...."], pieces=pieces)), "1")
    assert "  1  2  3  4\n1 🐉 G1 .* .\n" in text
    assert "\x1b" not in text


def test_the_sheet_honours_sections_and_groups(play):
    story = '! item rope\n! item fire "Fireball"\n! item ice\n! stat mana "Mana" = 0\n' + STORY
    bundle = with_rule(story=story)
    variables = {variable["id"]: variable for variable in bundle["variables"]}
    variables["rope"] |= {"start": 1}
    variables["fire"] |= {"start": 2, "group": "spell", "section": "Magic"}
    variables["ice"] |= {"start": 1, "group": "spell"}
    variables["mana"] |= {"section": "Magic"}
    text = play(bundle, "sheet")
    assert "sheet\n  Life: 9\n  Possessions: rope\nMagic\n  Fireball ×2\n  Mana: 0\n>" in text
