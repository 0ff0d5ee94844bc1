"""The conversation with a reader in the terminal."""

from pathlib import Path

from turnto.api import make_move
from turnto.cli.console import Console
from turnto.cli.saved_games import load_game, save_game
from turnto.cli.transcript import Transcript
from turnto.errors import TurntoError
from turnto.names import fold, is_number
from turnto.runtime.game import Game

_COMMANDS = {
    "sheet": ("s", "sheet", "л", "лист"),
    "undo": ("u", "undo", "н", "назад"),
    "save": ("save", "сохранить"),
    "load": ("load", "загрузить"),
    "quit": ("q", "quit", "exit", "в", "выход"),
}
_SPELLINGS = {spelling: name for name, spellings in _COMMANDS.items() for spelling in spellings}


class Terminal:
    def __init__(self, console: Console, game: Game) -> None:
        self.console = console
        self.game = game
        self.transcript = Transcript(console, game.bundle)

    def follow(self, moves: list[str]) -> Game:
        self.transcript.title()
        self.transcript.events(self.game)
        for move in moves:
            make_move(self.game, move)
            self.transcript.events(self.game)
        self.transcript.choices(self.game)
        self.transcript.sheet(self.game)
        return self.game

    def converse(self) -> Game:
        self.transcript.title()
        self.transcript.aside(self.console.words("play-help"))
        self._show()
        while True:
            try:
                entry = input("> ").strip()
            except EOFError:
                print()
                return self.game
            word, _, argument = entry.partition(" ")
            command = _SPELLINGS.get(fold(word))
            if command == "quit":
                return self.game
            try:
                self._obey(command, entry, argument.strip().strip('"'))
            except TurntoError as error:
                self.transcript.problem(error.message.render(self.console.language))

    def _obey(self, command: str | None, entry: str, argument: str) -> None:
        game = self.game
        file = Path(argument or f"{game.bundle['id']}.save.json")
        if command == "sheet":
            self.transcript.sheet(game)
        elif command == "undo":
            game.undo()
            self._show()
        elif command == "save":
            save_game(game, file)
            self.transcript.aside(self.console.words("saved", path=file))
        elif command == "load":
            self.game = load_game(game.bundle, file)
            for notice in self.game.notices:
                self.transcript.problem(notice.render(self.console.language))
            self._show()
        elif is_number(entry.removeprefix("@")):
            # A number beyond the list can only be meant as a paragraph's.
            is_secret = is_number(entry) and int(entry[:15]) > len(game.choices)
            make_move(game, f"@{entry}" if is_secret else entry)
            self._show()
        else:
            self.transcript.aside(self.console.words("play-help"))

    def _show(self) -> None:
        self.transcript.events(self.game)
        self.transcript.choices(self.game)
        if self.game.ending or self.game.stuck:
            self.transcript.aside(self.console.words("play-over"))
