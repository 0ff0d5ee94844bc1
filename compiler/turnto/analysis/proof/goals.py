"""The questions that a proof answers, and how long it may take."""

import time
from typing import Literal, NamedTuple


class Goal(NamedTuple):
    """Something that a play may bring about."""

    kind: Literal["victory", "paragraph", "condition", "stuck", "obtain", "fault"]
    key: str = ""
    """A paragraph's id, or for `obtain` a variable's."""
    detail: int | str = 0
    """A condition's position in its paragraph, or a fault's phrase."""


VICTORY = Goal("victory")


class Pick(NamedTuple):
    """A choice or a secret at that position, or reading on at the offer there."""

    paragraph: str
    position: int


class OutOfTime(Exception):
    pass


class Deadline:
    def __init__(self, seconds: float) -> None:
        self._at = time.monotonic() + seconds

    @property
    def left(self) -> float:
        return max(self._at - time.monotonic(), 0)

    def share(self, part: float) -> "Deadline":
        """Of the time that is left."""
        return Deadline(self.left * part)

    def check(self) -> None:
        if time.monotonic() >= self._at:
            raise OutOfTime
