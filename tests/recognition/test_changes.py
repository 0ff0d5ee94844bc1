"""Gains and losses of stats and money, as manuscripts word them."""

import re

import pytest

from recognition.enforcing import Enforced, enforced


def commands(prose, **options):
    return re.findall(r" ! (.*?)\]\]", enforced(f"{prose} [[2]]", **options))


@pytest.mark.parametrize(
    ("prose", "expected"),
    [
        ("A wasp stings you. Lose 2 STAMINA points.", ["lose 2 STAMINA"]),
        ("The rest helps (restore three points of Stamina).", ["gain 3 STAMINA"]),
        ("You must deduct 1 from your SKILL score.", ["lose 1 SKILL"]),
        ("Reduce your STAMINA by 4 points.", ["lose 4 STAMINA"]),
        ("The climb costs you a further 2 STAMINA.", ["lose 2 STAMINA"]),
        ("Lose a point of LUCK.", ["lose 1 LUCK"]),
        ("Lose 1 SKILL point and 3 STAMINA points.", ["lose 1 SKILL", "lose 3 STAMINA"]),
        ("Gain 1 SKILL, 2 LUCK and 3 STAMINA.", ["gain 1 SKILL", "gain 2 LUCK", "gain 3 STAMINA"]),
        ("Add 1 LUCK but lose 2 STAMINA.", ["gain 1 LUCK", "lose 2 STAMINA"]),
        ("Roll two dice and lose that many STAMINA points.", ["lose 2d6 STAMINA"]),
        ("Lose 1-6 STAMINA points (the roll of one die).", ["lose 1d6 STAMINA"]),
        ("Restore your LUCK to its Initial level.", ["set LUCK = LUCK.max"]),
        ("Under the mat you find 1,200 Gold Pieces.", ["gain 1200 gold"]),
        ("You lose all your gold.", ["lose all gold"]),
        ("You shake it, and find 6 Gold Pieces.", ["gain 6 gold"]),
        ("She hands you 5 Gold Pieces.", ["gain 5 gold"]),
        ("Your share of the catch comes to 9 Gold Pieces.", ["gain 9 gold"]),
        ("You wade across at the loss of 2 STAMINA points.", ["lose 2 STAMINA"]),
        ("Your STAMINA is restored to its initial level.", ["set STAMINA = STAMINA.max"]),
        (
            "Restore your SKILL and LUCK to their Initial levels.",
            ["set SKILL = SKILL.max ! set LUCK = LUCK.max"],
        ),
        ("Your SKILL has grown, so increase it by 1.", ["gain 1 SKILL"]),
        ("Roll one die. This is how much STAMINA you lose.", ["lose 1d6 STAMINA"]),
        (
            "Roll two dice and subtract 3. Deduct the result from your STAMINA.",
            ["lose (max(0, 2d6 - 3)) STAMINA"],
        ),
        ("Ветка бьёт по лицу (потеряйте 2 ВЫНОСЛИВОСТИ).", ["потерять 2 ВЫНОСЛИВОСТЬ"]),
        ("Добавьте себе одну УДАЧУ.", ["получить 1 УДАЧА"]),
        ("Ты теряешь 3 очка Выносливости.", ["потерять 3 ВЫНОСЛИВОСТЬ"]),
        ("Уменьшите своё Мастерство на 1.", ["потерять 1 МАСТЕРСТВО"]),
        ("Потеряйте 1 Удачу и 5 Выносливостей.", ["потерять 1 УДАЧА", "потерять 5 ВЫНОСЛИВОСТЬ"]),
        ("Киньте кубик и вычтите у себя столько Выносливости.", ["потерять 1к6 ВЫНОСЛИВОСТЬ"]),
        ("Отними 2 от уровня своей Выносливости.", ["потерять 2 ВЫНОСЛИВОСТЬ"]),
        ("Уменьши уровень своего Мастерства на 1!", ["потерять 1 МАСТЕРСТВО"]),
        (
            "Вы падаете.\n-2 Выносливости.\n+1 Удача.",
            ["потерять 2 ВЫНОСЛИВОСТЬ", "получить 1 УДАЧА"],
        ),
        ("Сон прибавит 2 к вашей Выносливости.", ["получить 2 ВЫНОСЛИВОСТЬ"]),
        ("В сапоге вы находите 7 золотых.", ["получить 7 золото"]),
    ],
)
def test_a_plain_change_is_applied(prose, expected):
    assert commands(prose) == expected


@pytest.mark.parametrize(
    ("prose", "doubt"),
    [
        ("If you eat, restore 4 STAMINA.", "unknown-condition"),
        ("Restore 1 LUCK if you have never met her.", "unknown-condition"),
        ("If you eat it, restore 4 STAMINA.", "unknown-condition"),
        ("If you are a monk, you may add 1 LUCK point.", "unknown-condition"),
        ("The broth doesn't restore any STAMINA.", "denied"),
        ("While it is in your possession, raise your LUCK by 2.", "temporary"),
        ("You take 25 Gold Pieces.", "unclear-change"),
        ("The hoard consists of 70 Gold Pieces.", "unclear-change"),
        ("Lose 5 STAMINA. A dwarf need not lose any.", "alternative"),
        ("You lose 2 STAMINA each round.", "repeated"),
        ("Deduct 1 SKILL point until the spell wears off.", "temporary"),
        ("The troll howls, and it must lose 3 STAMINA points.", "somebody-else"),
        ("Subtract 2 STAMINA from the blow.", "somebody-else"),
        ("You pocket a draught, which will restore 4 STAMINA.", "somebody-else"),
        ("You need not rest, so do not lose 2 STAMINA.", "denied"),
        ("Hand over your boots or lose 3 STAMINA points.", "alternative"),
        ("Gain 1 SKILL point, even above your Initial score.", "lasting"),
        ("“Touch that idol and you lose 2 LUCK for good,” she warns.", "in-speech"),
        ("You may taste the broth. Restore 2 STAMINA.", "unclear-reach"),
        ("Roll one die, add 2, and lose that many STAMINA points.", "unclear-change"),
        ("The ferry costs 3 Gold Pieces.", "unclear-change"),
        ("A bed costs you 2 Gold Pieces.", "price"),
        ("To cross, you must pay 2 Gold Pieces.", "price"),
        ("A pedlar must pay 2 Gold Pieces.", "somebody-else"),
        ("You take the sword (+1 SKILL).", "unclear-change"),
        ("Reduce by 2 what is left of your STAMINA.", "unclear-change"),
        ("Его Мастерство уменьшается на 1.", "somebody-else"),
        ("Roll one die and add the number to your SKILL.", "unclear-change"),
        ("Настойка может восстановить 4 Выносливости.", "somebody-else"),
        ("Lose 3 STAMINA and turn to [[3]]. If you refuse, go to", "optional"),
        ("Если съедите пирог, восстановите 4 Выносливости.", "unknown-condition"),
        ("Каждый раунд вы теряете 2 Выносливости.", "repeated"),
        ("Вычтите 2 Выносливости у врага.", "somebody-else"),
        ("Либо потеряйте 2 Выносливости, либо бросьте мешок.", "alternative"),
    ],
)
def test_a_hedged_change_is_left_to_the_author(prose, doubt):
    result = Enforced(f"{prose} [[2]]")
    assert result.prose == f"{prose} [[2]]"
    assert result.doubts == [doubt]


def test_a_change_that_is_said_twice_is_made_once():
    assert commands("You find 5 gold pieces (add 5 gold pieces).") == ["gain 5 gold"]
    assert commands("Lose 1 LUCK. It gets worse: lose another 1 LUCK.") == ["lose 1 LUCK"] * 2


def test_a_stat_is_known_by_the_books_own_word_in_any_case():
    top = '! параметр МАСТЕРСТВО "Ловкость"\n! параметр ВЫНОСЛИВОСТЬ "Сила"'
    assert commands("Потеряйте 1 Ловкость и 5 Сил.", top=top) == [
        "потерять 1 МАСТЕРСТВО",
        "потерять 5 ВЫНОСЛИВОСТЬ",
    ]


def test_money_is_the_books_own_where_it_has_some():
    assert commands("Cross off 5 Shards.", rules="fabled_lands") == ["lose 5 MONEY"]
    assert commands("You find 2 coins.", top='! stat purse "coin|coins"') == ["gain 2 purse"]


def test_what_a_command_of_the_paragraph_does_already_is_not_proposed():
    assert Enforced('Lose 2 STAMINA.\n! lose 2 STAMINA as ""\n-> 2').left == []


def test_a_sum_that_is_only_named_is_first_offered_as_a_price():
    (proposal,) = Enforced("The ferryman wants 3 Gold Pieces.\nGo to [[2]].").left
    assert [each.key for each in proposal.answers] == ["may", "always", "gain"]
    assert proposal.answers[-1].patches[-1].text == " ! gain 3 gold]]"


@pytest.mark.parametrize(
    ("prose", "expected"),
    [
        ("Restore your Stamina to its unwounded score.", "rest"),
        ("The frost bites: lose 2 Stamina points permanently.", "weaken 2"),
        ("Lose 1-6 points (the roll of one die) from your MAGIC.", "lose 1d6 MAGIC"),
        ("Навсегда получите 2 Выносливости.", "закалка 2"),
    ],
)
def test_a_system_has_its_own_rules_for_some_changes(prose, expected):
    assert commands(prose, rules="fabled_lands") == [expected]
