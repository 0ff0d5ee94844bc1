"""All of a point of play but the hero's sheet."""

from collections.abc import Collection
from enum import IntEnum

from turnto.analysis.engine.runner import Point
from turnto.analysis.engine.slots import Place
from turnto.analysis.odds.breakpoints import breakpoint_at
from turnto.analysis.odds.memo import Memo
from turnto.runtime.state import State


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
