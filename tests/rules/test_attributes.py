"""Rules change an item's attribute, and whatever reads it sees the change."""

import pytest

import turnto
from player.interpreters import said
from rules.reading import first_printed, played

SMITH = """\
stat MIGHT (ru СИЛА) = 1
    label "Might"
attribute edge (ru заточка)
derived REACH = best(MIGHT)
function best (quality: name)
    let most = 0
    for thing in items()
        let most = max(most, thing[quality])
    return most
rule hone (blade: item)
    paper "Hone it."
    set blade.заточка = blade.edge + 1
rule bless (blade: item, quality: stat)
    paper "Bless it."
    set blade[quality] = blade[quality] + 2
rule blunt
    paper "Blunt the sword."
    set sword.edge = 0
rule look
    paper "Look."
    let foes = [{edge: 7, might: 8}]
    let place = 1
    log "{sword.edge} {axe.edge} {axe.might} {REACH} {foes[place].edge} {foes[1][MIGHT]}"
"""
HEAD = "! use own\n! item sword, edge = 1, MIGHT = 1\n! item axe\n== a\n"


@pytest.mark.parametrize(
    ("lines", "shown"),
    [
        ("", "1 0 0 1 7 8"),
        ("! hone sword\n! hone axe\n! hone sword", "3 1 0 1 7 8"),
        ("! bless axe, MIGHT\n! bless axe, СИЛА", "1 0 4 4 7 8"),
        ("! hone sword\n! blunt", "0 0 0 1 7 8"),
    ],
)
def test_rules_read_what_rules_have_set(lines, shown, load):
    assert said(played(load(f"{HEAD}{lines}\n! look\n! end", SMITH))) == [shown]


def test_a_story_reads_it_too_and_says_so_in_print(load):
    book = load(f"{HEAD}! hone sword\n! gain sword.edge MIGHT\n! end", SMITH)
    assert played(book)[-1]["stats"]["MIGHT"] == 1 + 2
    assert "the present edge of the sword" in " ".join(first_printed(book))


def test_it_is_saved_with_the_game(load):
    book = load(
        f"{HEAD}! hone axe\n* On -> b\n== b\n* On\n    ! gain axe.edge MIGHT\n    ! end", SMITH
    )
    save = turnto.play(book, choose=[1]).save()
    assert turnto.play(book, save=save, choose=[1]).stats["MIGHT"] == 2


def test_the_analyses_see_it(load):
    story = """\
! roll 1d6
    ? 1-2
        ! hone axe
    ? else
! if axe.edge > 0
    ! end victory
! end death
"""
    book = load(HEAD + story, SMITH)
    assert turnto.odds(book).best_play == pytest.approx(2 / 6)
    assert turnto.prove(book).walkthrough is not None


def test_a_book_that_sets_none_pays_nothing(load):
    bundle = turnto.compile(load(f"{HEAD}! look\n! gain sword.edge MIGHT\n! end", SMITH))
    assert "#attribute" not in str(bundle)


def test_a_built_in_fight_uses_the_new_bonus(load):
    rules = """\
use fabled_lands
rule enchant (blade: item)
    paper "Add 1 to its bonus."
    set blade.combat = blade.combat + 1
"""
    story = """\
! use own
! item sword, combat = 1
== forge
! gain sword
! enchant sword
! fight "Rat", combat = 0, defence = 7, stamina = 1
! end victory
"""
    # Two ones, COMBAT 4 and a bonus of 2 are just enough.
    (line,) = said(played(load(story, rules), dice=[1, 1]))
    assert "8 against 7" in line
