"""Grids and their cells. A grid is a list of rows, and a cell is a record with `x` and `y`."""

from typing import NamedTuple

from turnto.runtime.values import Fault, Value, as_list, checked_length

Grid = list[list[Value]]


class Cell(NamedTuple):
    x: int
    """The column, from 1."""
    y: int
    """The row, from 1."""


def as_grid(value: Value) -> Grid:
    if not (isinstance(value, list) and value and isinstance(value[0], list) and value[0]):
        raise Fault("not-a-grid")
    width = len(value[0])
    if not all(isinstance(row, list) and len(row) == width for row in value):
        raise Fault("not-a-grid")
    checked_length(width * len(value))
    return value


def as_cell(value: Value) -> Cell:
    x, y = (value.get("x"), value.get("y")) if isinstance(value, dict) else (None, None)
    if not (isinstance(x, int) and isinstance(y, int)):
        raise Fault("not-a-cell")
    return Cell(x, y)


def cells_holding(grid: Value, values: Value) -> list[Value]:
    rows, wanted = as_grid(grid), _plain(values)
    return [
        {"x": x, "y": y}
        for y, row in enumerate(rows, 1)
        for x, holds in enumerate(_matches(row, wanted), 1)
        if holds
    ]


def distances(grid: Value, cells: Value, passable: Value) -> Grid:
    """A breadth-first search of one flat list, whose closed border saves testing for the edges."""
    rows = as_grid(grid)
    sources = [as_cell(each) for each in as_list(cells)]
    wanted = _plain(passable)
    width, height = len(rows[0]), len(rows)
    stride = width + 1
    unreached = [False] * stride
    for row in rows:
        unreached.append(False)
        unreached += _matches(row, wanted)
    unreached += [False] * (stride + 1)

    steps: list[int | None] = [None] * len(unreached)
    front = [y * stride + x for x, y in sources if 1 <= x <= width and 1 <= y <= height]
    for place in front:
        unreached[place] = False
    distance = 0
    while front:
        reached, front = front, []
        for place in reached:
            steps[place] = distance
            for beside in (place - stride, place - 1, place + 1, place + stride):
                if unreached[beside]:
                    unreached[beside] = False
                    front.append(beside)
        distance += 1
    return [steps[y * stride + 1 : (y + 1) * stride] for y in range(1, height + 1)]


def _plain(values: Value) -> set[int | str]:
    return {each for each in as_list(values) if isinstance(each, int | str)}


def _matches(row: list[Value], wanted: set[int | str]) -> list[bool]:
    try:
        return list(map(wanted.__contains__, row))
    except TypeError:
        # The row holds a list or a record, which cannot be looked up in a set.
        return [isinstance(each, int | str) and each in wanted for each in row]
