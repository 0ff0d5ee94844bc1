"""Finding a book's files."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from turnto.errors import FileError
from turnto.messages import Message
from turnto.names import fold


def entries_below(folder: Path, skips_unreadable: bool = False) -> Iterator[os.DirEntry[str]]:
    """Files and links, without hidden and lock files. No link is followed, even to see its kind."""
    unread = [folder]
    while unread:
        try:
            with os.scandir(parent := unread.pop()) as entries:
                for entry in (each for each in entries if not each.name.startswith(".")):
                    if not entry.is_dir(follow_symlinks=False):
                        yield from () if entry.name.startswith("~$") else (entry,)
                    elif not entry.name.startswith("__MACOSX"):
                        unread.append(parent / entry.name)
        except OSError as error:
            if not skips_unreadable:
                message = Message("files.unreadable", path=parent, cause=error.strerror)
                raise FileError(message) from None


def files_below(folder: Path, suffix: str) -> list[Path]:
    """In name order as a file manager has it (2 before 10). Any may be a link, to be guarded."""
    found = [Path(each) for each in entries_below(folder) if each.name.lower().endswith(suffix)]
    return in_name_order(found, folder)


def in_name_order(paths: list[Path], folder: Path) -> list[Path]:
    return sorted(paths, key=lambda path: (_name_order(path.relative_to(folder)), path))


def name_alike(folder: Path, name: str) -> str:
    """The name as it is spelt in the folder, whatever its case and however its letters are made."""
    if not os.path.lexists(folder / name):
        with suppress(OSError, ValueError):
            alike = (each.name for each in folder.iterdir() if fold(each.name) == fold(name))
            return min(alike, default=name)
    return name


def _name_order(path: Path) -> list[list[str | int]]:
    return [
        [
            int(piece) if index % 2 else piece
            for index, piece in enumerate(re.split("([0-9]+)", fold(part)))
        ]
        for part in path.with_suffix("").parts
    ]
