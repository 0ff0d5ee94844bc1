"""Breakpoints in the rules that roll. Each is a throw of one die with one side.

It changes no chance, but cuts a round of a fight into short steps that each read little, and so
are each worked out only a few times.
"""

from collections.abc import Callable
from itertools import accumulate
from typing import Literal, NamedTuple, get_args

from turnto.bundle.expressions import has_dice
from turnto.bundle.format import Routine, bare_routine
from turnto.bundle.operations import Code, Operation, traits, used, written_local

BreakpointKind = Literal["step", "round", "revival", "begun", "ready"]
"""`round` heads a loop, and `revival` saves a dying hero. The last two enclose `onStart`."""


class Breakpoint(NamedTuple):
    kind: BreakpointKind
    asks: bool = False
    """Its rule asked a question that had one answer, and that has been taken out."""


_LOCALS = {
    Breakpoint(kind, asks): f"#breakpoint {kind} {asks}"
    for kind in get_args(BreakpointKind)
    for asks in (False, True)
}
"""A breakpoint is known by the local that takes its die."""
_BY_LOCAL: dict[str | None, Breakpoint] = {name: each for each, name in _LOCALS.items()}


def breakpoint_at(operation: Operation) -> Breakpoint | None:
    return _BY_LOCAL.get(written_local(operation))


def with_breakpoints(code: Code, rolling: set[str], is_on_death: bool, asks: bool) -> Code:
    points = _needed(code, rolling)
    if is_on_death:
        points |= {at: "revival" for at, each in enumerate(code) if each["op"] == "goto-named"}
    code = _inserted(code, {at: Breakpoint(kind, asks) for at, kind in points.items()})
    for at in range(1, len(code)):
        if breakpoint_at(code[at - 1]) == ("step", asks) and _is_over_a_list(code[at]):
            _copy_last_turn(code, at)
    return code


def rolls(operation: Operation, rolling: set[str]) -> bool:
    return operation.get("routine") in rolling or has_dice(*used(operation))


def _needed(code: Code, rolling: set[str]) -> dict[int, BreakpointKind]:
    throws = [at for at, each in enumerate(code) if rolls(each, rolling)]
    if not throws:
        return {}
    points: dict[int, BreakpointKind] = {
        at: "step" for at, each in enumerate(code) if at > throws[0] and "calls" in traits(each)
    }
    for at, operation in enumerate(code):
        head = operation["next"] if operation["op"] == "skip" else at
        if any(head <= each < at for each in throws):
            points[head] = "step" if _is_over_a_list(code[head]) else "round"
    return points


def _is_over_a_list(head: Operation) -> bool:
    match head.get("condition"):
        case ["<", ["local", str(index)], ["size", _]]:
            return index.startswith("#")
    return False


def _inserted(code: Code, points: dict[int, Breakpoint]) -> Code:
    moved = [0, *accumulate(1 + (at in points) for at in range(len(code)))]
    result: Code = []
    for at, operation in enumerate(code):
        if at in points:
            result.append(_operation(points[at]))
        result.append(_retargeted(operation, moved.__getitem__))
    return result


def _copy_last_turn(code: Code, head: int) -> None:
    """With code of its own, a loop's last turn can forget what only another turn would need."""
    test, shift = code[head], len(code) - head
    assert test["op"] == "if" and isinstance(test["condition"], list)
    (_, index, size), end = test["condition"], test["else"]
    code += [
        _retargeted(x, lambda to: to + shift * (head < to < end)) for x in code[head : end - 1]
    ]
    code.append({"op": "skip", "next": end})
    code[head] = {"op": "if", "condition": ["<", ["+", index, 1], size], "else": head + shift}


def _retargeted(operation: Operation, move: Callable[[int], int]) -> Operation:
    operation = operation.copy()
    if operation["op"] == "roll":
        operation["outcomes"] = [{**x, "next": move(x["next"])} for x in operation["outcomes"]]
    if "next" in operation:
        operation["next"] = move(operation["next"])
    elif "else" in operation:
        operation["else"] = move(operation["else"])
    return operation


def _operation(point: Breakpoint) -> Operation:
    return {"op": "let", "local": _LOCALS[point], "value": ["dice", 1, 1]}


def lone_breakpoint(kind: BreakpointKind) -> Routine:
    return bare_routine(f"#{kind}", [_operation(Breakpoint(kind)), {"op": "leave"}])
