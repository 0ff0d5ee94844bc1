"""The values that a book's declared names can take in play."""

from collections.abc import Callable
from typing import assert_never

from turnto.model.declarations import Declarations
from turnto.model.integer_sets import EVERYTHING, ZERO, IntegerSet, combine
from turnto.model.operands import limits
from turnto.model.values import constant
from turnto.syntax import ast
from turnto.syntax.traversal import names_in, within

UNKNOWN = IntegerSet()
"""An empty set means that nothing can be said, as after an error."""


def values_of(expression: ast.Expression, of_name: Callable[[ast.Name], IntegerSet]) -> IntegerSet:
    match expression:
        case ast.Number(value=value):
            return IntegerSet.between(value, value)
        case ast.Dice(count=count, sides=sides):
            return IntegerSet.between(count, count * sides)
        case ast.Name():
            return of_name(expression)
        case ast.Member(value=int(value)):
            return IntegerSet.between(value, value)
        case ast.Member() | ast.Call():
            return UNKNOWN
        case ast.Arithmetic(left=left, right=right):
            return combine(expression.operator, values_of(left, of_name), values_of(right, of_name))
    assert_never(expression)


class NameRanges:
    def __init__(self, book: Declarations, changed_in_story: set[str]) -> None:
        self._starts: dict[str, IntegerSet] = {}
        self._within_limits: dict[str, IntegerSet] = {}
        self._in_play: dict[str, IntegerSet] = {}
        self.dependent = {
            key
            for key, each in book.names.items()
            if each.origin or any(map(names_in, limits(each)))
        }
        """What a change to another name may move, through its limits, a group or the rules."""
        self.dependent |= {*book.exclusive_with, *(each.id for each in book.groups.values())}
        changed = changed_in_story | book.rules.words
        changed |= {key for key, each in book.names.items() if each.origin}
        changed |= {
            each.name.key
            for own in book.written
            for each in (within(own.details) if own.details else ())
            if isinstance(each, ast.Handle)
        }
        numbers = {
            key: each
            for key, each in book.names.items()
            if each.kind not in ("codeword", "flag") and key not in book.doubtful
        }
        for key, declaration in numbers.items():
            self._starts[key] = self._start(declaration)
            self._in_play[key] = _plain_limits(declaration)
        # A limit may name a stat further down, which only the second round has narrowed.
        for key, declaration in [*numbers.items()] * 2:
            self._narrow(key, declaration, key in changed)

    def in_play(self, key: str) -> IntegerSet:
        """A stat that nothing changes keeps to its start values."""
        return self._in_play.get(key, UNKNOWN)

    def within_limits(self, key: str) -> IntegerSet:
        return self._within_limits.get(key, UNKNOWN)

    def _start(self, declaration: ast.Declaration) -> IntegerSet:
        start, allowed = ZERO, _plain_limits(declaration)
        if declaration.start:
            start = values_of(declaration.start, lambda name: self._starts.get(name.key, UNKNOWN))
        if not allowed:
            return UNKNOWN
        low, high = (IntegerSet.between(end, end) for end in (allowed.lowest, allowed.highest))
        return combine("max", combine("min", start, high), low)

    def _narrow(self, key: str, declaration: ast.Declaration, is_changed: bool) -> None:
        start, lows, highs = self._starts[key], ZERO, EVERYTHING
        if declaration.minimum:
            lows = self._limit(declaration.minimum, start)
        if declaration.maximum:
            highs = self._limit(declaration.maximum, start)
        if not (lows and highs and start):
            self._in_play[key] = UNKNOWN
            return
        self._within_limits[key] = IntegerSet.between(lows.lowest, max(lows.highest, highs.highest))
        if is_changed:
            self._in_play[key] = self._within_limits[key]
        elif key in self.dependent:
            capped = combine("min", start, highs) if declaration.maximum else start
            self._in_play[key] = combine("max", capped, lows)
        else:
            self._in_play[key] = start

    def _limit(self, limit: ast.Expression | str, start: IntegerSet) -> IntegerSet:
        if isinstance(limit, str):
            return start
        return values_of(limit, lambda name: self.in_play(name.key))


def _plain_limits(declaration: ast.Declaration) -> IntegerSet:
    low, high = (
        None if isinstance(limit, str) else constant(limit) if limit else default
        for limit, default in ((declaration.minimum, 0), (declaration.maximum, None))
    )
    return IntegerSet.between(low, high)
