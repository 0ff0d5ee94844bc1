"""From any file that can be imported to the source of a book."""

import re
from pathlib import Path

from turnto.errors import FileError
from turnto.files.text import read_bytes, tidy
from turnto.importing.formats import read_manuscript
from turnto.importing.kinds import PAGES, TWEE
from turnto.importing.script import Script
from turnto.importing.writer import write_manuscript
from turnto.messages import Message
from turnto.syntax.gc import collector_paused

_TWEE_HEADER = re.compile(rb"(?:\xef\xbb\xbf)?\s*::\s*\S")


@collector_paused()
def convert(path: Path, story: str | None = None) -> Script:
    """`story` picks one of a Twine archive's."""
    suffix = path.suffix.lower()
    is_twee = suffix == ".txt" and _TWEE_HEADER.match(read_bytes(path))
    if is_twee or path.is_dir() or suffix in TWEE + PAGES:
        from turnto.importing.twine import convert_twine

        return convert_twine(path, story)
    if suffix == ".turn":
        raise FileError(Message("importing.is-a-book", path=path))
    script = write_manuscript(read_manuscript(path), book_name(path))
    if script is None:
        raise FileError(Message("importing.no-paragraphs", path=path))
    return script


def book_name(path: Path) -> str:
    """`tale.fb2.zip` is `tale`."""
    name = path.resolve().name if path.is_dir() else re.sub(r"(?i)\.fb2$", "", path.stem)
    return tidy(name.encode(errors="replace").decode())
