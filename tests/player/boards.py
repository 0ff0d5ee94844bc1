"""A small game on a map, written by hand: two moles walk and dig in a field."""

from typing import Any

from player.routines import D6, STORY, let, local, op, text, with_rule
from turnto.bundle.format import Bundle
from turnto.bundle.operations import Operation
from turnto.bundle.validation import check_bundle

PLAN = ["  ooo~~", "ooooo~~", "  ooo  ", "   $   "]
"""Laid with its corner at 18:19 on a field of 41 by 41."""
LEGEND = [
    {"key": " ", "label": "Soil", "sign": "#", "colour": "#5b4a3a", "texture": "grain"},
    {"key": "o", "label": "Burrow", "sign": ".", "colour": "#e3d3ac"},
    {"key": "~", "label": "Pond", "sign": "~", "colour": "#38b", "texture": "waves"},
    {"key": "$", "label": "Hoard", "sign": "$", "colour": "#d9a520", "texture": "specks"},
    {"key": "!", "label": "Trap", "sign": "!", "colour": "#f00"},
]
MOLES = [
    {"x": 21, "y": 20, "label": "Ada", "sign": "A", "colour": "#3a7d44", "now": 6, "most": 6},
    {"x": 18, "y": 20, "label": "Bo", "sign": "B", "colour": "#3a7d44", "now": 2, "most": 8},
]
PIKE = {"x": 23, "y": 19, "size": 2, "label": "Pike", "note": "<b>Hungry</b>", "badge": "!"}
COLUMNS = ["Mole", "Attack", "Defence", "Life", "Resistance", "Loyalty", "Orders"]


def literal(value: Any) -> Any:
    """The expression that gives this value."""
    if isinstance(value, list):
        return ["list", *map(literal, value)]
    if isinstance(value, dict):
        return ["record", *(part for key in value for part in (key, literal(value[key])))]
    return text(value) if isinstance(value, str) else value


def map_of(grid: Any, legend: Any = (), pieces: Any = ()) -> Operation:
    parts = {"grid": grid, "legend": legend, "pieces": pieces}
    return op("map", **{key: literal([] if part == () else part) for key, part in parts.items()})


def _labelled(*code: Operation | str) -> list[Operation]:
    """A string in the code is a label, which `else` and `next` may name."""
    steps: list[Operation] = []
    places = {}
    for each in code:
        if isinstance(each, str):
            places[each] = len(steps)
        else:
            steps.append(each)
    return [{**s, **{k: places[s[k]] for k in ("else", "next") if k in s}} for s in steps]


def _unless(condition: Any, label: str) -> Operation:
    return op("if", condition=condition, **{"else": label})


def _at(whole: Any, key: Any) -> Any:
    return ["at", whole, text(key) if isinstance(key, str) else key]


def _set(variable: str, value: Any) -> Operation:
    return op("set", variable=variable, value=value)


def _option(deed: str, words: Any, cell: Any = None, mark: str | None = None) -> Any:
    return ["list", ["list", text(deed), cell], words, cell, literal(mark)]


FIELD, TEAM, WHO = ["get", "field"], ["get", "moles"], ["get", "who"]
MOLE = _at(TEAM, WHO)


def _orders(roams: bool) -> list[Operation]:
    """Every burrow can be walked to. North can be dug, and the mole's own cell has two options."""
    north = ["record", "x", _at(MOLE, "x"), "y", ["-", _at(MOLE, "y"), 1]]
    cell = _at(local("cells"), local("n"))
    words = ["join", text("Go to "), _at(cell, "x"), text(":"), _at(cell, "y")]
    fixed = [
        _option("dig", text("Dig north"), north, "↑"),
        _option("nap", text("Nap"), MOLE),
        _option("back", text("Back")),
    ]
    return _labelled(
        let("options", ["list", *fixed]),
        let("cells", ["cells", FIELD, literal(["o", " "] if roams else ["o"])]),
        "next",
        let("n", ["+", local("n"), 1]),
        _unless(["<=", local("n"), ["size", local("cells")]], "done"),
        let("options", ["append", local("options"), _option("go", words, cell)]),
        op("skip", next="next"),
        "done",
        op("leave", value=local("options")),
    )


def _play() -> list[Operation]:
    moles = [["list", n, _at(_at(TEAM, n), "label"), _at(TEAM, n), None] for n in (1, 2)]
    plain = [literal([0, "End the hour"]), literal([-1, "Go up"])]
    deed, cell = _at(local("order"), 1), _at(local("order"), 2)
    x, y = _at(cell, "x"), _at(cell, "y")
    moved = ["put", ["put", MOLE, text("x"), x], text("y"), y]
    tired = ["put", MOLE, text("now"), ["-", _at(MOLE, "now"), 1]]
    return _labelled(
        "hour",
        _set("hour", ["+", ["get", "hour"], 1]),
        op("text", style="log", text=["Hour ", {"value": ["get", "hour"]}, " begins."]),
        "pick",
        _set("who", 0),
        op("ask", options=["list", *moles, *plain], into="who"),
        _unless(local("who"), "hour"),
        _unless([">", local("who"), 0], "done"),
        _set("who", local("who")),
        op("text", style="instruction", text=[{"value": _at(MOLE, "label")}, "’s orders?"]),
        op("ask", options=["call", "orders"], into="order"),
        _unless(["=", deed, text("dig")], "walk"),
        op("cue", text=["Roll for the digging."]),
        op("text", style="log", text=["Dug ", {"value": D6}, " worms."]),
        _set("field", ["put", FIELD, y, ["put", _at(FIELD, y), x, text("o")]]),
        _set("moles", ["put", TEAM, WHO, tired]),
        "walk",
        _unless(["=", deed, text("go")], "pick"),
        _set("moles", ["put", TEAM, WHO, moved]),
        op("skip", next="pick"),
        "done",
    )


def _board() -> list[Operation]:
    moles = [["put", _at(TEAM, n), text("chosen"), ["=", WHO, n]] for n in (1, 2)]
    return _labelled(
        _unless(["get", "hour"], "done"),
        op("text", text=["Hour ", {"value": ["get", "hour"]}]),
        op("map", grid=FIELD, legend=literal(LEGEND), pieces=["list", literal(PIKE), *moles]),
        "done",
    )


def field() -> list[list[str]]:
    rows = [""] * 18 + [" " * 17 + line for line in PLAN] + [""] * 19
    return [list(row.ljust(41)) for row in rows]


def burrow(story: str = STORY, roams: bool = False) -> Bundle:
    """Paragraph 2 is played on the map, until "Go up" leads on to its own choice.

    A mole that `roams` can walk to any cell of soil too.
    """
    row = ["Ada the Elder", "10", "12", "10/12", "11", "10", "digging north"]
    table = [
        op("row", cells=[[title] for title in COLUMNS], head=True),
        op("row", cells=[[cell] for cell in row]),
    ]
    routines = {"orders": _orders(roams), "board": _board(), "team": table}
    memories = {"field": literal(field()), "moles": literal(MOLES), "who": 0, "hour": 0}
    bundle = with_rule(*_play(), story=story, memories=memories, **routines)
    sheet = [{"title": "Moles", "routine": "team"}]
    return check_bundle({**bundle, "board": "board", "sheet": sheet})
