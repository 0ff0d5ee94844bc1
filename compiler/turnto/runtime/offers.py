"""What the machine is waiting for."""

from typing import NamedTuple

from turnto.runtime.values import Value

READ_ON = "read on"
"""The key of the choice that drops the others."""
GO_ON = "go on"
SETTLE = "settle"
"""The keys of the two choices at a pause."""


class Choice(NamedTuple):
    key: str
    text: str
    note: str = ""
    """Its guards in words, or nothing."""
    inline: bool = False
    position: int = 0
    cell: dict[str, int] | None = None
    """The `x` and `y` of the map's cell that it stands on."""
    mark: str = ""
    """A character or two to draw on that cell."""


class DiceWanted(NamedTuple):
    dice: int
    sides: int
    variable: str | None = None
    """The variable whose start value they are for."""


class Offer(NamedTuple):
    choices: tuple[Choice, ...] = ()
    closed: tuple[Choice, ...] = ()
    secrets: tuple[str, ...] = ()
    """The paragraphs whose numbers may be typed."""
    dice: DiceWanted | None = None
    number: tuple[int, int] | None = None
    """The least and the most that may be typed in answer to a rule's question."""
    answers: tuple[Value, ...] = ()
    """What each choice stands for, if they answer a rule's question."""

    @property
    def is_empty(self) -> bool:
        return not (self.choices or self.secrets or self.dice or self.number)
