"""All of a point of play but the hero's sheet, and the moves known from there."""

from array import array
from collections.abc import Collection
from enum import IntEnum
from typing import NamedTuple

from turnto.analysis.engine.runner import Point
from turnto.analysis.engine.slots import Place
from turnto.analysis.odds.breakpoints import breakpoint_at
from turnto.runtime.state import State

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
    """Moves, kept by the fields that they read."""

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


class Stride(IntEnum):
    """How far one move goes. The further, the fewer states must be listed."""

    STEP = 0
    """To the next rest of any kind."""
    THROWS = 1
    """Through a rule's dice that follow one another."""
    ROUND = 2
    """Through a rule's dice, as far as its next round, its next question or its end."""
    BOOK = 3
    """Through all but the rounds, the reader's decisions and the beginnings of rolls."""
    NEVER = 4


class Position:
    def __init__(self, number: int, point: Point, live: int, rolls: Collection[Place]) -> None:
        self.number = number
        self.point = point
        self.live = live
        """The fields that can still matter."""
        self.status = point.status
        self.is_decision = point.status in ("choice", "answer") and len(point.options[:2]) > 1
        state = point.state
        self.where = tuple(each.paragraph["id"] for each in state.frames)
        self.place: Place = self.where[-1], state.frames[-1].position
        self.outcome = state.frames[-1].locals.get("#outcome") if self.status == "stop" else None
        self.is_opening = state.is_opening
        dice = state.top.code[state.top.position] if self.status == "dice" else None
        found = breakpoint_at(dice) if dice else None
        self.breakpoint = found.kind if found else None
        self.asks = found.asks if found else self.status in ("choice", "answer")
        is_a_roll = self.status == "stop" and self.place in rolls
        self.passed_by = Stride.BOOK
        """The shortest stride that goes through it."""
        if not point.options or self.is_decision or self.breakpoint == "round" or is_a_roll:
            self.passed_by = Stride.NEVER
        elif dice and self.breakpoint in (None, "step") and (state.calls or dice["op"] == "roll"):
            is_throwing = self.breakpoint is None or _heads_a_loop(state)
            self.passed_by = Stride.THROWS if is_throwing else Stride.ROUND
        self.memos = Memo(), Memo(), Memo(), Memo()
        """By stride."""


def _heads_a_loop(state: State) -> bool:
    return state.top.code[state.top.position + 1]["op"] == "if"
