"""Which choices and secrets may be waiting at each offer of a paragraph."""

from collections.abc import Iterator

from turnto.bundle.operations import Code, next_positions, traits

_Waiting = tuple[frozenset[int], frozenset[int]]
"""Those that may be waiting, and those that must be."""
_NOTHING: _Waiting = (frozenset(), frozenset())


class Menus:
    def __init__(self, code: Code) -> None:
        self._code = code
        self._owners: dict[int, int] = {}
        """For each position in a choice's block, the innermost such choice."""
        self._recurring: set[int] = set()
        """Those within a choice that can be repeated, which may be spent when they are met."""
        for position, operation in enumerate(code):
            if operation["op"] == "choice":
                block = range(position + 1, operation["next"])
                self._owners.update(dict.fromkeys(block, position))
                self._recurring.update(block if operation.get("repeat") else ())
        self._at: dict[int, _Waiting] = {0: _NOTHING}
        self.offers: dict[int, list[int]] = {}
        """By the position of an offer: those that may be waiting there."""
        self._spread()
        uncertain = {each for at in self.offers for each in self._at[at][0] - self._at[at][1]}
        self.flagged = sorted(uncertain - self._recurring)
        """Whether one of these is waiting takes a variable to tell."""

    def is_certain(self, choice: int, offer: int) -> bool:
        return choice in self._at[offer][1]

    def returns_from(self, again: int) -> list[int]:
        """The offers that the block which ends there may go back to."""
        return [at for at, waiting in self.offers.items() if self._owners.get(again) in waiting]

    def _spread(self) -> None:
        has_changed = True
        while has_changed:
            has_changed = False
            for position in range(len(self._code)):
                for target, (may, must) in self._after(position) if position in self._at else ():
                    old = self._at.get(target)
                    self._at[target] = (old[0] | may, old[1] & must) if old else (may, must)
                    has_changed |= target <= position and self._at[target] != old

    def _after(self, position: int) -> Iterator[tuple[int, _Waiting]]:
        operation = self._code[position]
        may, must = self._at[position]
        if operation["op"] == "again":
            owner = self._owners[position]
            spent = set() if self._code[owner].get("repeat") else {owner}
            for offer in self.returns_from(position):
                outer_may, outer_must = self._at[offer]
                yield offer, (outer_may | may, (outer_must - spent) | must)
            return
        if "option" in traits(operation):
            may, must = may | {position}, must | ({position} - self._recurring)
        elif operation["op"] == "offer":
            self.offers[position] = sorted(may)
            yield from ((each + 1, _NOTHING) for each in may if self._code[each]["op"] == "choice")
            may, must = _NOTHING
        yield from ((target, (may, must)) for target in next_positions(operation, position))
