"""The values that the expressions of one paragraph can take in play."""

from collections.abc import Iterable
from functools import reduce
from operator import or_

from turnto.checks.lookups import BookLookups
from turnto.checks.name_ranges import UNKNOWN, values_of
from turnto.model.flow import always_leaves
from turnto.model.integer_sets import EVERYTHING, ZERO, IntegerSet, combine
from turnto.model.operands import CHANGING_ROLES, changed_by, operands
from turnto.model.summary import Summary
from turnto.syntax import ast
from turnto.syntax.traversal import Clause, blocks, clauses, names_in

Values = dict[str, IntegerSet]


class Ranges:
    def __init__(self, section: Summary, book: BookLookups) -> None:
        self.book = book
        self._lets: dict[ast.Name, IntegerSet] = {}
        if any(each.role == "let" for each in section.uses):
            self._follow_lets(section.tree.body, {})

    def in_play(self, expression: ast.Expression) -> IntegerSet:
        """A stat that nothing changes keeps to its start values."""
        return values_of(expression, lambda name: self._lets.get(name, self.book.in_play(name.key)))

    def within_limits(self, expression: ast.Expression) -> IntegerSet:
        """Every stat may be anything that its limits allow."""
        limited = self.book.within_limits
        return (
            values_of(expression, lambda name: self._lets.get(name, limited(name.key)))
            or EVERYTHING
        )

    def _follow_lets(self, block: ast.Block, lets: Values) -> Values:
        """Note each `let` name's values wherever it is used; give them as the block ends."""
        lets = lets.copy()
        for statement in block:
            self._apply(statement, lets)
            ways: list[ast.Block] = []
            if _may_repeat(statement):
                # It may change them any number of times.
                lets.update(dict.fromkeys(changed_by(statement) & lets.keys(), UNKNOWN))
            if isinstance(statement, ast.Conditional):
                for branch in statement.branches:
                    self._apply(branch, lets)
                ways = [branch.body for branch in statement.branches]
                if statement.branches[-1].kind != "else":
                    ways.append([])
            elif isinstance(statement, ast.Branching):
                if isinstance(statement, ast.RuleCall) and statement.inserts:
                    self._follow_inserts(statement.inserts, lets)
                ways = [outcome.body for outcome in statement.outcomes] or [[]]
            elif bodies := blocks(statement):
                ways = [*bodies, []]
            ends = [(way, self._follow_lets(way, lets)) for way in ways]
            if onward := [end for way, end in ends if not always_leaves(way)]:
                lets = _either(onward)
        return lets

    def _follow_inserts(self, inserts: list[ast.Insert], lets: Values) -> None:
        """They may run any number of times, in any order."""
        lines = [each for insert in inserts for each in (insert, *clauses(insert.body))]
        for role, name, _ in (each for line in lines for each in operands(line)):
            if name and (role == "let" or (role in CHANGING_ROLES and name.key in lets)):
                lets[name.key] = UNKNOWN
        for insert in inserts:
            self._follow_lets(insert.body, lets)

    def _apply(self, clause: Clause, lets: Values) -> None:
        for role, name, expression in operands(clause):
            for each in (*names_in(expression), name):
                if each and each.key in lets:
                    self._lets[each] = lets[each.key]
            if name is None or not (role == "let" or name.key in lets):
                continue
            value = self.in_play(expression) if expression else UNKNOWN
            if role in ("let", "set"):
                lets[name.key] = value
            elif role in ("gain", "lose") and expression:
                # An amount is never below 0, though the name itself has no limits.
                sign = "+" if role == "gain" else "-"
                lets[name.key] = combine(sign, lets[name.key], combine("max", value, ZERO))
            elif role == "lose":
                lets[name.key] = combine("min", lets[name.key], ZERO)


def _may_repeat(statement: ast.Statement) -> bool:
    if isinstance(statement, ast.Conditional):
        return statement.is_loop
    return isinstance(statement, ast.Choice) and statement.guards.repeat


def _either(ends: list[Values]) -> Values:
    """A name that was not let on some way is 0 there."""
    keys = {key for end in ends for key in end}
    return {key: _union(end.get(key, ZERO) for end in ends) for key in keys}


def _union(each: Iterable[IntegerSet]) -> IntegerSet:
    distinct = set(each)
    return reduce(or_, distinct) if all(distinct) else UNKNOWN
