"""One reader's play: the machine, with the path so far, undo and saves."""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

from turnto.bundle.format import Bundle, Volume
from turnto.errors import MoveError, PlayError, SaveError, TurntoError
from turnto.limits import MOST_UNDOS
from turnto.messages import Message
from turnto.names import fold
from turnto.runtime.dice import Dice, possible_die
from turnto.runtime.journal import Checkpoint, Journal
from turnto.runtime.loader import Loader
from turnto.runtime.machine import Machine
from turnto.runtime.offers import DiceWanted, Offer
from turnto.runtime.processor import Event
from turnto.runtime.renames import Marks
from turnto.runtime.restorer import Restorer
from turnto.runtime.saves import Save, check_save, states_to_save
from turnto.runtime.state import State, Story
from turnto.runtime.view import View


@dataclass(frozen=True)
class _Snapshot:
    state: State
    dice: Dice
    offer: Offer
    events: list[Event]
    path_length: int
    checkpoint: Checkpoint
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
        self.machine.paced = paced
        self._journal = Journal(self.machine, self._path)
        self._history: deque[_Snapshot] = deque(maxlen=MOST_UNDOS)
        if save is None:
            self.real_dice = bool(real_dice)
            self._journal.begin(way_in(bundle, book))
        else:
            checked = check_save(self._story, save)
            self._load(checked, checked.get("realDice", False) if real_dice is None else real_dice)

    @property
    def real_dice(self) -> bool:
        """Whether play waits for the reader's own dice."""
        return self.machine.dice.real

    @real_dice.setter
    def real_dice(self, real: bool) -> None:
        self.machine.dice.real = real

    @property
    def can_undo(self) -> bool:
        return bool(self._history)

    def choose(self, number: int) -> None:
        """Pick an open choice, counting from 1."""
        choices = self.machine.offer.choices
        if not 1 <= number <= len(choices):
            phrase = "errors.story-over" if self.ending else "errors.choice-not-open"
            raise MoveError(
                Message(phrase, number=number, count=len(choices), paragraph=self.paragraph)
            )
        self._move(lambda: self._journal.pick(choices[number - 1]))

    def choose_cell(self, x: int, y: int) -> None:
        """Pick the one open choice on the cell in that column and row."""
        found = self.choices_on(x, y)
        if not found:
            raise MoveError(Message("errors.no-choice-on-cell", x=x, y=y))
        if len(found) > 1:
            choices = " | ".join(f"{choice.position + 1}. {choice.text}" for choice in found)
            raise MoveError(Message("errors.several-on-cell", x=x, y=y, choices=choices))
        self._move(lambda: self._journal.pick(found[0]))

    def turn_to(self, number: int) -> None:
        """Type a number: that of a secret paragraph, or the one that a rule asks for."""
        if self.number_wanted:
            low, high = self.number_wanted
            if not low <= number <= high:
                raise MoveError(Message("errors.number-out-of-range", low=low, high=high))
            self._move(lambda: self._journal.answer(number))
            return
        for target in self.machine.offer.secrets:
            if self._story.paragraphs[target]["number"] == number:
                break
        else:
            raise MoveError(Message("errors.no-secret", number=number, paragraph=self.paragraph))
        self._move(lambda: self.machine.follow_secret(target))

    def enter_dice(self, dice: Iterable[int]) -> None:
        """The reader's own dice. Any beyond those wanted serve the rest of the running rule."""
        sides = self._wanted().sides

        def enter() -> None:
            # Most ten-sided dice show 0 for 10.
            self._give(10 if die == 0 and sides == 10 else die for die in dice)
            # One that waits behind a question would otherwise spoil a later move.
            for die in [] if self.dice_wanted else self.machine.dice.typed:
                possible_die(die, sides)

        self._move(enter)

    def let_program_roll(self, to_the_end: bool = False) -> None:
        """The dice that are wanted now, or all until the running rule is settled."""
        wanted, machine = self._wanted(), self.machine

        def roll() -> None:
            machine.state.hurried = to_the_end and bool(machine.state.calls)
            self._give([machine.dice.generate(wanted.sides) for _ in range(wanted.dice)])

        self._move(roll)

    def undo(self) -> None:
        """Take back the last move. The dice go back too, so the same move rolls the same."""
        if not self._history:
            raise MoveError(Message("errors.nothing-to-undo"))
        snapshot = self._history.pop()
        machine = self.machine
        snapshot.dice.real = machine.dice.real
        machine.state, machine.dice = snapshot.state, snapshot.dice
        machine.offer, machine.events = snapshot.offer, snapshot.events
        del self._path[snapshot.path_length :]
        self._journal.checkpoint = snapshot.checkpoint
        del self._journal.checkpoint.moves[snapshot.moves_made :]

    def save(self) -> Save:
        """Plain JSON data, for `Game(bundle, save=…)` or the web player."""
        return {
            **states_to_save(self._journal.checkpoint.state, self.machine, self._marks),
            "path": self._path[:-1],
            "moves": list(self._journal.checkpoint.moves),
            "dice": [*self.machine.dice.used, *self.machine.dice.typed],
            "seed": self.machine.dice.seed,
            "drawn": self.machine.dice.drawn,
            "begun": self._journal.checkpoint.begun,
            "realDice": self.real_dice,
        }

    def _move(self, play: Callable[[], None]) -> None:
        machine = self.machine
        self._history.append(
            _Snapshot(
                machine.state.copy(),
                machine.dice.copy(),
                machine.offer,
                machine.events,
                len(self._path),
                self._journal.checkpoint,
                len(self._journal.checkpoint.moves),
            )
        )
        machine.events = []
        try:
            play()
        except TurntoError:
            self.undo()
            raise

    def _wanted(self) -> DiceWanted:
        if self.dice_wanted is None:
            raise MoveError(Message("errors.no-dice-wanted"))
        return self.dice_wanted

    def _give(self, dice: Iterable[int]) -> None:
        self.machine.dice.typed += dice
        self.machine.go_on()

    @cached_property
    def _marks(self) -> Marks:
        return Marks(self._story)

    def _load(self, save: Save, real_dice: bool) -> None:
        given = self.machine.dice.given
        restorer = Restorer(self._story, self._marks, save)
        book = self._story.books[restorer.top.paragraph["book"]]
        book = book if "start" in book else way_in(self.bundle, None)
        try:
            self.notices = Loader(self._journal, restorer, book).load(real_dice)
            if self.notices:
                # The rules may remember something that is gone, and so be unable to draw.
                self.board()
                self.sections()
        except PlayError:
            number = restorer.top.paragraph["number"]
            raise SaveError(Message("errors.save-cannot-go-on", number=number)) from None
        self.machine.dice.given = given


def way_in(bundle: Bundle, wanted: str | None) -> Volume:
    ways = [book for book in bundle["books"] if book.get("entry", True)]
    for book in ways:
        if wanted is None or fold(wanted) == fold(book["id"]):
            return book
    names = ", ".join(book["id"] for book in ways)
    raise MoveError(Message("errors.no-way-in", book=wanted, books=names))
