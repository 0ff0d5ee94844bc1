"""Follows a book from one text to the next, for as long as each edit stays inside a section."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from turnto.editor.live.book import LiveBook
from turnto.editor.live.excerpts import Reader
from turnto.editor.live.revision import Revision
from turnto.editor.live.text import LiveText, Splice
from turnto.errors import FileError
from turnto.files.frozen import read_entries
from turnto.files.sources import Sources
from turnto.files.text import read_untidied
from turnto.model.assembly import guess_language
from turnto.model.book import Book
from turnto.model.numbering.frozen import Entry, frozen_numbers
from turnto.model.sections import numbered_sections
from turnto.syntax import ast
from turnto.syntax.gc import collector_paused

_STOPPERS = ("gathering.empty-book", "gathering.all-planned", "rules.data-twice")
"""The first two leave nothing checked. The last quotes a line without saying in which file."""


class Follower:
    @collector_paused()
    def __init__(
        self,
        book: Book,
        drafts: dict[Path, str],
        path_of: Callable[[str], Path],
        language: str | None,
    ) -> None:
        self._drafts, self._language = drafts, language
        self._book = LiveBook(book)
        self._files = {path_of(each.path): each for each in self._book.files}
        self._texts: dict[Path, LiveText] = {}
        self._stamps: dict[Path, object] = {}
        self._revision = Revision(self._book)
        self._is_lost = any(each.message.key in _STOPPERS for each in book.findings)
        self.first_diagnostics = self._revision.diagnostics(language or book.language)
        self.diagnostics = self.first_diagnostics
        """Those of `check`, for the last text that was followed."""

    @collector_paused()
    def follow(self, drafts: dict[Path, str]) -> bool:
        """False, now and from now on, if the whole book must be read again.

        Of what is on disk, it looks only at the stories that it knows.
        """
        if self._is_lost:
            return False
        self._is_lost = True
        others = (drafts.keys() | self._drafts.keys()) - self._files.keys()
        changed = (each for each in others if drafts.get(each) != self._drafts.get(each))
        if any(map(self._may_matter, changed)):
            return False
        with suppress(FileError, OSError):
            if all(self._follow_file(path, drafts.get(path)) for path in self._files):
                self._drafts = drafts
                self.diagnostics = self._revision.diagnostics(self._language or self._book.language)
                self._is_lost = False
        return not self._is_lost

    def text(self, path: Path) -> LiveText | None:
        """Of a story, once it has been followed."""
        return self._texts.get(path)

    def _may_matter(self, path: Path) -> bool:
        """A saved story that is not one of ours belongs to another book."""
        if path.suffix.lower() != ".turn" or not path.exists():
            return True
        return any(each.resolve() == path.resolve() for each in self._files)

    def _follow_file(self, path: Path, draft: str | None) -> bool:
        if draft is None:
            status = path.stat()
            stamp = status.st_mtime_ns, status.st_size
            if self._stamps.get(path) == stamp:
                return True
            self._stamps[path], text = stamp, read_untidied(path)
        else:
            self._stamps[path], text = None, draft
        file = self._files[path]
        if path not in self._texts:
            self._texts[path] = self._first_text(path, file, text)
        live = self._texts[path]
        if not live.is_plain or live.text == text:
            return live.is_plain
        before = live.tidied.copy()
        splice = live.change(text)
        return splice is not None and self._splice(file, splice, before, live.tidied)

    def _first_text(self, path: Path, file: ast.StoryFile, now: str) -> LiveText:
        """What the book was read from, as it was typed."""
        if path in self._drafts:
            return LiveText(path, self._drafts[path], file.lines)
        # It came from the disk, which may have changed since.
        return LiveText(path, ("\r\n" if "\r\n" in now else "\n").join(file.lines), file.lines)

    def _splice(
        self, file: ast.StoryFile, splice: Splice, before: list[str], after: list[str]
    ) -> bool:
        if splice.start == splice.end and not splice.lines:
            return True
        revision, growth = self._revision, len(after) - len(before)
        # Lines count from 1 there, so this is the section of the last line that is unchanged.
        section, first, following = revision.layout.holding(file.path, splice.start)
        end = len(before) if following is None else following - 1
        heading = section.heading
        if heading is None or splice.end > end or before[first - 1].rstrip().endswith("\\"):
            return False
        name = revision.layout.excerpt_name(section)
        old = self._reader.read(name, before[first - 1 : end], heading)
        new = old and self._reader.read(name, after[first - 1 : end + growth], heading)
        if not (old and new and revision.can_revise(section, old, new)):
            return False
        revision.layout.grow(section, growth)
        return revision.revise(section, new) and self._keeps_language() and self._keeps_numbers()

    @cached_property
    def _reader(self) -> Reader:
        return Reader(self._book)

    def _keeps_language(self) -> bool:
        book = self._book
        settings = (each.name for file in book.files for each in file.settings)
        if "language" in settings and all(
            each.message.key != "gathering.unknown-language" for each in book.findings
        ):
            return True
        has_words = any(
            isinstance(part, ast.Words)
            for section in book.sections
            for each in section.body
            if isinstance(each, ast.Prose | ast.Choice)
            for part in each.parts
        )
        # With no prose, the guess is made from a file's lines, which are not kept up.
        return has_words and guess_language(book) == book.language

    def _keeps_numbers(self) -> bool:
        """A renamed paragraph is matched to its frozen number by its words."""
        return all(
            frozen_numbers(entries, numbered_sections(volume)) == volume.frozen
            for volume, entries in zip(self._book.volumes, self._frozen, strict=True)
            if entries
        )

    @cached_property
    def _frozen(self) -> list[list[Entry]]:
        paths = (each.numbers_file for each in self._book.volumes)
        sources = Sources(self._drafts)
        return [read_entries(each, sources) if each and each.exists() else [] for each in paths]
