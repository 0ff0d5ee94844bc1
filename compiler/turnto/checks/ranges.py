"""The values that names and expressions can take in play."""

from collections.abc import Iterable
from functools import reduce
from operator import or_
from typing import assert_never

from turnto.checks.mentions import Mention
from turnto.checks.sections import Sections
from turnto.model.book import Book
from turnto.model.flow import always_leaves
from turnto.model.integer_sets import EVERYTHING, ZERO, IntegerSet, combine
from turnto.model.operands import CHANGING_ROLES, changed_by, limits, operands
from turnto.model.values import constant
from turnto.syntax import ast
from turnto.syntax.traversal import Clause, blocks, names_in

Values = dict[str, IntegerSet]
"""By key. Here and below, an empty set means that nothing can be said, as after an error."""

_UNKNOWN = IntegerSet()


class Ranges:
    def __init__(
        self, book: Book, sections: Sections, mentions: list[Mention], doubtful: set[str]
    ) -> None:
        self._lets: dict[ast.Name, IntegerSet] = {}
        self._starts: Values = {}
        self._within_limits: Values = {}
        self._in_play: Values = {}
        self.dependent = {
            key
            for key, each in book.names.items()
            if each.origin or any(map(names_in, limits(each)))
        }
        """The stats that a change to another name may move, through their limits or the rules."""
        changed = {
            m.name.key for m in mentions if m.role in CHANGING_ROLES and m.meaning == "declared"
        }
        changed |= {key for key, each in book.names.items() if each.origin} | book.rules.words
        numbers = {
            key: each
            for key, each in book.names.items()
            if each.kind not in ("codeword", "flag") and key not in doubtful
        }
        for key, declaration in numbers.items():
            self._starts[key] = self._start(declaration)
            self._in_play[key] = _plain_limits(declaration)
        # A limit may name a stat further down, which only the second round has narrowed.
        for key, declaration in [*numbers.items()] * 2:
            self._narrow(key, declaration, key in changed)
        for section in sections:
            may_let = ast.Let in section.kinds or section.broken
            if may_let and any(operand.role == "let" for operand in section.operands):
                self._follow_lets(section.body, {})

    def in_play(self, expression: ast.Expression) -> IntegerSet:
        """A stat that nothing changes keeps to its start values."""
        return self._scores(expression, self._in_play)

    def within_limits(self, expression: ast.Expression) -> IntegerSet:
        """Every stat may be anything that its limits allow."""
        return self._scores(expression, self._within_limits) or EVERYTHING

    def _scores(self, expression: ast.Expression, values: Values) -> IntegerSet:
        match expression:
            case ast.Number(value=value):
                return IntegerSet.between(value, value)
            case ast.Dice(count=count, sides=sides):
                return IntegerSet.between(count, count * sides)
            case ast.Name():
                return self._lets.get(expression, values.get(expression.key, _UNKNOWN))
            case ast.Member(value=int(value)):
                return IntegerSet.between(value, value)
            case ast.Member() | ast.Call():
                return _UNKNOWN
            case ast.Arithmetic(left=left, right=right):
                both = self._scores(left, values), self._scores(right, values)
                return combine(expression.operator, *both)
        assert_never(expression)

    def _start(self, declaration: ast.Declaration) -> IntegerSet:
        start = self._scores(declaration.start, self._starts) if declaration.start else ZERO
        allowed = _plain_limits(declaration)
        if not allowed:
            return _UNKNOWN
        low, high = (IntegerSet.between(end, end) for end in (allowed.lowest, allowed.highest))
        return combine("max", combine("min", start, high), low)

    def _narrow(self, key: str, declaration: ast.Declaration, is_changed: bool) -> None:
        start = self._starts[key]
        lows, highs = (
            default if limit is None else start if isinstance(limit, str) else self.in_play(limit)
            for limit, default in ((declaration.minimum, ZERO), (declaration.maximum, EVERYTHING))
        )
        if not (lows and highs and start):
            self._in_play[key] = _UNKNOWN
            return
        self._within_limits[key] = IntegerSet.between(lows.lowest, max(lows.highest, highs.highest))
        if is_changed:
            self._in_play[key] = self._within_limits[key]
        elif key in self.dependent:
            capped = combine("min", start, highs) if declaration.maximum else start
            self._in_play[key] = combine("max", capped, lows)
        else:
            self._in_play[key] = start

    def _follow_lets(self, block: ast.Block, lets: Values) -> Values:
        """Note each `let` name's values wherever it is used; give them as the block ends."""
        lets = lets.copy()
        for statement in block:
            self._apply(statement, lets)
            ways: list[ast.Block] = []
            if isinstance(statement, ast.Conditional):
                for branch in statement.branches:
                    self._apply(branch, lets)
                ways = [branch.body for branch in statement.branches]
                if statement.branches[-1].kind != "else":
                    ways.append([])
            elif isinstance(statement, ast.Branching):
                ways = [outcome.body for outcome in statement.outcomes] or [[]]
            elif bodies := blocks(statement):
                ways = [*bodies, []]
                if isinstance(statement, ast.Choice) and statement.guards.repeat:
                    # It may change them any number of times.
                    lets.update(dict.fromkeys(changed_by(statement) & lets.keys(), _UNKNOWN))
            ends = [(way, self._follow_lets(way, lets)) for way in ways]
            if onward := [end for way, end in ends if not always_leaves(way)]:
                lets = _either(onward)
        return lets

    def _apply(self, clause: Clause, lets: Values) -> None:
        for role, name, expression in operands(clause):
            for each in (*names_in(expression), name):
                if each and each.key in lets:
                    self._lets[each] = lets[each.key]
            if name is None or not (role == "let" or name.key in lets):
                continue
            value = self.in_play(expression) if expression else _UNKNOWN
            if role in ("let", "set"):
                lets[name.key] = value
            elif role in ("gain", "lose") and expression:
                # An amount is never below 0, though the name itself has no limits.
                sign = "+" if role == "gain" else "-"
                lets[name.key] = combine(sign, lets[name.key], combine("max", value, ZERO))
            elif role == "lose":
                lets[name.key] = combine("min", lets[name.key], ZERO)


def _either(ends: list[Values]) -> Values:
    """A name that was not let on some way is 0 there."""
    keys = {key for end in ends for key in end}
    return {key: _union(end.get(key, ZERO) for end in ends) for key in keys}


def _union(each: Iterable[IntegerSet]) -> IntegerSet:
    distinct = set(each)
    return reduce(or_, distinct) if all(distinct) else _UNKNOWN


def _plain_limits(declaration: ast.Declaration) -> IntegerSet:
    low, high = (
        None if isinstance(limit, str) else constant(limit) if limit else default
        for limit, default in ((declaration.minimum, 0), (declaration.maximum, None))
    )
    return IntegerSet.between(low, high)
