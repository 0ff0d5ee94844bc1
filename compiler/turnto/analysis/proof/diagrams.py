"""Sets of states as binary decision diagrams, over some of a flow's variables.

A variable that is not tracked may have any of its values each time that it is read.
"""

from collections.abc import Collection, Iterable, Iterator
from functools import reduce
from itertools import product
from math import prod
from operator import and_, or_

from oxidd.bdd import BDDFunction, BDDManager, BDDSubstitution
from oxidd.util import BooleanOperator

from turnto.analysis.proof.cells import Cells
from turnto.analysis.proof.flow import Edge, Flow
from turnto.analysis.proof.terms import Range, Term, bounds, can_hold, names
from turnto.analysis.proof.value_sets import ValueSets
from turnto.runtime.state import State

States = BDDFunction

_MOST_NODES = 1 << 22
_CACHE_ENTRIES = 1 << 19
_MOST_CASES = 6_000
"""Combinations of cells that one comparison or sum is worked out for."""


def _in_order(flow: Flow) -> list[str]:
    """As they are first set, so that those which one fork decides lie together."""
    # Start values say nothing about which variables belong together.
    later = [edge.variable for edge in flow.edges if edge.variable is not None and edge.value != 0]
    return [*dict.fromkeys([*later, *flow.ranges])]


class Encoding:
    """Gives each occupied cell of a variable a binary code."""

    def __init__(self, flow: Flow, cells: Cells, sets: ValueSets) -> None:
        self.flow = flow
        self.cells = cells
        self.manager = BDDManager(_MOST_NODES, _CACHE_ENTRIES, 1)
        self.true, self.false = self.manager.true(), self.manager.false()
        self.codes: dict[str, dict[int, int]] = {}
        self.bits: dict[str, range] = {}
        """The even numbers are for now, and each is followed by its twin for next."""
        self.hulls: dict[str, Range] = {}
        for name in _in_order(flow):
            occupied = sets.occupied(name)
            self.codes[name] = {cell: code for code, cell in enumerate(occupied)}
            self.bits[name] = self.manager.add_vars(2 * (len(occupied) - 1).bit_length())[::2]
            self.hulls[name] = cells.hull(name, occupied[0], occupied[-1])
        self._known: dict[object, States] = {}
        self._spellings: dict[tuple[str, int], list[tuple[int, bool]]] = {}
        self._swaps: dict[tuple[str, int], BDDSubstitution] = {}

    def is_in(self, name: str, cells: range, twin: int = 0) -> States:
        if (key := (name, cells, twin)) not in self._known:
            if len(cells) > 1:
                half = len(cells) // 2
                states = self.is_in(name, cells[:half], twin) | self.is_in(name, cells[half:], twin)
            elif (code := self.codes[name].get(cells[0])) is None:
                states = self.false
            else:
                states = self.true
                for weight, bit in enumerate(reversed(self.bits[name])):
                    literal = self.manager.var if code >> weight & 1 else self.manager.not_var
                    states &= literal(bit + twin)
            self._known[key] = states
        return self._known[key]

    def spelt(self, name: str, value: int) -> list[tuple[int, bool]]:
        if (name, value) not in self._spellings:
            code = self.codes[name].get(self.cells.cell_of(name, value), 0)
            weighted = enumerate(reversed(self.bits[name]))
            self._spellings[name, value] = [(bit, code >> at & 1 == 1) for at, bit in weighted]
        return self._spellings[name, value]

    def cube(self, name: str, twin: int = 0) -> States:
        if (key := (name, twin)) not in self._known:
            self._known[key] = reduce(
                and_, (self.manager.var(bit + twin) for bit in self.bits[name]), self.true
            )
        return self._known[key]

    def renamed(self, states: States, name: str, twin: int) -> States:
        """With the variable's other bits in place of those for `twin`."""
        if (name, twin) not in self._swaps:
            pairs = [(bit + twin, self.manager.var(bit + 1 - twin)) for bit in self.bits[name]]
            self._swaps[name, twin] = States.make_substitution(pairs)
        return states.substitute(self._swaps[name, twin])

    def passing(self, test: Term, tracked: Collection[str]) -> States:
        if isinstance(test, tuple) and test[0] in ("and", "or"):
            parts = (self.passing(part, tracked) for part in test[1:])
            return reduce(and_ if test[0] == "and" else or_, parts)
        key = (test, followed := self._followed(test, tracked))
        if key not in self._known:
            cases = (
                states for states, known in self._cases(test, followed) if can_hold(test, known)
            )
            self._known[key] = reduce(or_, cases, self.false)
        return self._known[key]

    def giving(self, name: str, value: Term, tracked: Collection[str]) -> States:
        """The states now, each with the values that the variable may have next."""
        key = (name, value, followed := self._followed(value, tracked))
        if key not in self._known:
            cases = (
                states & self.is_in(name, self.cells.covering(name, bounds(value, known)), 1)
                for states, known in self._cases(value, followed)
            )
            self._known[key] = reduce(or_, cases, self.false)
        return self._known[key]

    def _followed(self, term: Term, tracked: Collection[str]) -> tuple[str, ...]:
        followed = sorted(
            (each for each in names(term) if each in tracked),
            key=lambda each: len(self.codes[each]),
        )
        while prod(len(self.codes[each]) for each in followed) > _MOST_CASES:
            followed.pop()
        return tuple(followed)

    def _cases(
        self, term: Term, followed: tuple[str, ...]
    ) -> Iterator[tuple[States, dict[str, Range]]]:
        known = {name: self.hulls[name] for name in names(term)}
        for chosen in product(*(self.codes[name] for name in followed)):
            states = self.true
            for name, cell in zip(followed, chosen, strict=True):
                known[name] = self.cells.range_of(name, cell)
                states &= self.is_in(name, range(cell, cell + 1))
            yield states, known


class Tracking:
    """What each edge does to a set of states."""

    def __init__(self, encoding: Encoding, tracked: Iterable[str]) -> None:
        self.encoding = encoding
        self.flow = encoding.flow
        self.tracked = frozenset(name for name in tracked if encoding.bits[name])
        self._relations: dict[Edge, States] = {}

    @property
    def first(self) -> States:
        cells = self.encoding.cells
        zeros = (self.encoding.is_in(name, cells.covering(name, (0, 0))) for name in self.tracked)
        return reduce(and_, zeros, self.encoding.true)

    def relation(self, edge: Edge) -> States:
        if edge not in self._relations:
            if edge.variable is None:
                self._relations[edge] = self.encoding.passing(edge.test, self.tracked)
            else:
                self._relations[edge] = self.encoding.giving(
                    edge.variable, edge.value, self.tracked
                )
        return self._relations[edge]

    def before(self, edge: Edge, states: States) -> States:
        name = edge.variable
        if name is None:
            return states if edge.test == 1 else states & self.relation(edge)
        if name not in self.tracked:
            return states
        wanted = self.encoding.renamed(states, name, 0)
        return wanted.apply_exists(
            BooleanOperator.AND, self.relation(edge), self.encoding.cube(name, 1)
        )

    def after(self, edge: Edge, states: States) -> States:
        name = edge.variable
        if name not in self.tracked:
            return self.before(edge, states)
        assert name is not None
        given = states.apply_exists(
            BooleanOperator.AND, self.relation(edge), self.encoding.cube(name)
        )
        return self.encoding.renamed(given, name, 1)

    def bits_of(self, state: State) -> list[tuple[int, bool]]:
        """A real play's state, as `States.eval` takes it."""
        bits = []
        for name in self.tracked:
            value = self.flow.readers[name](state)
            bits += self.encoding.spelt(name, value if isinstance(value, int) else 0)
        return bits
