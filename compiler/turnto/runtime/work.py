"""What the costly functions count towards `MOST_WORK`. `docs/developers/bundle.md` has the table.

One operation can throw a thousand dice or make a vast list, so counting operations is not enough
to stop a runaway rule before it fills the memory.
"""

from collections.abc import Callable

from turnto.runtime.values import Value

DIE = 40
_COPIED_AT_ONCE = 5
_CELL_FOUND = 10


def _copied(_: Value, made: Value) -> int:
    return len(made) // _COPIED_AT_ONCE


def _searched(grid: Value, _: Value) -> int:
    return len(grid) * len(grid[0])


WORK: dict[str, Callable[[Value, Value], int]] = {
    **dict.fromkeys(("append", "put", "without", "fill", "join"), _copied),
    "find": lambda items, _: len(items) // _COPIED_AT_ONCE,
    "range": lambda _, made: len(made),
    "distances": _searched,
    "cells": lambda grid, made: _searched(grid, made) + _CELL_FOUND * len(made),
}
"""From a function's first operand and its result."""
