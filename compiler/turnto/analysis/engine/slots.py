"""Names for places in code, and for the parts of a state that are not variables."""

Place = tuple[str, int]
"""A paragraph's id, and a position in its code."""


def start_slot(variable: str) -> str:
    """A name for a variable's start value, which no variable can have."""
    return f"start {variable}"


def box_slot(paragraph: str, box: str) -> str:
    return f"box {paragraph} {box}"
