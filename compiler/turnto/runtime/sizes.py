"""Lists can share their parts, so a few steps can make one too vast to compare or to save."""

from turnto.limits import DEEPEST_CALL, LONGEST_VALUE
from turnto.runtime.values import Fault, Value

_WHOLES = (list, dict)
_MOST_REMEMBERED = 200_000
"""Parts that are kept alive only to be recognised."""


class Sizes:
    """Values never change, so a grid with one new row costs only that row to measure."""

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
