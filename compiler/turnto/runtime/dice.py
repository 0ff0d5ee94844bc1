"""The dice: those that were given, and after them the specified generator."""

from collections import deque
from collections.abc import Iterable

from turnto.errors import MoveError
from turnto.messages import Message
from turnto.prng import WORD, draw


def possible_die(value: int, sides: int) -> int:
    if not 1 <= value <= sides:
        raise MoveError(Message("errors.impossible-die", value=value, sides=sides))
    return value


class NeedsDice(Exception):
    """The reader rolls real dice, and has not yet entered these."""

    def __init__(self, count: int, sides: int) -> None:
        self.count = count
        self.sides = sides


class Dice:
    def __init__(self, seed: int = 0, given: Iterable[int] = (), drawn: int = 0) -> None:
        self.seed = seed & WORD
        self.drawn = drawn
        self.given = list(given)
        self.replayed: deque[int] = deque()
        """A save's dice. The book may have changed, so one that does not fit is no error."""
        self.typed: list[int] = []
        """Real dice that the reader has entered ahead of their use."""
        self.used: list[int] = []
        """All that have been rolled since the last arrival, for the save."""
        self.real = False

    def copy(self) -> "Dice":
        twin = Dice(self.seed, self.given, self.drawn)
        twin.replayed, twin.typed = self.replayed.copy(), self.typed.copy()
        twin.used, twin.real = self.used.copy(), self.real
        return twin

    def next_known(self, sides: int) -> int | None:
        if self.replayed:
            value = self.replayed.popleft()
            if 1 <= value <= sides:
                return value
        for queue in (self.typed, self.given):
            if queue:
                return possible_die(queue.pop(0), sides)
        return None

    def generate(self, sides: int) -> int:
        self.drawn += 1
        return draw(self.seed, self.drawn - 1, sides) + 1
