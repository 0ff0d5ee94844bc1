"""Jumps forwards, which are written before it is known where they lead."""

from turnto.bundle import operations as ops
from turnto.bundle.expressions import Expression


def open_test(code: ops.Code, condition: Expression, line: int) -> ops.If:
    test: ops.If = {"op": "if", "condition": condition, "line": line, "else": 0}
    code.append(test)
    return test


def land(code: ops.Code, *jumps: ops.If | ops.Skip | None) -> None:
    """Makes them lead to the next operation that is written."""
    for jump in filter(None, jumps):
        if jump["op"] == "if":
            jump["else"] = len(code)
        else:
            jump["next"] = len(code)
