"""A bundle with a board, cell options and a table on the sheet, written as bare routines."""

from player.routines import STORY, keep, let, local, op, text, with_rule
from turnto.bundle.validation import check_bundle

LEGEND = [
    {"key": "#", "label": "Rock", "sign": "#", "colour": "#444"},
    {"key": ".", "label": "Cave floor", "sign": "."},
    {"key": "~", "label": "Lava", "sign": "~", "colour": "#ff4400", "texture": "waves"},
    {"key": "h", "label": "Hard rock", "sign": "H"},
    {"key": "$", "label": "Gold", "sign": "$"},
]
CAVE = ["h#####", "#..~~#", "#..~~#", "#....#", "######"]
PIECES = [
    {"x": 2, "y": 2, "sign": "g", "label": "Goblin 1", "note": "digging", "now": 6, "most": 8},
    {"x": 2, "y": 3, "size": 2, "sign": "W", "label": "Lava worm", "badge": "!"},
    {"x": 5, "y": 4, "sign": "g", "label": "Goblin 12"},
]
TABLE = [
    ["Creature", "Life", "Mood", "Order"],
    ["Goblin 1", "6/8", "−1", "Dig north"],
    ["Goblin 12", "3/8", "2", "—"],
]


def literal(value):
    """The expression that gives this value."""
    if isinstance(value, str):
        return text(value)
    if isinstance(value, list):
        return ["list", *map(literal, value)]
    if isinstance(value, dict):
        return ["record", *(part for key in value for part in (key, literal(value[key])))]
    return value


def on(x, y, words, mark=None):
    return [words, words, {"x": x, "y": y}, mark]


OPTIONS = [
    on(2, 1, "Dig north", "^"),
    on(5, 4, "Attack"),
    on(5, 4, "Talk"),
    ["Rest", "Rest"],
    ["Roll", "Roll"],
]


def drawing(rows=CAVE, legend=LEGEND, pieces=PIECES):
    grid = literal([list(row) for row in rows])
    return op("map", grid=grid, legend=literal(legend), pieces=literal(pieces))


def cave(options=OPTIONS, board=None, story=STORY):
    """Paragraph 2 asks for ever. The board counts the hours, and every move but “Rest” is one."""
    bundle = with_rule(
        keep(1),
        op("ask", options=literal(options), into="order"),
        op("text", text=["Done: ", {"value": local("order")}]),
        let("die", ["if", ["=", local("order"), text("Roll")], ["dice", 1, 6], 0]),
        keep(["+", ["get", "kept"], ["!=", local("order"), text("Rest")]]),
        op("skip", next=1),
        story=story,
        board=[
            op("if", condition=["get", "kept"], **{"else": 3}),
            board or drawing(),
            op("text", text=["Hour ", {"value": ["get", "kept"]}]),
        ],
        band=[
            op("text", text=["Mana is low."]),
            *(op("row", cells=[[cell] for cell in row], head=row is TABLE[0]) for row in TABLE),
        ],
    )
    return check_bundle(
        {**bundle, "board": "board", "sheet": [{"title": "Band", "routine": "band"}]}
    )
