"""A table of combat results, with a ratio along one side and the numbers 0 to 9 along the other."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from turnto.recognition.prose import Prose
from turnto.recognition.words.text import folded
from turnto.syntax import ast

_KILLS = 99
_SIGNED = re.compile(r"(?<![0-9])([-‐‑–—−]?)([0-9]{1,2})(?![0-9])")


class Ratio(NamedTuple):
    least: int
    enemy: list[int]
    hero: list[int]
    """What each loses on each random number."""


def results_in(prose: Prose) -> Iterator[list[Ratio]]:
    kill = prose.vocabulary.cue("results-kill").expression
    loss = re.compile(rf"(?P<points>[0-9]+)|[†☠]|(?=\w){kill}")
    for is_table, rows in groupby(prose.text.lines, lambda each: isinstance(each, ast.Row)):
        cells = [[*map(_words, x.cells)] for x in rows if is_table and isinstance(x, ast.Row)]
        if len({len(each) for each in cells}) == 1:
            turned = [[*each] for each in zip(*cells, strict=True)]
            yield from filter(None, [_ratios(cells, loss) or _ratios(turned, loss)])


def _words(cell: list[ast.Inline]) -> str:
    return folded("".join(each.text for each in cell if isinstance(each, ast.Words)))


def _ratios(rows: list[list[str]], loss: re.Pattern[str]) -> list[Ratio] | None:
    """With a row for each ratio. Captions may stand above the numbers, or before the ratios."""
    top = next((at for at, row in enumerate(rows) if sorted(row[-10:]) == [*"0123456789"]), None)
    if top is None or len(rows[top]) < 11:
        return None
    found = []
    for row in rows[top + 1 :]:
        cells = (cell for _, cell in sorted(zip(rows[top][-10:], row[-10:], strict=True)))
        pairs = [[int(x["points"] or _KILLS) for x in loss.finditer(each)] for each in cells]
        ratios = [int(number) * (-1 if sign else 1) for sign, number in _SIGNED.findall(row[-11])]
        if not ratios or any(len(each) != 2 for each in pairs):
            return None
        found.append(Ratio(min(ratios), *([each[side] for each in pairs] for side in (0, 1))))
    found.sort()
    if len({each.least for each in found}) < max(len(found), 2):
        return None
    # Whichever the book prints first, the enemy's losses are those that grow with the ratio.
    is_swapped = sum(found[-1].enemy) < sum(found[0].enemy)
    return [Ratio(x.least, x.hero, x.enemy) for x in found] if is_swapped else found
