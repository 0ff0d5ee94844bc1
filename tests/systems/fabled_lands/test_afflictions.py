"""Abilities, and what professions, gods, curses, diseases and poisons do to them."""

import pytest

from systems.fabled_lands.hero import CHECK, MISS, Seen, fight, mistakes, story

OUTCOMES = "\n    ? success -> won\n    ? failure -> lost"
GODS = "! god Sun, AGILITY = 1\n! god Moon"


def lowest_roll(before, head, dice=2, extra=""):
    """The least that passes a check of Agility 4 at Difficulty 9, by the total that ones make."""
    seen = Seen(story(f"{before}\n{CHECK.format(extra)}", head), [1] * dice)
    return dice + 10 - int(seen.log[-1].split()[0])


def test_a_check_of_the_readers_choice():
    assert Seen(story(f"! check_any 9{OUTCOMES}"), [3, 3], "AGILITY").at == "won"
    assert Seen(story(f"! check_any 9{OUTCOMES}"), [3, 3], "MAGIC").at == "lost"
    source = story(f"! gain picks\n! check MAGIC or AGILITY, 9{OUTCOMES}")
    assert Seen(source).choices == ["MAGIC", "AGILITY"]
    assert Seen(source, [2, 2], "AGILITY").at == "won"


def test_a_check_without_tools():
    assert lowest_roll("! gain picks", "", extra=", tools = no") == 6


def test_the_margin_of_a_check():
    body = "! check AGILITY, 9\n    ? else\n! set MONEY = 10 + margin()\n! lose shortfall() STAMINA"
    low, high = Seen(story(body), [1, 1]), Seen(story(body), [4, 4])
    assert (low.stats["MONEY"], low.stamina, high.stats["MONEY"], high.stamina) == (7, 9, 13, 12)


def test_training_with_other_dice_and_of_the_readers_choice():
    assert Seen(story("! train MAGIC, dice = 1, bonus = 2"), [2]).stats["MAGIC"] == 4
    assert Seen(story("! train MAGIC, dice = 1, bonus = 2"), [1]).stats["MAGIC"] == 3
    assert Seen(story("! train_any 1"), [4], "SCOUTING").stats["SCOUTING"] == 4


def test_gains_and_losses_of_the_readers_choice():
    source = story("! gain 2 of abilities\n! lose 1 of abilities")
    stats = Seen(source, (), "MAGIC", "MAGIC", "COMBAT").stats
    assert (stats["MAGIC"], stats["COMBAT"]) == (5, 3)


@pytest.mark.parametrize(
    ("command", "stamina", "most", "ending"),
    [
        ("toughen 3", 10, 15, "end"),
        ("weaken 3", 4, 9, "end"),
        ("weaken 7", 0, 5, "death"),
        ("weaken 20, fatal = no", 1, 1, "end"),
    ],
)
def test_lasting_changes_to_stamina(command, stamina, most, ending):
    seen = Seen(story(f"! lose 5 STAMINA\n! {command}"))
    assert (seen.stamina, seen.stats["MAX_STAMINA"], seen.ending) == (stamina, most, ending)


def test_one_profession_at_a_time():
    head = '! profession priest "Priest"\n! profession mage "Mage"'
    seen = Seen(story("! gain priest\n! gain 1 of professions", head), (), "Mage")
    assert (seen.values["priest"], seen.values["mage"], seen.sheet["Profession"]) == (
        0,
        1,
        ["Mage"],
    )


def test_a_god_gives_its_bonus_until_another_is_taken():
    assert lowest_roll("! gain Sun", GODS) == 5
    assert lowest_roll("! gain Sun\n! gain Moon", GODS) == 6


@pytest.mark.parametrize(
    ("before", "may"),
    [("", True), ("! gain Sun", True), ("! gain Moon", False), ("! forsake_gods", False)],
)
def test_who_may_worship(before, may):
    source = story(f"{before}\n! if may_worship(Sun) -> won\n-> lost\n== b", GODS)
    assert (Seen(source).at == "won") == may


def test_the_godless_never_have_a_god_again():
    seen = Seen(story("! gain Sun\n! forsake_gods\n! gain Moon", GODS))
    assert (seen.values["sun"], seen.values["moon"]) == (0, 0)


@pytest.mark.parametrize(
    ("declared", "roll"),
    [
        ("curse ill, AGILITY = -1", 7),
        ("disease ill, AGILITY = -2", 8),
        ("poison ill, MAGIC = -2", 6),
        ("curse ill, halves = AGILITY", 8),
        ("curse ill, halves = AGILITY, AGILITY = -1", 8),
        ("curse ill, fixes = AGILITY", 9),
        ("curse ill, fixes = MAGIC", 6),
    ],
)
def test_an_affliction_lasts_until_it_is_cured(declared, roll):
    assert lowest_roll("! gain ill\n! gain ill", f"! {declared}") == roll
    assert lowest_roll(f"! gain ill\n! lose all {declared.split()[0]}s", f"! {declared}") == 6


def test_a_curse_that_fails_tests_unless_it_is_hidden():
    head = "! curse blank, fails = AGILITY, unless = [ring]"
    assert Seen(story(f"! gain blank\n{CHECK.format('')}", head)).at == "lost"
    assert lowest_roll("! gain blank, ring", head) == 6


def test_a_curse_of_one_die():
    assert lowest_roll("! gain spite, picks", "! curse spite, one_die = yes", dice=1) == 4


def test_a_penalty_counts_in_blows_and_defence_but_not_in_training():
    head = "! poison venom, COMBAT = -2\n! curse frail, DEFENCE = -3"
    seen = Seen(fight(before="! gain venom, frail", head=head), [3, 2, *MISS, 6, 5])
    assert (seen.at, seen.stats["DEFENCE"], seen.stamina) == ("won", 5, 10)
    assert Seen(story("! gain venom\n! train COMBAT", head), [2, 2]).stats["COMBAT"] == 4


def test_penalties_that_add_up():
    head = "! curse bite, AGILITY = -1"
    assert lowest_roll("! afflict bite\n" * 3, head) == 9
    assert lowest_roll("! afflict bite\n" * 3 + "! lose bite\n! afflict bite", head) == 7


def test_a_poison_that_lowers_the_maximum():
    head = "! poison slow, saps = 5"
    ill, cured = Seen(story("! gain slow", head)), Seen(story("! gain slow\n! lose slow", head))
    assert [(each.stamina, each.stats["MAX_STAMINA"]) for each in (ill, cured)] == [(7, 7), (7, 12)]
    worse = Seen(story("! gain slow\n! lose slow", "! poison slow, saps = 50"))
    assert (worse.stamina, worse.stats["MAX_STAMINA"]) == (1, 12)


def test_a_curse_that_comes_with_an_item():
    head = "! curse blight, AGILITY = -1, item = rope\n! disease pox"
    taken = Seen(story("! gain rope, pox\n! lose all possessions", head))
    assert (taken.values["rope"], taken.values["blight"]) == (1, 1)
    assert taken.sheet["Curses, diseases and poisons"] == ["blight (AGILITY −1)", "pox"]
    assert Seen(story("! gain rope\n! lose blight", head)).values["rope"] == 0


def test_scores_with_and_without_what_acts_on_them():
    body = "! gain picks, ill\n"
    body += "! set MONEY = 100 * score(AGILITY) + 10 * score(AGILITY, no) + bare(AGILITY)"
    assert Seen(story(body, "! disease ill, AGILITY = -1")).stats["MONEY"] == 534


@pytest.mark.parametrize(
    ("head", "body"),
    [
        ("", "! afflict rope"),
        ("", "! toughen -1"),
        ("! curse ill, unless = [rope]", "! gain ill"),
        ("! curse ill, fails = MAGIC, unless = [3]", "! gain ill"),
    ],
)
def test_mistakes(head, body):
    assert mistakes(story(body, head)) == ["bad-argument"]
