"""Plays the same moves in the Python and the JavaScript interpreter."""

import json
import shutil
import subprocess
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from subprocess import PIPE
from typing import Any

import turnto
from books import ROOT
from scripts import built_player
from turnto.bundle.format import Bundle, plain_text
from turnto.errors import TurntoError
from turnto.messages import Message
from turnto.runtime.game import Game

PLAYER = ROOT / "templates" / "player"

Move = str | list[int] | dict[str, Any]
"""`"2"` picks, `"@137"` types, `"undo"`, `"begin"` again, `"reload"` from the game's own save,
or `{"load": save}`. A list enters real dice, `"roll"` and `"rest"` let the program roll those
wanted or all of the rule's, and `"switch"` changes who rolls."""

Report = dict[str, Any]
"""The move's `error`, and all that can be seen of the game after it."""


@dataclass
class Play:
    bundle: Bundle
    moves: list[Move] = field(default_factory=list)
    seed: int = 0
    dice: list[int] = field(default_factory=list)
    book: str | None = None
    real_dice: bool = False
    paced: bool = False


def compiled(source: str, seed: int = 0) -> Bundle:
    return turnto.compile(turnto.load_text(source), seed=seed)


def choices(report: Report) -> list[str]:
    return [choice["text"] for choice in report["offer"]["choices"]]


def said(reports: list[Report], style: str = "log") -> list[str]:
    events = (event for report in reports for event in report["events"])
    return [plain_text(each["text"]) for each in events if each.get("style") == style]


def in_both(play: Play) -> list[Report]:
    """A report for the beginning and for each move, on which the two agree."""
    reports = in_python(play)
    assert_same(play, in_javascript([play])[0], reports)
    return reports


def assert_same(play: Play, javascript: list[Report], python: list[Report]) -> None:
    for step, (theirs, ours) in enumerate(zip(javascript, python, strict=True)):
        for key in ours.keys() | theirs.keys():
            assert theirs[key] == ours[key], (
                f"{play.bundle['title']}: {key} after {play.moves[:step]}\n"
                f"JavaScript: {theirs[key]}\nPython: {ours[key]}"
            )


def in_javascript(plays: list[Play]) -> list[list[Report]]:
    node = _node()
    try:
        node.stdin.write(json.dumps([vars(play) for play in plays]).encode() + b"\n")
        node.stdin.flush()
        answer = node.stdout.readline()
        assert answer, node.stderr.read().decode()
    except BaseException:
        # After a crash or a time limit, the next test must not be given this one's answer.
        node.kill()
        _node.cache_clear()
        raise
    return json.loads(answer)


@cache
def _node() -> subprocess.Popen:
    """One for all the tests: starting it takes longer than most plays. It ends with its input."""
    node = shutil.which("node")
    assert node, "These tests need Node.js on PATH."
    command = [node, Path(__file__).with_name("driver.js"), built_player()]
    return subprocess.Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE)


def in_python(play: Play) -> list[Report]:
    player = PythonPlayer(play)
    return [player.move(move) for move in ["begin", *play.moves]]


class PythonPlayer:
    """The twin of `driver.js`."""

    game: Game

    def __init__(self, play: Play) -> None:
        self.play = play

    def move(self, move: Move) -> Report:
        error = None
        try:
            self._make(move)
        except TurntoError as raised:
            error = {"name": type(raised).__name__, **_plain(raised.message)}
        report = {"error": error, **(_report(self.game) if hasattr(self, "game") else {})}
        return dict(json.loads(json.dumps(report, default=_plain)))

    def _make(self, move: Move) -> None:
        play = self.play
        new_game = partial(Game, play.bundle, paced=play.paced)
        if isinstance(move, list):
            self.game.enter_dice(move)
        elif isinstance(move, dict):
            self.game = new_game(save=move["load"])
        elif move == "begin":
            self.game = new_game(
                seed=play.seed, dice=play.dice, book=play.book, real_dice=play.real_dice
            )
        elif move == "reload":
            save = json.loads(json.dumps(self.game.save()))
            self.game = new_game(save=save, dice=self.game.unused_dice)
        elif move in ("roll", "rest"):
            self.game.let_program_roll(to_the_end=move == "rest")
        elif move == "switch":
            self.game.real_dice = not self.game.real_dice
        elif move == "undo":
            self.game.undo()
        elif move.startswith("@"):
            self.game.turn_to(int(move[1:]))
        else:
            self.game.choose(int(move))


def _plain(message: Message) -> dict[str, Any]:
    return {"key": message.key, "values": message.values}


def _report(game: Game) -> Report:
    return {
        "events": game.events,
        "offer": {
            "choices": [choice._asdict() for choice in game.choices],
            "closed": [choice._asdict() for choice in game.closed_choices],
            "secrets": game.machine.offer.secrets,
            "dice": game.dice_wanted and game.dice_wanted._asdict(),
            "number": game.number_wanted,
            "answers": game.machine.offer.answers,
        },
        "paragraph": game.paragraph,
        "book": game.book["id"],
        "path": game.path,
        "ending": game.ending,
        "stuck": game.stuck,
        "values": game.machine.state.values,
        "stats": game.stats,
        "sections": game.sections(),
        "board": game.board(),
        "unused_dice": game.unused_dice,
        "can_undo": game.can_undo,
        "notices": game.notices,
        "save": game.save(),
    }
