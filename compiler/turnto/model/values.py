"""What can be known of an expression without playing."""

import operator
from collections.abc import Callable
from typing import TypeGuard, assert_never

from turnto.syntax import ast

ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}

COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}

OPPOSITES = {"=": "!=", "!=": "=", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
MIRRORED = {"=": "=", "!=": "!=", "<": ">", ">": "<", "<=": ">=", ">=": "<="}
"""For when the two sides change places."""


def constant(expression: ast.Expression) -> int | None:
    """Its value, if it has no dice or names and does not divide by zero."""
    match expression:
        case ast.Number() | ast.Member():
            return expression.value
        case ast.Call(built_in="min" | "max" as function):
            known = [each for each in map(constant, expression.operands) if each is not None]
            return (min if function == "min" else max)(known) if len(known) == 2 else None
        case ast.Name() | ast.Dice() | ast.Call() | ast.IfElse():
            return None
        case ast.Arithmetic():
            left, right = constant(expression.left), constant(expression.right)
            if left is None or right is None or (expression.operator == "/" and right == 0):
                return None
            return ARITHMETIC[expression.operator](left, right)
    assert_never(expression)


def cases_of(value: ast.IfElse) -> tuple[list[ast.IfElse], ast.Expression]:
    """The links of a chain in the order in which they are tried, and its last `else`."""
    cases = [value]
    while isinstance(rest := cases[-1].otherwise, ast.IfElse):
        cases.append(rest)
    return cases, rest


def has_plain_cases(value: ast.Expression) -> TypeGuard[ast.IfElse]:
    """Whether it is one of several plain amounts."""
    if not isinstance(value, ast.IfElse):
        return False
    cases, usual = cases_of(value)
    numbers = map(constant, (usual, *(each.then for each in cases)))
    return all(each is not None and each >= 0 for each in numbers)
