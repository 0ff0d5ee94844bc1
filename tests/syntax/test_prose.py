import pytest

from outlines import body, faults, story
from turnto.syntax import ast


def marked(line):
    [prose] = body(line)
    return "".join(
        f"<{'e' * part.em}{'s' * part.strong}:{part.text}>" if part.em or part.strong else part.text
        for part in prose.parts
    )


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("The *customs shed*.", "The <e:customs shed>."),
        ("A **bold** move", "A <s:bold> move"),
        ("***Both***", "<es:Both>"),
        ("**A *b* c**", "<s:A ><es:b><s: c>"),
        ("«*Стой*», — сказал он.", "«<e:Стой>», — сказал он."),
        ("3*3 is 9, and 2*2 is 4", "3*3 is 9, and 2*2 is 4"),
        ("a * b * c", "a * b * c"),
        ("An *open star", "An *open star"),
        (r"\*not\* \[[this]] \{x} \\", "*not* [[this]] {x} \\"),
        (r"C:\books", r"C:\books"),
        ("<b>Tom & Jerry</b>", "<b>Tom & Jerry</b>"),
        ("{{x}} {1 +} {}", "{{x}} {1 +} {}"),
    ],
)
def test_marks_within_prose(line, expected):
    assert marked(line) == expected


def test_a_link_has_a_target_and_perhaps_words_and_guards():
    [prose] = body("[[a]] [[go *on* -> b]] [[(if has Key, pay 2 gold, once, repeat) 69]]")
    bare, worded, guarded = (part for part in prose.parts if isinstance(part, ast.Link))
    assert (bare.target.text, bare.words) == ("a", [])
    assert worded.target.text == "b"
    assert [(part.text, part.em) for part in worded.words] == [("go ", False), ("on", True)]
    guards = guarded.guards
    assert (guarded.target.text, guards.once, guards.repeat) == ("69", True, True)
    assert (guards.conditions[0].name.text, guards.payments[0].quantity.value) == ("Key", 2)


def test_only_an_opening_bracket_holds_guards():
    plain, escaped = body("* Go (if you dare) -> b\n* \\(Softly) go")
    assert plain.parts[0].text == "Go (if you dare)"
    assert "".join(part.text for part in escaped.parts) == "(Softly) go"


def test_a_picture_splits_its_line():
    before, picture, after = body("Before ![A bell](art/bell (1).png) after")
    assert (picture.caption, picture.path) == ("A bell", "art/bell (1).png")
    assert isinstance(before, ast.Prose) and isinstance(after, ast.Prose)


def test_a_value_is_shown_only_on_screen():
    off, screen = body("{gold}\n! screen\n    {gold}")
    assert not off.parts[0].on_screen
    assert screen.body[0].parts[0].on_screen


def test_an_error_points_at_its_own_characters():
    [finding] = faults(story("== a\n  Go to [[(if gold >> 3) b]]."))
    assert (finding.span.row, finding.span.column) == (2, 21)
