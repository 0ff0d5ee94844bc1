"""A reader who picks at random. The seed and a run's index settle all that happens in the run."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import pairwise
from random import Random
from typing import Any, NamedTuple

from turnto.analysis.engine.fast_path import FastPath
from turnto.analysis.engine.runner import Runner, faces
from turnto.analysis.playtest.result import OUTCOMES, Outcome
from turnto.bundle.format import Bundle, Volume
from turnto.bundle.starts import set_by_hero, start_in
from turnto.runtime.machine import stack_room
from turnto.runtime.state import Story
from turnto.syntax.gc import collector_paused

_OUTCOMES: dict[str, Outcome] = {**{each: each for each in OUTCOMES}, "fault": "stuck"}


class ProblemKey(NamedTuple):
    paragraph: str
    routine: str = ""
    fault: str = ""
    """Its phrase, or nothing for a reader who is only stuck."""


@dataclass
class Tally:
    """Counts of runs, by id. They come to the same in whatever order they are added."""

    steps: int = 0
    """Operations done: a measure of work that is the same on every computer."""
    visits: Counter[str] = field(default_factory=Counter)
    links: Counter[tuple[str, str]] = field(default_factory=Counter)
    lengths: Counter[tuple[int, Outcome]] = field(default_factory=Counter)
    finishes: Counter[tuple[str, str, Outcome]] = field(default_factory=Counter)
    """By the last paragraph, and the one before it or nothing."""
    starts: Counter[tuple[str, int, Outcome]] = field(default_factory=Counter)
    codewords: dict[Outcome, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    troubles: Counter[ProblemKey] = field(default_factory=Counter)
    shortest: dict[ProblemKey, tuple[int, int]] = field(default_factory=dict)
    """The length and the index of a run."""

    def note_example(self, trouble: ProblemKey, example: tuple[int, int]) -> None:
        self.shortest[trouble] = min(example, self.shortest.get(trouble, example))

    def add(self, other: "Tally") -> None:
        self.steps += other.steps
        self.visits.update(other.visits)
        self.links.update(other.links)
        self.lengths.update(other.lengths)
        self.finishes.update(other.finishes)
        self.starts.update(other.starts)
        self.troubles.update(other.troubles)
        for outcome, held in other.codewords.items():
            self.codewords[outcome].update(held)
        for trouble, example in other.shortest.items():
            self.note_example(trouble, example)


class Reader:
    def __init__(self, bundle: Bundle, book: Volume, seed: int, max_choices: int) -> None:
        self.story = Story(bundle)
        self.book = book
        self.seed = seed
        self.max_choices = max_choices
        shown = [each for each in self.story.stored if not each.get("hidden")]
        self.codewords = [each["id"] for each in shown if each["kind"] == "codeword"]
        made = set_by_hero(bundle, book)
        self.worked_out = [
            each["id"]
            for each in shown
            if isinstance(start_in(book, each), list) or each["id"] in made
        ]
        """The names whose start value is not a plain number, and so may be rolled or chosen."""

        # Python promises that `random()` after an integer seed never changes; `choice` may.
        self._chance = Random()
        # It would drop the sign of a seed.
        self._first_seed = (2 * abs(seed) + (seed < 0)) << 64
        self._runner = Runner(self.story)
        self._runner.throw = self._throw
        self._fast_path = FastPath(self._runner)

    def __reduce__(self) -> tuple[Any, ...]:
        """Translated code cannot be sent to another process, which makes its own."""
        bundle = {**self.story.bundle, "pictures": {}}
        return Reader, (bundle, self.book, self.seed, self.max_choices)

    @collector_paused()
    @stack_room()
    def play(self, indices: range, tally: Tally) -> None:
        runner, random = self._runner, self._chance.random
        take, most = runner.take, self.max_choices
        node_after, play_from = self._fast_path.node_after, self._fast_path.play_from
        for index in indices:
            self._begin(index)
            steps, length = runner.steps, 0
            while (options := runner.options) and length < most:
                option = options[int(random() * len(options))]
                length += 1
                if node := node_after(option):
                    length += play_from(node, random, most - length)
                else:
                    take(option)
                steps += runner.steps
            tally.steps += steps
            self._count(index, length, tally)

    @stack_room()
    def retrace(self, index: int) -> tuple[list[str], list[int]]:
        """A run's moves and dice, which are too slow to note for every run."""
        runner, moves = self._runner, list[str]()
        self._begin(index)
        while runner.options and len(moves) < self.max_choices:
            picked = int(self._chance.random() * len(runner.options))
            moves.append(runner.move_for(picked))
            runner.take(runner.options[picked])
        return moves, faces(runner.rolled)

    def _begin(self, index: int) -> None:
        self._chance.seed(self._first_seed + index)
        self._runner.begin(self.book)

    def _throw(self, count: int, sides: int) -> int:
        total, random = count, self._chance.random
        for _ in range(count):
            total += int(random() * sides)
        return total

    def _count(self, index: int, length: int, tally: Tally) -> None:
        runner = self._runner
        state, entered = runner.state, runner.entered
        outcome = _OUTCOMES.get(runner.status, "unfinished")
        last = state.frames[-1].paragraph["id"]
        if not entered or entered[-1] != last:
            entered.append(last)
        tally.visits.update(set(entered))
        tally.links.update(set(pairwise(entered)))
        tally.lengths[length, outcome] += 1
        tally.finishes[last, entered[-2] if len(entered) > 1 else "", outcome] += 1
        tally.codewords[outcome].update(filter(state.values.get, self.codewords))
        if state.starts:
            for name in self.worked_out:
                tally.starts[name, state.starts[name], outcome] += 1
        if outcome == "stuck":
            routine = state.calls[-1].routine["id"] if state.calls else ""
            trouble = ProblemKey(last, routine, runner.detail or "")
            tally.troubles[trouble] += 1
            tally.note_example(trouble, (length, index))
