"""Keywords, names and expressions."""

import pytest
from lark import Lark

from outlines import body, faults, meaning, story
from turnto.model.values import constant
from turnto.syntax import ast
from turnto.syntax.grammar import STARTS, source_of

DECLARATIONS = [
    ('! title "T"', '! название "T"'),
    ('! author "A"', '! автор "A"'),
    ("! language ru", "! язык ru"),
    ("! use x", "! правила x"),
    ("! start x", "! начало x"),
    ("! open", "! открытый"),
    ("! planned", "! планируется"),
    ("! codeword A, B", "! слово A, B"),
    ('! flag f "F"', '! метка f "F"'),
    ('! item i "I", weight = 1', '! предмет i "I", weight = 1'),
    ("! counter c", "! счётчик c"),
    ("! counter c", "! счетчик c"),
    ("! stat s = 1d6, min = 1, max = start", "! параметр s = 1к6, мин = 1, макс = начало"),
    ("! allow dead-end", "! разрешить dead-end"),
    ('! title "T"', "! title «T»"),
    ('! title "T"', "! title “T”"),
    ('! title "T"', "! title „T“"),
    ('! title "a «b»"', "! title «a «b»»"),
]
COMMANDS = [
    ("! gain 2d6 x", "! получить 2д6 x"),
    ("! lose all x", "! потерять всё x"),
    ("! lose all x", "! потерять все x"),
    ("! set x = 1", "! задать x = 1"),
    ("! let x = d10", "! пусть x = 1к10"),
    ('! visit x as ""', "! посетить x как «»"),
    ("! if has x and not has y or x > 1", "! если есть x и не есть y или x больше 1"),
    (
        "! if x < 1\n! else if x >= 2\n! else",
        "! если x меньше 1\n! иначе если x не меньше 2\n! иначе",
    ),
    ("! if x <= 1", "! если x не больше 1"),
    ("! once", "! однажды"),
    ("! roll 2d6\n ? 4 or less\n ? else", "! бросок 2к6\n ? 4 или меньше\n ? иначе"),
    ("! detour x\n! return", "! зайти x\n! вернуться"),
    ("! secret +4 -> x", "! секрет +4 -> x"),
    ("! paper\n! screen", "! бумага\n! экран"),
    ("! end victory\n! end death\n! end", "! конец победа\n! конец гибель\n! конец"),
    (
        "* (if has x, pay 2 y, once, repeat) Go",
        "* (если есть x, заплатить 2 y, однажды, повторно) Go",
    ),
    ("! if has x and x >= 1 -> y", "! IF Has X AND x ≥ 1 → Y"),
    ("! if x <= 1 or x != 2", "! ЕСЛИ x ≤ 1 ИЛИ x ≠ 2"),
    ("! set x = 3 - 2 - 1", "!\u00a0set\u00a0x\u202f= 3 – 2 − 1"),
    ("! roll 2d6\n ? 2-5 -> y", "! roll 2D6\n\u00a0? 2–5 –> y"),
    ("! secret -13 -> y", "! secret −13 → y"),
    ("* Go -> y\n-> y\n[[go -> y]]", "* Go → y\n→ y\n[[go → y]]"),
    ("! if x > 1 -> y", "! if x>1->y"),
    ('! gain x as "Take it."', "! gain x as “Take it.”"),
]


@pytest.mark.parametrize(("plain", "other"), DECLARATIONS)
def test_other_spellings_of_declarations_mean_the_same(plain, other):
    assert faults(story(plain)) == []
    assert meaning(story(other)) == meaning(story(plain))


@pytest.mark.parametrize(("plain", "other"), COMMANDS)
def test_other_spellings_of_commands_mean_the_same(plain, other):
    assert meaning(body(other)) == meaning(body(plain))


@pytest.mark.parametrize("grammar", STARTS)
def test_the_grammars_have_no_conflicts(grammar):
    Lark(source_of(grammar), parser="lalr", start=STARTS[grammar], strict=True)


@pytest.mark.parametrize(
    "name",
    [
        *("Победа", "victory", "end", "start", "once", "if", "roll", "max", "Секрет", "больше"),
        *("all", "as", "or", "и", "есть", "not", "pay", "android", "d6x", "D", "_x1", "χ", "राम"),
    ],
)
def test_a_keyword_is_a_name_where_it_cannot_be_a_keyword(name):
    tree = story(f"! codeword {name}\n== {name}\n! gain {name}\n! if has {name} -> {name}")
    assert faults(tree) == []
    gain, conditional = tree.sections[0].body
    assert tree.declarations[0].name.text == gain.amounts[0].name.text == name
    assert conditional.branches[0].condition.name.text == name


@pytest.mark.parametrize("name", ["Победа", "end", "start", "min", "once", "death", "notes"])
def test_such_a_name_can_be_a_number_too(name):
    change, conditional = body(f"! lose 2 {name}\n! if {name} > 1 + {name}")
    assert change.amounts[0].name.text == conditional.branches[0].condition.left.text == name


@pytest.mark.parametrize("name", ["d6", "D20", "к6", "2x", "a-b"])
def test_what_cannot_be_declared_may_still_name_a_paragraph(name):
    assert len(faults(story(f"! codeword {name}"))) == 1
    assert body(f"-> {name}")[0].target.text == name


@pytest.mark.parametrize(
    ("expression", "value"),
    [("2 + 3 * 4", 14), ("(2 + 3) * 4", 20), ("9 - 3 - 2", 4), ("7 / 2", 3), ("-7 / 2", -4)],
)
def test_arithmetic_has_the_usual_order_and_rounds_down(expression, value):
    assert constant(body(f"! let x = {expression}")[0].value) == value


def test_not_binds_tighter_than_and_and_and_than_or():
    assert meaning(body("! if not has a and has b or not x > 1")) == meaning(
        body("! if ((not has a) and has b) or (not (x > 1))")
    )


def test_outcomes_are_ranges_of_scores():
    [roll] = body("! roll 2d6\n ? 4 or less\n ? 5-7\n ? 8, 10\n ? 11+\n ? -3--1\n ? else")
    assert [outcome.scores for outcome in roll.outcomes] == [
        [(None, 4)],
        [(5, 7)],
        [(8, 8), (10, 10)],
        [(11, None)],
        [(-3, -1)],
        None,
    ]


def test_secrets_are_absolute_relative_or_named_by_their_target():
    secrets = body("! secret 137 -> a\n! secret +40 -> a\n! secret -13 -> a\n! secret -> 137")
    assert [(each.number, each.relative) for each in secrets] == [
        (137, False),
        (40, True),
        (-13, True),
        (None, False),
    ]


def test_as_replaces_or_removes_the_wording():
    generated, silent, worded = body('! gain a\n! gain a as ""\n! gain a as "Take \\"it\\"."')
    assert (generated.wording, silent.wording) == (None, [])
    assert "".join(part.text for part in worded.wording) == 'Take "it".'


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("! if 1d6 > 3", "Dice cannot be rolled here"),
        ("! if Anchor", "has Anchor"),
        ("! if gold == 3", "Compare with"),
        ("! if (gold > 3", "never closed"),
        ('! set gold = "a"', "number is needed"),
        ("! gain", "missing"),
        ("! gain a // note", "line of its own"),
        ('! gain a as "Take', "no partner"),
        ("! roll 0d6", "cannot be rolled"),
        ("! roll 1d6\n ? 5-2", "? 2-5"),
        ("! stat a, max = 1, max = 2", "already has"),
        (f"! let x = {'9' * 5000}", "too large"),
        (f"! let x = {'(' * 50}1{')' * 50}", "too deeply"),
        (f"! let x = {'1 + ' * 500}1", "too long"),
    ],
    ids=lambda text: text[:30],
)
def test_bad_code_is_explained_in_plain_words(line, words):
    tree = story(f"== a\n{line}")
    [finding] = faults(tree)
    assert words in " ".join(each.render("en") for each in (finding.message, finding.hint) if each)
    assert isinstance(tree.sections[0].body[-1], ast.Broken)
