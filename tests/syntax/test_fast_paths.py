"""Each short cut gives what the general way gives, and the parser what Lark gives."""

import dataclasses
import random
import re
import sys
from pathlib import Path

import lark
import pytest

from outlines import story
from random_books import random_book
from turnto.syntax import ast, commands, lines, prose, tables
from turnto.syntax import story as stories
from turnto.syntax.parser import Stumble, Token, parser
from turnto.syntax.traversal import nodes

ROOT = Path(__file__).parents[2]
SIGNS = [*'()[],."«»“=<>+-*/:→ \t\xa0', "->", "2d6", "7", "x", "ёж", " and ", " не ", ' as "x"']
PIECES = [
    *("go on", "ёж", "7", "old-harbour", "a/b", " ", "  ", "\t", "\xa0", " -> ", " -> ", "->", "→"),
    *("-", ">", "(", ")", "(once)", "(if has x) ", "[[", "]]", "*", "{", "}", "\\", "!", '"'),
    *("![a](b)", "f(x)", "x.max", "secret 5 -> a", "if x > ", "roll 2d6", "screen", "else"),
]
MARKS = ["", "", "* ", "* ", "* (once) ", "== ", "= ", "! ", "? ", "-> ", "– ", "[[", "// "]


def sample_code(grammar):
    pattern = {"story": "*.turn", "rules": "*.rules", "walk": "*.walk"}[grammar]
    paths = sorted(path for top in ("book", "grammar") for path in (ROOT / top).rglob(pattern))
    text = "\n".join(path.read_text(encoding="utf-8") for path in paths)
    text += "".join(map(random_book, range(10))) if grammar == "story" else ""
    code = {line.strip().lstrip("=!?* ")[:120] for line in text.split("\n")}
    return sorted(code | set(re.findall(r"\([^()\n]*\)", text)))


def shape(part):
    if isinstance(part, lark.Token):
        return part.type, str(part), part.start_pos, part.end_pos
    if isinstance(part, Token):
        return part.type, str(part), part.start, part.end
    return part and (str(part.data), [shape(child) for child in part.children])


def by_lark(reference, code, start):
    try:
        return shape(reference.parse(code, start=start))
    except lark.UnexpectedInput as error:
        at_end = isinstance(error, lark.UnexpectedToken) and error.token.type == "$END"
        return len(code) if at_end else error.pos_in_stream


def by_tables(grammar, code, start):
    try:
        return shape(parser(grammar).parse(code, start))
    except Stumble as stumble:
        return stumble.position


@pytest.mark.parametrize("grammar", tables.STARTS)
def test_the_parser_gives_larks_trees_and_stumbles_where_it_does(grammar):
    dice, reference, samples = random.Random(0), tables.lark_parser(grammar), sample_code(grammar)
    read = 0
    for sound in dice.choices(samples, k=1000):
        place = dice.randint(0, len(sound))
        damaged = sound[:place] + dice.choice(SIGNS) + sound[place + dice.randrange(3) :]
        for code in (sound, damaged, sound[:place]):
            for start in tables.STARTS[grammar]:
                expected = by_lark(reference, code, start)
                assert by_tables(grammar, code, start) == expected, (start, code)
                read += isinstance(expected, tuple)
    assert read > 300


def test_kept_tables_are_used_only_while_they_are_whole_and_true(tmp_path, monkeypatch):
    monkeypatch.setattr(tables.__spec__, "cached", str(tmp_path / "tables.pyc"))
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    analysed, fresh, source = [], tables.analyse("walk"), tables.source_of("walk")
    monkeypatch.setattr(tables, "analyse", lambda grammar: analysed.append(grammar) or fresh)

    def analyses_after_loading():
        assert tables.load_tables("walk") == fresh
        return len(analysed)

    assert [analyses_after_loading(), analyses_after_loading()] == [1, 1]
    [kept] = tmp_path.iterdir()
    kept.write_bytes(kept.read_bytes()[:100])
    assert [analyses_after_loading(), analyses_after_loading()] == [2, 2]
    monkeypatch.setattr(tables, "source_of", lambda _: f"{source}\n// changed")
    assert analyses_after_loading() == 3
    monkeypatch.setattr(tables.__spec__, "cached", str(tmp_path / "missing" / "tables.pyc"))
    assert [analyses_after_loading(), analyses_after_loading()] == [4, 5]


def scribbles(seed):
    dice = random.Random(seed)
    return "\n".join(
        dice.choice(["", "", " ", "\t"])
        + dice.choice(MARKS)
        + "".join(dice.choices(PIECES, k=dice.randrange(4)))
        + dice.choice(["", "", " -> a", " -> b-2]]"])
        for _ in range(4000)
    )


def in_full(part):
    if isinstance(part, list):
        return [in_full(each) for each in part]
    if dataclasses.is_dataclass(part):
        values = (getattr(part, field.name) for field in dataclasses.fields(part))
        return type(part), *map(in_full, values)
    return repr(part)


@pytest.mark.parametrize("seed", range(3))
def test_the_short_cuts_for_plain_lines_change_nothing(seed, monkeypatch):
    text = scribbles(seed) + "\n" + random_book(seed)
    quick = in_full(story(text))
    never, add = re.compile("(?!)"), stories._TreeBuilder.add
    monkeypatch.setattr(commands, "_PLAIN_HEADING", never)
    monkeypatch.setattr(prose, "_PLAIN_OFFER", never)
    monkeypatch.setattr(prose, "_OPENER", re.compile(""))
    monkeypatch.setattr(prose, "_is_plain", lambda _: False)
    monkeypatch.setattr(lines, "_MARK_BEGINS", set(text))
    monkeypatch.setattr(stories, "_HOLD_ANYTHING", ())
    monkeypatch.setattr(stories._TreeBuilder, "add", lambda self, line, _: add(self, line, True))
    assert in_full(story(text)) == quick


def test_a_section_knows_what_it_holds():
    code = ["! if f(x) > 1", "* (if x.max > 1) a -> b", "! secret 5 -> a", "! screen\n  {x.max}"]
    text = scribbles(3) + "".join(f"\n== a\n! once\n {line}" for line in code)
    for section in story(text).sections:
        kinds = set(map(type, nodes(section.body)))
        assert section.has_calls or not kinds & {ast.Call, ast.Member}
        assert section.has_pictures == (ast.Picture in kinds)
        assert section.has_secrets == (ast.Secret in kinds)
