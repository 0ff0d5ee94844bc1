"""Where the parts of a link, a choice or a command in a sentence lie, before any is parsed."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from turnto.syntax.lines import ARROW, ESCAPE, QUOTED

Stretch = tuple[int, int]

LINK = r"\[\[(?P<link>(?:[^\[\]\\]|\\.)*+)\]\]"
WITH_LISTS = r"\[\[(?P<lists>(?=[^\[\]]*!)(?:[^\[\]\\]|\\.|\[[^\[\]]*+\])*+)\]\]"
BANG = r"(?<![^\s\[)])!(?![=!])"

_BRACKETS = re.compile(rf"\\\[\[|{ESCAPE}|{LINK}|{WITH_LISTS}")
_ARROWS = re.compile(rf"{ESCAPE}|{LINK}|(?P<arrow>{ARROW})")
_FIRST_COMMAND = re.compile(BANG)
_NEXT_COMMAND = re.compile(rf"{QUOTED}|(?P<bang>{BANG})")
_OPENING = re.compile(r"\s*+\(")
_ROUND = re.compile(rf"[()]|{QUOTED}")


def trim(text: str, begin: int, end: int) -> Stretch:
    piece = text[begin:end]
    begin += len(piece) - len(piece.lstrip())
    return begin, begin + len(piece.strip())


def guards_at(text: str, begin: int, end: int) -> Stretch | None:
    """With their round brackets. If those are never closed, they take all the rest."""
    if not (opening := _OPENING.match(text, begin, end)):
        return None
    begin, depth = opening.end() - 1, 0
    for bracket in _ROUND.finditer(text, begin, end):
        depth += {"(": 1, ")": -1}.get(bracket.group(), 0)
        if depth == 0:
            return begin, bracket.end()
    return trim(text, begin, end)


def arrows_in(text: str, begin: int, end: int) -> list[re.Match[str]]:
    return [match for match in _ARROWS.finditer(text, begin, end) if match["arrow"]]


def command_starts(text: str, begin: int, end: int) -> list[int]:
    """The `!` of each command in what follows the guards. An arrow makes it a link instead."""
    first = _FIRST_COMMAND.search(text, begin, end)
    if first is None or arrows_in(text, begin, end):
        return []
    later = _NEXT_COMMAND.finditer(text, first.end(), end)
    return [first.start(), *(each.start() for each in later if each["bang"])]


class Brackets(NamedTuple):
    """A link, or a command in a sentence."""

    whole: Stretch
    guards: Stretch | None
    words: Stretch
    commands: list[Stretch]
    """Each from its `!`. A link has none."""


def brackets_in(text: str) -> Iterator[Brackets]:
    for found in _BRACKETS.finditer(text):
        if found["link"] is None and found["lists"] is None:
            continue
        begin, end = found.start() + 2, found.end() - 2
        guards = guards_at(text, begin, end)
        begin = guards[1] if guards else begin
        starts = command_starts(text, begin, end)
        if starts or not found["lists"]:
            arrows = [each.start() for each in arrows_in(text, begin, end)]
            words = trim(text, begin, [*starts, *arrows[-1:], begin][0])
            commands = [trim(text, *each) for each in pairwise([*starts, end])]
            yield Brackets(found.span(), guards, words, commands)
