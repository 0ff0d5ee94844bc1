"""One reader's play: the machine, with the path so far, undo and saves."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any

from turnto.bundle.format import Bundle, Ending, Kind, Variable, Volume
from turnto.errors import MoveError, PlayError, TurntoError
from turnto.limits import MOST_ITEMS_LISTED
from turnto.messages import Message
from turnto.names import fold
from turnto.runtime.dice import Dice
from turnto.runtime.machine import Machine
from turnto.runtime.offers import GO_ON, SETTLE, Choice, DiceWanted, Offer
from turnto.runtime.processor import Event
from turnto.runtime.saves import Save, check_save, restore_state, state_to_save
from turnto.runtime.state import Frame, State, Story


@dataclass(frozen=True)
class _Checkpoint:
    """The state on arrival at the current paragraph, and what the reader has done there since."""

    state: State
    moves: tuple[str, ...] = ()
    dice: tuple[int, ...] = ()
    begun: bool = True
    """False until the first arrival, when there is no state yet but the paragraph to come."""


@dataclass(frozen=True)
class _Moment:
    state: State
    dice: Dice
    offer: Offer
    events: list[Event]
    path_length: int
    checkpoint: _Checkpoint


class Game:
    """A play of a bundle. A move that raises an error leaves the game as it was."""

    def __init__(
        self,
        bundle: Bundle,
        *,
        seed: int = 0,
        dice: Iterable[int] = (),
        save: object | None = None,
        book: str | None = None,
        real_dice: bool = False,
        paced: bool = False,
    ) -> None:
        self.bundle = bundle
        self.notices: list[Message] = []
        """What in the save no longer fitted the book."""
        self._story = Story(bundle)
        self._machine = Machine(self._story, State(), Dice(seed, dice))
        self._machine.dice.real = real_dice
        self._machine.paced = paced
        self._machine.on_arrival = self._arrived
        self._path: list[str] = []
        self._history: list[_Moment] = []
        self._checkpoint = _Checkpoint(State())
        self._events_recorded = 0
        if save is None:
            self._begin(_way_in(bundle, book))
            self._record_dice()
        else:
            self._load(check_save(self._story, save))

    @property
    def paragraph(self) -> str:
        return self._machine.frame.paragraph["name"]

    @property
    def number(self) -> int:
        return self._machine.frame.paragraph["number"]

    @property
    def path(self) -> list[str]:
        """Every paragraph entered or returned to."""
        return [self._story.paragraphs[paragraph]["name"] for paragraph in self._path]

    @property
    def ending(self) -> Ending | None:
        return self._machine.state.ending

    @property
    def choices(self) -> list[Choice]:
        """The open choices; `choose(1)` picks the first."""
        return list(self._machine.offer.choices)

    @property
    def closed_choices(self) -> list[Choice]:
        return list(self._machine.offer.closed)

    @property
    def stuck(self) -> bool:
        offer = self._machine.offer
        return not (self.ending or offer.choices or offer.secrets or offer.dice or offer.number)

    @property
    def real_dice(self) -> bool:
        """Whether play waits for the reader's own dice."""
        return self._machine.dice.real

    @real_dice.setter
    def real_dice(self, real: bool) -> None:
        self._machine.dice.real = real

    @property
    def dice_wanted(self) -> DiceWanted | None:
        return self._machine.offer.dice

    @property
    def number_wanted(self) -> tuple[int, int] | None:
        """The least and the most that `turn_to` takes in answer to a rule's question."""
        return self._machine.offer.number

    @property
    def events(self) -> list[Event]:
        """What the reader has been shown since the last move."""
        return self._machine.events

    @property
    def unused_dice(self) -> list[int]:
        return self._machine.dice.given.copy()

    @property
    def can_undo(self) -> bool:
        return bool(self._history)

    @property
    def machine(self) -> Machine:
        """For tools within Turnto; it is no part of the public API."""
        return self._machine

    @property
    def codewords(self) -> list[str]:
        return [variable["name"] for variable, value in self.sheet("codeword") if value]

    @property
    def flags(self) -> list[str]:
        return [variable["name"] for variable, value in self.sheet("flag") if value]

    @property
    def items(self) -> dict[str, int]:
        return {variable["name"]: value for variable, value in self.sheet("item") if value}

    @property
    def stats(self) -> dict[str, int]:
        return {variable["name"]: value for variable, value in self.sheet("stat")}

    @property
    def counters(self) -> dict[str, int]:
        return {variable["name"]: value for variable, value in self.sheet("counter")}

    def sheet(self, kind: Kind) -> list[tuple[Variable, int]]:
        """Those of one kind, with their values. A derived stat is 0 until the start is rolled."""
        machine = self._machine
        values = machine.state.values
        return [
            (
                each,
                machine.value(["get", each["id"]])
                if machine.state.starts
                else values.get(each["id"], 0),
            )
            for each in self.bundle["variables"]
            if each["kind"] == kind and not each.get("hidden")
        ]

    def sections(self) -> list[tuple[str, list[Event]]]:
        """The rules' own parts of the sheet: each title, with its `text` and `row` events."""
        machine = self._machine
        return [
            (section["title"], machine.recite(self._story.routines[section["routine"]], []))
            for section in (self.bundle.get("sheet", []) if machine.state.starts else [])
        ]

    def choose(self, number: int) -> None:
        """Pick an open choice, counting from 1."""
        choices = self._machine.offer.choices
        if not 1 <= number <= len(choices):
            phrase = "errors.story-over" if self.ending else "errors.choice-not-open"
            raise MoveError(
                Message(phrase, number=number, count=len(choices), paragraph=self.paragraph)
            )
        self._move(lambda: self._pick(choices[number - 1]))

    def turn_to(self, number: int) -> None:
        """Type a number: that of a secret paragraph, or the one that a rule asks for."""
        if self.number_wanted:
            low, high = self.number_wanted
            if not low <= number <= high:
                raise MoveError(Message("errors.number-out-of-range", low=low, high=high))
            self._move(lambda: self._answer(number))
            return
        for target in self._machine.offer.secrets:
            if self._story.paragraphs[target]["number"] == number:
                break
        else:
            raise MoveError(Message("errors.no-secret", number=number, paragraph=self.paragraph))
        self._move(lambda: self._machine.follow_secret(target))

    def enter_dice(self, dice: Iterable[int]) -> None:
        """The reader's own dice. Any beyond those wanted serve the rest of the running rule."""
        self._wanted()
        self._move(lambda: self._give(dice))

    def let_program_roll(self, to_the_end: bool = False) -> None:
        """The dice that are wanted now, or all until the running rule is settled."""
        wanted, machine = self._wanted(), self._machine

        def roll() -> None:
            machine.state.hurried = to_the_end and bool(machine.state.calls)
            self._give([machine.dice.generate(wanted.sides) for _ in range(wanted.dice)])

        self._move(roll)

    def undo(self) -> None:
        """Take back the last move. The dice go back too, so the same move rolls the same."""
        if not self._history:
            raise MoveError(Message("errors.nothing-to-undo"))
        moment = self._history.pop()
        machine = self._machine
        moment.dice.real = machine.dice.real
        machine.state, machine.dice = moment.state, moment.dice
        machine.offer, machine.events = moment.offer, moment.events
        del self._path[moment.path_length :]
        self._checkpoint = moment.checkpoint

    def save(self) -> Save:
        """Plain JSON data, for `Game(bundle, save=…)` or the web player."""
        return {
            **state_to_save(self._story, self._checkpoint.state),
            "path": self._path[:-1],
            "moves": list(self._checkpoint.moves),
            "dice": list(self._checkpoint.dice),
            "seed": self._machine.dice.seed,
            "drawn": self._machine.dice.drawn,
            "begun": self._checkpoint.begun,
            "realDice": self.real_dice,
        }

    def to_json(self) -> dict[str, Any]:
        """The play as `turnto play --format json` prints it."""
        if sum(self.items.values()) > MOST_ITEMS_LISTED:
            raise PlayError(Message("errors.too-many-items"))
        return {
            "paragraph": self.paragraph,
            "path": self.path,
            "ending": self.ending,
            "choices": [choice.text for choice in self.choices],
            "codewords": self.codewords,
            "flags": self.flags,
            "items": [name for name, count in self.items.items() for _ in range(count)],
            "stats": self.stats,
            "counters": self.counters,
            **({"number_wanted": list(self.number_wanted)} if self.number_wanted else {}),
        }

    def _move(self, play: Callable[[], None]) -> None:
        machine = self._machine
        self._history.append(
            _Moment(
                machine.state.copy(),
                machine.dice.copy(),
                machine.offer,
                machine.events,
                len(self._path),
                self._checkpoint,
            )
        )
        machine.events = []
        self._events_recorded = 0
        try:
            play()
        except TurntoError:
            self.undo()
            raise
        self._record_dice()

    def _begin(self, book: Volume) -> None:
        start = Frame(self._story.paragraphs[book["start"]])
        self._checkpoint = _Checkpoint(State(frames=[start]), begun=False)
        self._machine.begin(book)

    def _record_move(self, key: str) -> None:
        self._checkpoint = replace(self._checkpoint, moves=(*self._checkpoint.moves, key))

    def _pick(self, choice: Choice) -> None:
        # Pauses are left out, so that a save loads with or without them.
        if choice.key not in (GO_ON, SETTLE):
            self._record_move(choice.key)
        self._machine.pick(choice)

    def _answer(self, number: int) -> None:
        self._record_move(f"@{number}")
        self._machine.answer(number)

    def _wanted(self) -> DiceWanted:
        if self.dice_wanted is None:
            raise MoveError(Message("errors.no-dice-wanted"))
        return self.dice_wanted

    def _give(self, dice: Iterable[int]) -> None:
        self._machine.dice.typed += dice
        self._machine.go_on()

    def _arrived(self) -> None:
        self._path.append(self._machine.frame.paragraph["id"])
        self._checkpoint = _Checkpoint(self._machine.state.copy())
        self._events_recorded = len(self.events)

    def _record_dice(self) -> None:
        fresh = self.events[self._events_recorded :]
        rolled = [die["value"] for event in fresh for die in event.get("dice", ())]
        self._checkpoint = replace(self._checkpoint, dice=(*self._checkpoint.dice, *rolled))
        self._events_recorded = len(self.events)

    def _load(self, save: Save) -> None:
        machine = self._machine
        given, real = machine.dice.given, machine.dice.real
        begun = save.get("begun", True)
        if begun:
            self._restore(save)
        machine.dice = Dice(int(save["seed"]), drawn=int(save["drawn"]))
        machine.dice.replayed = [int(die) for die in save["dice"]]
        machine.dice.real = real
        if begun:
            machine.resume()
        else:
            book = self._story.paragraphs[save["frames"][-1]["paragraph"]]["book"]
            self._begin(self._story.books[book])
        if not all(map(self._replay, save["moves"])):
            self.notices.append(Message("errors.save-paragraph-changed", paragraph=self.paragraph))
        machine.dice.replayed = []
        machine.dice.given = given
        self._record_dice()

    def _restore(self, save: Save) -> None:
        machine = self._machine
        # Names that were declared after the save was made take their start values.
        machine.dice = Dice(int(save["seed"]))
        machine.state.frames = [Frame(self._story.paragraphs[save["frames"][-1]["paragraph"]])]
        machine.roll_start_values()
        self.notices = restore_state(self._story, save, machine.state)
        machine.settle_all()
        machine.events = []
        self._path = [name for name in save["path"] if name in self._story.paragraphs]

    def _replay(self, key: str) -> bool:
        """Whether that move could still be made."""
        while self.choices and self.choices[0].key == GO_ON:
            self._pick(self.choices[0])
        if self.number_wanted and re.fullmatch("@-?[0-9]{1,16}", key):
            low, high = self.number_wanted
            if fits := low <= int(key[1:]) <= high:
                self._answer(int(key[1:]))
            return fits
        choice = next((choice for choice in self.choices if choice.key == key), None)
        if choice:
            self._pick(choice)
        return choice is not None


def _way_in(bundle: Bundle, wanted: str | None) -> Volume:
    ways = [book for book in bundle["books"] if book.get("entry", True)]
    for book in ways:
        if wanted is None or fold(wanted) == fold(book["id"]):
            return book
    names = ", ".join(book["id"] for book in ways)
    raise MoveError(Message("errors.no-way-in", book=wanted, books=names))
