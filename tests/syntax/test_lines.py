"""What each line is, and which block it belongs to."""

import pytest

from outlines import body, faults, outline, story
from turnto.syntax import ast


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("* Go", ast.Choice),
        ("*\u00a0Go", ast.Choice),
        ("-> b", ast.Jump),
        ("->b", ast.Jump),
        ("! end", ast.End),
        ("!end", ast.End),
        ("* * *", ast.SceneBreak),
        ("![A bell](bell.png)", ast.Picture),
        ("*Go* now", ast.Prose),
        ("?What", ast.Prose),
        ("=5 is the answer", ast.Prose),
        ("== ", ast.Prose),
        ("=====", ast.Prose),
        ("!!! Look out", ast.Prose),
        ("! …", ast.Prose),
        ("— Стой! — кричит он.", ast.Prose),
        ("See http://example.com // here", ast.Prose),
    ],
)
def test_the_first_mark_says_what_a_line_is(line, kind):
    assert [type(statement) for statement in body(line)] == [kind]


@pytest.mark.parametrize("line", ["* a", "! end", "== a", "= a", "? a", "-> a", "// a"])
def test_a_backslash_makes_the_first_mark_text(line):
    assert outline(f"\\{line}") == [line]


def test_headings_begin_paragraphs_and_pages():
    first, page, second = story('== a\n= Part Two\n==7-b "The Well"').sections
    assert (first.name.text, first.title) == ("a", None)
    assert page.title == "Part Two"
    assert (second.name.text, second.title) == ("7-b", "The Well")


def test_comments_and_blank_lines_mean_nothing():
    text = "! once\n\n    One.\n// aside\n\n    Two.\n\n! else\n    Three."
    assert outline(text) == [[["once", "One.", "Two."], ["else", "Three."]]]


def test_a_trailing_backslash_joins_the_next_line():
    assert outline("One \\\n   two\\\n* three.\nFour\\\\\nFive.") == [
        "One two * three.",
        "Four\\",
        "Five.",
    ]


def test_a_command_may_be_joined_too():
    assert outline("! gain A, \\\n  B") == outline("! gain A, B")


def test_a_tab_is_four_columns():
    assert outline("* One\n    * Two\n\t* Three\n\t Four.") == [
        ["* One", ["* Two"], ["* Three", "Four."]]
    ]


def test_indenting_under_prose_or_a_heading_is_ignored():
    assert outline("    One.\n        Two.\nThree.") == ["One.", "Two.", "Three."]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("* Go -> b\n  Words.", ["* Go", "Words.", "-> b"]),
        ("! once -> b\n  Words.", [["once", "Words.", "-> b"]]),
        ("! if has A -> b\n  Words.", [["if", "Words.", "-> b"]]),
        ("! once\n! else -> b\n  Words.", [["once"], ["else", "Words.", "-> b"]]),
        ("! roll 1d6\n  ? 1 -> b\n    Words.", [["?", "Words.", "-> b"]]),
    ],
)
def test_the_jump_at_the_end_of_a_line_comes_after_its_block(text, expected):
    assert outline(text) == [expected]


def test_an_else_belongs_to_the_if_at_its_own_indent():
    text = "! if has A\n  ! if has B\n    One.\n! else if has C\n  Two.\n! else\n  Three."
    assert outline(text) == [[["if", [["if", "One."]]], ["if", "Two."], ["else", "Three."]]]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("== a\n! gain A\n    One.\n    Two.", 3),
        ("== a\n-> a\n    One.", 3),
        ("! codeword A\n    B\n== a", 2),
        ("== a\n! else", 2),
        ("== a\n! once\n! else\n! else", 4),
        ("== a\n? 3", 2),
        ("== a\n! roll 1d6\n    Words.\n    More.", 3),
        ("== a\n! paper\n    [[a]]", 3),
        ("== a\n! screen\n    ! gain A", 3),
        ("== a\n! codeword A", 2),
        ("= Page\n! end", 2),
        ("One.\nTwo.\n== a", 1),
        ("== a\n* Go to [[b]]", 2),
        ("== a\n* (quietly) Go -> b", 2),
        ("== a b", 1),
    ],
)
def test_a_line_out_of_place_is_one_error(text, line):
    tree = story(text)
    assert [(each.code, tree.line(each.span)) for each in faults(tree)] == [("syntax", line)]


def test_one_bad_line_hides_no_other():
    tree = story("== a\n! gain\nWords.\n! if (\n== b\n! set = 1\n! end")
    assert [tree.line(each.span) for each in faults(tree)] == [2, 4, 6]
    assert isinstance(tree.sections[1].body[-1], ast.End)
