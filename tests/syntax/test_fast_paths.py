"""Each short cut gives what the general way gives."""

import dataclasses
import random
import re
from dataclasses import replace

import pytest

from outlines import story
from random_books import random_book
from turnto.diagnostics import Chunk
from turnto.syntax import ast, commands, lines, prose
from turnto.syntax import story as stories
from turnto.syntax.traversal import nodes

PIECES = [
    *("go on", "ёж", "7", "old-harbour", "a/b", " ", "  ", "\t", "\xa0", " -> ", " -> ", "->", "→"),
    *("-", ">", "(", ")", "(once)", "(if has x) ", "[[", "]]", "*", "{", "}", "\\", "!", '"'),
    *("![a](b)", "f(x)", "x.max", "secret 5 -> a", "if x > ", "roll 2d6", "screen", "else"),
]
MARKS = ["", "", "* ", "* ", "* (once) ", "== ", "= ", "! ", "? ", "-> ", "– ", "[[", "// "]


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
    if isinstance(part, Chunk):
        return part.file
    if isinstance(part, list):
        return [in_full(each) for each in part]
    if dataclasses.is_dataclass(part):
        # A command's `said` leads back to the sentence that holds it.
        values = (getattr(part, f.name) for f in dataclasses.fields(part) if f.name != "said")
        return type(part), *map(in_full, values)
    return repr(part)


@pytest.mark.parametrize("seed", range(3))
def test_the_short_cuts_for_plain_lines_change_nothing(seed, monkeypatch):
    text = scribbles(seed) + "\n" + random_book(seed)
    quick = in_full(story(text).trees)
    never, add = re.compile("(?!)"), stories._TreeBuilder.add
    monkeypatch.setattr(commands, "_PLAIN_HEADING", never)
    monkeypatch.setattr(prose, "_PLAIN_OFFER", never)
    monkeypatch.setattr(prose, "_OPENER", re.compile(""))
    monkeypatch.setattr(prose, "_is_plain", lambda _: False)
    monkeypatch.setattr(lines, "_MARK_BEGINS", set(text))
    monkeypatch.setattr(stories, "_HOLD_ANYTHING", ())
    monkeypatch.setattr(
        stories._TreeBuilder,
        "add",
        lambda self, line, deeper: add(self, line, deeper or replace(line, kind="prose")),
    )
    assert in_full(story(text).trees) == quick


def test_a_section_knows_what_it_holds():
    code = ["! if f(x) > 1", "* (if x.max > 1) a -> b", "! secret 5 -> a", "! screen\n  {x.max}"]
    text = scribbles(3) + "".join(f"\n== a\n! once\n {line}" for line in code)
    for tree in story(text).trees:
        assert tree.has_calls or not set(map(type, nodes(tree.body))) & {ast.Call, ast.Member}
