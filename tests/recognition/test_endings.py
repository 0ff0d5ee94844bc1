"""Deaths and victories."""

import pytest

from recognition.enforcing import Enforced, enforced
from recognition.test_calls import played, ways

OPEN = '\n! end as ""'


@pytest.mark.parametrize(
    ("prose", "line"),
    [
        ("The roof comes down. Your adventure ends here.", '! end death as ""'),
        ("Your life and your quest come to a sorry end in the bog.", '! end death as ""'),
        ("The last thing you see is the anchor.", '! end death as ""'),
        ("The gate is shut for good. You have failed.", '! end death as ""'),
        (
            "The bell rings out. Congratulations! You have completed your quest.",
            '! end victory as ""',
        ),
        ("The mill turns again. You have won!", '! end victory as ""'),
        ("Your adventure ends here in triumph.", '! end victory as ""'),
        ("Свод рушится. На этом ваше путешествие окончено.", '! конец гибель как ""'),
        ("Мост сожжён. Вы не выполнили свою миссию.", '! конец гибель как ""'),
        ("Город свободен. Вы с честью выполнили свою миссию.", '! конец победа как ""'),
    ],
)
def test_plain_words_decide_the_ending(prose, line):
    assert enforced(prose + OPEN) == f"{prose}\n{line}"


@pytest.mark.parametrize(
    ("prose", "first"),
    [
        ("The tide goes out.", "death"),
        ("The town feasts its hero, and here your adventure ends.", "death"),
        ("Congratulations: you have found the one poisoned cup, and you die.", "victory"),
        ("“Congratulations, my clever little friend,” sneers the witch.", "death"),
        ("The warlock lies dead, the valley is saved, and the feast begins.", "victory"),
        ("Вас ждут награда и слава. Ваше путешествие окончено.", "death"),
    ],
)
def test_other_words_leave_it_to_the_author(prose, first):
    result = Enforced(prose + OPEN)
    assert result.doubts == ["which-ending"]
    keys = [each.key for each in result.left[0].answers]
    assert (keys[0], sorted(keys)) == (first, ["death", "end", "victory"])


def test_a_paragraph_that_sends_the_reader_back_is_no_ending():
    assert Enforced("Now turn back to the paragraph that you noted." + OPEN).doubts == []


@pytest.mark.parametrize(
    "fall",
    [
        "If not, your adventure ends here.",
        "If you are Unlucky, the rope parts. You drop like a stone. Your adventure ends here.",
        "If you are Unlucky, your bones will join the others.",
        "If you are Unlucky, the slab slides into place overhead, and no voice will carry so far.",
    ],
)
def test_a_death_under_a_condition_spares_the_others(fall):
    prose = f"Test your Luck. If you are Lucky, turn to [[2]]. {fall}"
    assert ways(played(prose, [1, 1])) == ["2"]
    assert played(prose, [6, 6]).ending == "death"


def test_a_death_before_the_way_on_keeps_its_condition():
    prose = "If your STAMINA is less than 5, the cold bites deep. You are dead.\nTurn to [[2]]."
    assert "[[(if STAMINA < 5) You are dead ! end death]]" in enforced(prose)


@pytest.mark.parametrize(
    "prose",
    [
        "For a moment you think you are dead. Turn to [[2]].",
        "“Your journey ends here, stranger, and nobody will mourn,” he says. Turn to [[2]].",
        "If your STAMINA falls to zero, you are dead.\nTurn to [[2]].",
        "You are dead, but the priests have their ways. Turn to [[2]].",
    ],
)
def test_talk_of_death_ends_nothing(prose):
    assert enforced(prose) == prose
