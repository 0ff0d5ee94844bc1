"""From any file that can be imported to the source of a book."""

import re
from pathlib import Path

from turnto.errors import FileError
from turnto.files.text import read_bytes, tidy
from turnto.importing.file_types import PAGES, TWEE
from turnto.importing.kept import text_to_keep
from turnto.importing.output import Output
from turnto.importing.reader import read_manuscript
from turnto.importing.writer import write_manuscript
from turnto.messages import Message
from turnto.syntax.gc import collector_paused

_TWEE_HEADER = re.compile(rb"(?:\xef\xbb\xbf)?\s*::\s*\S")


@collector_paused()
def convert(path: Path, story: str | None = None) -> Output:
    """`story` picks one of a Twine archive's."""
    output = _convert(path, story)
    output.as_read = text_to_keep(output)
    return output


def _convert(path: Path, story: str | None) -> Output:
    suffix = path.suffix.lower()
    is_twee = suffix == ".txt" and _TWEE_HEADER.match(read_bytes(path))
    if is_twee or path.is_dir() or suffix in TWEE + PAGES:
        return _convert_twine(path, story)
    if suffix == ".turn":
        raise FileError(Message("importing.is-a-book", path=path))
    output = write_manuscript(read_manuscript(path), book_name(path))
    if output is None:
        raise FileError(Message("importing.no-paragraphs", path=path))
    return output


def _convert_twine(path: Path, wanted: str | None) -> Output:
    from turnto.importing.twine.converter import StoryConverter
    from turnto.importing.twine.story import read_page, read_twee

    is_page = path.suffix.lower() in PAGES and not path.is_dir()
    story = read_page(path, wanted) if is_page else read_twee(path)
    output = StoryConverter(story, path if path.is_dir() else path.parent).convert(book_name(path))
    if output is None:
        raise FileError(Message("twine.no-passages", path=path))
    return output


def book_name(path: Path) -> str:
    """`tale.fb2.zip` is `tale`."""
    name = path.resolve().name if path.is_dir() else re.sub(r"(?i)\.fb2$", "", path.stem)
    return tidy(name.encode(errors="replace").decode())
