"""Choices that stand from one paragraph to another, and owning another book."""

from systems.fabled_lands.hero import Seen, mistakes, story

TOWN = """
* On -> street
== street
* On -> temple
== temple
! here shrine
* On -> street
== b"""
MAP = "\n* Wait -> b\n== map\n! gain 1 MONEY\n! return\n== c"


def town(note):
    return story(note + TOWN + MAP * ("map" in note), "! place shrine\n! item wand, charges = 2")


def test_an_extra_choice_stands_in_every_later_paragraph():
    source = town('! extra_choice "Go home", won')
    assert Seen(source, (), "On").choices == ["On", "Go home"]
    assert Seen(source, (), "On", "reload", "Go home").at == "won"


def test_one_that_needs_a_place():
    source = town('! extra_choice "Pray", won, at = shrine')
    assert Seen(source, (), "On").choices == ["On"]
    assert Seen(source, (), "On", "On", "Pray").at == "won"


def test_one_that_needs_an_item_and_uses_it_up():
    note = '! extra_choice "Wave", street, needs = wand, spends = yes'
    assert Seen(town(note)).choices == ["On"]
    seen = Seen(town(f"! gain wand\n{note}"), (), "Wave", "Wave")
    assert (seen.values["wand"], seen.choices) == (0, ["On"])


def test_a_detour_comes_back_without_playing_the_paragraph_again():
    source = town('! gain 10 MONEY\n! extra_detour "Read", map')
    seen = Seen(source, (), "Read", "reload", "Read")
    assert (seen.at, seen.stats["MONEY"], seen.choices) == ("a", 12, ["On", "Read"])
    assert mistakes(source) == []


def test_several_are_offered_together_and_the_same_words_replace():
    notes = '! extra_choice "Go", lost\n! extra_detour "Read", map\n! extra_choice "Go", won'
    assert Seen(town(notes), (), "Take an extra choice").choices == ["Go", "Read", "None of these"]
    assert Seen(town(notes), (), "Take an extra choice", "Go").at == "won"


def test_the_screen_owns_every_book_that_is_written():
    head = '! volume isles "The Isles"\n! volume ice "The Ice", planned = yes'
    assert Seen(story("! if owns(ice) -> lost\n! if owns(isles) -> won", head)).at == "won"
    assert mistakes(story("! if has isles -> won", head)) == ["bad-argument"]
