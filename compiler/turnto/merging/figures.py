"""Edits after which paper would give another amount, or another stat, than the screen uses.

`was` and `has` are the old words and the new, each with the token that follows them.
"""

import re

from turnto.checks.spelt_numbers import numbers_in
from turnto.merging.cells import Cells
from turnto.merging.tokens import Token, spelt
from turnto.model.book import Book
from turnto.names import fold
from turnto.syntax.lines import Line

_STEM = 4
_SIGNS_AND_DICE = re.compile(r"[+-](?= ?\d)|\d*[^\W\d]\d+")
_SILENCED = re.compile(r'\s(?:""|«»|“”)')


def figures_differ(was: list[Token], has: list[Token], book: Book) -> bool:
    """For the words of a command. To drop the name of its stat is only a rewording."""
    stats = (x.label or x.name.text for x in book.names.values() if x.kind == "stat")
    stems = {fold(each)[:_STEM] for each in stats}
    old, new = ({fold(each.text)[:_STEM] for each in own[:-1]} & stems for own in (was, has))
    signs = [_SIGNS_AND_DICE.findall(re.sub("[−–]", "-", spelt(each))) for each in (was, has)]
    is_other_stat = bool(old and new and old != new)
    return is_other_stat or signs[0] != signs[1] or _numbers(was) != _numbers(has)


def loses_stated_number(was: list[Token], has: list[Token], source: Cells, line: Line) -> bool:
    """For other words: a number that the line's guards give, or a command that prints nothing."""
    if not (lost := {*_numbers(was)} - {*_numbers(has)}):
        return False
    own = source.extent(line)
    code = ["".join(x.sign if x.kind in "m()" else " " for x in source.cells[own.start : own.stop])]
    code += (x.text for x in source.lines if x.kind == "command" and _SILENCED.search(x.text))
    return not lost.isdisjoint(_figures(" ".join(code)))


def loses_start(was: list[Token], has: list[Token], line: Line, book: Book) -> bool:
    """For an unnumbered page: a number that a declaration, or the making of the hero, gives too.

    The two must share a word, such as the name of the stat.
    """
    lost, heading = {*_numbers(was)} - {*_numbers(has)}, line.chunk.lines[0]
    if not lost or not heading.startswith("= "):
        return False
    chunks = (x for file in book.files for x in file.layout.chunks if x.lines[0].startswith("!"))
    commands = (x for chunk in chunks for x in chunk.lines if x.lstrip().startswith("!"))
    words = _stems(line.text)
    return any(lost & _figures(each) and words & _stems(each) for each in commands)


def _stems(text: str) -> set[str]:
    return set(re.findall(rf"(?<![^\W_])[^\W\d_]{{{_STEM}}}", fold(text)))


def _figures(code: str) -> set[int]:
    return {*map(int, re.findall(r"\b[0-9]{1,9}\b", code))}


def _numbers(tokens: list[Token]) -> list[int]:
    return [each.value for each in numbers_in(spelt(tokens))]
