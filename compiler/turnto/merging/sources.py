"""Where the text as it was sent, and as it came back, are found."""

from pathlib import Path

from turnto.errors import FileError
from turnto.merging.parts import Part
from turnto.merging.word import read_returned
from turnto.messages import Message
from turnto.model.book import Book


def texts_of(book: Book, file: Path, sent: Path | None) -> tuple[list[Part], list[Part]]:
    if found := read_returned(file, sent, book.language):
        return found
    raise FileError(Message("merging.untraced", path=file))
