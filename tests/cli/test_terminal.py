"""Interactive play of books with rules, and of a series."""

import io
import json
import sys
from pathlib import Path

import pytest

from books import write_files
from player.routines import STORY, duel, toll, with_rule
from turnto.cli.main import run

ROLLED = STORY.replace("= 9", "= 1d6 + 6")


@pytest.fixture
def play(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TURNTO_DEBUG", "1")

    def invoke(book, typed="", options="", status=0):
        """`typed` has a bar between entries."""
        if isinstance(book, dict):
            Path("book.json").write_text(json.dumps(book), encoding="utf-8")
            book = "book.json"
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed.replace("|", "\n") + "\n"))
        assert run(["play", book, *options.split()]) == status
        return " ".join(capsys.readouterr().out.split())

    return invoke


def assert_in_order(text, *pieces):
    for piece in pieces:
        assert piece in text
        text = text.partition(piece)[2]


def test_the_reader_is_asked_who_rolls_before_any_start_value(play):
    text = play(duel(ROLLED), "what|rules|1|7|4")
    asked = ["Who rolls the dice?"] * 2
    assert_in_order(
        text, *asked, "Hit it.", "Roll 1 die (d6) for Life", "cannot show 7", "[4] → 10"
    )
    assert text.count("Life: [") == 1


@pytest.mark.parametrize(
    ("options", "typed"),
    [("", "2"), ("--rolls program", ""), ("--seed 0", ""), ("--dice 4", ""), ("--choose 1", "")],
)
def test_the_program_rolls(play, options, typed):
    text = play(duel(ROLLED), typed, options)
    assert ("Who rolls" in text) == (not options)
    assert "Life: [" in text


def test_a_scripted_play_never_waits(play):
    play(duel(), "1|save s.json", "--rolls real")
    assert "Go home" in play(duel(), options="--load s.json --format json")
    assert "Next blow" not in play(duel(), options="--choose 1")
    play(duel(), options="--choose 1 --rolls real", status=2)


def test_a_fight_blow_by_blow_and_at_once(play):
    text = play(duel(), "1|1|2", "--dice 1,2,6,6,6,6,6,6,1,1")
    pause = "1. Next blow 2. Settle at once"
    assert_in_order(
        text, "Foe Strength Ogre 40", pause, "[1] [2] A blow of 3. Life: 9 → 8", pause,
        "[1] [1] A blow of 2. Life: 5 → 4 1. Go home",
    )  # fmt: skip
    assert text.count(pause) == 2


def test_real_dice_singly_as_a_series_and_by_the_program(play):
    text = play(duel(), "1|6|6, 5 5|roll|undo|rest", "--rolls real")
    assert_in_order(text, "Roll 2 dice (d6)", "Roll 1 die", "of 12", "[5] [5]", "1. Go home")


def test_who_rolls_can_be_switched_and_is_saved(play):
    text = play(duel(), "dice|1|save s.json|dice|load s.json", "--seed 1")
    assert_in_order(text, "You roll", "Roll 2 dice", "program rolls", "Next blow", "Roll 2 dice")
    assert "Roll 2 dice" in play(duel(), options="--load s.json")
    assert "Next blow" in play(duel(), options="--load s.json --rolls program")


def test_a_number_between_bounds_and_the_sheet(play):
    text = play(toll(), "sheet|1|1|lots|7|sheet")
    assert_in_order(text, "Owed: 10", "from 2 to 7:", "Give a number", "Owed: 3 Receipts Paid 7")
    assert (text.count("Receipts"), text.count("Doom")) == (1, 0)


@pytest.mark.parametrize("typed", ["7", "@7", "0", "-1"])
def test_a_mistyped_number_gives_nothing_away(play, typed):
    text = play(with_rule(), f"{typed}|rules")
    assert f"There is no choice {typed.lstrip('@')}. The last is 1." in text
    assert "no rules chapter" in text
    assert "@" not in text


def test_it_speaks_russian(play):
    text = play(duel(), "1|1|6|бросить|остальные|правила", "--language ru")
    assert_in_order(text, "Кто будет", "2 кубика (к6)", "1 кубик (к6)", "Go home", "Hit it.")


def test_a_series_names_each_book_and_ends_with_its_back_pages(play):
    files = {
        "series.toml": 'title = "Saga"\nbooks = ["one", "two"]',
        "one/a.turn": '! title "Hills"\n== a\n* Sail -> two/b\n= Farewell\nTo the hills.',
        "two/a.turn": '! title "Isles"\n= Welcome\nHello.\n== b\n! end\n= Afterword\nBye.',
    }
    write_files(Path("saga"), files)
    text = play("saga", "1")
    assert_in_order(text, "══ Hills", "Sail", "══ Isles ══ Welcome", "Afterword")
    assert "Farewell" not in text
    assert "Hills" not in play("saga", options="--book two")


def test_a_mechanics_words_are_repeated_under_the_line_with_what_they_did(play):
    line = (
        "A wasp: [[lose a die ! lose 1d6 life]], [[(if has net) drop the net ! lose net]] and "
        "[[find another ! gain net]]. [[(may) Rest ! gain 1 life]] or go to [[2]]."
    )
    book = f'! stat life "Life" = 9\n! item net\n== 1\n{line}\n== 2\n! end\n'
    write_files(Path(), {"wasp.turn": book})
    assert (
        "A wasp: lose a die, drop the net and find another. Rest or go to 2. "
        "lose a die — [4] → 4; Life: 9 → 5 drop the net — not applied find another — + net "
        "→ Rest Life: 5 → 6"
    ) in play("wasp.turn", options="--dice 4 --choose 1")
