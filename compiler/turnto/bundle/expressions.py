"""The bundle's expressions: their operators, and the traits of each.

An expression stays the JSON list that it was read as, and Python has no type for a list whose
members differ. The operators are a closed set, but the schema alone checks their operands.
"""

from collections.abc import Iterator
from typing import Any, Literal, assert_never, get_args

Arithmetic = Literal["+", "-", "*", "/", "%", "min", "max", "<", "<=", ">", ">="]
_OnLists = Literal["list", "at", "put", "size", "append", "without", "range", "fill", "find"]
Function = Literal["=", "!=", "not", "dice", "throw", "join", "distances", "cells", _OnLists]
"""These take their operands' values."""
_Bare = Literal["get", "start", "local", "ticked", "text", "name", "paragraph", "names"]
Special = Literal["chapter", "record", "and", "or", "if", "call", _Bare]
"""These take their operands as written."""
Operator = Literal[Arithmetic, Function, Special]
OPERATORS: tuple[Operator, ...] = get_args(Operator)

Form = list[Any]
"""An operator, followed by its operands."""
Expression = int | Form | None

Trait = Literal[
    "bare",  # Its one operand is a string, and not an expression.
    "constant",  # Its value is known before play, if those of its operands are.
    "integer",  # It always gives an integer.
    "test",  # It gives 1 or 0.
    "compares",
    "numeric",  # Given integers, it gives one, and needs nothing else.
    "lazy",  # It may leave an operand out.
    "passes on",  # Its value may hold those of its operands.
    "partial",  # It refuses some operands of the right sort.
    "indirect",  # It may lead to the reading of a variable that it does not `get`.
]


def _traits(operator: Operator) -> tuple[Trait, ...]:
    match operator:
        case "get" | "start" | "local":
            return ("bare",)
        case "ticked":
            return "bare", "integer", "test"
        case "text" | "paragraph":
            return "bare", "constant"
        case "name" | "names":
            return "bare", "constant", "indirect"
        case "+" | "-" | "*" | "min" | "max":
            return "integer", "numeric"
        case "/" | "%":
            return "integer", "numeric", "partial"
        case "<" | "<=" | ">" | ">=" | "=" | "!=":
            return "integer", "numeric", "test", "compares"
        case "not":
            return "integer", "numeric", "test"
        case "and" | "or":
            return "integer", "numeric", "test", "lazy"
        case "if":
            return "numeric", "lazy"
        case "dice":
            return "integer", "partial"
        case "size" | "find":
            return ("integer",)
        case "list" | "record":
            return "constant", "passes on"
        case "throw" | "append":
            return ("passes on",)
        case "put" | "without" | "fill":
            return "passes on", "partial"
        case "at" | "range" | "distances" | "cells":
            return ("partial",)
        case "call":
            return ("indirect",)
        case "chapter" | "join":
            return ()
    assert_never(operator)


HAVING: dict[Trait, frozenset[Operator]] = {
    trait: frozenset(each for each in OPERATORS if trait in _traits(each))
    for trait in get_args(Trait)
}
"""The operators that have each trait."""


def operands(form: Form) -> list[Expression]:
    name = form[0]
    if name in HAVING["bare"]:
        return []
    if name == "record":
        return form[2::2]
    return form[2:] if name == "call" else form[1:]


def forms(*expressions: Expression) -> Iterator[Form]:
    """They and everything within them, but for plain integers and none."""
    waiting = [*reversed(expressions)]
    while waiting:
        if isinstance(form := waiting.pop(), list):
            yield form
            waiting += operands(form)


def has_dice(*expressions: Expression) -> bool:
    return any(form[0] == "dice" for form in forms(*expressions))


def locals_in(*expressions: Expression) -> set[str]:
    return {form[1] for form in forms(*expressions) if form[0] == "local"}
