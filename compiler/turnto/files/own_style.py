"""The files that `[print]` names. They come from inside the book's folder, and nowhere else."""

import difflib
import io
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from turnto.errors import FileError
from turnto.files.folders import files_below
from turnto.files.guard import Folder, OutsideError
from turnto.files.pictures import load_picture
from turnto.files.text import read_bytes, read_text
from turnto.messages import Message
from turnto.model.design import Face, OwnFile
from turnto.model.image import Image

_Value = TypeVar("_Value")
Loader = Callable[[Path, str], _Value]
"""Is given the book's folder, and a path from there."""
_LEAST_BOLD = 600


def find_inside(folder: Path, written: str) -> Path:
    relative, root = written.replace("\\", "/"), folder.resolve()
    try:
        if (path := Folder(folder).find(written)).exists():
            return path
    except OutsideError:
        raise FileError(Message("printing.file-outside", path=written)) from None
    except (FileError, OSError):
        pass
    names = [each.relative_to(root).as_posix() for each in files_below(root, "")]
    namesakes = [name for name in names if name.endswith(f"/{relative}")]
    for meant in namesakes or difflib.get_close_matches(relative, names, 1, 0.75):
        raise FileError(Message("printing.file-misspelt", path=written, meant=meant))
    raise FileError(Message("printing.file-missing", path=written))


def picture(folder: Path, written: str) -> Image:
    find_inside(folder, written)
    image = load_picture(folder, ".", written, in_series=False)
    if isinstance(image, Message):
        raise FileError(image)
    return image


def stylesheet(folder: Path, written: str) -> OwnFile:
    path = find_inside(folder, written)
    read_text(path)
    return OwnFile(folder, path.relative_to(folder.resolve()).as_posix())


def face(folder: Path, written: str) -> Face:
    from fontTools.ttLib import TTFont

    data = read_bytes(find_inside(folder, written))
    try:
        font = TTFont(io.BytesIO(data), lazy=True)
        metrics = font["OS/2"]
        is_variable = "fvar" in font and any(axis.axisTag == "wght" for axis in font["fvar"].axes)
        weight = 700 if metrics.usWeightClass >= _LEAST_BOLD else 400
        return Face(data, None if is_variable else weight, bool(metrics.fsSelection & 1))
    except Exception:  # A damaged table can raise anything.
        raise FileError(Message("printing.not-a-font", path=written)) from None


def templates(folder: Path, written: str) -> dict[str, str]:
    place = find_inside(folder, written)
    paths = files_below(place, ".html") if place.is_dir() else []
    if not paths:
        raise FileError(Message("printing.no-templates", path=written))
    guard = Folder(folder)
    return {path.relative_to(place).as_posix(): read_text(guard.follow(path)) for path in paths}
