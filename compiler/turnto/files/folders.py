"""Finding a book's files."""

import os
import re
from pathlib import Path, PurePosixPath

from turnto.errors import FileError
from turnto.messages import Message
from turnto.names import fold


def files_below(folder: Path, suffix: str) -> list[Path]:
    """In name order as a file manager has it (2 before 10), without hidden and lock files."""

    def refuse(error: OSError) -> None:
        raise FileError(Message("files.unreadable", path=error.filename, cause=error.strerror))

    found = []
    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = [name for name in folders if not name.startswith((".", "__MACOSX"))]
        found += [
            Path(parent, name)
            for name in names
            if name.lower().endswith(suffix) and not name.startswith((".", "~$"))
        ]
    return in_name_order(found, folder)


def in_name_order(paths: list[Path], folder: Path) -> list[Path]:
    return sorted(paths, key=lambda path: (_name_order(path.relative_to(folder)), path))


def find_alike(place: Path, relative: str) -> Path:
    """Names match as they would on the Mac or Windows computer that the book came from."""
    for part in PurePosixPath(relative).parts:
        if not (place / part).exists() and place.is_dir():
            alike = sorted(each.name for each in place.iterdir() if fold(each.name) == fold(part))
            part = alike[0] if alike else part
        place /= part
    return place


def _name_order(path: Path) -> list[list[str | int]]:
    return [
        [
            int(piece) if index % 2 else piece
            for index, piece in enumerate(re.split("([0-9]+)", fold(part)))
        ]
        for part in path.with_suffix("").parts
    ]
