"""One reader's play: the machine, with the path so far, undo and saves."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any

from turnto.bundle.format import Bundle, Ending, Kind, Variable
from turnto.errors import MoveError, TurntoError
from turnto.messages import Message
from turnto.runtime.dice import Dice
from turnto.runtime.machine import Choice, Event, Machine, Offer
from turnto.runtime.saves import Save, check_save, restore_state, state_to_save
from turnto.runtime.state import State, Story


@dataclass(frozen=True)
class _Checkpoint:
    """The state on arrival at the current paragraph, and what the reader has done there since."""

    state: State
    moves: tuple[str, ...] = ()
    dice: tuple[int, ...] = ()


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
    ) -> None:
        self.bundle = bundle
        self.notices: list[Message] = []
        """What in the save no longer fitted the book."""
        self._story = Story(bundle)
        self._machine = Machine(self._story, State(), Dice(seed, dice))
        self._machine.on_arrival = self._arrived
        self._path: list[str] = []
        self._history: list[_Moment] = []
        self._checkpoint = _Checkpoint(State())
        self._events_recorded = 0
        if save is None:
            self._machine.roll_start_values()
            self._machine.begin(bundle["books"][0])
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
        return not (self.ending or offer.choices or offer.secrets)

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
        values = self._machine.state.values
        return [
            (each, values[each["id"]]) for each in self.bundle["variables"] if each["kind"] == kind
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
        """Type the number of a secret paragraph."""
        for target in self._machine.offer.secrets:
            if self._story.paragraphs[target]["number"] == number:
                break
        else:
            raise MoveError(Message("errors.no-secret", number=number, paragraph=self.paragraph))
        self._move(lambda: self._machine.follow_secret(target))

    def undo(self) -> None:
        """Take back the last move. The dice go back too, so the same move rolls the same."""
        if not self._history:
            raise MoveError(Message("errors.nothing-to-undo"))
        moment = self._history.pop()
        machine = self._machine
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
        }

    def to_json(self) -> dict[str, Any]:
        """The play as `turnto play --format json` prints it."""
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

    def _pick(self, choice: Choice) -> None:
        self._checkpoint = replace(self._checkpoint, moves=(*self._checkpoint.moves, choice.key))
        self._machine.pick(choice)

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
        given = machine.dice.given
        # Names that were declared after the save was made take their start values.
        machine.dice = Dice(int(save["seed"]))
        machine.roll_start_values()
        self.notices = restore_state(self._story, save, machine.state)
        machine.settle()
        machine.events = []
        machine.dice = Dice(int(save["seed"]), drawn=int(save["drawn"]))
        machine.dice.replayed = [int(die) for die in save["dice"]]
        self._path = [name for name in save["path"] if name in self._story.paragraphs]
        machine.resume()
        for key in save["moves"]:
            choice = next((choice for choice in machine.offer.choices if choice.key == key), None)
            if choice is None:
                changed = Message("errors.save-paragraph-changed", paragraph=self.paragraph)
                self.notices.append(changed)
                break
            self._pick(choice)
        machine.dice.replayed = []
        machine.dice.given = given
        self._record_dice()
