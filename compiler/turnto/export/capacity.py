"""How much text a page holds, as far as numbering needs to know."""

from typing import NamedTuple

from turnto.model.design import Design


class Capacity(NamedTuple):
    """Neither may be too low, or paragraphs will lie closer than they were meant to."""

    letters_in_a_line: int
    lines_in_a_spread: int


def capacity(design: Design) -> Capacity:
    letters = round((design.width - 32) / design.columns / 1.8)
    return Capacity(letters, 2 * design.columns * round((design.height - 36) / 5))
