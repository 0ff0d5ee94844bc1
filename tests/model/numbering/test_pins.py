import pytest

from stories import book
from turnto.model.numbering.pins import find_pins


@pytest.mark.parametrize(
    ("text", "fixed"),
    [
        ("== a\n== b", {"a": 1}),
        ("! start b\n== a\n== b", {"b": 1}),
        ("== a\n== 1", {"1": 1}),
        ("== 5\n== b", {"5": 5}),
        ("== a\n! secret 1 -> b\n== b", {"b": 1}),
        ("== a\n! secret 137 -> b\n! secret 137 -> b\n== b", {"a": 1, "b": 137}),
        ("== a\n! secret -> 137\n== 137", {"a": 1, "137": 137}),
        ("== a\n! secret +40 -> b\n== b\n! secret -13 -> c\n== c", {"a": 1, "b": 41, "c": 28}),
        ("== a\n== b\n! secret +40 -> 50\n== 50", {"a": 1, "b": 10, "50": 50}),
    ],
)
def test_numbers_that_the_source_decides(text, fixed):
    pins = find_pins(book(text))
    assert (pins.fixed, pins.floating, pins.findings) == (fixed, [], [])


def test_relative_secrets_tie_paragraphs_that_may_go_anywhere():
    text = "== a\n== b\n! secret +4 -> c\n== c\n== d\n! secret +1 -> b\n! secret +5 -> c"
    pins = find_pins(book(text))
    [group] = pins.floating
    assert {key: offset - group["b"] for key, offset in group.items()} == {"b": 0, "c": 4, "d": -1}
    assert pins.findings == []


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("== 7\n! secret 7 -> b\n== b", 2),
        ("== a\n! secret 7 -> b\n! secret 8 -> b\n== b", 3),
        ("== a\n! secret 7 -> b\n! secret 7 -> c\n== b\n== c", 3),
        ("== 9\n! secret 8 -> 9", 2),
        ("== a\n! secret -5 -> b\n== b", 2),
        ("== 5\n! secret -5 -> b\n== b", 2),
        ("== a\n== b\n! secret +1 -> c\n== c\n! secret +1 -> b", 5),
        ("== a\n== b\n! secret +1 -> c\n! secret +1 -> d\n== c\n== d", 4),
        ("== a\n== b\n! secret +0 -> c\n== c", 3),
        ("== a\n== b\n! secret +1000000 -> c\n== c", 3),
        ("== a\n! secret -> b\n== b", 2),
        ("== a\n== 0", 2),
        ("== a\n== 1000001", 2),
        (f"== a\n== {'9' * 5000}", 2),
    ],
    ids=lambda value: str(value)[:60],
)
def test_a_demand_that_cannot_hold_is_one_clash(text, line):
    findings = find_pins(story := book(text)).findings
    assert [(each.code, story.line(each.span)) for each in findings] == [("number-clash", line)]
