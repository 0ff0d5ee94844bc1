"""One reader's play: the machine, with the path so far, undo and saves."""

import re
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from turnto.bundle.format import Bundle, Volume
from turnto.errors import MoveError, TurntoError
from turnto.limits import MOST_UNDOS
from turnto.messages import Message
from turnto.names import fold
from turnto.runtime.dice import Dice, possible_die
from turnto.runtime.machine import Machine
from turnto.runtime.offers import GO_ON, SETTLE, Choice, DiceWanted, Offer
from turnto.runtime.processor import Event
from turnto.runtime.saves import Save, check_save, restore_state, state_to_save
from turnto.runtime.state import Frame, State, Story
from turnto.runtime.view import View


@dataclass(frozen=True)
class _Checkpoint:
    """The state on arrival at the current paragraph, and what the reader has done there since."""

    state: State
    moves: list[str] = field(default_factory=list)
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
    moves_made: int


class Game(View):
    """A play of a bundle. A move that raises an error leaves the game as it was."""

    def __init__(
        self,
        bundle: Bundle,
        *,
        seed: int = 0,
        dice: Iterable[int] = (),
        save: object | None = None,
        book: str | None = None,
        real_dice: bool | None = None,
        paced: bool = False,
    ) -> None:
        super().__init__(Machine(Story(bundle), State(), Dice(seed, dice)))
        self.notices: list[Message] = []
        """What in the save no longer fitted the book."""
        self._machine.paced = paced
        self._machine.on_arrival = self._arrived
        self._history: deque[_Moment] = deque(maxlen=MOST_UNDOS)
        self._checkpoint = _Checkpoint(State())
        if save is None:
            self.real_dice = bool(real_dice)
            self._begin(way_in(bundle, book))
        else:
            checked = check_save(self._story, save)
            self._load(checked, checked.get("realDice", False) if real_dice is None else real_dice)

    @property
    def real_dice(self) -> bool:
        """Whether play waits for the reader's own dice."""
        return self._machine.dice.real

    @real_dice.setter
    def real_dice(self, real: bool) -> None:
        self._machine.dice.real = real

    @property
    def can_undo(self) -> bool:
        return bool(self._history)

    def choose(self, number: int) -> None:
        """Pick an open choice, counting from 1."""
        choices = self._machine.offer.choices
        if not 1 <= number <= len(choices):
            phrase = "errors.story-over" if self.ending else "errors.choice-not-open"
            raise MoveError(
                Message(phrase, number=number, count=len(choices), paragraph=self.paragraph)
            )
        self._move(lambda: self._pick(choices[number - 1]))

    def choose_cell(self, x: int, y: int) -> None:
        """Pick the one open choice on the cell in that column and row."""
        found = self.choices_on(x, y)
        if not found:
            raise MoveError(Message("errors.no-choice-on-cell", x=x, y=y))
        if len(found) > 1:
            choices = " | ".join(f"{choice.position + 1}. {choice.text}" for choice in found)
            raise MoveError(Message("errors.several-on-cell", x=x, y=y, choices=choices))
        self._move(lambda: self._pick(found[0]))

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
        sides = self._wanted().sides

        def enter() -> None:
            # Most ten-sided dice show 0 for 10.
            self._give(10 if die == 0 and sides == 10 else die for die in dice)
            # One that waits behind a question would otherwise spoil a later move.
            for die in [] if self.dice_wanted else self._machine.dice.typed:
                possible_die(die, sides)

        self._move(enter)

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
        del self._checkpoint.moves[moment.moves_made :]

    def save(self) -> Save:
        """Plain JSON data, for `Game(bundle, save=…)` or the web player."""
        return {
            **state_to_save(self._story, self._checkpoint.state),
            "path": self._path[:-1],
            "moves": list(self._checkpoint.moves),
            "dice": [*self._machine.dice.used, *self._machine.dice.typed],
            "seed": self._machine.dice.seed,
            "drawn": self._machine.dice.drawn,
            "begun": self._checkpoint.begun,
            "realDice": self.real_dice,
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
                len(self._checkpoint.moves),
            )
        )
        machine.events = []
        try:
            play()
        except TurntoError:
            self.undo()
            raise

    def _begin(self, book: Volume) -> None:
        start = Frame(self._story.paragraphs[book["start"]])
        self._checkpoint = _Checkpoint(State(frames=[start]), begun=False)
        self._machine.begin(book)

    def _record_move(self, key: str) -> None:
        self._checkpoint.moves.append(key)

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

    def _load(self, save: Save, real_dice: bool) -> None:
        machine = self._machine
        given = machine.dice.given
        begun = save.get("begun", True)
        if begun:
            self._restore(save)
        machine.dice = dice = Dice(int(save["seed"]), drawn=int(save["drawn"]))
        dice.replayed.extend(int(die) for die in save["dice"])
        dice.real = real_dice
        if begun:
            machine.resume()
        else:
            book = self._story.books[
                self._story.paragraphs[save["frames"][-1]["paragraph"]]["book"]
            ]
            self._begin(book if "start" in book else way_in(self.bundle, None))
        if not all(map(self._replay, save["moves"])):
            self.notices.append(Message("errors.save-paragraph-changed", paragraph=self.paragraph))
        if machine.state.calls and not self.notices:
            # These were typed ahead, for the rule that is still running.
            dice.typed += dice.replayed
        dice.replayed.clear()
        dice.given = given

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


def way_in(bundle: Bundle, wanted: str | None) -> Volume:
    ways = [book for book in bundle["books"] if book.get("entry", True)]
    for book in ways:
        if wanted is None or fold(wanted) == fold(book["id"]):
            return book
    names = ", ".join(book["id"] for book in ways)
    raise MoveError(Message("errors.no-way-in", book=wanted, books=names))
