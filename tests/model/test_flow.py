import pytest

from outlines import body
from turnto.model.flow import always_leaves, pauses


@pytest.mark.parametrize(
    ("text", "leaves"),
    [
        ("-> a", True),
        ("! end", True),
        ("! return", True),
        ("! detour a", False),
        ("* Go -> a", False),
        ("! if has A -> a", False),
        ("! if has A -> a\n! else -> b", True),
        ("! roll 1d6\n ? 1 -> a\n ? else -> b", True),
        ("! roll 1d6\n ? 1 -> a\n ? else", False),
    ],
)
def test_whether_a_block_always_leaves(text, leaves):
    assert always_leaves(body(text)) is leaves


@pytest.mark.parametrize(
    "line",
    [
        "-> a",
        "! end",
        "! roll 1d6",
        "! gain A",
        "! set x = 1",
        "! visit x",
        "! let x = d6",
        "! once",
    ],
)
def test_waiting_choices_are_offered_before_a_jump_a_roll_or_a_change(line):
    found = pauses(body(f"* Go -> a\n[[b]]\n{line}"))
    assert [(node.span.row, set(kinds)) for node, kinds in found.items()] == [
        (4, {"choice", "link"})
    ]


@pytest.mark.parametrize("line", ["Words.", "! let x = 1", "! if has A", "* Search\n ! gain A"])
def test_other_lines_leave_them_waiting(line):
    assert pauses(body(f"* Go -> a\n{line}")) == {}
