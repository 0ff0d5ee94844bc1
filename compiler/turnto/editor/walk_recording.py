"""A play in the editor as the text of a `.walk` file."""

from dataclasses import dataclass, field

from turnto.bundle.format import Bundle
from turnto.errors import MoveError, PlayError
from turnto.messages import Message
from turnto.model.book import Book
from turnto.runtime.game import Game
from turnto.runtime.offers import Choice
from turnto.syntax import ast
from turnto.syntax.traversal import statements
from turnto.walks.failure import Failed
from turnto.walks.matching import loosely
from turnto.walks.setup import Staging, by_any_name, set_in_play

_DICE_IN_A_LINE = 24


@dataclass
class Move:
    kind: str
    """`choice`, `secret`, `amount` or `set`."""
    key: str = ""
    """The choice's key, or the id of the secret paragraph or of the variable."""
    value: int = 0
    dice: list[int] = field(default_factory=list)
    """All that were rolled from this move until the next."""


@dataclass
class Play:
    staging: Staging
    book: str | None
    dice: list[int]
    """Those rolled before the first move."""
    moves: list[Move]


def write_walk(book: Book, bundle: Bundle, play: Play) -> str:
    """It is played as it is written, and ends before any move that meets a fault."""
    try:
        return _Writer(book, bundle, play).text()
    except PlayError:
        raise MoveError(Message("ide-play.nothing-played")) from None
    except (MoveError, Failed, LookupError, StopIteration):
        raise MoveError(Message("ide-play.out-of-date")) from None


class _Writer:
    def __init__(self, book: Book, bundle: Bundle, play: Play) -> None:
        self.book = book
        self.play = play
        self.names = by_any_name(bundle)
        dice = [*play.dice, *(die for move in play.moves for die in move.dice)]
        self.game: Game = play.staging.begin(bundle, 0, dice, play.book)

    def text(self) -> str:
        game, where = self.game, self.game.paragraph
        lines = [*self._opening(), self._line("proof.walk-paragraph", name=where), ""]
        ending = game.ending
        for move in self.play.moves:
            try:
                lines += [*self._dice(move.dice), *self._make(move)]
            except PlayError:
                break
            ending = game.ending
            if where != (where := game.paragraph):
                lines += [self._line("proof.walk-paragraph", name=where), ""]
        if not lines[-1]:
            lines.pop()
        last = self._line("proof.walk-paragraph", name=where)
        lines += [last] * (lines[-1] != last)
        lines += [self._line(f"proof.walk-{ending}")] if ending else []
        return "\n".join(lines) + "\n"

    def _line(self, phrase: str, **values: object) -> str:
        return Message(phrase, **values).render(self.book.language).rstrip()

    def _opening(self) -> list[str]:
        staging, lines = self.play.staging, []
        if staging.start is not None:
            name = self.game.machine.story.paragraphs[staging.start]["name"]
            lines.append(self._line("walks.line-start", name=name))
        elif self.play.book is not None and self.book.is_series:
            lines.append(self._line("proof.walk-book", name=self.play.book))
        for key, value in staging.given.items():
            lines.append(self._line("walks.line-given", name=self.names[key]["name"], value=value))
        return [*lines, *self._dice(self.play.dice)]

    def _dice(self, dice: list[int]) -> list[str]:
        rows = (dice[at : at + _DICE_IN_A_LINE] for at in range(0, len(dice), _DICE_IN_A_LINE))
        return [self._line("proof.walk-dice", dice=" ".join(map(str, row))) for row in rows]

    def _make(self, move: Move) -> list[str]:
        game = self.game
        if move.kind == "set":
            name = self.names[move.key]["name"]
            set_in_play(game, move.key, move.value)
            return [self._line("walks.line-set", name=name, value=move.value)]
        if move.kind == "choice":
            number, choice = next(
                each for each in enumerate(game.choices, 1) if each[1].key == move.key
            )
            lines = self._choosing(number, choice)
            game.choose(number)
            return lines
        number, typed = move.value, str(move.value)
        if move.kind == "secret":
            number = game.machine.story.paragraphs[move.key]["number"]
            typed = f"{number - game.number:+}" if self._is_relative(move.key) else str(number)
        game.turn_to(number)
        return [self._line("proof.walk-type", number=typed)]

    def _is_relative(self, target: str) -> bool:
        """Then only the distance between the two numbers outlives a reshuffle."""
        here = self.book.paragraphs[self.game.machine.frame.paragraph["id"]]
        return any(
            isinstance(each, ast.Secret) and each.relative and each.target.key == target
            for each in statements(here.body)
        )

    def _choosing(self, number: int, choice: Choice) -> list[str]:
        words = " ".join(choice.text.replace("\\", " ").split())
        rivals = self.game.choices_on(**choice.cell) if choice.cell else self.game.choices
        is_clear = [loosely(each.text) for each in rivals].count(loosely(words)) == 1
        if choice.cell and is_clear:
            return [self._line("walks.line-cell", **choice.cell, words=words)]
        # A link's words may hold its paragraph's number, which a reshuffle would change.
        has_number = choice.key.startswith("-> ") and any(map(str.isdigit, words))
        if is_clear and not has_number and any(map(str.isalpha, words)):
            return [self._line("proof.walk-choose", words=words)]
        return [f"// {words}", self._line("proof.walk-choose", words=number)]
