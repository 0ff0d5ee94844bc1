import pytest

from stories import codes, findings


@pytest.mark.parametrize(
    "line",
    [
        "If you dare, turn to 45.",
        "Turn to 45",
        "TURN TO *45* if you dare.",
        "Go to paragraph **45** and see.",
        "Turn back to section 45 without delay.",
        "Otherwise, return to 45.",
        "(go straight to §45)",
        "See paragraph 45.",
        "* Turn to 45 -> a",
        "[[turn to 45 -> a]]",
        '! once as "Tick the box and turn to 45."',
        "Перейдите к параграфу 45.",
        "Если да, переходите на 45, а если нет, читайте дальше.",
        "Откройте 45.",
        "Вернитесь к **45**.",
        "Иди на 45-й параграф.",
        "См. п. 45",
    ],
)
def test_a_typed_number_is_found_and_underlined(line):
    [finding] = findings(f"== a\n{line}\n! end")
    assert (finding.code, finding.line) == ("typed-number", 2)
    assert (finding.column, finding.length) == (line.index("45") + 1, 2)


@pytest.mark.parametrize(
    "line",
    [
        "You go to 3 taverns.",
        "You go to 3 or 4 taverns.",
        "Go to 10 Downing Street.",
        "You turn to 2 sailors.",
        "Prices go to 4.50 by noon.",
        "The odds go to 50%.",
        "Your Luck will return to 12.",
        "The cargo to 45.",
        "Turn to [[a]].",
        "Откройте 3 сундука.",
        "Идите на 3 шага вперёд.",
        "Перейдите на 2-й этаж.",
    ],
)
def test_other_numbers_raise_no_alarm(line):
    assert codes(f"== a\n{line}\n! end") == []


def test_a_pinned_number_may_be_typed():
    text = "= Rules\nNow turn to 1.\n== a\nTurn to 45. Go to 7.\n[[45]]\n! secret 7 -> b\n"
    assert codes(text + "== 45\n! end\n== b\n! end") == []


def test_the_place_is_right_on_a_joined_line():
    [finding] = findings("== a\nIf you dare, turn \\\n  to 45.\n! end")
    assert (finding.line, finding.column) == (3, 6)
