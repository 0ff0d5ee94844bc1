"""Shares the time among the ways of showing what can happen and what cannot."""

from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from turnto.analysis.engine.effects import Effects
from turnto.analysis.proof.evidence import Evidence, Seen, Trace
from turnto.analysis.proof.exhaustive import Exhaustive
from turnto.analysis.proof.fatal import fatal_picks
from turnto.analysis.proof.flow_builder import make_flow
from turnto.analysis.proof.goals import VICTORY, Deadline, Goal, OutOfTime, Pick
from turnto.analysis.proof.planned import Plans
from turnto.analysis.proof.reachability import BackwardReach
from turnto.analysis.proof.refinement import TOO_HARD, Abstraction
from turnto.analysis.proof.search import GreedySearch, RandomSearch, follow_ranks
from turnto.bundle.format import Volume
from turnto.runtime.dice import Dice
from turnto.runtime.state import Story

_DETAILS = (0, 40, 300, 2_000)
_FIRST_STEPS = 3_000
_PATIENCE = 3
_STEPS_TO_LIST_ALL = 20_000
"""Worth spending after all else is known, to find every fatal choice and every fault."""


class Hint(NamedTuple):
    """A play that is known to go through."""

    book: Volume
    moves: list[str]
    dice: Dice


class Prover:
    def __init__(
        self, story: Story, books: Sequence[Volume], asked: Sequence[Goal], others: Iterable[Goal]
    ) -> None:
        """Victory and the `asked` goals come first. Being stuck is looked for everywhere."""
        self._effects = Effects(story)
        self._books = books
        self._wanted = [goal.key for goal in asked if goal.kind == "obtain"]
        self._flow = make_flow(self._effects, books, self._wanted)
        self.evidence = Evidence(self._effects, self._wanted)
        self._exhaustive = Exhaustive(self.evidence)
        self._greedy = GreedySearch(self.evidence, self._flow)
        self._greedy.add(books[0])
        self._random = RandomSearch(self.evidence)
        self._abstraction: Abstraction | None = None
        self._unlisted_books = list(books)
        self._main = [VICTORY, *asked]
        stuck = [goal for goal in self._flow.goals if goal.kind == "stuck"]
        self._goals = list(dict.fromkeys([*self._main, *stuck, *others]))
        self.fatal: list[tuple[Pick, bool, Trace]] = []
        self._awaiting: set[Goal] = set()

    @property
    def has_listed_all_plays(self) -> bool:
        return self._exhaustive.is_complete and not self._unlisted_books

    def awaits_a_book(self, goal: Goal) -> bool:
        """Whether only a planned book keeps it from being ruled out."""
        is_unseen = goal not in self.evidence.traces
        return is_unseen and goal in self._awaiting and self._is_refuted(goal)

    def is_possible(self, goal: Goal) -> bool | None:
        if goal in self.evidence.traces:
            return True
        return False if self._is_refuted(goal) and goal not in self._awaiting else None

    def _is_refuted(self, goal: Goal) -> bool:
        return self.has_listed_all_plays or not self._flow.allows(goal)

    @property
    def undecided(self) -> list[Goal]:
        return [goal for goal in self._goals if self.is_possible(goal) is None]

    def run(
        self, deadline: Deadline, hints: Iterable[Hint] = (), plans: Plans | None = None
    ) -> None:
        """Nothing is called impossible that the `plans` could make possible."""
        self._exhaustive.add(self._unlisted_books.pop(0))
        self._exhaustive.go_on(_FIRST_STEPS, deadline.share(0.2))
        if not self._exhaustive.can_go_on:
            self._list_plays(_FIRST_STEPS, deadline.share(0.2))
        self._answer(deadline.share(0.8), hints)
        hopeful = self._allow_for(plans, deadline.share(0.6)) if plans else set()
        self._list_plays(_STEPS_TO_LIST_ALL, deadline.share(0.3))
        self._exhaustive.note_endless_loops()
        fatal = self._fatal_picks(plans.places if plans else (), deadline)
        self.fatal = [(pick, always and pick not in hopeful, play) for pick, always, play in fatal]

    def _fatal_picks(
        self, planned: Collection[str], deadline: Deadline
    ) -> Iterable[tuple[Pick, bool, Trace]]:
        """A reader who comes to one of the `planned` places has not lost."""
        if not self.is_possible(VICTORY):
            return ()
        if self.has_listed_all_plays:
            return self._exhaustive.fatal_picks(planned)
        if not self._abstraction:
            self._refine(_DETAILS[1], deadline.share(0.3))
        if not self._abstraction:
            return ()
        goals = [VICTORY, *(Goal("paragraph", key) for key in planned)]
        return fatal_picks(self._abstraction, self.evidence, self._books, goals, deadline)

    def _answer(self, deadline: Deadline, hints: Iterable[Hint]) -> None:
        details, effort = iter(_DETAILS), 1
        while self.undecided and deadline.left:
            is_coarse = not self._abstraction or self._abstraction.cells.could_be_finer
            if is_coarse and (detail := next(details, None)) is not None:
                if detail == 0:
                    # This one is for a book so large that the next cannot finish.
                    self._refine(detail, deadline)
                    detail = next(details)
                self._refine(detail, deadline.share(0.3))
            for goal in self._main:
                self._decide(goal, effort, deadline.share(0.15 if effort == 1 else 0.4))
            self._keep_finding(
                partial(self._greedy.go_on, _FIRST_STEPS * effort), deadline.share(0.4)
            )
            for hint in hints if effort == 1 else ():
                self.evidence.follow(*hint)
            books = self._books if effort > 1 or self.is_possible(VICTORY) else self._books[:1]
            explore = partial(self._random.explore, books, _FIRST_STEPS * effort)
            self._keep_finding(explore, deadline.share(0.2))
            for goal in self._main:
                self._decide(goal, effort, deadline.share(0.5))
            ranks = {node: rank for rank, node in enumerate(self._flow.order)}
            # A play to a late goal passes many earlier ones.
            for goal in sorted(
                self.undecided,
                key=lambda goal: (goal.kind != "stuck", -ranks[self._flow.goals[goal]]),
            ):
                self._decide(goal, effort, deadline.share(min(0.03 * effort, 0.5)))
            if self.undecided:
                self._list_plays(4 * _FIRST_STEPS * effort, deadline.share(0.5))
            effort *= 3

    def _refine(self, detail: int, deadline: Deadline) -> None:
        with suppress(OutOfTime):
            self._abstraction = Abstraction(self._flow, detail, deadline)

    def _list_plays(self, steps: int, deadline: Deadline) -> None:
        while self._unlisted_books:
            self._exhaustive.add(self._unlisted_books.pop(0))
        self._exhaustive.go_on(steps, deadline)

    def _keep_finding(self, search: Callable[[Deadline], None], deadline: Deadline) -> None:
        """For as long as it goes on finding things."""
        left, fruitless = len(self.undecided), 0
        while left and deadline.left:
            search(deadline)
            fruitless = fruitless + 1 if left == (left := len(self.undecided)) else 0
            if fruitless > (_PATIENCE if None in map(self.is_possible, self._main) else 0):
                return

    def _decide(self, goal: Goal, effort: int, deadline: Deadline) -> None:
        ways_in = self._flow.ways_in

        def is_done(_: Seen) -> bool:
            return goal in self.evidence.traces

        def search(reach: BackwardReach, length: int) -> bool:
            steps = (300 + 10 * length) * effort
            return follow_ranks(self.evidence, reach, self._books, is_done, steps, deadline, effort)

        # A walkthrough from the first book needs no `--book`.
        for starts in (ways_in[:1], ways_in) if goal in self._main and ways_in[1:] else (ways_in,):
            if self._abstraction and deadline.left and self.is_possible(goal) is None:
                self._abstraction.decide(goal, starts, search, deadline)

    def _allow_for(self, plans: Plans, deadline: Deadline) -> set[Pick]:
        """Returns the picks that the plans might keep from being always fatal."""
        unseen = {x for x in self._goals if x not in self.evidence.traces and x.kind != "stuck"}
        flow = make_flow(plans.effects, self._books, self._wanted, plans.free)
        with suppress(*TOO_HARD):
            abstraction = Abstraction(flow, _DETAILS[1], deadline)
            for goal in sorted(unseen):
                if flow.allows(goal):
                    abstraction.decide(goal, flow.ways_in, lambda *_: False, deadline.share(0.2))
        free = {Goal("obtain", name) for name in plans.free}
        self._awaiting = {goal for goal in unseen if flow.allows(goal) or goal in free}
        if not self._awaiting and not plans.free:
            return set()
        winning = flow.leading_to([VICTORY, *(Goal("paragraph", key) for key in plans.places)])
        return {edge.pick for edge in flow.edges if edge.pick and edge.target in winning}
