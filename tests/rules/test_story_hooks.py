"""`on roll`, the parameter kinds `detour` and `text or KIND`, and an attribute in its words."""

import pytest

import turnto
from books import errors, labels

RULES = """\
stat CHARMS = 1
memory noted = none
attribute heals
    paper "heals {heals} {heals|wound|wounds}"
on roll
    if CHARMS
        ask again: ""
            option yes: "Again"
            option no: "Keep"
        lose again CHARMS
        return again
rule note (where: detour)
    paper "Note {where}."
    set noted = where
choice "Look" if noted
    return noted
"""


@pytest.fixture
def book(load):
    return lambda story: load(f"! use own\n! stat gold\n{story}", files={"own.rules": RULES})


def test_a_reaction_has_the_storys_dice_rolled_again(book):
    source = book("== a\n! gain 1d6 gold\n! gain 1d6 gold\n! gain 10 gold\n! end")
    game = turnto.play(source, choose=[1], dice=[1, 5, 2])
    assert (game.stats["gold"], game.ending, game.unused_dice) == (17, "end", [])


def test_the_analyses_know_of_the_second_roll(book):
    source = book(
        "== a\n! roll 1d6\n    ? 6\n        ! end victory\n    ? else\n        ! end death"
    )
    assert turnto.odds(source).to_json()["victory"] == pytest.approx(
        {"best_play": 11 / 36, "random_play": 1 / 6}
    )
    assert turnto.prove(source).to_json()["verdict"] == "winnable"


DETOUR = """\
! codeword Seen
== a
! note map
* On -> b
== b
* (if has Seen) Dig
    ! end victory
* Give up
    ! end death
== map
! gain Seen
! return
"""


def test_a_choice_makes_a_detour_from_another_paragraph(book):
    source = book(DETOUR)
    assert errors(source) == []
    assert labels(turnto.play(source, choose=[1, 2])) == ["Dig", "Give up", "Look"]
    assert turnto.prove(source).to_json()["verdict"] == "winnable"
    assert turnto.odds(source).to_json()["victory"]["best_play"] == 1


def test_an_attributes_words_show_its_number(book):
    source = book(
        "! item herb, heals = 1\n! item salve, heals = 4\n== a\n! gain herb, salve\n! end"
    )
    text = str(turnto.compile(source)["paragraphs"][0]["code"])
    assert "(heals 1 wound)" in text and "(heals 4 wounds)" in text


@pytest.mark.parametrize(
    ("kinds", "words"), [("number or herb", "Only “text”"), ("text or hreb", "no kind “hreb”")]
)
def test_a_mistake_in_a_parameter_of_two_kinds(load, kinds, words):
    rules = f'kind herb\nrule smell (what: {kinds})\n    paper "Smell {{what}}."'
    (message,) = errors(load("! use own\n== a\n! end", rules))
    assert words in message
