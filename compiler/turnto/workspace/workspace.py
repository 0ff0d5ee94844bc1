"""Reads a book again after each edit, keeping all that the edit cannot have changed."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from turnto.cache import Cache
from turnto.errors import FileError
from turnto.files.faults import Fault, Faults
from turnto.files.loading import BookFiles, load_rules_alone
from turnto.files.sources import Sources
from turnto.files.text import read_untidied, tidy
from turnto.model.book import Book
from turnto.workspace.buffer import Buffer
from turnto.workspace.snapshot import Snapshot

Drafts = Mapping[Path, str]
"""The texts that an editor holds in place of those on disk."""


class Workspace:
    """It is for one thread at a time, and so are its snapshots."""

    def __init__(self, home: Path) -> None:
        self.home = home
        """A story, a folder of them, a series, or a rules file that no story uses."""
        self.cache = Cache()
        self._buffers: dict[Path, Buffer] = {}
        """The latest of each file."""
        self._saved: dict[Path, tuple[object, str]] = {}
        self._files: tuple[object, BookFiles] | None = None
        self._real_paths: dict[Path, Path] = {}
        self._latest: tuple[object, Snapshot] | None = None

    def disk_changed(self, saved: Path | None = None) -> None:
        """`saved` is the one file that has, if that is known."""
        self._latest = None
        if saved and saved in self._real_paths:
            self._saved.pop(saved, None)
        else:
            self._files, self._saved = None, {}

    def snapshot(self, drafts: Drafts | None = None, language: str | None = None) -> Snapshot:
        """`language` is that of its findings, if it is not to be the book's."""
        key = dict(drafts or {}), language
        if self._latest is None or self._latest[0] != key:
            self._latest = key, self.trial(*key)
        return self._latest[1]

    def trial(self, drafts: Drafts, language: str | None) -> Snapshot:
        """A snapshot that is not kept, such as that of an edit which may not be made."""
        buffers: dict[Path, Buffer] = {}
        faults: list[Fault] = []
        try:
            book: Book | FileError = self._book(drafts, buffers, faults)
        except FileError as error:
            book = error
        return Snapshot(
            self.home, dict(drafts), language, book, faults, buffers, self.cache, self.trial
        )

    def _book(self, drafts: Drafts, buffers: dict[Path, Buffer], faults: list[Fault]) -> Book:
        if self.home.suffix.lower() == ".rules":
            return load_rules_alone(self.home, Sources(drafts))
        files = self._book_files(drafts)
        by_real_path = {path.resolve(): text for path, text in drafts.items()}

        def read(story: Path) -> list[str]:
            if story not in self._real_paths:
                self._real_paths[story] = files.sources.follow(story)
            text = by_real_path.get(self._real_paths[story])
            text = self._saved_text(story, files.sources) if text is None else text
            earlier = self._buffers.get(story)
            if earlier is None or earlier.text != text:
                self._buffers[story] = Buffer(story, text, earlier)
            buffers[story] = self._buffers[story]
            return buffers[story].chunks

        book = files.book(read, self.cache)
        faults += files.faults.found
        return book

    def _book_files(self, drafts: Drafts) -> BookFiles:
        # Of a story, all that counts here is whether it exists.
        stories = {*self._real_paths, *(each for each in drafts if each.suffix.lower() == ".turn")}
        key = (
            {each: each in drafts for each in stories if not each.exists()},
            {path: text for path, text in drafts.items() if path not in stories},
        )
        if self._files is None or self._files[0] != key:
            self._files, self._real_paths = None, {}
            self._files = key, BookFiles(self.home, Sources(drafts), Faults(are_fatal=False))
        return self._files[1]

    def _saved_text(self, story: Path, sources: Sources) -> str:
        """Not every editor tells of changes on disk, so each story is looked at every time."""
        stamp = None
        with suppress(OSError):
            status = story.stat()
            stamp = status.st_mtime_ns, status.st_size
        if story not in self._saved or self._saved[story][0] != stamp:
            text = read_untidied(story)
            sources.count(story, tidy(text))
            self._saved[story] = stamp, text
        return self._saved[story][1]
