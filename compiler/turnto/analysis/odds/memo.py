"""Moves, kept by the fields that they read."""

from array import array
from typing import NamedTuple

Changes = dict[tuple[str, bool], float]
"""The expected amount, by stat and by whether it is a loss."""

_MOST_MASKS = 8


class Move(NamedTuple):
    reads: int
    """The fields that it depends on."""
    effects: tuple[tuple[int, int], ...]
    """For each next state, the bits that it keeps and those that it sets."""
    chances: "array[float]"
    """Where the reader decides, those of a reader who picks at random."""
    changes: Changes
    ways: int
    """How many equally likely throws it has, or 1 if they are a great many."""
    asks: bool
    """Whether the reader may have to do something on the way, if only to take the one choice."""


class Memo:
    def __init__(self) -> None:
        self.tables: list[tuple[int, dict[int, Move]]] = []

    def find(self, state: int) -> Move | None:
        for mask, table in self.tables:
            if move := table.get(state & mask):
                return move
        return None

    def keep(self, state: int, move: Move) -> Move:
        wanted, is_full = move.reads, len(self.tables) >= _MOST_MASKS
        for mask, table in self.tables:
            if mask == wanted or (is_full and not wanted & ~mask):
                table[state & mask] = move
                return move
        # Each mask costs a look-up, so from now on a few wide ones must do.
        for mask, _ in self.tables if is_full else ():
            wanted |= mask
        self.tables.append((wanted, {state & wanted: move}))
        return move
