"""Cuts each variable's range into a few cells: single numbers near 0, and stretches beyond."""

from bisect import bisect_right
from collections import defaultdict
from math import gcd

from networkx.utils import UnionFind

from turnto.analysis.proof.flow import Edge, Flow
from turnto.analysis.proof.terms import LARGEST, Range, Term, comparisons, leaves, names

_MOST_THRESHOLDS = 100


class Cells:
    def __init__(self, flow: Flow, detail: int) -> None:
        """At most `detail` numbers on each side of 0 get a cell only because they are near it."""
        self.could_be_finer = False
        self._cuts: dict[str, list[int]] = {}
        """Where each cell begins, and where one more would."""
        related: UnionFind[str] = UnionFind()
        numbers: dict[str, list[int]] = defaultdict(list)
        moving: set[str] = set()
        """Those that do more than grow and be compared with numbers."""
        self._strides: dict[str, int] = defaultdict(int)
        """All of a variable's values are multiples of this."""
        for edge in flow.edges:
            if changed := edge.variable:
                self._strides[changed] = gcd(self._strides[changed], _stride(edge.value, changed))
            for involved, term in _relations(edge):
                wide = [each for each in involved if flow.ranges[each] != (0, 1)]
                if wide:
                    related.union(*wide)
                    numbers[wide[0]] += _numbers_in(term)
                    moving.update(wide if len(involved) > 1 or not _only_grows(term) else ())
        shared: dict[str, list[int]] = defaultdict(list)
        for name, found in numbers.items():
            shared[related[name]] += found
        for name, (low, high) in flow.ranges.items():
            found = shared.get(related[name], [])
            sizes = [*map(abs, found)]
            useful = 2 * sum(sizes) + 8 if name in moving else max(sizes, default=0) + 1
            stride = self._strides[name] = self._strides[name] or 1
            self.could_be_finer |= detail * stride < min(useful, max(high, -low)) and bool(found)
            near = max(min(useful // stride + 1, detail), 1)
            thresholds = sorted(set(found), key=abs)[-_MOST_THRESHOLDS:]
            cuts = {low, high + 1, *thresholds, *(each + 1 for each in thresholds)}
            cuts.update(each * stride for each in range(-near, near + 2))
            within = (each for each in cuts if low <= each <= high + 1)
            self._cuts[name] = sorted({-(-each // stride) * stride for each in within})

    def count(self, name: str) -> int:
        return len(self._cuts[name]) - 1

    def range_of(self, name: str, cell: int) -> Range:
        return self._cuts[name][cell], self._cuts[name][cell + 1] - self._strides[name]

    def hull(self, name: str, first: int, last: int) -> Range:
        return self._cuts[name][first], self._cuts[name][last + 1] - self._strides[name]

    def cell_of(self, name: str, value: int) -> int:
        """The nearest, for a value that the variable cannot have."""
        return min(max(bisect_right(self._cuts[name], value) - 1, 0), self.count(name) - 1)

    def covering(self, name: str, values: Range) -> range:
        return range(self.cell_of(name, values[0]), self.cell_of(name, values[1]) + 1)


def _relations(edge: Edge) -> list[tuple[tuple[str, ...], Term]]:
    if edge.variable is None:
        return [(names(each), each) for each in comparisons(edge.test)]
    return [(tuple(dict.fromkeys((edge.variable, *edge.reads))), edge.value)]


def _numbers_in(term: Term) -> list[int]:
    found = [
        each for leaf in leaves(term) for each in ([leaf] if isinstance(leaf, int) else leaf[1:])
    ]
    return [each for each in found if isinstance(each, int) and abs(each) < LARGEST]


def _stride(term: Term, name: str) -> int:
    """What it is a multiple of, provided that the variable of that name is one too."""
    if isinstance(term, int):
        return abs(term)
    if term[0] in ("+", "-", "min", "max"):
        return gcd(*(_stride(part, name) for part in term[1:]))
    return 0 if term == ("var", name) else 1


def _only_grows(term: Term) -> bool:
    match term:
        case int() | ("var" | "any", *_) | ("max" | "min" | "+", ("var", _), int()):
            return True
        case ("max" | "min", inner, int()):
            return _only_grows(inner)
        case ("<" | "<=" | ">" | ">=" | "=" | "!=", ("var", _), int()):
            return True
    return False
