"""`series.toml`."""

import difflib
import os
import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from turnto.errors import FileError
from turnto.files.settings import only_known, read_toml
from turnto.files.text import tidy
from turnto.messages import Message
from turnto.names import fold

SERIES_FILE = "series.toml"


@dataclass(frozen=True)
class Listing:
    """One entry of `books`."""

    name: str
    """As `series.toml` spells it."""
    path: Path
    is_start: bool


def series_file(folder: Path) -> Path | None:
    with suppress(OSError):
        return next(iter(_named(folder, SERIES_FILE)), None)
    return None


def read_series(path: Path) -> tuple[str | None, list[Listing], bool]:
    """The title, the books in order, and whether `starts` names the ways in."""
    settings = read_toml(path)
    only_known(settings, ["title", "books", "starts"], path)
    title = settings.get("title", "")
    if not isinstance(title, str):
        raise _fault("title", path)
    names = _folder_names(settings.get("books"), "books", path)
    starts = _folder_names(settings["starts"], "starts", path) if "starts" in settings else names
    folders = {key: _book_folder(name, path) for key, name in names.items()}
    for key, name in starts.items():
        if key not in names:
            raise _fault("unknown-start", path, name=name, books=", ".join(names.values()))
    listings = [Listing(name, folders[key], key in starts) for key, name in names.items()]
    return tidy(title).strip() or None, listings, "starts" in settings


def refuse_part_of_series(path: Path) -> None:
    """Alone, such a book would seem to be full of unknown names and paragraphs."""
    part = Path(os.path.abspath(path))  # noqa: PTH100 (a link keeps its own name)
    for folder in part.parents:
        file, listed = series_file(folder), {}
        with suppress(FileError):
            listed = _folder_names(read_toml(file).get("books"), "books", file) if file else {}
        if fold(part.name) in listed:
            shown = folder if path.is_absolute() else os.path.relpath(folder)
            raise _fault("part", path, folder=shown, name=listed[fold(part.name)])
        part = folder


def _fault(phrase: str, path: Path, /, **values: object) -> FileError:
    return FileError(Message(f"files.series-{phrase}", path=path, **values))


def _folder_names(entries: object, key: str, path: Path) -> dict[str, str]:
    if not entries or not isinstance(entries, list):
        raise _fault("list", path, key=key)
    names: dict[str, str] = {}
    for entry in entries:
        if not isinstance(entry, str) or not entry.strip():
            raise _fault("list", path, key=key)
        name = tidy(entry).strip().replace("\\", "/").removeprefix("./")
        if re.match(r"/|[A-Za-z]:", name) or ".." in name.split("/"):
            raise _fault("outside", path, name=entry)
        name = name.rstrip("/")
        letters = "".join(each for each in name if unicodedata.category(each)[0] != "M")
        if not re.fullmatch(r"\w[-\w]*", letters):
            raise _fault("bad-name", path, name=entry)
        if fold(name) in names:
            raise _fault("repeated", path, name=name, key=key)
        names[fold(name)] = name
    return names


def _named(folder: Path, name: str) -> list[Path]:
    if os.path.lexists(folder / name):
        return [folder / name]
    return sorted(each for each in folder.iterdir() if fold(each.name) == fold(name))


def _book_folder(name: str, path: Path) -> Path:
    root = path.parent
    try:
        found = [each for each in _named(root, name) if each.is_dir()]
        if not found:
            folders = {fold(each.name): each.name for each in root.iterdir() if each.is_dir()}
            if close := difflib.get_close_matches(fold(name), folders, 1):
                raise _fault("misspelt", path, name=name, meant=tidy(folders[close[0]]))
            raise _fault("missing", path, name=name)
        if root.resolve() not in found[0].resolve().parents:
            raise _fault("outside", path, name=name)
    except OSError as error:
        raise FileError(Message("files.unreadable", path=root, cause=error.strerror)) from None
    return found[0]
