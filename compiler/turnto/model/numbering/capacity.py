"""How much text a page holds, as far as numbering needs to know."""

from typing import NamedTuple

from turnto.model.design import LEADING, POINT, Design

_LETTER = 0.39
"""The mean width of a letter in type sizes: a little less than in any theme's English."""


class Capacity(NamedTuple):
    """Neither may be too low, or paragraphs will lie closer than they were meant to."""

    letters_in_a_line: int
    lines_in_a_spread: int


def capacity(design: Design) -> Capacity:
    """It holds for every theme, so that trying another changes no number."""
    em = design.type_size * POINT
    lines = int(design.text_height / (LEADING * em))
    return Capacity(round(design.column_width / (_LETTER * em)), 2 * design.columns * lines)
