"""Which files the window shows, and what a new one may be called."""

import os
import re
import unicodedata
from pathlib import Path, PurePosixPath

from turnto.errors import FileError
from turnto.files.guard import Folder
from turnto.messages import Message
from turnto.names import fold

TEXTS = (".turn", ".rules", ".walk", ".toml", ".css")
PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg")
# Books travel, so a name must do for Windows too.
_BAD_SIGN = re.compile('[<>:"|?*\\\\\x00-\x1f\x7f\ud800-\udfff]')
_DEVICE = re.compile(r"(con|prn|aux|nul|com[1-9]|lpt[1-9])(\.|$)", re.IGNORECASE)
_LONGEST_NAME = 255


def is_hidden(name: str) -> bool:
    """The compiler passes over these."""
    return any(part.startswith((".", "~$", "__MACOSX")) for part in PurePosixPath(name).parts)


def is_of(name: str, suffixes: tuple[str, ...]) -> bool:
    return name.lower().endswith(suffixes) and not is_hidden(name)


def free_name(folder: Folder, typed: str, suffixes: tuple[str, ...], own: str = "") -> str:
    """The name as it will be stored, if a file can take it. `own` is that file's old name."""
    parts = [part.strip() for part in unicodedata.normalize("NFC", typed).split("/")]
    name = "/".join(parts)
    if not parts[-1]:
        raise FileError(Message("ide-documents.no-name"))
    if sign := _BAD_SIGN.search(name):
        raise FileError(
            Message("ide-documents.bad-sign", sign=ascii(sign[0])[1:-1].replace("\\\\", "\\"))
        )
    if "" in parts or ".." in parts:
        raise FileError(Message("ide-documents.name-outside", path=name))
    for part in parts:
        if is_hidden(part):
            raise FileError(Message("ide-documents.hidden-name", name=part))
        if _DEVICE.match(part) or part.endswith("."):
            raise FileError(Message("ide-documents.not-for-windows", name=part))
        if len(part.encode()) > _LONGEST_NAME:
            raise FileError(Message("ide-documents.long-name"))
    if not is_of(name, suffixes):
        raise FileError(Message("ide-documents.bad-ending", path=name, endings=", ".join(suffixes)))
    _refuse_taken(folder, folder.resolve(name), own)
    return name


def _refuse_taken(folder: Folder, path: Path, own: str) -> None:
    """Names that differ only in case are one name on most computers."""
    for parent in path.parents:
        if os.path.lexists(parent) and not parent.is_dir():
            raise FileError(Message("ide-documents.not-a-folder", path=folder.relative(parent)))
    for other in path.parent.iterdir() if path.parent.is_dir() else ():
        if fold(other.name) == fold(path.name) and folder.relative(other) != own:
            raise FileError(Message("ide-documents.taken", path=folder.relative(other)))
