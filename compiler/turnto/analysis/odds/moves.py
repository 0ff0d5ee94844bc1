"""Where a packed state leads. One run of the interpreter serves all that agree on what it read."""

from array import array
from collections import defaultdict
from collections.abc import Collection
from functools import lru_cache
from itertools import accumulate

from turnto.analysis.engine.keys import Keys
from turnto.analysis.engine.runner import Point
from turnto.analysis.engine.slots import Place
from turnto.analysis.odds.budget import Budget, OverBudget
from turnto.analysis.odds.packing import POSITION, Packing
from turnto.analysis.odds.positions import Changes, Move, Position, Stride
from turnto.analysis.odds.read_tracking import TrackingRunner
from turnto.runtime.state import Frame, State, Story

_RUN, _NEW_POSITION, _NEW_PARAGRAPH, _JOIN = 28, 15, 900, 1.5
"""Their costs."""
_MOST_JOINED = 200
_DEEPEST_JOIN = 40
_MOST_WAYS = 6**6


class Moves:
    def __init__(
        self,
        story: Story,
        keys: Keys,
        packing: Packing,
        stops: Collection[Place],
        rolls: Collection[Place],
        budget: Budget,
    ) -> None:
        self.budget = budget
        self.packing = packing
        self.positions: list[Position] = []
        self._story = story
        self._keys = keys
        self._rolls = rolls
        self._runner = TrackingRunner(story, packing, stops)
        self._known: dict[object, Position] = {}
        self._live: dict[tuple[str, ...], int] = {}
        self._joining: set[tuple[int, Stride]] = set()

    def state_at(self, point: Point, hero: int) -> int:
        position = self._position(point)
        return hero & position.live | position.number

    def top_of(self, place: Place) -> Position:
        """A visit that begins at that position."""
        state = State(frames=[Frame(self._story.paragraphs[place[0]], place[1])])
        return self._position(Point(state, "stop", (None,), None))

    def of(self, state: int, stride: Stride = Stride.ROUND) -> Move:
        position = self.positions[state & POSITION]
        if move := position.memos[stride].find(state):
            return move
        if stride == Stride.STEP:
            return position.memos[stride].keep(state, self._run(position, state))
        move = self.of(state, Stride(stride - 1))
        if len(self._joining) < _DEEPEST_JOIN:
            self._joining.add((state, stride))
            try:
                move = self._join(move, state, stride)
            finally:
                self._joining.remove((state, stride))
        return position.memos[stride].keep(state, move)

    def _run(self, position: Position, state: int) -> Move:
        point, runner = position.point, self._runner
        count = len(point.options)
        self.budget.need(count * _RUN)
        chances, ways = (1 / count,) * count, 1
        if position.status == "dice":
            self.budget.need(count * point.detail[0] ** 1.5 / 10)
            chances, ways = chances_of_sums(*point.detail[:2]), point.detail[1] ** point.detail[0]
        reads = 0
        effects: dict[tuple[int, int], float] = defaultdict(float)
        changes: Changes = defaultdict(float)
        for option, chance in zip(point.options, chances, strict=True):
            sheet = runner.step_from(point, state, option)
            after = self._position(runner.point())
            written, bits = sheet.writes()
            reads |= sheet.reads
            effects[after.live & ~written, after.live & bits | after.number] += chance
            for name, old, new in runner.changes:
                changes[name, new < old] += chance * abs(new - old)
            self.budget.spend(_RUN + runner.steps / 2 + len(sheet))
        shares = array("d", effects.values())
        return Move(reads, tuple(effects), shares, changes, _few(ways), position.asks)

    def _join(self, first: Move, state: int, stride: Stride) -> Move:
        """It, and the moves after it, as far as the next states that must be listed."""
        if not any(
            self.positions[bits & POSITION].passed_by <= stride for _, bits in first.effects
        ):
            return first
        # A reader's options must stay apart from the dice that follow them.
        most = 1 if self.positions[state & POSITION].is_decision else _MOST_JOINED
        reads, ways, asks = first.reads, 1, first.asks
        effects: dict[tuple[int, int], float] = defaultdict(float)
        changes: Changes = defaultdict(float, first.changes)
        for (keep, bits), chance in zip(first.effects, first.chances, strict=True):
            after = state & keep | bits
            is_passed = self.positions[bits & POSITION].passed_by <= stride
            is_passed &= (after, stride) not in self._joining
            if not is_passed or len((then := self.of(after, stride)).effects) > most:
                effects[keep, bits] += chance
                continue
            reads |= then.reads & keep
            ways, asks = max(ways, then.ways), asks or then.asks
            for (kept, added), share in zip(then.effects, then.chances, strict=True):
                effects[keep & kept, bits & kept | added] += chance * share
            for key, amount in then.changes.items():
                changes[key] += chance * amount
            self.budget.spend(_JOIN * (2 + len(then.effects)))
        chances = array("d", effects.values())
        return Move(reads, tuple(effects), chances, changes, _few(first.ways * ways), asks)

    def _position(self, point: Point) -> Position:
        key: object = point.status
        if point.options:
            place = self._keys.of_place(point)
            self.budget.spent += len(place) / 40
            if point.status == "stop":
                key = place, point.state.frames[-1].locals.get("#outcome")
            else:
                key = place, point.options if point.status == "choice" else None
        if (position := self._known.get(key)) is None:
            if len(self.positions) > POSITION:
                raise OverBudget
            position = self._known[key] = Position(
                len(self.positions), point, self._live_at(point), self._rolls
            )
            self.positions.append(position)
            self.budget.spent += _NEW_POSITION
        return position

    def _live_at(self, point: Point) -> int:
        state = point.state
        if not point.options:
            return 0
        if state.is_opening:
            return self.packing.everything
        where = tuple([each.paragraph["id"] for each in state.frames])
        if where not in self._live:
            self._live[where] = self.packing.mask(self._keys.live(where))
            self.budget.spent += _NEW_PARAGRAPH
        return self._live[where]


def _few(ways: int) -> int:
    return ways if ways <= _MOST_WAYS else 1


@lru_cache(maxsize=256)
def chances_of_sums(count: int, sides: int) -> tuple[float, ...]:
    """Of some dice, from the least sum upwards."""
    ways = [1]
    for _ in range(count):
        below = [*accumulate([*[0] * sides, *ways, *[0] * (sides - 1)])]
        ways = [high - low for low, high in zip(below, below[sides:], strict=False)]
    throws = sides**count
    return tuple(each / throws for each in ways)
