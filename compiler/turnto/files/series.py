"""`series.toml`."""

import difflib
import os
import re
import unicodedata
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from turnto.errors import FileError
from turnto.files.faults import Faults
from turnto.files.guard import Folder, is_absolute
from turnto.files.settings import SettingsFile, read_toml, refuse_unknown
from turnto.files.sources import Sources
from turnto.files.text import tidy
from turnto.messages import Message
from turnto.names import fold

SERIES_FILE = "series.toml"


class Listing(NamedTuple):
    """One entry of `books`."""

    name: str
    """As `series.toml` spells it."""
    path: Path
    stories: list[Path]


class Series(NamedTuple):
    file: SettingsFile
    title: str | None
    listings: list[Listing]
    starts: list[str]
    """The names of the books that `starts` lists. Without it, every book is a way in."""


def series_file(folder: Path) -> Path | None:
    with suppress(OSError):
        return next(iter(_named(folder, SERIES_FILE)), None)
    return None


def read_series(path: Path, sources: Sources, faults: Faults) -> Series:
    """If no book that it lists can be had, the folders beside it stand in for the list."""
    file = SettingsFile(path, faults).read(sources)
    settings, title = file.values, ""
    for key, value in settings.items():
        with file.reading(key):
            refuse_unknown(key, ["title", "books", "starts"], path)
            if key == "title" and not isinstance(value, str):
                raise _fault("title", path)
            title = value if key == "title" else title
    names: dict[str, str] = {}
    # A list that is missing may be the line that is already at fault.
    if "books" in settings or not faults.found:
        with file.reading("books"):
            names = _folder_names(settings.get("books"), "books", path)
    listings = []
    for name in names.values():
        with file.reading("books"):
            listings.append(_listing(name, file, sources))
    listings = listings or _found_beside(file, sources)
    starts = {}
    if "starts" in settings:
        with file.reading("starts"):
            starts = _folder_names(settings["starts"], "starts", path)
            for key, name in starts.items():
                if names and key not in names:
                    raise _fault("unknown-start", path, name=name, books=", ".join(names.values()))
    ways_in = [each.name for each in listings if fold(each.name) in starts]
    return Series(file, tidy(title).strip() or None, listings, ways_in)


def _listing(name: str, file: SettingsFile, sources: Sources) -> Listing:
    folder = _book_folder(name, file)
    if not (stories := sources.stories_below(folder)):
        raise FileError(Message("files.series-no-sources", path=folder))
    return Listing(name if fold(name) == fold(folder.name) else tidy(folder.name), folder, stories)


def _found_beside(file: SettingsFile, sources: Sources) -> list[Listing]:
    found = []
    for folder in _folders_in(file.path.parent):
        with suppress(FileError):
            (name,) = _folder_names([folder.name], "books", file.path).values()
            found.append(_listing(name, file, sources))
    if not found:
        raise FileError(file.faults.found[0].message)
    return found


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
        if is_absolute(name) or ".." in name.split("/"):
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


def _folders_in(root: Path) -> list[Path]:
    """Without links that lead out of it, or back to it."""
    inside = filter(Folder(root).holds, root.iterdir())
    return sorted(each for each in inside if each.is_dir() and not each.samefile(root))


def _book_folder(name: str, file: SettingsFile) -> Path:
    """For a misspelt name it is the folder that was meant, so that the slip is one fault."""
    path, root = file.path, file.path.parent
    try:
        named = _named(root, name)
        if not all(map(Folder(root).holds, named)):
            raise _fault("outside", path, name=name)
        found = [each for each in named if each in _folders_in(root)]
        if not found:
            folders = {fold(each.name): each.name for each in _folders_in(root)}
            listed = _folder_names(file.values["books"], "books", path)
            if not (close := difflib.get_close_matches(fold(name), folders.keys() - listed, 1)):
                raise _fault("missing", path, name=name)
            found = [root / folders[close[0]]]
            with file.reading("books"):
                raise _fault("misspelt", path, name=name, meant=tidy(found[0].name))
    except OSError as error:
        raise FileError(Message("files.unreadable", path=root, cause=error.strerror)) from None
    return found[0]
