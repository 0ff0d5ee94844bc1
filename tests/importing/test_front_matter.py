"""The hero's start and the table of results, as a manuscript gives them."""

import pytest

import turnto
from turnto.importing.source import source_of
from turnto.importing.systems import rules_named

STORY = {
    True: "1\nYou eat a meal. Turn to 2.\n\n2\nThe road goes on.\n",
    False: "1\nЕда кончается. Переходите к 2.\n\n2\nДорога идёт дальше.\n",
}


@pytest.fixture
def read(tmp_path):
    def read(front, rules="skill_stamina_luck", story=None):
        path = tmp_path / "tale.txt"
        story = story or STORY[front.isascii()]
        path.write_text(f"Tale\n\n{front}\n\n{story}", encoding="utf-8")
        return source_of(path, rules_named(rules, {}, tmp_path))

    return read


def starts(output):
    lines = (each.split() for each in output.lines if each.startswith("! ") and " = " in each)
    return {each[2]: " ".join(each[each.index("=") + 1 :]) for each in lines}


def assumed(output):
    return " ".join(each.render("en") for each in output.enforcement.assumed)


@pytest.mark.parametrize(
    ("front", "expected"),
    [
        (
            "Roll one die. Add 4, and note it as SKILL. Roll two dice. Add 9: that is STAMINA.",
            {"SKILL": "1d6 + 4", "STAMINA": "2d6 + 9"},
        ),
        (
            "For SKILL and LUCK, throw a die and add three.",
            dict.fromkeys(["SKILL", "LUCK"], "1d6 + 3"),
        ),
        ("SKILL: 1d6+7\nSTAMINA: 3d6 + 2", {"SKILL": "1d6 + 7", "STAMINA": "3d6 + 2"}),
        ("SKILL 1d6+7, STAMINA 3d6+2.", {"SKILL": "1d6 + 7", "STAMINA": "3d6 + 2"}),
        (
            "Roll a die and add 5 for SKILL, then roll a die and add 2 for LUCK.",
            {"SKILL": "1d6 + 5", "LUCK": "1d6 + 2"},
        ),
        ("Luck\nRoll two dice, and add 1.", {"LUCK": "2d6 + 1"}),
        ("You set out with five meals and 12 gold pieces.", {"PROVISIONS": "5", "gold": "12"}),
        ("Your initial SKILL is 9.", {"SKILL": "9"}),
        ("You can use your Luck in battle.", {"LUCK_IN_FIGHTS": "1"}),
        ("Бросьте кубик, прибавьте 7 и запишите в графу МАСТЕРСТВО.", {"МАСТЕРСТВО": "1к6 + 7"}),
        ("Выносливость: два кубика плюс 14.", {"ВЫНОСЛИВОСТЬ": "2к6 + 14"}),
        ("У вас с собой 15 золотых.", {"золото": "15"}),
        ("Roll one die, halve it, and add 4. This is your SKILL.", {}),
        ("Roll two dice for your opponent and add 2 to its SKILL.", {}),
        ("If you have 5 gold pieces, you may buy a room.", {}),
        ("Suppose a rat bites. You have 9 STAMINA left.", {}),
        ("You have to pay 2 gold pieces at each gate.", {}),
        ("You can carry up to 50 gold pieces.", {}),
        ("You have 3 gold pieces. You have 4 gold pieces.", {}),
        ("Например, у вас есть 15 золотых.", {}),
    ],
)
def test_a_start_is_read_only_where_it_is_sure(read, front, expected):
    assert starts(read(front)) == expected


def test_the_money_is_called_what_the_book_calls_it(read):
    story = "1\nBread is 2 Crowns, ale 3 Crowns and a bed 4 Crowns. Turn to 2.\n\n2\nAll is well.\n"
    assert '! stat gold "crown|crowns"' in read("Good luck.", story=story).lines


def test_a_book_that_has_no_food_gives_none(read):
    output = read("Good luck.", story="1\nTurn to 2.\n\n2\nThe road goes on.\n")
    assert starts(output) == {"PROVISIONS": "0"}
    assert "as usual: SKILL, STAMINA, LUCK." in assumed(output)


def test_random_numbers_count_from_zero(read):
    front = "Pick a random number and add 15 for your COMBAT SKILL.\n"
    front += "Pick a random number and add 20 for your ENDURANCE."
    assert starts(read(front, "combat_ratio")) == {"COMBAT_SKILL": "1d10 + 14"}


def test_the_author_is_told_of_two_accounts_of_the_rules(read):
    assert "its own rules" in assumed(read("SKILL is for fighting, and STAMINA is for living."))
    assert "its own rules" not in assumed(read("It is a long way to the sea."))


FIGHT = "1\nWolf: COMBAT SKILL 10 ENDURANCE 7\nIf you win, turn to 2.\n\n2\nThe road goes on.\n"


def table(cell, is_turned):
    """At a ratio of 0 or more the enemy loses the number and the hero 1; below, 1 and all."""
    numbers = [*range(1, 10), 0]
    rows = [["Number", *map(str, numbers)], ["-1 or less", *[cell(1, "K")] * 10]]
    rows += [["0/+1", *(cell(each, 1) for each in numbers)]]
    return "\n".join("\t".join(row) for row in (zip(*rows, strict=True) if is_turned else rows))


@pytest.mark.parametrize(
    ("cell", "is_turned"),
    [("{}/{}".format, False), ("E {} H {}".format, True), ("{1}/{0}".format, True)],
)
def test_fights_use_the_books_table_of_results(read, cell, is_turned):
    output = read(f"Results.\n{table(cell, is_turned)}", "combat_ratio", FIGHT)
    # Combat Skill 10 and Endurance 25, and then the number 7.
    game = turnto.play(turnto.load_text(output.text), dice=[10, 5, 7], choose=[1])
    assert (game.to_json()["stats"]["ENDURANCE"], "combat results" in assumed(output)) == (
        24,
        False,
    )


def test_with_no_table_the_reader_says_how_a_fight_went(read):
    output = read("Good luck.", "combat_ratio", FIGHT)
    assert "has none that could be read" in assumed(output)
    game = turnto.play(turnto.load_text(output.text), dice=[10, 5], choose=["@6", 1]).to_json()
    assert (game["stats"]["ENDURANCE"], game["path"]) == (19, ["1", "2"])
