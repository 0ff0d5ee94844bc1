"""Random play and best play on a graph, worked out a layer at a time from its ends."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags
from scipy.sparse.csgraph import breadth_first_order, connected_components

from turnto.analysis.odds.budget import OverBudget
from turnto.analysis.odds.graph import Graph
from turnto.analysis.odds.linear import Matrix, Vector, solve, times
from turnto.analysis.odds.packing import POSITION

Numbers = NDArray[np.intp]

_LAYER = 2000
"""Thin layers are solved together, up to about this many states."""
_MOST_POLICIES = 500
_BETTER = 1 + 1e-12
"""Anything less may be rounding."""


class Solver:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        size = self._size = len(graph.states)
        self.positions: Numbers = np.array([each & POSITION for each in graph.states], np.intp)
        """This and the results are by the number of a state."""
        sources = np.repeat(graph.sources, [len(each.effects) for each in graph.moves]).astype(int)
        targets, chances = np.array(graph.targets, int), np.array(graph.chances)
        # A state's moves to itself only make it last longer. Adding up the others loses no digits.
        is_onward = sources != targets
        sources, targets, chances = sources[is_onward], targets[is_onward], chances[is_onward]
        self._leaving = np.bincount(sources, chances, size)
        chances = chances / self._leaving[sources]
        steps = csr_array((chances, (sources, targets)), (size, size))
        count, loops = connected_components(steps, connection="strong")
        self._loops = loops
        heights = _heights(count, loops[sources], loops[targets])[loops]
        self.is_final = heights == 0
        """An exit, a state that was not followed, or one in a loop that is never left."""
        self._order = np.argsort(heights, kind="stable")
        self._rank = np.argsort(self._order)
        self._loop_sizes = np.bincount(loops)[loops][self._order]
        self._steps: Matrix = csr_array(
            (chances, (self._rank[sources], self._rank[targets])), (size, size)
        )
        self._layers = _layers(np.cumsum(np.bincount(heights)).tolist())

    def visits(self) -> Vector:
        """How often random play is in each state. For a final one, the chance of coming to it."""
        flow = np.zeros(self._size)
        flow[self._rank[: len(self._graph.weights)]] = self._graph.weights
        for low, high in reversed(self._layers):
            rows = self._steps[low:high]
            within, loop = csr_array(rows[:, low:high]), self._loop_sizes[low:high].max()
            flow[low:high] = solve(
                within, _leaks(rows, low), flow[low:high], loop, is_forwards=True
            )
            np.add.at(flow, *_flows_below(rows, low, flow[low:high]))
        return flow[self._rank] / np.where(self.is_final, 1, self._leaving)

    def loops(self, visits: Vector) -> dict[str, float]:
        """The chances of falling into a loop that is never left, in a graph followed to its ends.

        A reader can go round one for ever, but one that never waits for him ends in a fault.
        """
        graph, is_looping = self._graph, self.is_final.copy()
        is_looping[graph.exits()] = False
        if not is_looping.any():
            return {}
        asking = [at for at, move in zip(graph.sources, graph.moves, strict=True) if move.asks]
        asks = np.isin(self._loops, self._loops[asking])
        kinds = {"endless": is_looping & asks, "fault": is_looping & ~asks}
        return {name: float(visits[its].sum()) for name, its in kinds.items() if visits[its].any()}

    def best(self, goals: list[int]) -> float:
        """The highest chance of coming to one of those exits."""
        graph = self._graph
        _, examples, kinds = np.unique(self.positions, return_index=True, return_inverse=True)
        decides = np.array([graph.position(each).is_decision for each in examples])[kinds][
            self._order
        ]
        values = np.zeros(self._size)
        values[self._rank[goals]] = 1
        for low, high in self._layers:
            layer = _Layer(self._steps[low:high], low, decides[low:high])
            layer.settle(values, self._loop_sizes[low:high].max())
        return float(values[self._rank[: len(graph.weights)]] @ graph.weights)


class _Layer:
    """Policy iteration: solve for the present picks, and then take any that are better."""

    def __init__(self, rows: Matrix, low: int, decides: NDArray[np.bool_]) -> None:
        self._rows = rows
        self._own = slice(low, low + len(decides))
        self._sources = np.repeat(np.arange(len(decides)), np.diff(rows.indptr))
        self._deciders = np.flatnonzero(decides)
        self._is_pick = decides[self._sources]

    def settle(self, values: Vector, largest_loop: int) -> None:
        """Those of lower layers are known."""
        rows = self._rows
        if rows.indices.max() < self._own.start:
            values[self._own] = times(rows, values)
            values[self._own][self._deciders] = values[rows.indices[self._best_picks(values)]]
            return
        # Random play wins from wherever any play does, so nothing is hidden behind zeros.
        self._evaluate(rows.data, values, largest_loop)
        chances = rows.data.copy()
        for _ in range(_MOST_POLICIES):
            picks = self._best_picks(values)
            offered = values[rows.indices[picks]]
            picks = picks[offered > values[self._own][self._deciders] * _BETTER]
            if not len(picks):
                return
            chances[np.isin(self._sources, self._sources[picks])] = 0
            chances[picks] = 1
            before = values[self._own].copy()
            self._evaluate(chances, values, largest_loop)
            if not (values[self._own] > before * _BETTER).any():
                np.maximum(values[self._own], before, out=values[self._own])
                return
        raise OverBudget

    def _best_picks(self, values: Vector) -> Numbers:
        """An edge for each state in which the reader decides."""
        worth = values[self._rows.indices]
        most = np.maximum.reduceat(worth, self._rows.indptr[:-1])
        edges = np.flatnonzero(self._is_pick & (worth == most[self._sources]))
        return edges[np.diff(self._sources[edges], prepend=-1) > 0]

    def _evaluate(self, chances: Vector, values: Vector, largest_loop: int) -> None:
        rows = csr_array((chances, self._rows.indices, self._rows.indptr), self._rows.shape)
        values[self._own] = 0
        known, within = times(rows, values), csr_array(rows[:, self._own])
        within.eliminate_zeros()
        # The others are worth 0, and a loop among them might never be left.
        hopeful = _leading_to(within, np.flatnonzero(known))
        leaks = np.where(hopeful, _leaks(rows, self._own.start), 1)
        values[self._own] = solve(csr_array(diags(hopeful) @ within), leaks, known, largest_loop)


def _leaks(rows: Matrix, low: int) -> Vector:
    """Each state's chance of a move to a lower layer."""
    return np.add.reduceat(rows.data * (rows.indices < low), rows.indptr[:-1])


def _flows_below(rows: Matrix, low: int, visits: Vector) -> tuple[Numbers, Vector]:
    """For each move to a lower layer, where it leads and how often it is made."""
    is_below = rows.indices < low
    flows = rows.data * np.repeat(visits, np.diff(rows.indptr))
    return rows.indices[is_below].astype(np.intp), flows[is_below]


def _leading_to(steps: Matrix, goals: Numbers) -> Vector:
    """1 for each state from which one of those can be reached."""
    size = steps.shape[0]
    sources, targets = steps.nonzero()
    rows: Numbers = np.append(targets, np.full(len(goals), size)).astype(np.intp)
    columns: Numbers = np.append(sources, goals).astype(np.intp)
    backwards: Matrix = csr_array((np.ones(len(rows)), (rows, columns)), (size + 1, size + 1))
    found = np.zeros(size + 1)
    found[breadth_first_order(backwards, size, return_predecessors=False)] = 1
    return found[:size]


def _heights(count: int, sources: NDArray[np.int32], targets: NDArray[np.int32]) -> Numbers:
    """For each strong component, the longest way down from it."""
    is_between = sources != targets
    order = np.argsort(sources[is_between], kind="stable")
    sources, targets = sources[is_between][order], targets[is_between][order]
    # SciPy numbers them from the ends, so that one pass is enough; but it does not promise to.
    is_in_order = bool((sources > targets).all())
    heights, has_grown = [0] * count, True
    while has_grown:
        has_grown = False
        for source, target in zip(sources.data, targets.data, strict=True):
            if heights[source] <= heights[target]:
                heights[source] = heights[target] + 1
                has_grown = not is_in_order
    return np.array(heights, np.intp)


def _layers(ends: list[int]) -> list[tuple[int, int]]:
    """`ends` has, for each height, how many states are no higher. The final ones are left out."""
    cuts = ends[:1]
    for low, high in pairwise(ends):
        if high - cuts[-1] > _LAYER and low > cuts[-1]:
            cuts.append(low)
    return [(low, high) for low, high in pairwise([*cuts, ends[-1]]) if low < high]
