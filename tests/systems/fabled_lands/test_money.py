"""Banks, investments, bets, and things that are stolen or confiscated."""

import pytest

from systems.fabled_lands.hero import Seen, mistakes, story

STAY = "\n* Go -> won\n== b"
BANKING = "Pay in or draw out money"


def rich(body):
    return story(body, '! stat MONEY = 250\n! place guild "Guild"')


def test_a_bank_keeps_its_fee_rounded_up():
    source = rich(f"! bank guild, fee = 10{STAY}")
    seen = Seen(source, (), BANKING, "Pay in", "@200", "reload", BANKING, "Draw out", "@55")
    assert (seen.stats["MONEY"], seen.sheet["In store"]) == (50 + 49, ["Guild: 145 coins"])


def test_an_investment_is_made_in_lots():
    seen = Seen(rich(f'! invest "Fund"{STAY}'), (), "Invest or draw out money", "Pay in", "@2")
    assert (seen.stats["MONEY"], seen.sheet["In store"]) == (50, ["Fund: 200 coins"])
    assert Seen(story(f'! invest "Fund"{STAY}', "! stat MONEY = 99")).choices == ["Go"]


@pytest.mark.parametrize(
    ("command", "saved", "money"),
    [
        ("profit guild, 25", 131, 145),
        ("loss guild, 10", 94, 145),
        ("loss guild, 100", 0, 145),
        ('profit "Guild", 100', 210, 145),
        ('profit "Elsewhere", 100', 105, 145),
        ("credit guild, 5", 110, 145),
        ("debit guild, 500", 0, 145),
        ("deposit guild, 500", 250, 0),
        ("withdraw guild, 5", 100, 150),
        ("withdraw guild", 0, 250),
        ("rob guild, money", 0, 145),
        ("rob guild, possessions", 105, 145),
    ],
)
def test_what_the_story_does_to_an_account(command, saved, money):
    seen = Seen(rich(f"! deposit guild, 105\n! {command}\n! set MAGIC = saved(guild)"))
    assert (seen.stats["MAGIC"], seen.stats["MONEY"]) == (saved, money)


def test_a_store_with_limits():
    source = rich(f"! gain 2 rope\n! store guild, things = 1, most = 30{STAY}")
    seen = Seen(source, (), "Leave or take things", "Leave: rope", "Leave money", "@30")
    assert seen.choices == ["Take money", "Take: rope", "Finish"]


@pytest.mark.parametrize(
    ("arguments", "left", "money"),
    [
        ("", [], 0),
        (", weapons", ["mail", "rope"], 250),
        (", possessions, spare = [rope]", ["rope"], 250),
        (", item = mail", ["sword", "knife", "rope"], 250),
    ],
)
def test_confiscation_and_return(arguments, left, money):
    def held(seen):
        return [each for each in ("sword", "knife", "mail", "rope") if seen.values[each]]

    body = f"! gain sword, knife, mail, 2 rope\n! confiscate guild{arguments}"
    taken, back = Seen(rich(body)), Seen(rich(f"{body}\n! give_back guild"))
    assert (held(taken), taken.stats["MONEY"]) == (left, money)
    assert (len(held(back)), back.values["rope"], back.stats["MONEY"]) == (4, 2, 250)
    assert not back.sheet.get("In store")


def test_the_reader_picks_what_to_hand_over():
    body = "! gain sword, knife, rope\n! confiscate guild, weapons, 1\n"
    body += "! set MAGIC = stored_bonus(guild, COMBAT)"
    seen = Seen(rich(body), (), "knife, COMBAT +1")
    assert (seen.values["knife"], seen.values["sword"], seen.stats["MAGIC"]) == (0, 1, 1)


def test_theft_from_a_store():
    body = "! gain sword, 2 rope\n! confiscate guild\n"
    one = Seen(rich(f"{body}! lose 1 of stored(guild)"), (), "sword")
    assert one.sheet["In store"] == ["Guild: 250 coins, rope, rope"]
    assert not Seen(rich(f"{body}! rob guild")).sheet.get("In store")
    assert (
        Seen(
            rich(
                f"{body}! if has stored(guild, knife) -> lost\n! if has stored(guild, rope) -> won"
            )
        ).at
        == "won"
    )


@pytest.mark.parametrize(("percent", "money"), [(0, 220), (50, 235), (100, 250), (500, 370)])
def test_a_bet_is_settled_once(percent, money):
    body = f"! bet step = 10, most = 45\n-> b\n== b\n! payout {percent}\n! payout {percent}"
    assert Seen(rich(body), (), "@3").stats["MONEY"] == money


def test_the_limits_of_a_bet():
    source = rich("! bet most = 20, least = 20\n! set MAGIC = stake()")
    assert (Seen(source).stats["MAGIC"], Seen(source).sheet["Stake"]) == (20, ["20 coins"])
    assert Seen(rich("! bet least = 300")).stats["MONEY"] == 250


@pytest.mark.parametrize(
    "command",
    [
        "bank rope",
        "store 5",
        "store has rope",
        "bank guild, fee = 101",
        "invest guild, step = 0",
        "loss guild, -5",
        "bet most = 5, least = 6",
        "confiscate guild, weapons, item = rope",
        "gain guild",
    ],
)
def test_mistakes(command):
    assert mistakes(rich(f"! {command}{STAY}")) == ["bad-argument"]


def test_a_slip_in_the_name_of_a_place_is_found():
    assert mistakes(rich(f"! bank gild{STAY}"))[0].startswith("undefined")
