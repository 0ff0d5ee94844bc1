"""What rules compute with: integers, texts, lists, records and none. None of them ever changes.

A declared name or a paragraph is a record with the one key `@name` or `@paragraph`.
"""

from typing import Any

from turnto.limits import DEEPEST_CALL, LONGEST_VALUE

Value = Any

NAME = "@name"
PARAGRAPH = "@paragraph"

_WHOLES = (list, dict)
_MOST_REMEMBERED = 200_000
"""Parts that are kept alive only to be recognised."""


class Fault(Exception):
    """Something impossible, named by its phrase in `errors.toml`. The machine adds the place."""


class Rejection(Fault):
    """The rules refuse the move, in words of their own."""

    def __init__(self, text: str) -> None:
        super().__init__("rejected")
        self.text = text


def tagged(value: Value, tag: str) -> str | None:
    """The id that the value stands for, if it is a name or a paragraph as `tag` asks."""
    found = value.get(tag) if isinstance(value, dict) else None
    return found if isinstance(found, str) else None


def is_true(value: Value) -> bool:
    return isinstance(value, dict) or bool(value)


def as_list(value: Value) -> list[Value]:
    if not isinstance(value, list):
        raise Fault("not-a-list")
    return value


def checked_length(length: int) -> int:
    if length > LONGEST_VALUE:
        raise Fault("value-too-long")
    return max(length, 0)


def list_index(items: list[Value], position: int) -> int:
    if not 1 <= position <= len(items):
        raise Fault("no-such-position")
    return position - 1


def record_key(key: Value) -> str:
    found = key if isinstance(key, str) else tagged(key, NAME)
    if found is None:
        raise Fault("not-a-key")
    return found


class Sizes:
    """Lists can share their parts, so a few steps can make one too vast to compare or to save.

    Values never change, so a grid with one new row costs only that row to measure.
    """

    def __init__(self) -> None:
        # Each entry holds its value, so that no other can come to have the same id.
        self._known: dict[int, tuple[int, int, Value]] = {}
        self._remembered = 0

    def bounded(self, value: Value) -> Value:
        if isinstance(value, _WHOLES):
            if self._remembered > _MOST_REMEMBERED:
                self._known, self._remembered = {}, 0
            self._measure(value, DEEPEST_CALL)
        return value

    def _measure(self, whole: Value, room: int) -> tuple[int, int, Value]:
        """Its parts in all and its levels, of which there is room for so many."""
        known = self._known.get(id(whole))
        if known is None and room > 0:
            parts, below = len(whole), 0
            for part in whole.values() if isinstance(whole, dict) else whole:
                if isinstance(part, _WHOLES) and parts <= LONGEST_VALUE:
                    its_parts, its_levels, _ = self._measure(part, room - 1)
                    parts += its_parts
                    below = max(below, its_levels)
            known = self._known[id(whole)] = (parts, below + 1, whole)
            self._remembered += len(whole) + 1
        if known is None or known[0] > LONGEST_VALUE or known[1] > room:
            raise Fault("value-too-large")
        return known
