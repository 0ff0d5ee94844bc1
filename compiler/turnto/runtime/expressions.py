"""The value of an expression. A condition is 1 or 0."""

import operator
from collections.abc import Callable
from typing import Any, Protocol, assert_never, get_args

from turnto.bundle.expressions import Arithmetic, Expression, Function, Operator
from turnto.bundle.format import Variable
from turnto.limits import LARGEST_INTEGER, MOST_DICE, MOST_SIDES
from turnto.runtime.grids import cells_holding, distances
from turnto.runtime.state import State, Story
from turnto.runtime.values import (
    NAME,
    PARAGRAPH,
    Fault,
    Value,
    as_list,
    checked_length,
    is_true,
    list_index,
    record_key,
    tagged,
)
from turnto.runtime.work import WORK


class Context(Protocol):
    story: Story
    state: State

    def spend(self, work: int) -> None: ...
    def roll(self, count: int, sides: int) -> int: ...
    def show_roll(self, total: Value) -> None: ...
    def call_function(self, name: str, arguments: list[Value]) -> Value: ...


def evaluate(expression: Expression, context: Context) -> Value:
    if not isinstance(expression, list):
        return expression
    # The cases are tried in turn, so the commonest come first.
    name: Operator = expression[0]
    match name:
        case "local":
            return context.state.top.locals.get(expression[1], 0)
        case "text":
            return expression[1]
        case "at":
            return _at(context, evaluate(expression[1], context), evaluate(expression[2], context))
        case "get":
            return read(context, expression[1])
        case _ if name in FUNCTIONS:
            pass
        case "+" | "-" | "<" | ">" | "<=" | ">=" | "max" | "min" | "*" | "/" | "%":
            left = as_number(evaluate(expression[1], context), context)
            right = as_number(evaluate(expression[2], context), context)
            if right == 0 and name in ("/", "%"):
                raise Fault("division-by-zero")
            result = int(_ARITHMETIC[name](left, right))
            if abs(result) > LARGEST_INTEGER:
                raise Fault("number-too-large")
            return result
        case "name":
            return {NAME: expression[1]}
        case "and":
            return int(all(is_true(evaluate(part, context)) for part in expression[1:]))
        case "or":
            return int(any(is_true(evaluate(part, context)) for part in expression[1:]))
        case "if":
            _, test, yes, no = expression
            return evaluate(yes if is_true(evaluate(test, context)) else no, context)
        case "call":
            arguments = [evaluate(part, context) for part in expression[2:]]
            return context.call_function(expression[1], arguments)
        case "record":
            fields = zip(expression[1::2], expression[2::2], strict=True)
            return {key: evaluate(part, context) for key, part in fields}
        case "start":
            return context.state.starts.get(expression[1], 0)
        case "ticked":
            state = context.state
            return int((state.frames[-1].paragraph["id"], expression[1]) in state.ticks)
        case "paragraph":
            return {PARAGRAPH: expression[1]}
        case "names":
            return context.story.names_of(expression[1])
        case "chapter":
            return context.state.frames[-1].paragraph.get("chapter")
    operands = [evaluate(part, context) for part in expression[1:]]
    value = FUNCTIONS[name](context, *operands)
    if name in WORK and operands:
        context.spend(WORK[name](operands[0], value))
    return value


def as_number(value: Value, context: Context) -> int:
    """A name counts as its value."""
    if isinstance(value, dict) and NAME in value:
        value = read(context, named_variable(value, context)["id"])
    if not isinstance(value, int):
        raise Fault("not-a-number")
    return value


def as_text(value: Value, context: Context) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, int):
        return str(value)
    if tagged(value, NAME):
        return named_variable(value, context)["label"]
    paragraph = context.story.paragraphs.get(tagged(value, PARAGRAPH) or "")
    if paragraph is None:
        raise Fault("not-a-text")
    return str(paragraph["number"])


def named_variable(value: Value, context: Context) -> Variable:
    variable = context.story.variables.get(tagged(value, NAME) or "")
    if variable is None:
        raise Fault("not-a-name")
    return variable


def read(context: Context, name: str) -> Value:
    if name in context.story.formulas:
        return context.call_function(context.story.formulas[name], [])
    return context.state.values.get(name, 0)


def _equal(context: Context, left: Value, right: Value) -> int:
    if (isinstance(left, int) and tagged(right, NAME)) or (
        isinstance(right, int) and tagged(left, NAME)
    ):
        return int(as_number(left, context) == as_number(right, context))
    return int(context.story.sizes.bounded(left) == right)


def _dice(context: Context, count: Value, sides: Value) -> int:
    count, sides = as_number(count, context), as_number(sides, context)
    if not (0 <= count <= MOST_DICE and 1 <= sides <= MOST_SIDES):
        raise Fault("impossible-dice")
    return context.roll(count, sides)


def _throw(context: Context, total: Value) -> Value:
    context.show_roll(total)
    return total


def _at(context: Context, whole: Value, key: Value) -> Value:
    if isinstance(whole, list):
        return whole[list_index(whole, as_number(key, context))]
    if not isinstance(whole, dict):
        raise Fault("has-no-parts")
    key = record_key(key)
    if NAME not in whole:
        return whole.get(key)
    variable: Any = named_variable(whole, context)
    if key in ("label", "kind"):
        return variable[key]
    if key == "forms":
        return variable.get("forms", [variable["label"]] * 3)
    if key == "start":
        return context.state.starts.get(variable["id"], 0)
    if key in ("min", "max"):
        return evaluate(variable.get(key), context)
    return variable.get("attributes", {}).get(key, 0)


def _put(context: Context, whole: Value, key: Value, value: Value) -> Value:
    if isinstance(whole, list):
        index = list_index(whole, as_number(key, context))
        changed = whole.copy()
        changed[index] = value
        return changed
    if not isinstance(whole, dict) or NAME in whole or PARAGRAPH in whole:
        raise Fault("has-no-parts")
    return {**whole, record_key(key): value}


def _join(context: Context, *parts: Value) -> str:
    text = "".join(as_text(part, context) for part in parts)
    checked_length(len(text))
    return text


def _append(_: Context, items: Value, value: Value) -> Value:
    checked_length(len(as_list(items)) + 1)
    return [*items, value]


def _without(context: Context, items: Value, position: Value) -> Value:
    index = list_index(as_list(items), as_number(position, context))
    return items[:index] + items[index + 1 :]


def _range(context: Context, first: Value, last: Value) -> Value:
    low = as_number(first, context)
    return list(range(low, low + checked_length(as_number(last, context) - low + 1)))


def _find(context: Context, items: Value, value: Value) -> int:
    return items.index(value) + 1 if context.story.sizes.bounded(value) in as_list(items) else 0


_ARITHMETIC: dict[Arithmetic, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "%": operator.mod,
    "min": min,
    "max": max,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def _function(name: Function) -> Callable[..., Value]:
    match name:
        case "=":
            return _equal
        case "!=":
            return lambda context, left, right: 1 - _equal(context, left, right)
        case "not":
            return lambda _, value: int(not is_true(value))
        case "dice":
            return _dice
        case "throw":
            return _throw
        case "list":
            return lambda _, *items: list(items)
        case "at":
            return _at
        case "put":
            return _put
        case "size":
            return lambda _, items: len(as_list(items))
        case "join":
            return _join
        case "append":
            return _append
        case "without":
            return _without
        case "range":
            return _range
        case "fill":
            return lambda context, count, value: [value] * checked_length(as_number(count, context))
        case "find":
            return _find
        case "distances":
            return lambda _, grid, cells, passable: distances(grid, cells, passable)
        case "cells":
            return lambda _, grid, values: cells_holding(grid, values)
    assert_never(name)


FUNCTIONS: dict[Function, Callable[..., Value]] = {x: _function(x) for x in get_args(Function)}
