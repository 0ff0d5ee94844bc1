"""The value of an expression. A condition is 1 or 0."""

import operator
from collections.abc import Callable

from turnto.bundle.format import Expression
from turnto.limits import LARGEST_INTEGER
from turnto.runtime.state import State


class Fault(Exception):
    """Something impossible, named by its phrase in `errors.toml`. The machine adds the place."""


_OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "min": min,
    "max": max,
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def evaluate(expression: Expression, state: State, roll: Callable[[int], int]) -> int:
    if isinstance(expression, int):
        return expression
    name, first = expression[0], expression[1]
    if name == "get":
        return state.values.get(first, 0)
    if name in _OPERATORS:
        left, right = evaluate(first, state, roll), evaluate(expression[2], state, roll)
        if name == "/" and right == 0:
            raise Fault("division-by-zero")
        result = int(_OPERATORS[name](left, right))
        if abs(result) > LARGEST_INTEGER:
            raise Fault("number-too-large")
        return result
    if name == "not":
        return int(not evaluate(first, state, roll))
    if name == "and":
        return int(all(evaluate(part, state, roll) for part in expression[1:]))
    if name == "or":
        return int(any(evaluate(part, state, roll) for part in expression[1:]))
    if name == "dice":
        return sum(roll(expression[2]) for _ in range(first))
    if name == "start":
        return state.starts.get(first, 0)
    if not state.frames:
        return 0
    if name == "local":
        return state.frames[-1].locals.get(first, 0)
    return int((state.frames[-1].paragraph["id"], first) in state.ticks)
