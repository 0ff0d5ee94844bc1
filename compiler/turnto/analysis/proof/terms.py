"""Integer expressions with unknowns in them, and the range of values that one can have.

A term is an integer, `("var", name)`, `("any", low, high)`, or a bundle's operator with its terms.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import Any

from turnto.limits import LARGEST_INTEGER

LARGEST = LARGEST_INTEGER
Term = int | tuple[Any, ...]
Range = tuple[int, int]
"""Both ends are in it."""

ANYTHING: Term = ("any", -LARGEST, LARGEST)
_OPPOSITES = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "=": "!=", "!=": "="}


def leaves(term: Term) -> Iterator[Term]:
    if isinstance(term, int) or term[0] in ("var", "any"):
        yield term
    else:
        for part in term[1:]:
            yield from leaves(part)


@lru_cache(maxsize=1 << 16)
def names(term: Term) -> tuple[str, ...]:
    found = (leaf[1] for leaf in leaves(term) if not isinstance(leaf, int) and leaf[0] == "var")
    return tuple(dict.fromkeys(found))


def all_of(*tests: Term) -> Term:
    kept = [test for test in tests if not (isinstance(test, int) and test)]
    return 0 if 0 in kept else ("and", *kept) if len(kept) > 1 else kept[0] if kept else 1


def any_of(*tests: Term) -> Term:
    return negated(all_of(*map(negated, tests)))


def as_test(term: Term) -> Term:
    """With no `not` at the top, so that it is `and` and `or` over comparisons."""
    return negated(negated(term))


def negated(test: Term) -> Term:
    if isinstance(test, int):
        return int(not test)
    if test[0] == "not":
        return as_test(test[1])
    if test[0] in ("and", "or"):
        return ("or" if test[0] == "and" else "and", *map(negated, test[1:]))
    return (_OPPOSITES[test[0]], *test[1:]) if test[0] in _OPPOSITES else ("=", test, 0)


def comparisons(test: Term) -> Iterator[Term]:
    if isinstance(test, tuple) and test[0] in ("and", "or"):
        for part in test[1:]:
            yield from comparisons(part)
    else:
        yield test


def can_hold(test: Term, known: Mapping[str, Range]) -> bool:
    return bounds(test, known) != (0, 0)


def bounds(term: Term, known: Mapping[str, Range]) -> Range:
    """It is exact where all that is known is single numbers, and never too narrow."""
    if isinstance(term, int):
        return term, term
    if term[0] == "var":
        return known[term[1]]
    if term[0] == "any":
        return term[1], term[2]
    low, high = _OPERATORS[term[0]](*[bounds(part, known) for part in term[1:]])
    # A result beyond these is a fault, so nothing follows from it.
    return max(min(low, LARGEST), -LARGEST), min(max(high, -LARGEST), LARGEST)


def _truth(value: Range) -> Range:
    return int(not value[0] <= 0 <= value[1]), int(value != (0, 0))


def _opposite(truth: Range) -> Range:
    return 1 - truth[1], 1 - truth[0]


def _less(a: Range, b: Range) -> Range:
    return int(a[1] < b[0]), int(a[0] < b[1])


def _equal(a: Range, b: Range) -> Range:
    return int(a[0] == a[1] == b[0] == b[1]), int(a[0] <= b[1] and b[0] <= a[1])


def _hull(*values: int) -> Range:
    return min(values), max(values)


def _quotient(a: Range, b: Range) -> Range:
    divisors = [each for each in (*b, -1, 1) if each and b[0] <= each <= b[1]]
    return _hull(*(top // bottom for top in a for bottom in divisors)) if divisors else (0, 0)


def _remainder(a: Range, b: Range) -> Range:
    if b[0] == b[1] != 0 and a[0] // b[0] == a[1] // b[0]:
        return a[0] % b[0], a[1] % b[0]
    return min(b[0] + 1, 0), max(b[1] - 1, 0)


def _either(test: Range, yes: Range, no: Range) -> Range:
    must, may = _truth(test)
    return yes if must else _hull(*yes, *no) if may else no


def _joined(pick: Callable[..., int]) -> Callable[..., Range]:
    def join(*parts: Range) -> Range:
        truths = [*map(_truth, parts)]
        return pick(each[0] for each in truths), pick(each[1] for each in truths)

    return join


_OPERATORS: dict[str, Callable[..., Range]] = {
    "+": lambda a, b: (a[0] + b[0], a[1] + b[1]),
    "-": lambda a, b: (a[0] - b[1], a[1] - b[0]),
    "*": lambda a, b: _hull(*(x * y for x in a for y in b)),
    "/": _quotient,
    "%": _remainder,
    "min": lambda a, b: (min(a[0], b[0]), min(a[1], b[1])),
    "max": lambda a, b: (max(a[0], b[0]), max(a[1], b[1])),
    "<": _less,
    ">": lambda a, b: _less(b, a),
    "<=": lambda a, b: _opposite(_less(b, a)),
    ">=": lambda a, b: _opposite(_less(a, b)),
    "=": _equal,
    "!=": lambda a, b: _opposite(_equal(a, b)),
    "not": lambda a: _opposite(_truth(a)),
    "and": _joined(min),
    "or": _joined(max),
    "if": _either,
}
OPERATORS = frozenset(_OPERATORS)
