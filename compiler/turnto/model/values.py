"""What can be known of an expression without playing."""

import operator
from collections.abc import Callable
from typing import assert_never

from turnto.syntax import ast

ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}

OPPOSITES = {"=": "!=", "!=": "=", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
MIRRORED = {"=": "=", "!=": "!=", "<": ">", ">": "<", "<=": ">=", ">=": "<="}
"""For when the two sides change places."""


def constant(expression: ast.Expression) -> int | None:
    """Its value, if it has no dice or names and does not divide by zero."""
    match expression:
        case ast.Number() | ast.Member():
            return expression.value
        case ast.Name() | ast.Dice() | ast.Call():
            return None
        case ast.Arithmetic():
            left, right = constant(expression.left), constant(expression.right)
            if left is None or right is None or (expression.operator == "/" and right == 0):
                return None
            return ARITHMETIC[expression.operator](left, right)
    assert_never(expression)
