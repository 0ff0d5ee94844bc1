"""Rests in the rules that roll. Each is a throw of one die with one side.

It changes no chance, but cuts a round of a fight into short steps that each read little, and so
are each worked out only a few times.
"""

from itertools import accumulate
from typing import Literal

from turnto.analysis.engine.code_queries import has_dice, used
from turnto.bundle.format import Operation, Routine

Rest = Literal["step", "round", "revival", "begun", "ready"]
"""`round` heads a loop, and `revival` saves a dying hero. The last two enclose `onStart`."""

_CHANGING = ("set", "set-named", "call")
_JUMPS = ("next", "else")


def with_rests(code: list[Operation], rolling: set[str], is_on_death: bool) -> list[Operation]:
    rests = _rests(code, rolling)
    if is_on_death:
        rests |= {at: "revival" for at, each in enumerate(code) if each["op"] == "goto-named"}
    code = _inserted(code, rests)
    for at in range(1, len(code)):
        if code[at - 1].get("rest") == "step" and _is_over_a_list(code[at]):
            _copy_last_turn(code, at)
    return code


def rolls(operation: Operation, rolling: set[str]) -> bool:
    return operation.get("routine") in rolling or any(map(has_dice, used(operation)))


def _rests(code: list[Operation], rolling: set[str]) -> dict[int, Rest]:
    throws = [at for at, each in enumerate(code) if rolls(each, rolling)]
    if not throws:
        return {}
    rests: dict[int, Rest] = {
        at: "step" for at, each in enumerate(code) if at > throws[0] and each["op"] in _CHANGING
    }
    for at, operation in enumerate(code):
        head = operation["next"] if operation["op"] == "skip" else at
        if any(head <= each < at for each in throws):
            rests[head] = "step" if _is_over_a_list(code[head]) else "round"
    return rests


def _is_over_a_list(head: Operation) -> bool:
    match head.get("condition"):
        case ["<", ["local", str(index)], ["size", _]]:
            return index.startswith("#")
    return False


def _inserted(code: list[Operation], rests: dict[int, Rest]) -> list[Operation]:
    moved = [0, *accumulate(1 + (at in rests) for at in range(len(code)))]
    result = []
    for at, operation in enumerate(code):
        if at in rests:
            result.append(_rest(rests[at]))
        jumps = {field: moved[operation[field]] for field in _JUMPS if field in operation}
        result.append(operation | jumps)
    return result


def _copy_last_turn(code: list[Operation], head: int) -> None:
    """With code of its own, a loop's last turn can forget what only another turn would need."""
    test, end, shift = code[head]["condition"], code[head]["else"], len(code) - head
    for operation in code[head : end - 1]:
        within = [field for field in _JUMPS if head < operation.get(field, 0) < end]
        code.append(operation | {field: operation[field] + shift for field in within})
    code.append({"op": "skip", "next": end})
    code[head] = {"op": "if", "condition": ["<", ["+", test[1], 1], test[2]], "else": head + shift}


def _rest(kind: Rest) -> Operation:
    return {"op": "let", "local": "#rest", "value": ["dice", 1, 1], "rest": kind}


def marker(kind: Rest) -> Routine:
    code = [_rest(kind), {"op": "leave"}]
    return {"id": f"#{kind}", "file": "", "line": 0, "parameters": [], "code": code}
