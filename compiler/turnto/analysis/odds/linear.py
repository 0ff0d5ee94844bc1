"""Solves for the states of some loops at once."""

import heapq
from collections.abc import Iterable
from contextlib import suppress
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, eye
from scipy.sparse.csgraph import reverse_cuthill_mckee
from scipy.sparse.linalg import bicgstab, splu

from turnto.analysis.odds.budget import OverBudget

Vector: TypeAlias = NDArray[np.float64]
Matrix: TypeAlias = "csr_array[np.float64, tuple[int, int]]"

_ALWAYS_QUICK = 400
_MOST_MULTIPLICATIONS = 1e9
_MOST_ITERATIONS = 1000
_GREATEST_ERROR = 1e-10
_LONGEST_STAY = 1e5
"""Rounding errors grow with the number of moves that play is expected to spend in a loop."""

_MOST_BY_ELIMINATION = 3_000_000


def solve(
    steps: Matrix, leaks: Vector, known: Vector, largest_loop: int, is_forwards: bool = False
) -> Vector:
    """The `x` for which `x = steps @ x + known`, or forwards `x = x @ steps + known`.

    `leaks` is what each row lacks of 1. Every state must have a way out.
    """
    if not steps.nnz or not known.any():
        return known
    matrix = csr_array(eye(len(known)) - steps)
    work = _multiplications(matrix) if largest_loop > _ALWAYS_QUICK else 0
    if work > _MOST_MULTIPLICATIONS:
        with suppress(OverBudget):
            return _iterated(csr_array(matrix.T) if is_forwards else matrix, known)
    # The estimate is cautious, and loops that iteration is slow on are seldom tangled.
    if work > 30 * _MOST_MULTIPLICATIONS:
        raise OverBudget
    with suppress(RuntimeError):
        factors = splu(matrix.tocsc())
        stays = factors.solve(np.ones(len(known)))
        if stays.min() > 0.5 and stays.max() < _LONGEST_STAY:
            # The stubs for SciPy lack this argument.
            found: Vector = factors.solve(known, "T" if is_forwards else "N")  # type: ignore[call-overload]
            return np.maximum(found, 0)
    edges = steps.tocoo()
    listed = zip(edges.row.tolist(), edges.col.tolist(), edges.data.tolist(), strict=True)
    return np.array(_Elimination(listed, leaks.tolist()).solve(known.tolist(), is_forwards))


def times(matrix: Matrix, vector: Vector) -> Vector:
    return np.asarray(matrix @ vector)


def _multiplications(matrix: Matrix) -> float:
    """About how many elimination needs, judging by the width of the band around the diagonal."""
    order = reverse_cuthill_mckee(csr_array(abs(matrix) + abs(matrix.T)), symmetric_mode=True)
    rows, columns = (np.argsort(order)[each] for each in matrix.nonzero())
    widths = np.zeros(len(order))
    np.maximum.at(widths, np.maximum(rows, columns), abs(rows - columns))
    return float(widths @ widths)


def _iterated(matrix: Matrix, known: Vector) -> Vector:
    """Elimination would fill the matrix up. This is accepted only with a proof of its error."""

    def approach(wanted: Vector) -> tuple[Vector, Vector]:
        found = np.zeros(len(wanted))
        for _ in range(3):
            left = wanted - times(matrix, found)
            if scale := abs(left).max():
                found += scale * bicgstab(matrix, left / scale, maxiter=_MOST_ITERATIONS)[0]
        return found, abs(wanted - times(matrix, found))

    found, residue = approach(known)
    # The inverse has no negative entry, so its row sums turn a residue into a bound on the error.
    sums, slack = approach(np.ones(len(known)))
    error = 2 * sums.max() * residue.max()
    if not (slack.max() < 0.5 and error <= _GREATEST_ERROR * found.max()):
        raise OverBudget
    return np.maximum(found, 0)


class _Elimination:
    """With no subtraction, after Grassmann, Taksar and Heyman.

    It is slow, but loses no digits in a loop that a random reader needs 2**60 tries to leave.
    """

    def __init__(self, steps: Iterable[tuple[int, int, float]], leaks: list[float]) -> None:
        """`leaks` has each state's chance of leaving them all, and is used up."""
        self._onward: list[dict[int, float]] = [{} for _ in leaks]
        self._inward: list[dict[int, float]] = [{} for _ in leaks]
        """These two end with the steps that each state had when it was taken out."""
        self._leaving: dict[int, float] = {}
        """In the order in which they were taken out."""
        for source, target, chance in steps:
            self._onward[source][target] = self._inward[target][source] = chance
        cheapest = sorted((self._cost(state), state) for state in range(len(leaks)))
        work = 0
        while cheapest:
            cost, state = heapq.heappop(cheapest)
            if cost < self._cost(state):
                heapq.heappush(cheapest, (self._cost(state), state))
            elif (work := work + cost) > _MOST_BY_ELIMINATION:
                raise OverBudget
            else:
                self._take_out(state, leaks)

    def solve(self, known: list[float], is_forwards: bool) -> list[float]:
        ahead, behind = (self._onward, self._inward)[:: 1 if is_forwards else -1]
        for state, leaving in self._leaving.items():
            for other, chance in ahead[state].items():
                known[other] += known[state] / leaving * chance
        for state, leaving in reversed(self._leaving.items()):
            later = sum(known[other] * chance for other, chance in behind[state].items())
            known[state] = (known[state] + later) / leaving
        return known

    def _cost(self, state: int) -> int:
        return len(self._onward[state]) * len(self._inward[state])

    def _take_out(self, state: int, leaks: list[float]) -> None:
        onward, inward = self._onward, self._inward
        leaving = self._leaving[state] = leaks[state] + sum(onward[state].values())
        if leaving < 1e-290:
            raise OverBudget
        for target in onward[state]:
            del inward[target][state]
        for source, first in inward[state].items():
            del onward[source][state]
            leaks[source] += first * leaks[state] / leaving
            for target, second in onward[state].items():
                if target != source:
                    chance = onward[source].get(target, 0) + first * second / leaving
                    onward[source][target] = inward[target][source] = chance
