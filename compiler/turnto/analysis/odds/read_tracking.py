"""Plays one step for one hero, and notes how little of him it looked at."""

from collections.abc import Iterable
from copy import copy
from typing import Any, cast

from turnto.analysis.engine.runner import Point, Runner
from turnto.analysis.engine.slots import Place, box_slot, start_slot
from turnto.analysis.odds.packing import Packing
from turnto.bundle.expressions import HAVING, forms
from turnto.bundle.format import Variable
from turnto.runtime.state import Story
from turnto.runtime.values import Value


class Sheet(dict[str, Value]):
    """The values, starts and ticks of a packed state, each unpacked when it is first read."""

    def __init__(self, packing: Packing, hero: int) -> None:
        self._fields = packing.fields
        self._hero = hero
        self._first: dict[str, Value] = {}
        self.reads = 0
        """The fields that were read before they were written."""

    def __missing__(self, name: str) -> Value:
        field = self._fields[name]
        self.reads |= field.mask
        value = self[name] = self._first[name] = field.value(self._hero)
        return value

    def get(self, name: str, default: Value = None, /) -> Value:
        return self[name] if name in self._fields else default

    def writes(self) -> tuple[int, int]:
        """The fields that changed, and their new bits."""
        mask = bits = 0
        for name, value in self.items():
            if name not in self._first or self._first[name] is not value:
                field = self._fields[name]
                mask |= field.mask
                bits |= field.bits(value)
        return mask, bits


class _Starts:
    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet

    def get(self, name: str, default: Value) -> Value:
        return self._sheet.get(start_slot(name), default)

    def __or__(self, starts: dict[str, Value]) -> "_Starts":
        self._sheet.update({start_slot(name): value for name, value in starts.items()})
        return self


class _Ticks:
    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet

    def __contains__(self, tick: tuple[str, str]) -> bool:
        return bool(self._sheet[box_slot(*tick)])

    def __or__(self, ticks: Iterable[tuple[str, str]]) -> "_Ticks":
        self._sheet.update({box_slot(*each): 1 for each in ticks})
        return self


class TrackingRunner(Runner):
    def __init__(self, story: Story, packing: Packing, stops: Iterable[Place]) -> None:
        story = copy(story)
        # To settle these after every change would only read them.
        story.moving_limits = [each for each in story.moving_limits if limits_can_move(each)]
        stats = {each["id"] for each in story.stored if is_reported(each)}
        super().__init__(story, watched=stats, stops=stops)
        self._packing = packing
        self._steady = {
            each["id"]: least
            for each in story.stored
            if each["kind"] != "memory"
            and isinstance(least := each["min"], int)
            and not limits_can_move(each)
        }

    def step_from(self, point: Point, hero: int, option: Value) -> Sheet:
        self.restore(point)
        state = self.state
        sheet = state.values = Sheet(self._packing, hero)
        state.starts, state.ticks = cast(Any, _Starts(sheet)), cast(Any, _Ticks(sheet))
        self.take(option)
        state.values, state.starts, state.ticks = {}, {}, frozenset()
        return sheet

    def store(self, variable: Variable, value: Value) -> bool:
        """A wound is the same whatever the maximum, so that is not looked at."""
        name, values = variable["id"], self.state.values
        if name not in self._steady or not isinstance(value, int) or value > values[name]:
            return super().store(variable, value)
        old, values[name] = values[name], max(value, self._steady[name])
        if old != values[name] and name in self.watched:
            self.changes.append((name, old, values[name]))
        return bool(old != values[name])


def limits_can_move(variable: Variable) -> bool:
    parts = forms(variable["min"], variable.get("max"))
    return any(form[0] == "get" or form[0] in HAVING["indirect"] for form in parts)


def is_reported(variable: Variable) -> bool:
    return variable["kind"] == "stat" and not variable.get("hidden")
