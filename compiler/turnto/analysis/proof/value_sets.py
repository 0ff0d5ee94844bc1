"""The cells that each variable may be in at each node, one variable at a time.

It cannot see that two codewords exclude each other, but it is quick on a book of any size. A state
is one integer, with a bit for each cell of each variable, and 0 where no play comes.
"""

import heapq
from collections.abc import Iterable
from functools import reduce
from operator import or_

from turnto.analysis.proof.cells import Cells
from turnto.analysis.proof.flow import ROOT, Edge, Flow
from turnto.analysis.proof.goals import Deadline
from turnto.analysis.proof.terms import Range, Term, bounds, can_hold, names


class ValueSets:
    def __init__(self, flow: Flow, cells: Cells) -> None:
        self._flow = flow
        self._cells = cells
        self._offsets: dict[str, int] = {}
        self._masks: dict[str, int] = {}
        self._first = self._anywhere = width = 0
        for name in flow.ranges:
            self._offsets[name] = width
            self._masks[name] = ((1 << cells.count(name)) - 1) << width
            self._first |= 1 << (width + cells.cell_of(name, 0))
            width += cells.count(name)
        # One more bit, so that a flow with no variables has a state too.
        self._first |= 1 << width
        self._steps: dict[Edge, tuple[int, int, dict[int, int | None]]] = {}
        """What an edge reads, what it leaves alone, and its results so far."""
        self._results: dict[object, dict[int, int | None]] = {}

    def dead_edges(self, deadline: Deadline) -> list[Edge]:
        flow = self._flow
        ranks = {node: rank for rank, node in enumerate(flow.order)}
        states = [0] * len(flow.outgoing)
        states[ROOT] = self._first
        due, later, queued = [0], list[int](), {0}
        while due or later:
            if not due:
                due, later = sorted(later), []
            rank = heapq.heappop(due)
            queued.remove(rank)
            if rank % 64 == 0:
                deadline.check()
            state = states[flow.order[rank]]
            for edge in flow.outgoing[flow.order[rank]]:
                grown = states[edge.target] | self._after(edge, state)
                if grown != states[edge.target]:
                    states[edge.target] = grown
                    if (target := ranks[edge.target]) not in queued:
                        queued.add(target)
                        heapq.heappush(due if target > rank else later, target)
        self._anywhere = reduce(or_, states)
        return [
            x for x in flow.edges if not (states[x.source] and self._after(x, states[x.source]))
        ]

    def occupied(self, name: str) -> list[int]:
        """The cells that it is in anywhere, once `dead_edges` has run."""
        return self._cells_in(name, self._anywhere)

    def obstacles(self, path: Iterable[Edge]) -> list[set[str]]:
        """For each edge that a play could not pass: the variables, with what they were set from."""
        state, found = self._first, []
        origins: dict[str, set[str]] = {}
        for edge in path:
            sources = {each for name in edge.reads for each in (name, *origins.get(name, ()))}
            if edge.variable is not None:
                origins[edge.variable] = sources
            if after := self._after(edge, state):
                state = after
            else:
                found.append(sources)
        return found

    def _after(self, edge: Edge, state: int) -> int:
        if edge.variable is None and edge.test == 1:
            return state
        read, kept, results = self._steps.get(edge) or self._prepare(edge)
        seen = state & read
        if seen not in results:
            if edge.variable is None:
                results[seen] = self._passing(edge.test, seen)
            else:
                results[seen] = seen & ~self._masks[edge.variable] | self._assigned(edge, seen)
        result = results[seen]
        return 0 if result is None else state & kept | result

    def _prepare(self, edge: Edge) -> tuple[int, int, dict[int, int | None]]:
        read = sum(self._masks[name] for name in edge.reads)
        written = 0 if edge.variable is None else self._masks[edge.variable]
        results = self._results.setdefault((edge.test, edge.variable, edge.value), {})
        self._steps[edge] = read, ~(read | written), results
        return self._steps[edge]

    def _cells_in(self, name: str, state: int) -> list[int]:
        bits = (state & self._masks[name]) >> self._offsets[name]
        return [cell for cell in range(bits.bit_length()) if bits >> cell & 1]

    def _hulls(self, term: Term, state: int) -> dict[str, Range]:
        hulls = {}
        for name in names(term):
            bits = (state & self._masks[name]) >> self._offsets[name]
            first, last = (bits & -bits).bit_length() - 1, bits.bit_length() - 1
            hulls[name] = self._cells.hull(name, first, last)
        return hulls

    def _passing(self, test: Term, state: int) -> int | None:
        if isinstance(test, tuple) and test[0] == "or":
            passed = [each for part in test[1:] if (each := self._passing(part, state)) is not None]
            return reduce(or_, passed) if passed else None
        if isinstance(test, tuple) and test[0] == "and":
            for part in test[1:]:
                if (narrowed := self._passing(part, state)) is None:
                    return None
                state = narrowed
            return state
        hulls = self._hulls(test, state)
        if not can_hold(test, hulls):
            return None
        for name in hulls:
            for cell in self._cells_in(name, state):
                if not can_hold(test, {**hulls, name: self._cells.range_of(name, cell)}):
                    state ^= 1 << (self._offsets[name] + cell)
            if not state & self._masks[name]:
                return None
        return state

    def _assigned(self, edge: Edge, state: int) -> int:
        assert edge.variable is not None
        hulls = self._hulls(edge.value, state)
        cases = [hulls]
        if hulls:
            name = edge.variable if edge.variable in hulls else edge.reads[0]
            cases = [
                {**hulls, name: self._cells.range_of(name, cell)}
                for cell in self._cells_in(name, state)
            ]
        bits = 0
        for known in cases:
            covered = self._cells.covering(edge.variable, bounds(edge.value, known))
            bits |= ((1 << len(covered)) - 1) << covered.start
        return bits << self._offsets[edge.variable]
