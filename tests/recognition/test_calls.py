"""Tests of Luck, Skill and abilities, and the other rules that a phrasebook has words for."""

import re

import pytest

import turnto
from recognition.enforcing import Enforced, enforced


def guards(prose, **options):
    """Each link's, by its paragraph."""
    links = re.findall(r"\[\[(?:\(([^\[\]]*)\) )?(\d)\]\]", enforced(prose, **options))
    return {int(number): own for own, number in links}


@pytest.mark.parametrize(
    "prose",
    [
        "Test your Luck. If you are Lucky, turn to [[2]]. If you are Unlucky, turn to [[3]].",
        "*Test your luck*: if unlucky turn to [[3]], if lucky turn to [[2]].",
        "Test your Luck. Turn to [[2]] if you are Lucky, or to [[3]] if you are not.",
        "Make a Luck roll. If you pass the door holds ([[2]]); otherwise turn to [[3]].",
        "Test your Luck. If the result is successful, turn to [[2]]. If it fails, turn to [[3]].",
        "Test your Luck.\nLucky: [[2]].\nUnlucky: [[3]].",
        "Test your Luck. If you are Lucky, it holds.\nTurn to [[2]].\nIf not, turn to [[3]].",
        "Test your Luck. If you are Lucky, turn to [[2]]. If the gods frown, turn to [[3]].",
        "Test your Luck. If you are Unlucky, turn to [[3]].\nThe ice holds. Turn to [[2]].",
        "Test your Luck: roll two dice. If the total is equal to or less than your Luck, "
        "turn to [[2]]. If it is higher, turn to [[3]].",
    ],
)
def test_a_test_of_luck_guards_its_ways_on(prose):
    assert guards(prose) == {2: "? lucky", 3: "? unlucky"}
    assert enforced(prose).count("!") == 1


@pytest.mark.parametrize(
    "prose",
    [
        "ПРОВЕРЬТЕ СВОЮ УДАЧУ. Если вы удачливы, то [[2]], если же нет — [[3]].",
        "Испытай удачу.\nТебе повезло — [[2]].\nУдача отвернулась от тебя — [[3]].",
        "Проверьте удачу.\nНе повезло ([[3]]).\nПовезло ([[2]]).",
        "Проверьте свою удачу:\nУдачливы ([[2]]).\nНет ([[3]]).",
    ],
)
def test_so_does_a_russian_one(prose):
    assert guards(prose) == {2: "? повезло", 3: "? не_повезло"}


def test_a_label_of_the_books_own_names_the_test():
    prose = "Проверьте свою Ловкость. Если ловкости хватило — [[2]]. Если нет — [[3]]."
    assert "! проверка_мастерства]]" in enforced(prose, top='! stat SKILL "Ловкость"')


def played(prose, dice, *choose, top="", **options):
    top = f"! stat SKILL = 8\n! stat STAMINA = 20\n! stat LUCK = 7\n{top}"
    result = Enforced(prose, top=top, **options)
    assert result.errors == result.doubts == []
    return turnto.play(result.book, dice=dice, choose=choose)


def ways(game):
    return [each.key.removeprefix("-> ") for each in game.choices if each.key.startswith("->")]


@pytest.mark.parametrize(("dice", "stamina"), [([3, 4], 20), ([4, 4], 17)])
def test_only_the_unlucky_are_hurt(dice, stamina):
    prose = "Test your Luck. If you are Unlucky, a tile hits you. Lose 3 STAMINA. Turn to [[2]]."
    game = played(prose, dice)
    assert (game.stats["STAMINA"], game.stats["LUCK"], ways(game)) == (stamina, 6, ["2"])


@pytest.mark.parametrize(("dice", "way"), [([3, 3], "2"), ([3, 4], "3")])
def test_adding_to_a_roll_makes_a_test_of_skill_harder(dice, way):
    prose = "Test your Skill, adding 2 to the roll. If you succeed, turn to [[2]]. If not, [[3]]."
    assert ways(played(prose, dice)) == [way]


@pytest.mark.parametrize(
    ("moves", "dice", "way"), [(["1"], [1, 1], "2"), (["1"], [6, 6], "3"), ([], [], "3")]
)
def test_a_reader_who_declines_a_test_has_a_way_on(moves, dice, way):
    prose = (
        "If you want to force the lid, Test your Luck. If you are Lucky, turn to [[2]]. "
        "If you are Unlucky, or would rather not try, turn to [[3]]."
    )
    assert ways(played(prose, dice, *moves)) == [way]


@pytest.mark.parametrize(("dice", "way"), [([1, 1], "2"), ([6, 6, 1, 1], "3"), ([6] * 4, "4")])
def test_one_test_may_lead_to_another(dice, way):
    prose = (
        "Test your Luck. If you are Lucky, turn to [[2]]. If you are Unlucky, Test your Skill. "
        "If you succeed, turn to [[3]]. If you fail, turn to [[4]]."
    )
    assert ways(played(prose, dice)) == [way]


@pytest.mark.parametrize(
    ("words", "call"),
    [
        ("Make a SCOUTING roll at Difficulty 11", "SCOUTING, difficulty = 11"),
        ("Make a COMBAT or a MAGIC roll at a Difficulty of 9", "COMBAT or MAGIC, difficulty = 9"),
        ("Make a MAGIC roll. The Difficulty is twelve", "MAGIC, difficulty = 12"),
        (
            "Make a MAGIC roll at Difficulty 9. Add 1 to the roll if your Rank is 4 or more",
            "MAGIC, difficulty = 9, bonus = (1 if RANK >= 4 else 0)",
        ),
    ],
)
def test_a_check_has_its_ability_and_difficulty(words, call):
    prose = f"{words}.\n! table\n    Successful roll | [[2]]\n    Failed roll | [[3]]"
    assert f"! check {call}]]" in enforced(prose, rules="fabled_lands")
    assert guards(prose, rules="fabled_lands") == {2: "? success", 3: "? failure"}


def test_a_roll_against_rank_is_the_systems_own_check():
    prose = "Roll a die and add 1. If it is more than your Rank, turn to [[2]]. If not, [[3]]."
    assert "! rank_check bonus = 1]]" in enforced(prose, rules="fabled_lands")
    assert guards(prose, rules="fabled_lands") == {2: "? failure", 3: "? success"}


def test_a_test_for_those_who_are_left_does_not_wait_for_their_condition():
    prose = (
        "If you have the jade otter, turn to [[4]]. If not, you wade in. The mud is deep. "
        "Test your Luck. If you are Lucky, turn to [[2]]. If you are Unlucky, turn to [[3]]."
    )
    assert guards(prose) == {4: "", 2: "? lucky", 3: "? unlucky"}


def test_a_meal_is_not_also_a_loss():
    prose = "Dusk falls, so eat a Meal or lose 3 ENDURANCE. [[2]]"
    result = Enforced(prose, rules="combat_ratio")
    assert (re.findall(r"! [^\]]*", result.prose), result.doubts) == (["! meal"], [])
    assert "Meal ! meal]] or lose 3" in result.prose  # Within the brackets, 3 would be a mismatch.
    assert "!" not in enforced(prose.replace("3", "5"), rules="combat_ratio")


def test_an_offer_to_the_lucky_does_not_take_in_the_next_sentence():
    result = Enforced("Test your Luck. If you are lucky, you may rest. Add 5 Gold Pieces. [[2]]")
    assert "! gain" not in result.prose
    assert result.doubts


def test_a_new_rank_brings_its_stamina_once():
    prose = "The duke nods: gain a Rank and gain 1-6 Stamina points permanently. [[2]]"
    result = Enforced(prose, rules="fabled_lands")
    assert (re.findall(r"! [^\]]*", result.prose), result.doubts) == (["! promote"], [])


def test_an_outcome_that_is_never_mentioned_is_still_named():
    prose = "Test your Luck. If you are Unlucky, lose 2 STAMINA.\nRAT SKILL 4 STAMINA 2\n[[2]]"
    assert "[[(? lucky) If !]]" in enforced(prose)


@pytest.mark.parametrize(
    ("words", "doubt"),
    [
        ("Whenever you Test your Luck, the charm glows", "unread-call"),
        ("Before each round, Test your Skill", "unread-call"),
        ("Test your Skill at -2", "unread-modifier"),
        ("Test your Skill twice", "unread-modifier"),
        ("Test your Luck, deducting 2 from the roll", "unread-modifier"),
        ("Test your Skill, adding 1 to the roll for each sack that you carry", "unread-modifier"),
        ("Test your Skill. Add 2 to the roll if the moon is up", "unread-modifier"),
        ("If the guard has seen you, Test your Luck", "unknown-condition"),
    ],
)
def test_a_test_that_is_not_plain_is_left_to_the_author(words, doubt):
    prose = f"{words}. If you succeed, turn to [[2]]. If you fail, turn to [[3]]."
    result = Enforced(prose)
    assert (result.prose, result.doubts) == (prose, [doubt])


def test_an_outcome_with_no_way_on_is_doubtful():
    result = Enforced("Test your Luck. If you are Lucky, turn to [[2]]. If not, it begins to rain.")
    assert "unclear-outcomes" in result.doubts


def test_a_test_of_skill_may_name_its_outcomes_by_the_dice():
    prose = "Проверьте своё Мастерство. Если сумма больше вашего Мастерства — [[2]], "
    prose += "если меньше или равна ему — [[3]]."
    assert enforced(prose).endswith(
        "[[(? провал) 2]], если меньше или равна ему — [[(? успех) 3]]."
    )
