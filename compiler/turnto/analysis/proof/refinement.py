"""Decides a goal by tracking as few variables as will do, and adding those that get in the way."""

from collections.abc import Callable, Collection
from contextlib import suppress
from functools import cached_property

from oxidd.util import DDMemoryError

from turnto.analysis.proof.cells import Cells
from turnto.analysis.proof.diagrams import Encoding, States, Tracking
from turnto.analysis.proof.flow import Edge, Flow
from turnto.analysis.proof.goals import Deadline, Goal, OutOfTime
from turnto.analysis.proof.reachability import BackwardReach, forwards
from turnto.analysis.proof.value_sets import ValueSets

TOO_HARD = (OutOfTime, DDMemoryError)

Search = Callable[[BackwardReach, int], bool]
"""Whether a real play was found along it, given that its own path has so many edges."""


class Abstraction:
    """A flow seen in some detail. It prunes the flow of whatever it shows that no play does."""

    def __init__(self, flow: Flow, detail: int, deadline: Deadline) -> None:
        self.flow = flow
        self.cells = Cells(flow, detail)
        self._sets = ValueSets(flow, self.cells)
        flow.prune(self._sets.dead_edges(deadline))
        self._tracked: dict[Goal, set[str]] = {}
        """Kept from one attempt at a goal to the next."""
        self._is_easy = True

    @cached_property
    def encoding(self) -> Encoding:
        return Encoding(self.flow, self.cells, self._sets)

    def decide(
        self, goal: Goal, ways_in: Collection[int], search: Search, deadline: Deadline
    ) -> None:
        """Ends when `search` finds a play from one of the ways in, or when there can be none."""
        try:
            self._refine(goal, ways_in, search, deadline)
        except TOO_HARD:
            self.encoding.manager.gc()

    def _refine(
        self, goal: Goal, ways_in: Collection[int], search: Search, deadline: Deadline
    ) -> None:
        node = self.flow.goals[goal]
        targets = {node: self.encoding.true}
        tracked = self._tracked.setdefault(goal, set())
        tracked.update(name for edge in self.flow.incoming[node] for name in edge.reads)
        while True:
            reach = self._in_full(targets, ways_in, deadline) or BackwardReach(
                Tracking(self.encoding, tracked), targets, deadline, ways_in
            )
            tracking = reach.tracking
            if reach.way_in is None:
                if len(ways_in) == len(self.flow.ways_in):
                    self._prune(goal, tracking, deadline)
                return
            path = reach.path()
            if search(reach, len(path)) or tracking is self._everything:
                return
            more = self._worth_adding(self._sets.obstacles(path), tracked)
            more = more or self._worth_adding(_bearing_on(path, tracked), tracked)
            if not more:
                return
            tracked |= more

    def _in_full(
        self, targets: dict[int, States], ways_in: Collection[int], deadline: Deadline
    ) -> BackwardReach | None:
        """In a book with few loops it costs little to track everything."""
        if not self._is_easy:
            return None
        try:
            most = 2 * len(self.flow.order)
            return BackwardReach(self._everything, targets, deadline.share(0.5), ways_in, most)
        except TOO_HARD:
            self._is_easy = False
            return None

    @cached_property
    def _everything(self) -> Tracking:
        return Tracking(self.encoding, self.flow.ranges)

    def _worth_adding(self, groups: list[set[str]], tracked: set[str]) -> set[str]:
        """Those nearest the goal, at most about doubling their number. Wide ones cost the most."""
        more: set[str] = set()
        for is_wide in (False, True):
            for group in reversed(groups):
                fresh = group - tracked
                more |= {each for each in fresh if (len(self.encoding.codes[each]) > 2) == is_wide}
                if more and (is_wide or len(more) > len(tracked) // 2):
                    break
            if more:
                break
        return more

    def _prune(self, goal: Goal, tracking: Tracking, deadline: Deadline) -> None:
        flow, false = self.flow, self.encoding.false
        last_edges = flow.incoming[flow.goals[goal]]
        flow.drop_goal(goal)
        if goal.kind == "stuck":
            return
        dead: set[Edge] = set()
        if goal.kind == "paragraph":
            dead.update(edge for probe in last_edges for edge in flow.incoming[probe.source])
        # The same variables often rule out much else.
        with suppress(*TOO_HARD):
            reached = forwards(tracking, deadline.share(0.5))
            dead.update(
                edge
                for edge in flow.edges
                if tracking.after(edge, reached.get(edge.source, false)) == false
            )
        flow.prune(dead)


def _bearing_on(path: list[Edge], tracked: set[str]) -> list[set[str]]:
    """What each of its tests reads, and what the tracked variables are set from."""
    return [set(edge.reads) for edge in path if edge.variable is None or edge.variable in tracked]
