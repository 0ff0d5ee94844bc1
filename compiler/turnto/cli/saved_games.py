"""Saved games as files."""

import json
from collections.abc import Iterable
from pathlib import Path

from turnto.bundle.format import Bundle
from turnto.errors import FileError, SaveError
from turnto.files.output import write_files
from turnto.files.text import read_json
from turnto.limits import LARGEST_SAVE
from turnto.messages import Message
from turnto.runtime import saves
from turnto.runtime.game import Game


def load_game(
    bundle: Bundle,
    path: Path,
    dice: Iterable[int] = (),
    *,
    real_dice: bool | None = None,
    paced: bool = False,
) -> Game:
    save = read_json(path, LARGEST_SAVE)
    try:
        # JSON's null would otherwise be taken for no save at all.
        save = {} if save is None else save
        return Game(bundle, dice=dice, save=save, real_dice=real_dice, paced=paced)
    except SaveError as error:
        raise SaveError(Message("files.in-file", path=path, cause=error.message)) from None


def save_game(game: Game, path: Path) -> None:
    """A slip of the keyboard must not put a save in place of the book, or of any other file."""
    if path.is_file() and path.stat().st_size and not _holds_a_save(path):
        raise FileError(Message("commands.not-replaced", path=path))
    write_files({path: json.dumps(game.save(), ensure_ascii=False, indent=1).encode() + b"\n"})


def _holds_a_save(path: Path) -> bool:
    try:
        data = read_json(path, LARGEST_SAVE)
    except FileError:
        return False
    return isinstance(data, dict) and data.get("format") == saves.FORMAT
