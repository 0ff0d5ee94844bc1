"""What the conditions passed so far say about the reader, so that impossible ways are left out."""

from collections.abc import Set
from functools import reduce
from operator import or_
from typing import NamedTuple, assert_never

from turnto.checks.ranges import Ranges
from turnto.model.integer_sets import EVERYTHING, ZERO, IntegerSet, combine
from turnto.model.values import MIRRORED, constant
from turnto.syntax import ast
from turnto.syntax.traversal import names_in, nodes

MOST_CASES = 32
"""Past this many ways, only what they have in common is kept."""
_MOST_SUBJECTS = 64
_ANY_NAME = "*"
"""Among a subject's keys if it calls a function, which may read whatever it likes."""


class Subject(NamedTuple):
    """An expression that a condition tests. The same text is the same subject."""

    text: str
    keys: frozenset[str]


Facts = dict[Subject, IntegerSet]
"""The values that each subject can still have. Never changed once made."""


def assume(
    cases: list[Facts], condition: ast.Condition, truth: bool, ranges: Ranges
) -> list[Facts]:
    """The cases in which the condition can come out so, each with what that adds."""
    if isinstance(condition, ast.Not):
        return assume(cases, condition.condition, not truth, ranges)
    condition = _spelt_out(condition)
    if isinstance(condition, ast.Logic):
        # The first true part settles an `or`, and the first false part an `and`.
        decisive = condition.operator == "or"
        settled: list[Facts] = []
        for part in condition.conditions:
            if truth == decisive:
                settled += assume(cases, part, decisive, ranges)
            cases = assume(cases, part, not decisive, ranges)
        cases = settled if truth == decisive else cases
        return [common(cases)] if len(cases) > MOST_CASES else cases
    subject, possible, when_true = _test(condition, ranges)
    allowed = when_true if truth else ~when_true
    return [
        {**facts, subject: left} if len(facts) < _MOST_SUBJECTS or subject in facts else facts
        for facts in cases
        if (left := facts.get(subject, possible) & allowed)
    ]


def _spelt_out(
    condition: ast.Has | ast.Comparison | ast.Logic | ast.Holds,
) -> ast.Has | ast.Comparison | ast.Logic | ast.Holds:
    """`has any light` as a test of each member, so that it is known to go with those tests."""
    match condition:
        case ast.Comparison(operator=">", left=ast.Call(group=ast.Group() as group), right=right):
            is_plain = all(each.amount == 1 for each in group.members) and constant(right) == 0
            if is_plain and 0 < len(group.members) <= MOST_CASES // 4:
                names = (ast.Name(condition.span, "", each.key) for each in group.members)
                return ast.Logic(condition.span, "or", [ast.Has(each.span, each) for each in names])
    return condition


def common(cases: list[Facts]) -> Facts:
    return {
        subject: reduce(or_, {facts[subject] for facts in cases})
        for subject in cases[0]
        if all(subject in facts for facts in cases)
    }


def forget(facts: Facts, keys: Set[str]) -> Facts:
    keys = {*keys, _ANY_NAME}
    return {subject: left for subject, left in facts.items() if subject.keys.isdisjoint(keys)}


def note(facts: Facts, number: int, value: int) -> Facts:
    """Which outcome of that roll came up, or whether those guards were open."""
    return {**facts, _noted(number): IntegerSet.between(value, value)} if number else facts


def looks_back_well(facts: Facts, guards: ast.Guards) -> bool | None:
    """Whether their `else`, `then` and outcome let them open; None if that is not known."""

    def is_(number: int, *values: int) -> bool | None:
        known, wanted = facts.get(_noted(number)), IntegerSet.of((each, each) for each in values)
        return (
            None if known is None or (known & wanted and known - wanted) else bool(known & wanted)
        )

    ties = guards.ties
    verdicts = [is_(each.ties.number, 0) for each in ties.earlier]
    if ties.rolled:
        verdicts.append(is_(ties.rolled.number, *ties.places))
    if ties.anchor:
        verdicts.append(None if ties.anchor.ties.is_action else is_(ties.anchor.ties.number, 1))
    return False if False in verdicts else None if None in verdicts else True


def _noted(number: int) -> Subject:
    return Subject(f"#{number}", frozenset())


def _test(
    condition: ast.Has | ast.Comparison | ast.Holds, ranges: Ranges
) -> tuple[Subject, IntegerSet, IntegerSet]:
    """Its subject, the values that the subject can have, and those that make it true."""
    keys = frozenset(name.key for name in names_in(condition))
    calls = (each for each in nodes(condition) if isinstance(each, ast.Call) and not each.built_in)
    keys |= {each.group.id if each.group else _ANY_NAME for each in calls}
    if isinstance(condition, ast.Holds):
        return Subject(_text(condition.call), keys), EVERYTHING, ~ZERO
    if isinstance(condition, ast.Has):
        name = condition.name
        return Subject(name.key, keys), ranges.within_limits(name), IntegerSet.between(1, None)
    left, operator, right = condition.left, condition.operator, condition.right
    if constant(right) is None and (constant(left) is not None or _text(left) > _text(right)):
        left, operator, right = right, MIRRORED[operator], left
    text, possible, bound = _text(left), ranges.within_limits(left), constant(right)
    if isinstance(left, ast.Call) and left.group:
        possible = IntegerSet.between(0, None)
    if bound is None:
        text, bound = f"({text}-{_text(right)})", 0
        possible = combine("-", possible, ranges.within_limits(right))
    return Subject(text, keys), possible, _satisfying(operator, bound)


def _satisfying(operator: str, bound: int) -> IntegerSet:
    if operator == "!=":
        return ~_satisfying("=", bound)
    low = None if "<" in operator else bound + (operator == ">")
    high = None if ">" in operator else bound - (operator == "<")
    return IntegerSet.between(low, high)


def _text(expression: ast.Expression) -> str:
    match expression:
        case ast.Name():
            return expression.key
        case ast.Number():
            return str(expression.value)
        case ast.Dice():
            return f"{expression.count}d{expression.sides}"
        case ast.Member(changes=True):
            return f"{expression.name.key}{expression.span[1:]}"
        case ast.Member():
            return f"{expression.name.key}.{expression.field.key}"
        case ast.Call():
            given = [(each.name and each.name.key, each.source) for each in expression.arguments]
            return f"{expression.group.id if expression.group else expression.name.key}{given}"
        case ast.IfElse(condition=ast.Has(name=name), then=then, otherwise=otherwise):
            return f"({_text(then)} if {name.key} else {_text(otherwise)})"
        case ast.IfElse():
            return f"if{expression.span[1:]}"
        case ast.Arithmetic():
            return f"({_text(expression.left)}{expression.operator}{_text(expression.right)})"
    assert_never(expression)
