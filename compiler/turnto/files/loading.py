"""From a path to a book."""

import os
from pathlib import Path

from turnto.errors import FileError
from turnto.files.folders import files_below
from turnto.files.pictures import load_pictures
from turnto.files.settings import read_levels
from turnto.files.text import read_text, tidy
from turnto.messages import Message
from turnto.model.book import Book
from turnto.model.gathering import gather_book
from turnto.syntax.story import parse_story


def load_book(path: Path) -> Book:
    """A `.turn` file, or a folder of them."""
    is_folder = os.path.isdir(path)  # noqa: PTH112 (unlike Path.is_dir, it never raises)
    if is_folder:
        folder, sources = path, files_below(path, ".turn")
        name = Path(os.path.abspath(path)).name  # noqa: PTH100 (a link keeps its own name)
        if not sources:
            raise FileError(Message("files.no-sources", path=path))
    else:
        folder, sources, name = path.parent, [path], path.stem
        if path.suffix.lower() in (".json", ".walk", ".toml", ".html"):
            raise FileError(Message("files.not-a-source", path=path))
    files = [
        parse_story(_printable(source.relative_to(folder).as_posix()), read_text(source))
        for source in sources
    ]
    book = gather_book(_printable(name), files)
    book.folder = "" if folder == Path() else str(folder)
    load_pictures(book, folder)
    if (folder / "book.toml").exists():
        book.levels = read_levels(folder / "book.toml")
    return book


def book_from_text(text: str, name: str) -> Book:
    """A book that has no folder, and so no pictures."""
    book = gather_book(name, [parse_story(f"{name}.turn", tidy(text))])
    load_pictures(book, None)
    return book


def _printable(name: str) -> str:
    """A file's name may be decomposed, or in no encoding at all."""
    return tidy(os.fsencode(name).decode("utf-8", "replace"))
