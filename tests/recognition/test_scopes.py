"""How far an "if" or a "may" reaches, and the markup that says so."""

import pytest

from recognition.enforcing import Enforced, enforced

HIGH, LOW = "(if SKILL > 8)", "(if not SKILL > 8)"


@pytest.mark.parametrize(
    ("prose", "expected"),
    [
        (
            "If your SKILL is over 8, turn to [[2]]. If not, turn to [[3]].",
            f"If your SKILL is over 8, turn to [[{HIGH} 2]]. If not, turn to [[{LOW} 3]].",
        ),
        (
            "Turn to [[2]] if your SKILL is over 8, or to [[3]] if not.",
            f"Turn to [[{HIGH} 2]] if your SKILL is over 8, or to [[{LOW} 3]] if not.",
        ),
        (
            "If your SKILL is over 8, you may jump ([[2]]). Otherwise, turn to [[3]].",
            f"If your SKILL is over 8, you may jump ([[{HIGH} 2]]). Otherwise, turn to [[3]].",
        ),
        (
            "If your SKILL is over 8 and the moon is up, go to [[2]]. If not, go to [[3]].",
            "If your SKILL is over 8 and the moon is up, go to [[2]]. If not, go to [[3]].",
        ),
        (
            "If your SKILL is over 8, or the moon is up, go to [[2]]. If not, go to [[3]].",
            "If your SKILL is over 8, or the moon is up, go to [[2]]. If not, go to [[3]].",
        ),
        (
            "If your SKILL is over 8, turn to [[2]]. If not, read on.\nGo to [[3]].",
            "If your SKILL is over 8, turn to [[(must, if SKILL > 8) 2]]. If not, read on.\n"
            "Go to [[3]].",
        ),
        (
            "If your SKILL is over 8, lose 1 SKILL and go to [[2]]; otherwise go to [[3]].",
            f"If your SKILL is over 8, [[{HIGH} lose 1 SKILL ! lose 1 SKILL]] and go to "
            "[[(then) 2]]; otherwise go to [[(else) 3]].",
        ),
        (
            "Lose 2 LUCK unless your SKILL is over 8. Go to [[2]].",
            f"[[{LOW} Lose 2 LUCK ! lose 2 LUCK]] unless your SKILL is over 8. Go to [[2]].",
        ),
        (
            "If your SKILL is over 8, oh. Lose 2 LUCK. Go to [[2]].",
            f"If your SKILL is over 8, oh. [[{HIGH} Lose 2 LUCK ! lose 2 LUCK]]. Go to [[2]].",
        ),
        (
            "Lose 2 STAMINA. If you are still alive, lose 1 LUCK and go to [[2]].",
            "[[Lose 2 STAMINA ! lose 2 STAMINA]]. If you are still alive, "
            "[[lose 1 LUCK ! lose 1 LUCK]] and go to [[2]].",
        ),
        (
            "You may restore 2 STAMINA and 1 LUCK. Go to [[2]].",
            "You may [[(may) restore 2 STAMINA ! gain 2 STAMINA]] and "
            "[[(then) 1 LUCK ! gain 1 LUCK]]. Go to [[2]].",
        ),
        (
            "If you want a nap, restore 2 STAMINA and go to [[2]]. If not, go to [[3]].",
            "If you want a nap, [[(may) restore 2 STAMINA ! gain 2 STAMINA]] and go to "
            "[[(must, then) 2]]. If not, go to [[3]].",
        ),
        (
            "Если ваше Мастерство больше 8, то [[2]], если нет — [[3]].",
            "Если ваше Мастерство больше 8, то [[(если МАСТЕРСТВО > 8) 2]], "
            "если нет — [[(если не МАСТЕРСТВО > 8) 3]].",
        ),
        (
            "* If your SKILL is over 8, jump -> 2\n* Stay -> 3",
            '* (if SKILL > 8 as "") If your SKILL is over 8, jump -> 2\n* Stay -> 3',
        ),
    ],
)
def test_guards(prose, expected):
    assert enforced(prose) == expected


def test_a_payment_that_goes_with_a_choice_is_its_price():
    prose = "If you wish to pay 3 gold pieces, turn to [[2]]. Otherwise, turn to [[3]]."
    assert enforced(prose, top="! stat gold = 5") == prose.replace("[[2", "[[(pay 3 gold) 2")


def test_a_change_after_the_last_link_is_offered_above_it():
    (proposal,) = Enforced("Turn to [[2]], and lose 2 STAMINA.").left
    assert proposal.doubt.key == "recognition.after-links"
    assert [each.text for each in proposal.answers[0].patches] == ['! lose 2 STAMINA as ""\n']


@pytest.mark.parametrize(
    ("prose", "expected"),
    [
        ("Lose 2 **STAMINA**.", "[[Lose 2 **STAMINA** ! lose 2 STAMINA]]."),
        ("*Lose 2 STAMINA.*", "*[[Lose 2 STAMINA ! lose 2 STAMINA]].*"),
        ("*Now lose* 2 STAMINA.", "*Now lose* [[2 STAMINA ! lose 2 STAMINA]]."),
    ],
)
def test_brackets_never_cut_through_emphasis(prose, expected):
    assert enforced(f"{prose} [[2]]") == f"{expected} [[2]]"
