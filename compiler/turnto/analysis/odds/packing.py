"""A whole state as one integer, with a field for each variable, start value and box.

The lowest field holds the number of a `Position`. A field of 0 stands for the value that the first
hero began with, so to forget a variable is to clear its field.
"""

import marshal
from collections.abc import Callable, Iterable

from turnto.analysis.engine.keys import PLAIN_FORMAT
from turnto.analysis.engine.slots import box_slot, start_slot
from turnto.analysis.odds.budget import OverBudget
from turnto.bundle.format import Variable
from turnto.runtime.state import State, Story
from turnto.runtime.values import Value

_WIDTH = 24
POSITION = (1 << _WIDTH) - 1
_SCATTER = 0x9E3779
"""Python hashes an integer by adding up its parts, so small codes would often collide."""


class Field:
    def __init__(self, shift: int, width: int, first: Value, cap: int | None) -> None:
        self._shift = shift
        self._most = (1 << width) - 1
        self._cap = cap
        self.mask = self._most << shift
        self._codes: dict[object, int] = {}
        self._values: dict[int, Value] = {}
        self.bits(first)

    def value(self, state: int) -> Value:
        return self._values[state >> self._shift & self._most]

    def bits(self, value: Value) -> int:
        if isinstance(value, int):
            key: object = value if self._cap is None else (value := min(value, self._cap))
        else:
            key = marshal.dumps(value, PLAIN_FORMAT)
        if key not in self._codes:
            if len(self._codes) > self._most:
                raise OverBudget
            code = self._codes[key] = len(self._codes) * _SCATTER & self._most
            self._values[code] = value
        return self._codes[key] << self._shift


class Packing:
    def __init__(self, story: Story, first: State, cap: Callable[[str], int | None]) -> None:
        self._variables = [each["id"] for each in story.stored]
        self._next = _WIDTH
        self.fields: dict[str, Field] = {}
        """By variable or slot."""
        widths = {each["id"]: 1 if _is_a_bit(each) else _WIDTH for each in story.stored}
        for name, width in widths.items():
            is_memory = story.variables[name]["kind"] == "memory"
            self._add(name, width, first.values[name], None if is_memory else cap(name))
        for key, paragraph in story.paragraphs.items():
            for box in paragraph.get("boxes", ()):
                self._add(box_slot(key, box), 1, 0)
        # Last, because they are seldom other than 0, and short integers are quicker.
        for name, width in widths.items():
            self._add(start_slot(name), width, first.starts.get(name, 0))
        self.everything = (1 << self._next) - 1 - POSITION

    def pack(self, state: State) -> int:
        """One that has no box ticked."""
        return sum(
            self.fields[name].bits(state.values[name])
            | self.fields[start_slot(name)].bits(state.starts.get(name, 0))
            for name in self._variables
        )

    def mask(self, names: Iterable[str]) -> int:
        return sum(self.fields[name].mask for name in set(names) if name in self.fields)

    def _add(self, name: str, width: int, first: Value, cap: int | None = None) -> None:
        self.fields[name] = Field(self._next, width, first, cap)
        self._next += width


def _is_a_bit(variable: Variable) -> bool:
    return variable["kind"] != "memory" and (variable["min"], variable.get("max")) == (0, 1)
