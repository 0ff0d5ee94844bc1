"""A new book to begin from."""

import os
from pathlib import Path

from turnto.errors import FileError
from turnto.files.output import write_files
from turnto.messages import Message
from turnto.resources import template_file


def write_starter(folder: Path, language: str, rules: str | None = None) -> list[Path]:
    """Only into a new or empty folder, so that nobody's work is touched."""
    if os.path.lexists(folder) and not _is_empty_folder(folder):
        raise FileError(Message("commands.not-empty", path=folder))
    return add_starter(folder, language, rules)


def add_starter(folder: Path, language: str, rules: str | None = None) -> list[Path]:
    """Beside whatever is there, and never in its place."""
    name = f"{rules}-{language}" if rules else language
    sources = sorted(template_file(f"starter/{name}").iterdir(), key=lambda each: each.name)
    contents = {folder / source.name: source.read_bytes() for source in sources}
    if any(map(os.path.lexists, contents)):
        raise FileError(Message("commands.not-empty", path=folder))
    write_files(contents)
    return list(contents)


def _is_empty_folder(folder: Path) -> bool:
    try:
        return all(entry.name.startswith(".") for entry in folder.iterdir())
    except OSError:
        return False
