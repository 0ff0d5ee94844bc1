"""The moves of `--choose`."""

import re

from turnto.api import make_move
from turnto.runtime.game import Game

CELL = re.compile(r"([0-9]{1,9})(?:\s*[:,]\s*|\s+)([0-9]{1,9})")


def make_scripted_move(game: Game, move: str) -> None:
    if cell := CELL.fullmatch(move):
        game.choose_cell(int(cell[1]), int(cell[2]))
    else:
        make_move(game, move)
