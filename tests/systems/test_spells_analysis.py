"""`odds` and `prove` on `skill_stamina_spells`, against chances worked out from its rules."""

from fractions import Fraction
from functools import cache

import pytest

import turnto
from analysis.test_odds_rolls import opposed, rounds
from books import load

HEAD = """\
! use skill_stamina_spells
! stat SKILL = 8
! stat STAMINA = 6
! stat PROVISIONS = 0
! spell might, bonus = 2
! spell double, copy = yes
"""
WON = "    ? win\n        ! end victory\n"


def odds(story, head=""):
    return turnto.odds(load(f"{HEAD}{head}== a\n{story}"))


def test_loyalty():
    hit, hurt = rounds(-1)

    @cache
    def routs(hero, foe, loyalty):
        """The chance that he runs, and is not killed."""
        if hero <= 0:
            return Fraction(0)
        wounded = 0 if foe <= 2 else 1 if loyalty - 2 <= 3 else routs(hero, foe - 2, loyalty - 2)
        return hit * wounded + hurt * routs(hero - 2, foe, loyalty + 1)

    story = '! fight "Orc", 9, 6, loyalty = 6\n    ? rout\n        ! end victory\n    ? win\n! end'
    assert odds(story).best_play == pytest.approx(routs(6, 6, 6))


def test_a_copy():
    @cache
    def after_copy(copy, foe):
        if copy <= 0 or foe <= 0:
            return opposed(-1, 6, foe)
        return (after_copy(copy - 2, foe) + after_copy(copy, foe - 2)) / 2

    found = odds(f'! gain double\n! fight "Orc", 9, 6\n{WON}')
    assert found.best_play == pytest.approx(after_copy(6, 6))
    assert found.random_play == pytest.approx((after_copy(6, 6) + opposed(-1, 6, 6)) / 2)


def test_the_best_spell_to_choose():
    hero = (
        "! spell lesser, bonus = 1\n! group known: might, lesser\n! hero\n    ! gain 1 of known\n"
    )
    found = odds(f'! fight "Orc", 9, 6\n{WON}', hero)
    assert found.best_play == pytest.approx(opposed(1, 6, 6))


def test_the_best_target():
    """The book is won by a blow that costs 1 Stamina, which is all that the imp has."""
    story = """\
! fight "Orc", 0, 9, with = [foe("Imp", 8, 1)], rounds = 1, bonus = 11
    ? each_hit
        ! if harm = 1
            ! end victory
    ? win
    ? stop
! end
"""
    found = odds(story)
    # The hero's 2d6 + 19 beats both. At random he picks the imp from three orders.
    assert (found.best_play, found.random_play) == (1, pytest.approx(Fraction(1, 3)))


CROSSING = """\
! spell flight
! hero
    ! gain {count} of spell
== first
* (pay flight) Cast flight -> second
* Swim
    ! end death
== second
* (pay flight) Cast flight
    ! end victory
* Swim
    ! end death
"""


@pytest.mark.parametrize(
    ("count", "verdict"), [(1, "unwinnable"), (2, "winnable"), (10, "winnable")]
)
def test_a_book_is_winnable_only_with_enough_spells(count, verdict):
    assert turnto.prove(load(HEAD + CROSSING.format(count=count))).verdict == verdict


@pytest.mark.parametrize(("places", "verdict"), [(3, "unwinnable"), (4, "winnable")])
def test_a_book_is_winnable_only_if_the_bag_has_room(places, verdict):
    things = f"! stat BAG = {places}\n! item ladder, places = 3\n! item key\n"
    story = "! gain ladder, key\n! if has ladder and has key\n    ! end victory\n! end death"
    assert turnto.prove(load(f"{HEAD}{things}== a\n{story}")).verdict == verdict
