"""The formats that `build` writes, all from one numbering."""

import json
from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path

from turnto.bundle.format import Bundle
from turnto.export.bundling import make_bundle
from turnto.export.html import render_html
from turnto.export.numbering import number_paragraphs
from turnto.export.pdf import render_pdf
from turnto.export.printing import make_document
from turnto.files.output import write_files
from turnto.model.book import Book

_Files = dict[str, bytes]
"""By name, without the suffix."""


class _Edition:
    def __init__(self, book: Book, seed: int) -> None:
        self.book = book
        self.numbers = number_paragraphs(book, seed)

    @cached_property
    def bundle(self) -> Bundle:
        return make_bundle(self.book, self.numbers)

    def pdf(self) -> _Files:
        book = self.book
        return {
            volume.folder or book.name: render_pdf(make_document(book, self.numbers, volume))
            for volume in book.volumes
            if not volume.unwritten
        }

    def html(self) -> _Files:
        return {self.book.name: render_html(self.bundle).encode()}

    def json(self) -> _Files:
        text = json.dumps(self.bundle, ensure_ascii=False, separators=(",", ":"))
        return {self.book.name: text.encode() + b"\n"}


FORMATS: dict[str, Callable[[_Edition], _Files]] = {
    "pdf": _Edition.pdf,
    "html": _Edition.html,
    "json": _Edition.json,
}
DEFAULT_FORMATS = ("pdf", "html", "json")


def write_book(book: Book, formats: Iterable[str], folder: Path, seed: int) -> list[Path]:
    """The book must be free of errors."""
    wanted = list(dict.fromkeys(name.strip().lower() for name in formats))
    for name in wanted:
        if name not in FORMATS:
            raise ValueError(f"format must be one of {', '.join(FORMATS)}, not {name!r}")
    edition = _Edition(book, seed)
    contents = {
        folder / f"{stem}.{name}": data
        for name in wanted
        for stem, data in FORMATS[name](edition).items()
    }
    write_files(contents)
    return list(contents)
