"""By default a book starts in its first file, so a change to the files could move its start."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from turnto.editor.start_paragraph import start_at, start_settings
from turnto.errors import FileError
from turnto.files.faults import Faults
from turnto.files.guard import Folder
from turnto.files.loading import load_book
from turnto.ide.storage.autosave import Autosave
from turnto.messages import Message
from turnto.model.book import Book, Volume
from turnto.workspace.buffer import Buffer


class Start(NamedTuple):
    key: str
    file: str
    rivals: int
    """The files that could take it over as they are written in, or the lines that already do."""


_Starts = dict[str, Start]
"""By the folder of each book of a series."""


class Starts:
    def __init__(self, folder: Folder, autosave: Autosave, is_lone: bool) -> None:
        self._folder, self._autosave, self._is_lone = folder, autosave, is_lone
        self._wanted: _Starts = {}
        self._deletions: dict[str, tuple[_Starts, _Starts]] = {}
        """Those before and after a file was deleted, so that bringing it back undoes that."""

    @contextmanager
    def kept(self, notes: list[Message]) -> Iterator[None]:
        """Around a change to the files. Writes `! start` where it is needed, and notes that."""
        self._wanted = self._now()
        yield
        book = self._read()
        for volume in book.volumes if book else ():
            wanted, now = self._wanted.get(volume.folder), _start_of(volume)
            if book and wanted and _is_threatened(wanted, now):
                try:
                    notes += self._write(book, volume, wanted)
                except FileError as error:
                    notes.append(Message("ide-documents.start-not-kept", cause=error.message))

    def holds_one(self, name: str) -> bool:
        return any(each.file == name for each in self._wanted.values())

    def deleted(self, name: str) -> None:
        if self.holds_one(name):
            self._deletions[name] = self._wanted, self._now()

    def restored(self, name: str) -> None:
        before, after = self._deletions.pop(name, ({}, {}))
        for folder, start in before.items():
            left, now = after.get(folder), self._wanted.get(folder)
            if (left and left.key) == (now and now.key):
                self._wanted[folder] = start

    def replaced(self, name: str) -> None:
        """Its new text says where in it the book starts."""
        self._wanted = {key: each for key, each in self._wanted.items() if each.file != name}

    def _read(self) -> Book | None:
        """A lone story has no other file to lose its start to."""
        if not self._is_lone:
            with suppress(FileError):
                self._folder.refuse_links_out()
                return load_book(self._folder.root, Faults(are_fatal=False))
        return None

    def _now(self) -> _Starts:
        volumes = book.volumes if (book := self._read()) else []
        return {each.folder: start for each in volumes if (start := _start_of(each))}

    def _write(self, book: Book, volume: Volume, wanted: Start) -> list[Message]:
        namesakes = [
            each for each in (*volume.paragraphs, *book.duplicates) if each.name.key == wanted.key
        ]
        if not namesakes:
            return []
        paragraph = min(namesakes, key=lambda each: each.span.file != wanted.file)
        edits = start_at(book, paragraph, self._buffer)
        paths = {each.place.path for each in edits}
        relative = self._folder.relative
        self._autosave.rewrite({relative(path): self._buffer(path).edited(edits) for path in paths})
        values = {"name": paragraph.name.full, "path": paragraph.span.file}
        return [Message("ide-documents.start-kept", **values)]

    def _buffer(self, path: Path) -> Buffer:
        return Buffer(path, self._autosave.text(self._folder.relative(path)))


def _start_of(volume: Volume) -> Start | None:
    if volume.start is None:
        return None
    file, settings = volume.start.span.file, start_settings(volume)
    rivals = len(settings) - 1 if settings else [each.path for each in volume.files].index(file)
    return Start(volume.start.name.key, file, rivals)


def _is_threatened(wanted: Start, now: Start | None) -> bool:
    return now is None or now.key != wanted.key or now.rivals > wanted.rivals
