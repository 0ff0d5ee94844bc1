"""The value of an expression. A condition is 1 or 0."""

import operator
from collections.abc import Callable
from typing import Any, Protocol

from turnto.bundle.format import Expression, Variable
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
    name = expression[0]
    if name in _ARITHMETIC:
        left = as_number(evaluate(expression[1], context), context)
        right = as_number(evaluate(expression[2], context), context)
        if right == 0 and name in ("/", "%"):
            raise Fault("division-by-zero")
        result = int(_ARITHMETIC[name](left, right))
        if abs(result) > LARGEST_INTEGER:
            raise Fault("number-too-large")
        return result
    if name in _FORMS:
        return _FORMS[name](context, *expression[1:])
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


def _fill(context: Context, count: Value, value: Value) -> Value:
    return [value] * checked_length(as_number(count, context))


def _find(context: Context, items: Value, value: Value) -> int:
    return items.index(value) + 1 if context.story.sizes.bounded(value) in as_list(items) else 0


def _record(context: Context, *parts: Any) -> Value:
    return {key: evaluate(part, context) for key, part in zip(parts[::2], parts[1::2], strict=True)}


def _local(context: Context, name: str) -> Value:
    return context.state.top.locals.get(name, 0)


def _ticked(context: Context, key: str) -> int:
    return int((context.state.frames[-1].paragraph["id"], key) in context.state.ticks)


_ARITHMETIC: dict[str, Callable[[int, int], int]] = {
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

# These take their operands as written.
_FORMS: dict[str, Callable[..., Value]] = {
    "get": read,
    "start": lambda context, name: context.state.starts.get(name, 0),
    "local": _local,
    "ticked": _ticked,
    "text": lambda _, text: text,
    "name": lambda _, name: {NAME: name},
    "paragraph": lambda _, name: {PARAGRAPH: name},
    "names": lambda context, kind: context.story.names_of(kind),
    "chapter": lambda context: context.state.frames[-1].paragraph.get("chapter"),
    "record": _record,
    "and": lambda context, *parts: int(all(is_true(evaluate(p, context)) for p in parts)),
    "or": lambda context, *parts: int(any(is_true(evaluate(p, context)) for p in parts)),
    "if": lambda context, test, yes, no: evaluate(
        yes if is_true(evaluate(test, context)) else no, context
    ),
    "call": lambda context, name, *parts: context.call_function(
        name, [evaluate(part, context) for part in parts]
    ),
}

# These take their operands' values.
FUNCTIONS: dict[str, Callable[..., Value]] = {
    "=": _equal,
    "!=": lambda context, left, right: 1 - _equal(context, left, right),
    "not": lambda _, value: int(not is_true(value)),
    "dice": _dice,
    "throw": _throw,
    "list": lambda _, *items: list(items),
    "at": _at,
    "put": _put,
    "size": lambda _, items: len(as_list(items)),
    "join": _join,
    "append": _append,
    "without": _without,
    "range": _range,
    "fill": _fill,
    "find": _find,
    "distances": lambda _, grid, cells, passable: distances(grid, cells, passable),
    "cells": lambda _, grid, values: cells_holding(grid, values),
}
