"""Tells a Word file that was built from the book from a revision of its manuscript."""

from collections.abc import Collection
from pathlib import Path

from turnto.errors import FileError
from turnto.files.text import read_bytes
from turnto.importing.office.word_package import Package
from turnto.merging.outcome import Outcome, outcome_of
from turnto.merging.planning import plan_merge
from turnto.merging.word import read_returned
from turnto.messages import Message
from turnto.model.book import Book

_OWN_STYLE = b'"Choice Lead-in"'
"""Every Word file that Turnto has built defines it."""


def work_out(
    book: Book,
    file: Path,
    sent: Path | None,
    take: Collection[str],
    keep: Collection[str],
    language: str | None,
) -> Outcome:
    """Nothing is written."""
    if book.origin:
        raise FileError(Message("merging.into-manuscript"))
    if not _was_built(sent or file):
        from turnto.merging.revising import Revising

        return Revising(book, file, sent, language or book.language).outcome(take, keep)
    if not (texts := read_returned(file, sent, book.language)):
        raise FileError(Message("merging.untraced", path=file))
    return outcome_of(plan_merge(book, *texts, file, language), take, keep)


def _was_built(path: Path) -> bool:
    is_archive = not path.is_dir() and read_bytes(path).startswith(b"PK")
    return is_archive and _OWN_STYLE in Package(path).data("word/styles.xml")
