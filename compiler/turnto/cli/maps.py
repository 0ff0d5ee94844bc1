"""A `map` event as lines of text: all of it, or the part that the terminal has room for."""

from collections import Counter
from collections.abc import Collection, Iterator
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from turnto.runtime.grids import Cell
from turnto.runtime.processor import Event

_MARGIN = 2
OFFERED = "*"
"""Follows the sign of a cell that has a choice, unless the choice has a narrow mark of its own."""
_WIDEST_SIGN = 2

Look = tuple[str, str]
"""A sign and its style."""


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


class TextMap:
    """Each cell is its sign and then one more place, for the mark of a choice."""

    def __init__(self, drawn: Event, marks: dict[Cell, str]) -> None:
        self.drawn = drawn
        self.marks = marks
        values = dict.fromkeys(value for row in drawn["rows"] for value in row)
        self._entries: dict[object, Event] = {}
        for entry in drawn["legend"]:
            if not isinstance(entry["key"], list | dict):
                self._entries.setdefault(entry["key"], entry)
        self._ground = {value: self._ground_look(value) for value in values}
        looks = [*self._ground.values(), *map(_piece_look, drawn["pieces"])]
        self._sign_width = max(1, *(cell_len(sign) for sign, _ in looks))
        self._margin = len(str(len(drawn["rows"]))) + 1

    def columns_within(self, width: int) -> int:
        return max((width - self._margin) // (self._sign_width + 1), 1)

    def lines(self, window: Window) -> Iterator[Text]:
        yield from self._ruler(window.columns)
        pieces = self._pieces_by_cell(window)
        for y in window.rows:
            line = Text.assemble((f"{y:>{self._margin - 1}} ", "dim"))
            for x in window.columns:
                sign, style = pieces.get((x, y)) or self._ground[self.drawn["rows"][y - 1][x - 1]]
                mark = self._mark(Cell(x, y))
                line.append(set_cell_size((sign or " ") + mark, self._sign_width + 1), style)
            yield line

    def legend(self, window: Window) -> list[Text]:
        rows = self.drawn["rows"]
        seen = {rows[y - 1][x - 1] for y in window.rows for x in window.columns}
        return [
            Text.assemble(self._ground[key], f" {entry['label']}")
            for key, entry in self._entries.items()
            if key in seen and entry["label"]
        ]

    def pieces(self) -> Iterator[Text]:
        everything = whole(self.drawn)
        for piece in self.drawn["pieces"]:
            if piece["x"] not in everything.columns or piece["y"] not in everything.rows:
                continue
            gauge = "/".join(str(piece[end]) for end in ("now", "most") if piece[end] is not None)
            badge = f"[{piece['badge']}]" if piece["badge"] else ""
            sign, style = _piece_look(piece)
            words = filter(None, (f"{piece['x']}:{piece['y']}", piece["label"], badge, gauge))
            yield Text.assemble(
                "» " if piece["chosen"] else "  ",
                (set_cell_size(sign, self._sign_width), style),
                " " + " ".join(words),
                (f" — {piece['note']}" if piece["note"] else "", "dim"),
            )

    def _ruler(self, columns: range) -> Iterator[Text]:
        """Numbers that are wider than a sign are written downwards."""
        digits = len(str(columns[-1]))
        numbers = [str(x).rjust(digits) for x in columns]
        for tier in [numbers] if digits <= self._sign_width else zip(*numbers, strict=True):
            heads = (each.strip().ljust(self._sign_width) for each in tier)
            yield Text(" " * self._margin + " ".join(heads), "dim")

    def _pieces_by_cell(self, window: Window) -> dict[tuple[int, int], Look]:
        def within(first: int, size: int, bounds: range) -> range:
            return range(max(first, bounds.start), min(first + size, bounds.stop))

        return {
            (x, y): _piece_look(piece)
            for piece in self.drawn["pieces"]
            for y in within(piece["y"], piece["size"], window.rows)
            for x in within(piece["x"], piece["size"], window.columns)
        }

    def _ground_look(self, value: int | str | None) -> Look:
        entry = self._entries.get(value)
        if entry is None:
            return _fitted("" if value is None else str(value)), ""
        return _fitted(entry["sign"] or entry["label"][:1]), _style(entry["colour"])

    def _mark(self, cell: Cell) -> str:
        if cell not in self.marks:
            return ""
        mark = _fitted(self.marks[cell]).strip()
        return mark if cell_len(mark) == 1 else OFFERED


def _piece_look(piece: Event) -> Look:
    style = _style(piece["colour"]) + (" bold reverse" if piece["chosen"] else " bold")
    return _fitted(piece["sign"] or piece["label"][:1] or "?"), style


def _fitted(sign: str) -> str:
    """Terminals disagree on the width of what follows a variation selector, so it is left out."""
    sign = "".join(each for each in sign if each.isprintable() and each not in "\ufe0e\ufe0f")
    return set_cell_size(sign, min(cell_len(sign), _WIDEST_SIGN))


def _style(colour: str) -> str:
    """The colour goes behind the sign, which can then be read on a dark or a light terminal."""
    if not colour:
        return ""
    digits = colour[1:] if len(colour) == 7 else "".join(each * 2 for each in colour[1:])
    red, green, blue = bytes.fromhex(digits)
    is_light = 299 * red + 587 * green + 114 * blue > 140_000
    return f"{'black' if is_light else 'bright_white'} on #{digits.lower()}"
