"""Rest, trade and resurrection in `fabled_lands`. Expected values follow from the rules."""

import pytest

from systems.fabled_lands.hero import MARKET, Seen, story

# Rest, possessions and trade


def test_rest():
    assert Seen(story("! lose 9 STAMINA\n! rest")).stamina == 12
    assert Seen(story("! lose 9 STAMINA\n! rest amount = 1d6"), [4]).stamina == 7


def test_an_inn_is_offered_while_it_helps_and_can_be_paid_for():
    body = "! lose 3 STAMINA\n! inn price = 2, amount = 2\n* Go -> won\n== b"
    day = "Rest for a day"
    rich = Seen(story(body, "! stat MONEY = 9"), (), day, day)
    assert (rich.stamina, rich.stats["MONEY"], rich.choices) == (12, 5, ["Go"])
    poor = Seen(story(body, "! stat MONEY = 3"), (), day)
    assert (poor.stamina, poor.stats["MONEY"], poor.choices) == (11, 1, ["Go"])


def test_the_thirteenth_possession_is_one_too_many():
    assert Seen(story("! gain 12 rope, 5 ring")).ending == "end"
    source = story("! gain 12 rope, ring\n! gain 2 sword")
    assert Seen(source).choices == ["Leave: sword", "Leave: rope"]
    seen = Seen(source, (), "Leave: rope", "Leave: sword")
    assert (seen.ending, seen.values["rope"], seen.values["sword"]) == ("end", 11, 1)
    assert Seen(story("! gain 2 rope", "! stat MOST_POSSESSIONS = 1")).choices == ["Leave: rope"]


def test_a_market():
    source = story("! gain mail, rope\n" + MARKET.format(""), "! stat MONEY = 10")
    assert Seen(source, (), "Trade").choices == [
        "Buy: ring (10 coins)",
        "Buy: rope (1 coin)",
        "Sell: chain mail (50 coins)",
        "Finish trading",
    ]
    moves = ["Sell: chain mail (50 coins)", "Buy: sword (51 coins)", "reload"]
    seen = Seen(source, (), "Trade", *moves, "Sell: sword (25 coins)", "Finish trading")
    assert (seen.stats["MONEY"], seen.values["sword"], seen.values["mail"]) == (34, 0, 0)
    assert seen.choices == ["Trade", "Go"]


def test_a_full_pack_has_room_only_for_small_things():
    source = story("! gain 12 rope\n" + MARKET.format(""), "! stat MONEY = 99")
    assert Seen(source, (), "Trade").choices == ["Buy: ring (10 coins)", "Finish trading"]


def test_a_store_keeps_money_and_goods_under_its_name():
    body = """\
        ! once
            ! gain 2 rope, 9 MONEY
        ! store "House"
        * Go -> b
        == b
        ! store "Cave"
        * Back -> a
        == c"""
    enter = "Leave or take things"
    leave = [enter, "Leave money", "@7", "Leave: rope", "Finish", "Go"]
    elsewhere = Seen(story(body), (), *leave, enter)
    assert elsewhere.choices == ["Leave money", "Leave: rope", "Finish"]
    assert (elsewhere.stats["MONEY"], elsewhere.values["rope"]) == (2, 1)
    back = Seen(story(body), (), *leave, "Back", enter, "Take money", "@3", "Take: rope")
    assert (back.stats["MONEY"], back.values["rope"]) == (5, 2)


# Resurrection


@pytest.mark.parametrize(
    "death",
    ["! end death", "! lose all STAMINA", '! fight "Ogre", 30, 30, 30', "! detour pit"],
)
def test_a_deal_undoes_one_death_of_any_kind(death):
    body = f"""\
        ! gain mail, ring, 5 MONEY
        ! detour temple-door
        {death}
        -> won
        == temple-door
        ! deal old-temple, "Temple"
        ! return
        == pit
        ! allow dead-end
        ! if RANK > 0
            ! end death
        ! return
        == old-temple
        * Again
            ! lose all STAMINA
        * Go -> won
        == b"""
    seen = Seen(story(body))
    assert (seen.at, seen.ending, seen.stamina) == ("old-temple", None, 12)
    assert [seen.values[key] for key in ("mail", "ring", "money", "deal")] == [0, 0, 0, None]
    assert Seen(story(body), (), "Again").ending == "death"


def test_a_later_deal_replaces_the_first_and_stores_are_safe():
    body = """\
        ! gain rope
        ! deal lost, "Shrine"
        ! deal won, "Temple"
        ! store "House"
        * Jump
            ! end death
        == b"""
    seen = Seen(story(body), (), "Leave or take things", "Leave: rope", "Finish", "Jump")
    assert (seen.at, seen.values["stores"][0]["goods"]) == ("won", [{"@name": "rope"}])
