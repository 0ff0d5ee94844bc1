"""The states that some heroes can come to, numbered, and the moves between them."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterator

from turnto.analysis.odds.budget import OverBudget
from turnto.analysis.odds.moves import Moves
from turnto.analysis.odds.packing import POSITION
from turnto.analysis.odds.positions import Move, Position, Stride

Heroes = dict[int, float]
"""Packed states, and the weight of each."""

_STATE, _EDGE, _BITS_FOR_A_UNIT = 2.0, 0.8, 1500
"""Their costs, with that of solving the graph."""
_TURN = 400_000


class UnexpectedRead(Exception):
    """A move read fields that the heroes were thought not to need."""

    def __init__(self, reads: int) -> None:
        self.reads = reads


class Graph:
    def __init__(
        self,
        moves: Moves,
        heroes: Heroes,
        rank: Callable[[Position], int | None],
        expected: int = -1,
        stride: Stride = Stride.ROUND,
    ) -> None:
        """States of a lower `rank` are followed first, and those that have none never are."""
        self._moves = moves
        self._rank = rank
        self._stride = stride
        self._unexpected = ~expected
        self._numbers = {state: number for number, state in enumerate(heroes)}
        self._queues: dict[int | None, list[int]] = defaultdict(list)
        self._queue_at: dict[int, list[int]] = {}
        self.states = [*heroes]
        self.weights = [*heroes.values()]
        """Of the first states."""
        self.sources = array("i")
        """The states that were followed. The next three are in the same order."""
        self.moves: list[Move] = []
        self.targets = array("i")
        self.chances = array("d")
        for number, state in enumerate(heroes):
            self._queue_for(state).append(number)

    def position(self, number: int) -> Position:
        return self._moves.positions[self.states[number] & POSITION]

    def exits(self) -> list[int]:
        """Endings, and the states that have no rank."""
        return self._queues[None]

    def frontier(self) -> Iterator[int]:
        """The states that are still to be followed."""
        return (each for rank, queue in self._queues.items() if rank is not None for each in queue)

    def explore(self) -> None:
        """If this raises `OverBudget`, the graph is sound as far as it goes."""
        budget = self._moves.budget
        while ranks := [key for key, queue in self._queues.items() if queue and key is not None]:
            # In turns, so that a part that has no end does not starve those beside it.
            for rank in sorted(ranks):
                self._follow(self._queues[rank], budget.spent + _TURN)

    def _follow(self, queue: list[int], until: float) -> None:
        """Nearly all the time goes here, which is why `Memo.find` is spelt out."""
        states, numbers, queue_at = self.states, self._numbers, self._queue_at
        positions, stride, budget = self._moves.positions, self._stride, self._moves.budget
        add_target, done = self.targets.append, 0
        try:
            for source in queue:
                state = states[source]
                for mask, table in positions[state & POSITION].memos[stride].tables:
                    if move := table.get(state & mask):
                        break
                else:
                    move = self._moves.of(state, stride)
                reads, effects, chances, _, _, _ = move
                if reads & self._unexpected:
                    raise UnexpectedRead(reads)
                if budget.spent > budget.limit:
                    raise OverBudget
                for keep, bits in effects:
                    after = state & keep | bits
                    add_target(number := numbers.setdefault(after, fresh := len(states)))
                    if number == fresh:
                        states.append(after)
                        if (waiting := queue_at.get(bits & POSITION)) is None:
                            waiting = self._queue_for(after)
                        waiting.append(number)
                self.chances += chances
                self.sources.append(source)
                self.moves.append(move)
                done += 1
                edge = _EDGE + state.bit_length() / _BITS_FOR_A_UNIT
                budget.spent += _STATE + edge * len(effects)
                if budget.spent > until:
                    break
        finally:
            del queue[:done]

    def _queue_for(self, state: int) -> list[int]:
        position = self._moves.positions[state & POSITION]
        if position.number not in self._queue_at:
            rank = self._rank(position) if position.point.options else None
            self._queue_at[position.number] = self._queues[rank]
        return self._queue_at[position.number]
