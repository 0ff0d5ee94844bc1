"""The parts of an expression that may end in a fault. They matter even if its value does not.

To tell which sums and products may overflow, it works out how large each variable and local can be.
A number that only goes up by steps is taken to make about a thousand of them, or to stay within a
thousand million: otherwise no count could ever be forgotten.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from turnto.analysis.engine.code_queries import forms, operands, shown, start_slot, used
from turnto.bundle.format import Chapter, Expression, Operation, Paragraph, Routine
from turnto.limits import LARGEST_INTEGER, LONGEST_VALUE, MOST_DICE, MOST_SIDES
from turnto.runtime.state import Story

_COUNT = 10**9
_STEPS = 1_000
_BOUNDLESS = 10**30
_ROUNDS = 8
"""What still grows after so many rounds is taken to grow without end."""
_SHORT_CIRCUITS = ("and", "or", "if")
_TESTS = ("<", "<=", ">", ">=", "=", "!=", "and", "or", "not", "ticked")
_PICKY = ("without", "fill", "range", "distances", "cells")
"""They refuse some operands of the right sort."""

Owner = Paragraph | Routine | None
"""Whose locals an expression reads."""
_Slot = tuple[object, str]
"""A scope and a local, or None and a variable."""
_Sizes = Callable[[_Slot], int]
_RESULT = "#result"


class Risks:
    def __init__(self, story: Story) -> None:
        self._story = story
        self._sizes: dict[_Slot, int] = defaultdict(int)
        """No integer in its value is further from 0 than this."""
        self._can_fail: dict[str, bool] = {}
        self._measure()

    def of(self, operation: Operation, owner: Owner) -> list[Expression]:
        return self.within(owner, *used(operation), *shown(operation))

    def on_pages(self, chapter: Chapter) -> list[Expression]:
        code = (each for page in chapter["pages"] for each in page["code"] if each["op"] != "map")
        return self.within(None, *(value for each in code for value in shown(each)))

    def within(self, owner: Owner, *expressions: Expression) -> list[Expression]:
        """Two plays that agree on all that these read have the same faults there."""
        found: list[Expression] = []
        for form in expressions:
            if not isinstance(form, list):
                continue
            inner = self.within(owner, *operands(form))
            is_guarded = bool(inner) and form[0] in _SHORT_CIRCUITS
            found += [form] if is_guarded or self._may_fail(form, owner) else inner
        return found

    def _may_fail(self, form: Expression, owner: Owner) -> bool:
        match form:
            case ["/" | "%", _, divisor]:
                return not (isinstance(divisor, int) and divisor)
            case ["+" | "-" | "*", _, _]:
                return self._size(form, owner, self._sizes.__getitem__) > LARGEST_INTEGER
            case ["dice", int(count), int(sides)]:
                return not (0 <= count <= MOST_DICE and 1 <= sides <= MOST_SIDES)
            case ["at" | "put", _, ["text" | "name", _], *_]:
                return False
            case ["call", routine, *_]:
                return self._function_may_fail(routine)
            case ["get", name] if name in self._story.formulas:
                return self._function_may_fail(self._story.formulas[name])
        return isinstance(form, list) and form[0] in ("dice", "at", "put", *_PICKY)

    def _function_may_fail(self, name: str) -> bool:
        if name not in self._can_fail:
            # One that calls itself may go too deep.
            self._can_fail[name] = True
            routine = self._story.routines[name]
            self._can_fail[name] = any(
                each["op"] == "reject"
                or self.of(each, routine)
                or (each["op"] == "call" and self._function_may_fail(each["routine"]))
                for each in routine["code"]
            )
        return self._can_fail[name]

    # How large the numbers can be

    def _measure(self) -> None:
        writes, sizes = [*self._writes()], self._sizes
        readers: dict[_Slot, set[int]] = defaultdict(set)

        def read(reader: int, slot: _Slot) -> int:
            readers[slot].add(reader)
            return sizes[slot]

        rounds, due = 0, set(range(len(writes)))
        while due:
            rounds, now, due = rounds + 1, sorted(due), set()
            for at in now:
                slot, known = writes[at][0], partial(read, at)
                size = self._written(*writes[at], known)
                if self._limited(slot, size, known) > sizes[slot]:
                    sizes[slot] = self._limited(
                        slot, _BOUNDLESS if rounds > _ROUNDS else size, known
                    )
                    due |= readers[slot]

    def _writes(self) -> Iterator[tuple[_Slot, Expression, Owner]]:
        story = self._story
        for variable in story.stored:
            # Rules also change it through its name, which is not followed.
            for value in (_COUNT, variable["start"], variable.get("min")):
                yield (None, variable["id"]), value, None
            yield (None, start_slot(variable["id"])), variable["start"], None
        owners: list[Paragraph | Routine] = [*story.paragraphs.values(), *story.routines.values()]
        for owner in owners:
            for operation in owner["code"]:
                match operation["op"]:
                    case "set":
                        yield (None, operation["variable"]), operation["value"], owner
                    case "let":
                        yield (_scope(owner), operation["local"]), operation["value"], owner
                    case "leave":
                        yield (_scope(owner), _RESULT), operation.get("value"), owner
                    case "ask" | "ask-number":
                        yield (_scope(owner), operation["into"]), ["list", *used(operation)], owner
                    case "call":
                        callee = story.routines[operation["routine"]]
                        for name, given in zip(callee["parameters"], used(operation), strict=False):
                            yield (_scope(callee), name), given, owner
                        if "into" in operation:
                            yield (_scope(owner), operation["into"]), ["call", callee["id"]], owner
                for form in _calls(*used(operation), *shown(operation)):
                    callee = story.routines[form[1]]
                    for name, given in zip(callee["parameters"], form[2:], strict=False):
                        yield (_scope(callee), name), given, owner

    def _written(self, slot: _Slot, value: Expression, owner: Owner, sizes: _Sizes) -> int:
        def given(own: int) -> int:
            return self._size(value, owner, lambda x: own if x == slot else sizes(x))

        step, most = given(0), given(LARGEST_INTEGER)
        if step < most <= step + LARGEST_INTEGER:
            return min(max(_COUNT, _STEPS * step), _BOUNDLESS)
        return most if step == most else given(sizes(slot))

    def _limited(self, slot: _Slot, size: int, sizes: _Sizes) -> int:
        variable = self._story.variables.get(slot[1]) if slot[0] is None else None
        if variable is None or "max" not in variable:
            return size
        limits = ["list", variable["min"], variable["max"]]
        return min(size, self._size(limits, None, sizes))

    def _size(self, expression: Expression, owner: Owner, sizes: _Sizes) -> int:
        if not isinstance(expression, list):
            return abs(expression or 0)
        match expression:
            case ["get" | "name", name] if name in self._story.formulas:
                return sizes((("routine", self._story.formulas[name]), _RESULT))
            case ["get" | "name", name]:
                return sizes((None, name))
            case ["start", name]:
                return sizes((None, start_slot(name)))
            case ["local", name]:
                return sizes((_scope(owner), name))
            case ["call", routine, *_]:
                return sizes((("routine", routine), _RESULT))
        kind = expression[0]
        if kind in _TESTS:
            return 1
        if kind in ("size", "find", "distances", "cells"):
            return LONGEST_VALUE
        parts = [self._size(each, owner, sizes) for each in operands(expression)]
        match kind:
            case "+" | "-":
                return min(sum(parts), _BOUNDLESS)
            case "*" | "dice":
                return min(parts[0] * parts[1], _BOUNDLESS)
            case "/":
                return parts[0]
            case "%":
                return parts[1]
            case "at" | "names":
                return max([_COUNT, *parts[:1]])
        return max(parts, default=0)


def _scope(owner: Owner) -> object:
    return owner and ("routine" if "parameters" in owner else "paragraph", owner["id"])


def _calls(*expressions: Expression) -> Iterator[list[Any]]:
    return (form for each in expressions for form in forms(each) if form[0] == "call")
