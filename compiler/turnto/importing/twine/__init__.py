"""Twine stories: Twee 3, and the HTML that Twine 2 publishes and archives."""

from pathlib import Path

from turnto.errors import FileError
from turnto.files.text import tidy
from turnto.importing.kinds import PAGES
from turnto.importing.script import Script
from turnto.importing.twine.book import BookMaker
from turnto.importing.twine.pages import read_page
from turnto.importing.twine.twee import read_twee
from turnto.messages import Message


def convert_twine(path: Path, story: str | None) -> Script:
    """`story` picks one of an archive's by its name."""
    is_folder = path.is_dir()
    is_page = path.suffix.lower() in PAGES and not is_folder
    maker = BookMaker(
        read_page(path, story) if is_page else read_twee(path), path if is_folder else path.parent
    )
    name = path.resolve().name if is_folder else path.stem
    script = maker.script(tidy(name.encode(errors="replace").decode()))
    if script is None:
        raise FileError(Message("twine.no-passages", path=path))
    return script
