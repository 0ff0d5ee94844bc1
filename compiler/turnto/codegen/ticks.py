"""A row of tick boxes, as that many ordinary boxes."""

from functools import reduce

from turnto.bundle import operations as ops
from turnto.bundle.expressions import Expression
from turnto.codegen.jumps import land, open_test


def box_keys(size: int) -> list[str]:
    return [f"tick {place}" for place in range(1, size + 1)]


def row_among(boxes: list[str]) -> int:
    """How many of a compiled paragraph's boxes are its row."""
    return len({*boxes} & {*box_keys(len(boxes))})


def count_ticked(size: int) -> Expression:
    boxes: list[Expression] = [["ticked", key] for key in box_keys(size)]
    return reduce(lambda total, box: ["+", total, box], boxes)


def tick_next(code: ops.Code, size: int, line: int) -> None:
    exits: list[ops.Skip] = []
    for key in box_keys(size):
        test = open_test(code, ["not", ["ticked", key]], line)
        exits.append({"op": "skip", "next": 0})
        code += [{"op": "tick", "box": key}, exits[-1]]
        land(code, test)
    land(code, *exits)


def shown_row(size: int) -> ops.Operation:
    full, empty = ["text", "\N{BALLOT BOX WITH X}"], ["text", "\N{BALLOT BOX}"]
    boxes: ops.Text = [{"value": ["if", ["ticked", key], full, empty]} for key in box_keys(size)]
    return {"op": "text", "text": boxes, "style": "instruction"}
