"""The values that a book's declared names can take in play."""

from collections.abc import Callable
from dataclasses import replace
from typing import assert_never

from turnto.model.declarations import Declarations
from turnto.model.integer_sets import EVERYTHING, ZERO, IntegerSet, combine
from turnto.model.operands import limits
from turnto.model.ticks import row_size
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
        case ast.Name() if boxes := row_size(expression.key):
            return IntegerSet.between(0, boxes)
        case ast.Name():
            return of_name(expression)
        case ast.Member(value=int(value)):
            return IntegerSet.between(value, value)
        case ast.IfElse(then=then, otherwise=otherwise):
            one, other = values_of(then, of_name), values_of(otherwise, of_name)
            return one | other if one and other else UNKNOWN
        case ast.Call(built_in=str(function)):
            first, second = (values_of(each, of_name) for each in expression.operands)
            if function == "dice":
                return _rolled(first, second)
            return combine(function, first, second)
        case ast.Member() | ast.Call():
            return UNKNOWN
        case ast.Arithmetic(left=left, right=right):
            return combine(expression.operator, values_of(left, of_name), values_of(right, of_name))
    assert_never(expression)


def _rolled(counts: IntegerSet, sides: IntegerSet) -> IntegerSet:
    """No dice at all give 0."""
    runs = combine("max", counts, ZERO).runs
    return IntegerSet.of((low, high * sides.highest) for low, high in runs)


class NameRanges:
    def __init__(self, book: Declarations, changed_in_story: set[str], by_hero: set[str]) -> None:
        self._starts: dict[str, IntegerSet] = {}
        self._within_limits: dict[str, IntegerSet] = {}
        self._in_play: dict[str, IntegerSet] = {}
        self.dependent = {
            key
            for key, each in book.names.items()
            if each.origin or any(map(names_in, limits(each))) or key in book.modifiers
        }
        """What a change to another name may move: by limits, flags, groups or the rules."""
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
            self._in_play[key] = _plain_limits(declaration)
            starts = [self._start(replace(declaration, start=x.start)) for x in book.variants(key)]
            self._starts[key] = IntegerSet.of(run for each in starts for run in each.runs)
            if key in by_hero and declaration.kind == "stat":
                self._starts[key] = _plain_limits(declaration)
            elif not all(starts):
                self._starts[key] = UNKNOWN
        # A limit may name a stat further down, which only the second round has narrowed.
        for key, declaration in [*numbers.items()] * 2:
            self._narrow(key, declaration, key in changed)
        for key in book.modifiers.keys() & numbers.keys():
            lowest = self._within_limits.get(key, UNKNOWN)
            for known in (self._in_play, self._within_limits):
                known[key] = _modified(known.get(key, UNKNOWN), book.modifiers[key], lowest)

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


def _modified(values: IntegerSet, flags: dict[str, int], allowed: IntegerSet) -> IntegerSet:
    """As a story reads them, with any of the flags held."""
    for amount in flags.values():
        values |= combine("+", values, IntegerSet.between(amount, amount))
    return allowed and combine("max", values, IntegerSet.between(allowed.lowest, allowed.lowest))


def _plain_limits(declaration: ast.Declaration) -> IntegerSet:
    low, high = (
        None if isinstance(limit, str) else constant(limit) if limit else default
        for limit, default in ((declaration.minimum, 0), (declaration.maximum, None))
    )
    return IntegerSet.between(low, high)
