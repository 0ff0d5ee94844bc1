"""Which part of a map to draw, when the terminal is too small for all of it."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from turnto.runtime.grids import Cell
from turnto.runtime.processor import Event

_MARGIN = 2


class Window(NamedTuple):
    columns: range
    rows: range


def whole(drawn: Event) -> Window:
    return Window(range(1, len(drawn["rows"][0]) + 1), range(1, len(drawn["rows"]) + 1))


def trimmed(drawn: Event, offered: Collection[Cell]) -> Window:
    """Without the outskirts that hold nothing but the commonest ground."""
    everything = whole(drawn)
    ((blank, _),) = Counter(value for row in drawn["rows"] for value in row).most_common(1)
    cells = [
        Cell(x, y)
        for y, row in enumerate(drawn["rows"], 1)
        for x, value in enumerate(row, 1)
        if value != blank
    ]
    cells += _on_map([*offered, *_corners(drawn["pieces"])], everything)
    if not cells:
        return everything
    xs, ys = zip(*cells, strict=True)
    return Window(_around(xs, everything.columns), _around(ys, everything.rows))


def narrowed(window: Window, room: int, drawn: Event, offered: Collection[Cell]) -> Window:
    """At most `room` columns: around the chosen piece, or else the choices, or else the pieces."""
    if len(window.columns) <= room:
        return window
    chosen = [piece for piece in drawn["pieces"] if piece["chosen"]]
    focus = _corners(chosen) or offered or _corners(drawn["pieces"])
    xs = [cell.x for cell in _on_map(focus, window)] or window.columns
    first = (min(xs) + max(xs) + 1 - room) // 2
    first = max(window.columns.start, min(first, window.columns.stop - room))
    return Window(range(first, first + room), window.rows)


def _corners(pieces: list[Event]) -> list[Cell]:
    return [
        Cell(piece["x"] + step, piece["y"] + step)
        for piece in pieces
        for step in (0, piece["size"] - 1)
    ]


def _on_map(cells: Collection[Cell], window: Window) -> list[Cell]:
    return [cell for cell in cells if cell.x in window.columns and cell.y in window.rows]


def _around(places: Collection[int], bounds: range) -> range:
    first, last = min(places) - _MARGIN, max(places) + _MARGIN
    return range(max(first, bounds.start), min(last + 1, bounds.stop))
