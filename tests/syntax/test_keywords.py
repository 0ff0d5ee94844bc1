"""What cannot be made from `grammar/keywords.toml` is held to it."""

import re

import pytest

from books import ROOT
from outlines import faults
from turnto.resources import LANGUAGES, catalogue, grammar_text
from turnto.syntax import ast
from turnto.syntax.grammar import STARTS, command_word, source_of
from turnto.syntax.keywords import COMMANDS, TABLE, pattern, spelling, spellings, terminals
from turnto.syntax.story import parse_story

EDITOR = ROOT / "web" / "ide" / "editor"
NEEDS_MORE = {"table": "{}\n    a | b", "spend": "! hero\n    {}"}


def example_of(command, language="en"):
    return catalogue(language, "syntax")[f"example-{command}"].split("   ")[0]


def test_the_commands_are_those_of_the_grammar():
    rule = re.search(r"\?command:.*?\n\n", grammar_text("story.lark"), re.DOTALL).group()
    first_words = re.findall(r"(?m)^(?:\?command:| +\|) _(\w+)", rule)
    assert {word.lower() for word in first_words} == set(COMMANDS)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_an_example_that_is_read(command, language):
    line = example_of(command, language)
    assert line.split()[1] == spelling(command, language)
    assert command_word(line.split()[1].upper()) == command
    line = NEEDS_MORE.get(command, "{}").format(line)
    at_top = parse_story("a.turn", f"{line}\n")
    inside = parse_story("a.turn", f"== a\n! if has Key\n    Text.\n{line}\n")
    assert not faults(at_top) or not faults(inside)
    assert not any(isinstance(each, ast.Broken) for each in inside.sections[0].body)


@pytest.mark.parametrize("grammar", STARTS)
def test_no_grammar_spells_a_keyword_for_itself(grammar):
    assert "_SET.2: /(?:set|задать)\\b/i" in source_of(grammar)
    for name in ("expressions", "shared", grammar):
        code = re.sub(r"(?m)^//.*", "", grammar_text(f"{name}.lark"))
        # The comparisons have signs for their English, so they are not in the table.
        assert set(re.findall("[а-яё]{3,}", code)) <= {"больше", "меньше"}


def test_terminals_are_made_for_the_keywords_that_a_grammar_uses_and_does_not_define():
    source = '// _GAIN\nline: _RETURN | ON_START | DICE | OTHER\nDICE: "d"\n'
    assert terminals(source, "rules").splitlines() == [
        r"ON_START.3: /(?:on\s+start|при\s+старте)\b/i",
        r"_RETURN.2: /(?:return|вернуть)\b/i",
    ]


@pytest.mark.parametrize(
    ("keyword", "typed", "matches"),
    [
        ("counter", "Счетчик", True),
        ("counter", "counters", False),
        ("ask who rolls", "спросить  кто бросает", True),
        ("no sheet", "нет на листе", True),
        ("return", "вернуть", False),
    ],
)
def test_a_pattern_takes_every_spelling_and_no_other(keyword, typed, matches):
    assert bool(re.match(pattern(keyword), typed, re.IGNORECASE)) == matches


def test_only_return_is_in_the_table_twice():
    keywords = [keyword for section in TABLE.values() for keyword in section]
    assert {each for each in keywords if keywords.count(each) > 1} == {"return"}


def word_lists(source):
    """The `(if|else|если|иначе)` in its regular expressions."""
    groups = (each.split("|") for each in re.findall(r"\((?:\?:)?(\w+(?:\|\w+)+)\)", source))
    return [set(group) for group in groups if not "".join(group).isascii()]


def test_the_ide_lists_keywords_in_both_languages():
    lists = [
        words for path in EDITOR.rglob("*.ts") for words in word_lists(path.read_text("utf-8"))
    ]
    assert lists
    for words in lists:
        assert words == {word for each in words if each.isascii() for word in spellings(each)}


def test_the_ide_indents_under_the_commands_that_take_a_block():
    def takes_block(command):
        text = f"== a\n! if has Key\n    Text.\n{example_of(command)}\n    Text.\n"
        return all(each.message.key != "syntax.no-block" for each in faults(parse_story("", text)))

    source = (EDITOR / "typing.ts").read_text("utf-8").partition("const STORY_OPENER")[2]
    openers = {word for word in word_lists(source)[0] if word.isascii()}
    assert openers == set(filter(takes_block, COMMANDS))


@pytest.mark.parametrize("name", ["importing", "twine"])
def test_imported_code_is_written_in_keywords(name):
    english, russian = (catalogue(language, name) for language in ("en", "ru"))
    keys = [key for key in english if key.startswith("code-")]
    assert keys
    for key in set(keys) - {"code-language", "code-die"}:
        translated = re.sub(r"(?<![{\w])[a-z]+", lambda word: spelling(word[0], "ru"), english[key])
        assert russian[key] == translated
