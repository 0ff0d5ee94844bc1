"""Plays a walk in the reference interpreter, and stops at the first step that fails."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from turnto.bundle.format import Bundle, plain_text
from turnto.diagnostics import Finding, Span
from turnto.errors import FileError, MoveError, PlayError
from turnto.export.expressions import compile_with
from turnto.files.text import read_text
from turnto.messages import Message
from turnto.names import fold, is_number
from turnto.runtime.game import Game
from turnto.runtime.offers import READ_ON, Choice
from turnto.syntax import ast
from turnto.syntax.traversal import nodes
from turnto.syntax.walk import Step, parse_walk

_READ_ON = ("read on", "читать дальше")


@dataclass
class WalkResult:
    path: Path
    lines: list[str] = field(default_factory=list)
    failure: Finding | None = None
    seed: int = 0
    dice: list[int] = field(default_factory=list)
    book: str | None = None
    moves: list[str] = field(default_factory=list)
    """What was played, as `--choose` takes it."""


class _Failed(Exception):
    def __init__(self, phrase: str, /, **values: object) -> None:
        self.message = Message(f"walks.{phrase}", **values)


def run_walk_file(bundle: Bundle, path: Path) -> WalkResult:
    try:
        text = read_text(path)
    except FileError as error:
        return WalkResult(path, [""], Finding("walk", Span(str(path), 1, 1, 1), error.message))
    return run_walk(bundle, path, text)


def run_walk(bundle: Bundle, path: Path, text: str) -> WalkResult:
    walk = parse_walk(str(path), text)
    result = WalkResult(path, text.split("\n"), next(iter(walk.findings), None))
    if result.failure:
        return result
    throws = [(step, die) for step in walk.steps if step.kind == "throws" for die in step.numbers]
    result.dice = [die for _, die in throws]
    result.seed = next((step.numbers[0] for step in walk.steps if step.kind == "seed"), 0)
    span = walk.steps[0].span if walk.steps else Span(str(path), 1, 1, 1)
    try:
        if not walk.steps:
            raise _Failed("empty")
        for step in (step for step in walk.steps if step.kind == "book"):
            span = step.span
            if result.book is not None:
                raise _Failed("two-books")
            result.book = step.words
        game = Game(bundle, seed=result.seed, dice=result.dice, book=result.book)
        player = _Player(game, result.moves)
        for step in walk.steps:
            span = step.span
            player.take(step)
        if unused := player.game.unused_dice:
            span = throws[-len(unused)][0].span
            raise _Failed("unused-dice", dice=" ".join(map(str, unused)))
    except (_Failed, MoveError, PlayError) as error:
        result.failure = Finding("walk", span, error.message)
    return result


def _loosely(text: str) -> str:
    """Only the words count: not case, punctuation or spacing."""
    return " ".join(re.findall(r"\w+", fold(text))) or text.strip()


def _is_named(paragraph: str, wanted: str) -> bool:
    """In a series, a bare name matches in any book."""
    folder, _, name = paragraph.rpartition("/")
    return ast.target_key(wanted, folder) == ast.target_key(name, folder)


class _Player:
    def __init__(self, game: Game, moves: list[str]) -> None:
        self.game = game
        self.moves = moves

    def take(self, step: Step) -> None:
        game = self.game
        match step.kind:
            case "choose":
                number = self._choice_number(step.words)
                game.choose(number)
                self.moves.append(str(number))
            case "type":
                offset = {"+": 1, "-": -1}.get(step.words)
                number = game.number + offset * step.numbers[0] if offset else step.numbers[0]
                game.turn_to(number)
                self.moves.append(f"@{number}")
            case "paragraph" if not _is_named(game.paragraph, step.words):
                raise _Failed("elsewhere", wanted=step.words, paragraph=game.paragraph)
            case "visited" if not any(_is_named(each, step.words) for each in game.path):
                raise _Failed("not-visited", wanted=step.words, path=" → ".join(game.path))
            case "ending" if step.words != game.ending:
                ending = Message(f"walks.ending-{game.ending or 'none'}")
                raise _Failed("other-ending", ending=ending, paragraph=game.paragraph)
            case "choice" if not self._matching(step.words):
                raise self._no_such_choice(step.words)
            case "no_choice" if found := self._matching(step.words):
                raise _Failed("choice-open", choice=found[0].text)
            case "text" if not self._has_shown(step.words):
                raise _Failed("no-text", words=step.words, paragraph=game.paragraph)
            case "no_text" if self._has_shown(step.words):
                raise _Failed("text-shown", words=step.words, paragraph=game.paragraph)
            case "condition" if step.condition:
                self._expect(step.condition)

    def _matching(self, words: str) -> list[Choice]:
        wanted, choices = _loosely(words), self.game.choices
        exact = [
            choice
            for choice in choices
            if wanted == _loosely(choice.text) or (choice.key == READ_ON and wanted in _READ_ON)
        ]
        return exact or [choice for choice in choices if wanted in _loosely(choice.text)]

    def _choice_number(self, words: str) -> int:
        if is_number(words):
            return int(words[:15])
        found = self._matching(words)
        if not found:
            raise self._no_such_choice(words)
        if len(found) > 1:
            raise _Failed("several-choices", words=words, choices=_listing(found))
        return self.game.choices.index(found[0]) + 1

    def _no_such_choice(self, words: str) -> _Failed:
        choices = self.game.choices
        phrase = "no-such-choice" if choices else "no-choices"
        return _Failed(
            phrase, words=words, paragraph=self.game.paragraph, choices=_listing(choices)
        )

    def _has_shown(self, words: str) -> bool:
        shown = [plain_text(each["text"]) for each in self.game.events if each["type"] == "text"]
        return _loosely(words) in _loosely(" ".join(shown))

    def _expect(self, condition: ast.Condition) -> None:
        machine = self.game.machine
        variables = {
            key: each for key, each in machine.story.variables.items() if each["kind"] != "memory"
        }
        known = {alias: key for key, each in variables.items() for alias in each.get("aliases", ())}
        known.update({key: key for key in variables})
        names = []
        for node in nodes(condition):
            if isinstance(node, ast.Call | ast.Member):
                raise _Failed("names-only")
            if isinstance(node, ast.Name):
                if node.key not in known:
                    raise _Failed("unknown-name", name=node.text)
                node.bound = known[node.key]
                names.append(node)
        if not machine.value(compile_with(condition, variables, lambda _: 0)):
            values = {f"{name.text} = {machine.value(['get', name.key])}": None for name in names}
            raise _Failed("untrue", values=", ".join(values), paragraph=self.game.paragraph)


def _listing(choices: list[Choice]) -> str:
    return " | ".join(choice.text for choice in choices)
