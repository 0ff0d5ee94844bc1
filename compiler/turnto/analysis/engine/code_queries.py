"""Plain questions about a bundle's code."""

from collections.abc import Iterator
from typing import Any

from turnto.bundle.format import MAP_PARTS, Expression, Operation, Text

Place = tuple[str, int]
"""A paragraph's id, and a position in its code."""

_BARE = frozenset(("get", "start", "local", "ticked", "text", "name", "paragraph", "names"))
_LEAVING = frozenset(("goto", "goto-named", "return", "end", "leave", "reject", "again"))


def operands(expression: list[Any]) -> list[Expression]:
    name = expression[0]
    if name in _BARE:
        return []
    if name == "record":
        return expression[2::2]
    return expression[2:] if name == "call" else expression[1:]


def forms(expression: Expression) -> Iterator[list[Any]]:
    """It and everything within it, but for plain integers and none."""
    waiting = [expression]
    while waiting:
        if isinstance(form := waiting.pop(), list):
            yield form
            waiting += operands(form)


def has_dice(expression: Expression) -> bool:
    return any(form[0] == "dice" for form in forms(expression))


def used(operation: Operation) -> list[Expression]:
    """The expressions that decide what an operation does, in the order worked out."""
    if operation["op"] == "call":
        return list(operation.get("arguments", ()))
    fields = ("name", "value", "condition", "options", "low", "high")
    return [operation[field] for field in fields if field in operation]


def shown(operation: Operation) -> list[Expression]:
    """The expressions that it only shows."""
    if operation["op"] == "map":
        return [operation[part] for part in MAP_PARTS]
    texts: list[Text] = operation.get("cells") or [operation.get("text", [])]
    runs = (run for text in texts for run in text)
    return [run["value"] for run in runs if not isinstance(run, str) and "value" in run]


def next_positions(operation: Operation, position: int) -> list[int]:
    """Within one routine or paragraph, leaving aside the way into a choice's block and back."""
    match operation["op"]:
        case "if":
            test = operation["condition"]
            if isinstance(test, int):
                return [position + 1 if test else operation["else"]]
            return [position + 1, operation["else"]]
        case "skip" | "choice":
            return [operation["next"]]
        case "roll":
            return [*(each["next"] for each in operation["outcomes"]), operation["else"]]
        case "offer" if "readOn" not in operation:
            return []
    return [] if operation["op"] in _LEAVING else [position + 1]


def start_slot(variable: str) -> str:
    """A name for a variable's start value, which no variable can have."""
    return f"start {variable}"


def box_slot(paragraph: str, box: str) -> str:
    return f"box {paragraph} {box}"
