"""What a save needs of the past: the path, the last arrival, and the moves made since."""

import re
from dataclasses import dataclass, field

from turnto.bundle.format import Volume
from turnto.runtime.machine import Machine
from turnto.runtime.offers import GO_ON, SETTLE, Choice
from turnto.runtime.state import Frame, State


@dataclass(frozen=True)
class Checkpoint:
    """The state on arrival at the current paragraph, and what the reader has done there since."""

    state: State
    moves: list[str] = field(default_factory=list)
    begun: bool = True
    """False until the first arrival, when there is no state yet but the paragraph to come."""


class Journal:
    """Makes moves in a machine, and notes them."""

    def __init__(self, machine: Machine, path: list[str]) -> None:
        self.machine = machine
        self.path = path
        self.checkpoint = Checkpoint(State())
        machine.on_arrival = self._arrived

    def begin(self, book: Volume) -> None:
        start = Frame(self.machine.story.paragraphs[book["start"]])
        self.checkpoint = Checkpoint(State(frames=[start]), begun=False)
        self.machine.begin(book)

    def pick(self, choice: Choice) -> None:
        # Pauses are left out, so that a save loads with or without them.
        if choice.key not in (GO_ON, SETTLE):
            self.checkpoint.moves.append(choice.key)
        self.machine.pick(choice)

    def answer(self, number: int) -> None:
        self.checkpoint.moves.append(f"@{number}")
        self.machine.answer(number)

    def pass_pauses(self) -> None:
        while (choices := self.machine.offer.choices) and choices[0].key == GO_ON:
            self.pick(choices[0])

    def repeat(self, key: str) -> bool:
        """Whether that move could still be made."""
        self.pass_pauses()
        offer = self.machine.offer
        if offer.number and re.fullmatch("@-?[0-9]{1,16}", key):
            low, high = offer.number
            if fits := low <= int(key[1:]) <= high:
                self.answer(int(key[1:]))
            return fits
        choice = next((choice for choice in offer.choices if choice.key == key), None)
        if choice:
            self.pick(choice)
        return choice is not None

    def _arrived(self) -> None:
        self.path.append(self.machine.frame.paragraph["id"])
        self.checkpoint = Checkpoint(self.machine.state.copy())
