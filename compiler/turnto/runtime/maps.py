"""The `map` event. Every field is present and checked, so a front end can draw it as it stands."""

import re
from typing import Any

from turnto.runtime.expressions import Context, as_number, as_text
from turnto.runtime.grids import as_cell, as_grid
from turnto.runtime.values import Fault, Value, as_list, is_true

_COLOUR = re.compile("#([0-9a-fA-F]{3}){1,2}")
_TEXTURES = ("grain", "bricks", "waves", "specks", "stripes")
_DRAWN = {int, str, type(None)}


def map_event(grid: Value, legend: Value, pieces: Value, context: Context) -> dict[str, Any]:
    rows = as_grid(grid)
    if not all(_DRAWN.issuperset(map(type, row)) for row in rows):
        raise Fault("not-a-grid")
    return {
        "type": "map",
        "rows": rows,
        "legend": [_entry(_record(each), context) for each in as_list(legend)],
        "pieces": [_piece(_record(each), context) for each in as_list(pieces)],
    }


def first_map(events: list[dict[str, Any]]) -> dict[str, Any] | None:
    """Of a board, the map on which the cells of choices lie."""
    return next((event for event in events if event["type"] == "map"), None)


def covers(piece: dict[str, Any], x: int, y: int) -> bool:
    return bool(0 <= x - piece["x"] < piece["size"] and 0 <= y - piece["y"] < piece["size"])


def _record(value: Value) -> dict[str, Value]:
    if not isinstance(value, dict):
        raise Fault("has-no-parts")
    return value


def _entry(entry: dict[str, Value], context: Context) -> dict[str, Any]:
    return {
        "key": entry.get("key"),
        "label": as_text(entry.get("label"), context),
        "sign": as_text(entry.get("sign"), context),
        "colour": _colour(entry.get("colour")),
        "texture": entry["texture"] if entry.get("texture") in _TEXTURES else "",
    }


def _piece(piece: dict[str, Value], context: Context) -> dict[str, Any]:
    def number(field: str) -> int | None:
        return None if piece.get(field) is None else as_number(piece[field], context)

    return {
        **as_cell(piece)._asdict(),
        "size": max(number("size") or 1, 1),
        **{field: as_text(piece.get(field), context) for field in ("sign", "label", "note")},
        "colour": _colour(piece.get("colour")),
        "badge": as_text(piece.get("badge"), context),
        "now": number("now"),
        "most": number("most"),
        "chosen": is_true(piece.get("chosen")),
    }


def _colour(value: Value) -> str:
    return value if isinstance(value, str) and _COLOUR.fullmatch(value) else ""
