"""Real plays, and the first that was seen to bring about each goal."""

import random
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple

from turnto.analysis.engine.effects import Effects
from turnto.analysis.engine.keys import Keys
from turnto.analysis.engine.runner import Point, Runner, Throw
from turnto.analysis.engine.slots import Place
from turnto.analysis.proof.goals import VICTORY, Goal
from turnto.bundle.format import Volume
from turnto.runtime.dice import Dice
from turnto.runtime.values import Value

_OFFERS_KEPT = 24
_BIASED_THROWS = 200
"""After so many in one move the dice are fair again, or two fighters might miss for ever."""


class Trace(NamedTuple):
    """A play, from its last step backwards."""

    before: "Trace | Volume"
    site: Place | None
    """Where the reader moved. None if the step was the beginning, or only a throw."""
    option: Value
    throws: Sequence[Throw]


class Seen(NamedTuple):
    point: Point
    trace: Trace


def site_of(point: Point) -> Place:
    frame = point.state.frames[-1]
    return frame.paragraph["id"], frame.position


class Evidence:
    def __init__(self, effects: Effects, wanted: Collection[str]) -> None:
        self.runner = Runner(effects.story, is_tracing=True, watched=wanted)
        self.keys = Keys(effects, wanted)
        self.chance = random.Random(0)
        self.traces: dict[Goal, Trace] = {}
        self.offers: dict[Place, list[Seen]] = defaultdict(list)
        """Some of the plays that came to each offer, the earliest first."""
        self.on_offer: Callable[[Seen], None] = lambda _: None
        self._wanted = wanted
        self._biases: dict[tuple[int, int], float | None] = {}

    def begin(self, book: Volume) -> Seen:
        self.runner.throw = None
        self.runner.begin(book)
        return self._note(Trace(book, None, None, self.runner.rolled))

    def step(self, seen: Seen, option: Value, *, throws_dice: bool = False) -> Seen:
        """With `throws_dice` it goes on to the next move. Otherwise it rests at the next dice."""
        runner = self.runner
        runner.restore(seen.point)
        runner.throw = self._throw if throws_dice else None
        runner.take(option)
        site = None if seen.point.status == "dice" else site_of(seen.point)
        return self._note(Trace(seen.trace, site, option, runner.rolled))

    def follow(self, book: Volume, moves: Iterable[str], dice: Dice) -> None:
        """A play that somebody else has made, such as a walk."""
        runner, seen = self.runner, self.begin(book)
        waiting = iter(moves)
        while options := seen.point.options:
            if seen.point.status == "dice":
                count, sides, _ = seen.point.detail
                option = sum(dice.next_known(sides) or dice.generate(sides) for _ in range(count))
            elif (move := next(waiting, None)) is None:
                return
            elif isinstance(options, range):
                option = int(move.removeprefix("@"))
            else:
                option = next(
                    each for at, each in enumerate(options) if runner.move_for(at) == move
                )
            seen = self.step(seen, option)

    def bias_dice(self) -> None:
        """Let each place that rolls lean one way for a while, so that long odds come up."""
        self._biases = {}

    def keep(self, seen: Seen) -> None:
        if seen.point.status == "choice":
            self.on_offer(seen)
            kept = self.offers[site_of(seen.point)]
            if len(kept) < _OFFERS_KEPT:
                kept.append(seen)
            elif self.chance.random() < 0.1:
                kept[self.chance.randrange(_OFFERS_KEPT // 2, _OFFERS_KEPT)] = seen

    def _throw(self, count: int, sides: int) -> int:
        runner, chance = self.runner, self.chance
        place = id(runner.state.top.code), runner.throwing_at
        if place not in self._biases:
            self._biases[place] = chance.choice((0.0, 1.0, 0.0, 1.0, chance.random(), None))
        bias = self._biases[place]
        if bias is None or len(runner.rolled) > _BIASED_THROWS or chance.random() < 0.1:
            return sum(chance.randint(1, sides) for _ in range(count))
        return count + round(bias * count * (sides - 1))

    def _note(self, trace: Trace) -> Seen:
        runner, note = self.runner, self.traces.setdefault
        for key in runner.entered:
            note(Goal("paragraph", key), trace)
        for key, position in runner.held:
            note(Goal("condition", key, position), trace)
        for name in self._wanted:
            is_held = runner.state.starts and runner.state.values[name] > 0
            if is_held or any(each == name and max(values) > 0 for each, *values in runner.changes):
                note(Goal("obtain", name), trace)
        here = runner.frame.paragraph["id"]
        if runner.status == "victory":
            note(VICTORY, trace)
        elif runner.status == "stuck":
            note(Goal("stuck", here), trace)
        elif runner.status == "fault" and len(runner.rolled) <= _BIASED_THROWS:
            note(Goal("fault", here, runner.detail), trace)
        return Seen(runner.point(), trace)
