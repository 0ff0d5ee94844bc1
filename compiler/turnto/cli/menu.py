"""Which choices a prompt lists, and by what numbers. A map may offer hundreds."""

from turnto.runtime.grids import Cell
from turnto.runtime.maps import covers
from turnto.runtime.offers import Choice
from turnto.runtime.processor import Event

_FEW = 8
_MOST_NOTABLE = 24
_SMALL_MAP = 80


class Menu:
    def __init__(self, choices: list[Choice], drawn: Event | None, renumber: bool) -> None:
        """With `renumber` the listed choices come first, so that their numbers have no gaps."""
        pieces = drawn["pieces"] if drawn else []
        notable: list[Choice] = []
        ordinary: list[Choice] = []
        self.marks: dict[Cell, str] = {}
        """For each cell that has a choice, its first mark or nothing."""
        for choice in choices:
            if choice.cell:
                cell = Cell(**choice.cell)
                self.marks[cell] = self.marks.get(cell) or choice.mark
                is_notable = choice.mark or any(covers(piece, *cell) for piece in pieces)
                (notable if is_notable else ordinary).append(choice)
        self.has_cells = bool(self.marks)
        if drawn and len(ordinary) * 2 > len(drawn["rows"]) * len(drawn["rows"][0]) > _SMALL_MAP:
            # Marks on most of a large map would only hide it.
            kept = {Cell(**choice.cell) for choice in notable if choice.cell}
            self.marks = {cell: mark for cell, mark in self.marks.items() if cell in kept}
        self.unlisted = [
            *(notable if len(notable) > _MOST_NOTABLE else ()),
            *(ordinary if len(ordinary) > _FEW else ()),
        ]
        left_out = {choice.position for choice in self.unlisted}
        self.listed = [choice for choice in choices if choice.position not in left_out]
        self.numbered = [*self.listed, *self.unlisted] if renumber else choices

    def line(self, choice: Choice) -> str:
        label = f"{choice.text} ({choice.note})" if choice.note else choice.text
        if choice.cell:
            place = cell_name(choice)
            label = " ".join(filter(None, (choice.mark, label)))
            label += "" if place in label.split() else f" ({place})"
        return f"{self.numbered.index(choice) + 1:>3}. {label}"


def cell_name(choice: Choice) -> str:
    return f"{choice.cell['x']}:{choice.cell['y']}" if choice.cell else ""
