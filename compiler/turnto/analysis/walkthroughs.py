"""A play that an author can read, replay with `turnto play`, or keep as a walk."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from textwrap import shorten
from typing import Any, NamedTuple

from turnto.bundle.format import Bundle
from turnto.errors import PlayError
from turnto.messages import Message
from turnto.runtime.game import Game, way_in
from turnto.runtime.processor import Event
from turnto.walks.matching import loosely

_DICE_IN_A_LINE = 24

_MOST_DICE_SHOWN = 12
_LONGEST_CHOICE = 70


@dataclass
class Step:
    """A move, and all that follows from it until the next."""

    move: str | None = None
    """As `--choose` takes it. The first step, the start of the game, has none."""
    words: str = ""
    """The choice's words, or nothing for a typed number."""
    is_clear: bool = True
    """Whether the words alone tell it from the other choices."""
    dice: list[int] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    paragraph: str = ""
    """Where the reader then is, or nothing while the rules are still beginning the game."""


@dataclass
class Walkthrough:
    """It has been played in the reference interpreter."""

    choose: list[str]
    dice: list[int]
    book: str | None
    """The book of a series to begin in, unless that is the first."""
    steps: list[Step] = field(repr=False)
    game: Game | None = field(repr=False)
    """As the play leaves it. None if it fails before it has begun."""
    error: PlayError | None = None
    """The fault that its last move ends in."""

    def to_json(self) -> dict[str, Any]:
        return {
            "choose": self.choose,
            "dice": self.dice,
            **({"book": self.book} if self.book else {}),
        }

    def as_walk(self, language: str) -> str:
        """The text of a `.walk` file."""

        def line(phrase: str, **values: object) -> str:
            return Message(f"proof.walk-{phrase}", **values).render(language)

        lines = [line("book", name=self.book)] if self.book else []
        where = None
        for step in self.steps:
            for start in range(0, len(step.dice), _DICE_IN_A_LINE):
                dice = step.dice[start : start + _DICE_IN_A_LINE]
                lines.append(line("dice", dice=" ".join(map(str, dice))))
            if step.move and step.move.startswith("@"):
                lines.append(line("type", number=step.move[1:]))
            elif step.move and step.is_clear:
                lines.append(line("choose", words=_plain(step.words)))
            elif step.move:
                lines += [f"// {_plain(step.words)}", line("choose", words=step.move)]
            if step.paragraph and where != (where := step.paragraph):
                lines += [line("paragraph", name=step.paragraph), ""]
        if self.game and self.game.ending:
            lines.append(line(self.game.ending))
        return "\n".join(lines).rstrip() + "\n"


def replay(
    bundle: Bundle, moves: Sequence[str], dice: Sequence[int], book: str | None = None
) -> Walkthrough:
    """`book` is an id, and is left out of the result if that is where play begins anyway."""
    play = _played(bundle, moves, dice, book)
    if play.error and (spare := len(play.steps[-1].dice) - _DICE_IN_A_LINE) > 0:
        # A move that never ends throws thousands, and seldom needs those very ones.
        shorter = _played(bundle, moves, dice[:-spare], book)
        if shorter.error and _cause(shorter.error) == _cause(play.error):
            return shorter
    return play


def _played(
    bundle: Bundle, moves: Sequence[str], dice: Sequence[int], book: str | None
) -> Walkthrough:
    first = way_in(bundle, None)["id"]
    result = Walkthrough(list(moves), list(dice), None if book == first else book, [Step()], None)
    used = 0

    def note(step: Step, game: Game) -> None:
        nonlocal used
        step.dice = result.dice[used : len(dice) - len(game.unused_dice)]
        used += len(step.dice)
        step.events, step.paragraph = game.events, game.paragraph if game.path else ""

    try:
        game = result.game = Game(bundle, dice=dice, book=book, real_dice=False)
        note(result.steps[0], game)
        for move in moves:
            result.steps.append(step := Step(move))
            if move.startswith("@"):
                game.turn_to(int(move[1:]))
            else:
                step.words = game.choices[int(move) - 1].text
                step.is_clear = _is_clear(step.words, [each.text for each in game.choices])
                game.choose(int(move))
            note(step, game)
    except PlayError as error:
        result.error = error
        result.steps[-1].dice = result.dice[used:]
    return result


def _cause(error: PlayError) -> str:
    return repr(error.message.values.get("cause"))


def _plain(words: str) -> str:
    return " ".join(words.replace("\\", " ").split())


def _is_clear(words: str, offered: list[str]) -> bool:
    is_wordy = any(letter.isalpha() for letter in words[:1])
    return is_wordy and [*map(loosely, offered)].count(loosely(words)) == 1


class WordedStep(NamedTuple):
    move: str
    entered: list[str]
    """The names of the paragraphs that it passes through."""
    notes: str
    """Its dice, and what it changes."""


def worded_steps(play: Walkthrough, language: str) -> Iterator[WordedStep]:
    for step in play.steps:
        if step.move is None:
            move = Message("proof.route-start").render(language)
        elif step.words:
            words = shorten(step.words, _LONGEST_CHOICE, placeholder="…")
            move = Message("proof.route-choose", words=words).render(language)
        else:
            move = Message("proof.route-type", number=step.move[1:]).render(language)
        notes = "; ".join(filter(None, (_dice(step, language), _changes(step, play))))
        yield WordedStep(move, entered(play, step), notes)


def entered(play: Walkthrough, step: Step) -> list[str]:
    paragraphs = play.game.machine.story.paragraphs if play.game else {}
    return [
        paragraphs[each["paragraph"]]["name"] for each in step.events if each["type"] == "enter"
    ]


def _dice(step: Step, language: str) -> str:
    shown = " ".join(map(str, step.dice[:_MOST_DICE_SHOWN]))
    shown += "…" if len(step.dice) > _MOST_DICE_SHOWN else ""
    return shown and Message("proof.route-dice", dice=shown).render(language)


def _changes(step: Step, play: Walkthrough) -> str:
    net: Counter[str] = Counter()
    for event in step.events:
        if event["type"] == "change":
            net[event["variable"]] += event["to"] - event["from"]
    variables = play.game.machine.story.variables if play.game else {}
    parts = []
    for key, change in net.items():
        is_counted = variables[key]["kind"] not in ("codeword", "flag")
        if change:
            amount = f"{abs(change)} " if is_counted else ""
            parts.append(f"{'+' if change > 0 else '−'}{amount}{variables[key]['name']}")
    return ", ".join(parts)
