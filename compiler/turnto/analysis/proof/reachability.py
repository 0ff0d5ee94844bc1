"""Spreads sets of states through a flow: forwards from the start, or backwards from a goal."""

import heapq
from bisect import bisect_left
from collections import defaultdict, deque
from collections.abc import Callable, Collection, Mapping

from turnto.analysis.proof.diagrams import States, Tracking
from turnto.analysis.proof.flow import ROOT, Edge
from turnto.analysis.proof.goals import Deadline, OutOfTime


def forwards(tracking: Tracking, deadline: Deadline) -> dict[int, States]:
    """The states that may be at each node. A variable that is never read again is forgotten."""
    flow, encoding = tracking.flow, tracking.encoding
    live = _live_variables(tracking)
    ranks = {node: rank for rank, node in enumerate(flow.order)}
    reached = {ROOT: tracking.first}
    due, later, queued = [0], list[int](), {0}
    while due or later:
        if not due:
            due, later = sorted(later), []
        deadline.check()
        queued.remove(rank := heapq.heappop(due))
        node = flow.order[rank]
        for edge in flow.outgoing[node]:
            states = tracking.after(edge, reached[node])
            if live[node] is not live[edge.target]:
                for name in live[node] - live[edge.target]:
                    states = states.exists(encoding.cube(name))
            old = reached.get(edge.target, encoding.false)
            if (grown := old | states) != old:
                reached[edge.target] = grown
                if (target := ranks[edge.target]) not in queued:
                    queued.add(target)
                    heapq.heappush(due if target > rank else later, target)
    return reached


def _live_variables(tracking: Tracking) -> dict[int, frozenset[str]]:
    flow = tracking.flow
    live: dict[int, frozenset[str]] = dict.fromkeys(flow.order, frozenset())
    waiting = dict.fromkeys(flow.order)
    while waiting:
        node, _ = waiting.popitem()
        for edge in flow.incoming[node]:
            needed = live[node]
            if edge.variable is None or edge.variable in needed:
                if edge.variable is not None:
                    needed = needed - {edge.variable}
                if reads := tracking.tracked.intersection(edge.reads):
                    needed = needed | reads
            if not needed <= (known := live[edge.source]):
                live[edge.source] = needed if known <= needed else needed | known
                waiting[edge.source] = None
    return live


class BackwardReach:
    """The states from which some targets can be reached, each with a rank that falls on the way."""

    def __init__(
        self,
        tracking: Tracking,
        targets: Mapping[int, States],
        deadline: Deadline,
        ways_in: Collection[int] = (),
        most_growth: int | None = None,
    ) -> None:
        """It stops as soon as the start state is found at one of `ways_in`."""
        self.tracking = tracking
        self.way_in: int | None = None
        self._layers: dict[int, list[tuple[int, States]]] = defaultdict(list)
        """By node: all the states that it had at each time when it grew."""
        for node, states in targets.items():
            self._layers[node].append((0, states))
        waiting, queued, time = deque(targets), set(targets), 0
        while waiting:
            deadline.check()
            queued.remove(node := waiting.popleft())
            for edge in tracking.flow.incoming[node]:
                old = self.at(edge.source)
                if (grown := old | tracking.before(edge, self.at(node))) != old:
                    self._layers[edge.source].append((time := time + 1, grown))
                    if edge.source in ways_in and (grown & tracking.first).satisfiable():
                        self.way_in = edge.source
                        return
                    if time == most_growth:
                        raise OutOfTime
                    if edge.source not in queued:
                        queued.add(edge.source)
                        waiting.append(edge.source)

    def at(self, node: int) -> States:
        layers = self._layers.get(node)
        return layers[-1][1] if layers else self.tracking.encoding.false

    def rank(self, node: int, bits: list[tuple[int, bool]]) -> int | None:
        layer = self._first_layer(node, lambda states: states.eval(bits))
        return layer[0] if layer else None

    def path(self) -> list[Edge]:
        """From the way in that was found. No real play need be able to follow it."""
        assert self.way_in is not None
        node, states, path = self.way_in, self.tracking.first, []
        while True:
            steps = []
            for edge in self.tracking.flow.outgoing[node]:
                after = self.tracking.after(edge, states)
                if layer := self._first_layer(edge.target, _meets(after)):
                    steps.append((layer[0], edge, after & layer[1]))
            time, edge, states = min(steps, key=lambda step: step[0])
            path.append(edge)
            node = edge.target
            if time == 0:
                return path

    def _first_layer(self, node: int, holds: Callable[[States], bool]) -> tuple[int, States] | None:
        layers = self._layers.get(node, [])
        index = bisect_left(layers, True, key=lambda layer: holds(layer[1]))
        return layers[index] if index < len(layers) else None


def _meets(states: States) -> Callable[[States], bool]:
    return lambda others: (states & others).satisfiable()
