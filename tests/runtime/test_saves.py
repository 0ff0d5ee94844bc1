import json
from textwrap import dedent

import pytest

import turnto
from books import labels, load, play

BOOK = dedent("""
    ! codeword Anchor
    ! stat gold = 2d6
    == harbour
    ! once
        A bell rings.
        ! gain 10 gold
    * Shop
        ! detour shop
    * Sail -> sea
    == shop
    ! gain 1d6 gold
    * (pay 2 gold) Buy the word
        ! gain Anchor
    * Leave
        ! return
    == sea
    * Back -> harbour
    * Drown
        ! end death
""")


def saved(*choose):
    return json.loads(json.dumps(play(BOOK, *choose, dice=[1, 2, 4]).save()))


@pytest.mark.parametrize("moves", [(), (1,), (1, 1), (1, 1, 1), (2,), (2, 2)])
def test_a_loaded_game_is_the_saved_one(moves):
    assert play(BOOK, save=saved(*moves)).to_json() == play(BOOK, *moves, dice=[1, 2, 4]).to_json()


def test_a_save_outlives_edits_and_a_new_shuffle():
    edited = (
        BOOK.replace("! codeword Anchor", "! stat luck = 4\n! codeword Zeal, ANCHOR")
        .replace("* Shop", "New prose.\n* Swim -> sea\n* Shop")
        .replace("* Leave", "* Browse\n* Leave")
        .replace("== shop", "== extra\n! end\n== Shop")
    )
    game = turnto.play(turnto.compile(load(edited), seed=9), save=saved(1, 1))
    assert (game.stats, game.codewords) == ({"luck": 4, "gold": 3 + 10 + 4 - 2}, ["ANCHOR"])
    assert (labels(game), game.notices) == (["Browse", "Leave"], [])
    game.choose(2)
    assert game.paragraph == "harbour"
    assert "Sail" in labels(game)
    assert "Shop" not in labels(game)


@pytest.mark.parametrize(
    ("old", "new", "gold"),
    [("A bell rings.", "A gong sounds.", 13), ("! once", "! once\n    ! gain 1 gold\n! once", 14)],
)
def test_a_tick_stays_with_its_box(old, new, gold):
    assert play(BOOK.replace(old, new), 1, save=saved(2)).stats == {"gold": gold}


def test_a_reworded_choice_stays_made():
    game = play(BOOK.replace("Buy the word", "Haggle"), save=saved(1, 1))
    assert (game.stats, game.codewords) == ({"gold": 3 + 10 + 4 - 2}, ["Anchor"])
    assert (labels(game), game.notices) == (["Leave"], [])


def test_a_paragraph_that_is_gone_is_named_by_its_number():
    number = play(BOOK, 2).number
    with pytest.raises(turnto.SaveError, match=f"saved at what was then paragraph {number},"):
        play(BOOK.replace("sea", "ocean").replace("Drown", "Sink"), save=saved(2))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 99}, "version 99"),
        ({"format": "other"}, "not a saved"),
        ({"values": {"gold": 1.5}}, "damaged"),
        ({"frames": []}, "damaged"),
        ({"book": {"id": "x", "title": "Another"}}, "another book, “Another”"),
    ],
)
def test_a_bad_save_is_refused(change, message):
    with pytest.raises(turnto.SaveError, match=message):
        play(BOOK, save=saved() | change)
