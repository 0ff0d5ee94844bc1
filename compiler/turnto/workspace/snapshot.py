"""One version of a book. What is asked of it is worked out once, and later edits leave it alone."""

import os
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from turnto.cache import Cache
from turnto.diagnostics import Chunk, Diagnostic, Finding, Span
from turnto.errors import FileError
from turnto.files.faults import Fault
from turnto.files.guard import Folder
from turnto.files.loading import NO_FILE, book_from_text
from turnto.files.rules import built_in_file
from turnto.files.text import read_untidied, tidy
from turnto.messages import Message
from turnto.model.book import Book
from turnto.model.numbering.shuffle import Numbers, number_paragraphs
from turnto.model.summary import Summary
from turnto.syntax import ast
from turnto.syntax.rules import tree
from turnto.workspace.buffer import Buffer, Edit, Range
from turnto.workspace.findings import findings_of, review_notes
from turnto.workspace.index import OccurrenceIndex
from turnto.workspace.occurrences import Occurrence

Problems = dict[Path, list[tuple[Range, Diagnostic]]]


class Snapshot:
    def __init__(
        self,
        home: Path,
        drafts: dict[Path, str],
        language: str | None,
        book: Book | FileError,
        faults: list[Fault],
        buffers: dict[Path, Buffer],
        cache: Cache,
        read_again: Callable[[dict[Path, str], str | None], "Snapshot"],
    ) -> None:
        self.home, self.drafts, self.cache = home, drafts, cache
        self.failure = book if isinstance(book, FileError) else None
        """Why the book could not be read, in which case `book` is empty."""
        self.book = book_from_text("", "book") if isinstance(book, FileError) else book
        self.language = language or self.book.language
        self.index = OccurrenceIndex(self.book, cache)
        self._faults, self._buffers, self._read_again = faults, buffers, read_again
        self._paths: dict[str, Path] = {}

    def with_drafts(self, drafts: dict[Path, str]) -> "Snapshot":
        return self._read_again(self.drafts | drafts, self.language)

    def edited(self, edits: list[Edit]) -> "Snapshot":
        paths = {each.place.path for each in edits}
        return self.with_drafts({path: self.buffer(path).edited(edits) for path in paths})

    @cached_property
    def files(self) -> dict[Path, ast.StoryFile | tree.RulesFile]:
        sources: list[ast.StoryFile | tree.RulesFile] = [*self.book.files, *self.book.rules.files]
        own = (each for each in sources if each.path != NO_FILE and not self.failure)
        return {self.path_of(each.path): each for each in own}

    def has(self, path: Path) -> bool:
        if self.failure:
            return path.is_relative_to(self.home)
        return path in self.files or any(each.path == path for each in self._faults)

    def path_of(self, file: str) -> Path:
        """Of a span's file."""
        if file not in self._paths:
            self._paths[file] = built_in_file(file) or Path(self.book.folder, file)
        return self._paths[file]

    def buffer(self, path: Path) -> Buffer:
        if path not in self._buffers:
            text = self.drafts[path] if path in self.drafts else read_untidied(path)
            self._buffers[path] = Buffer(path, text)
        return self._buffers[path]

    def range_of(self, place: Span | Diagnostic) -> Range:
        if isinstance(place, Diagnostic):
            return self.buffer(Path(place.file)).range_at(place.line, place.column, place.length)
        buffer = self.buffer(self.path_of(place.file))
        return buffer.range_at(self.book.line(place), place.column, place.length)

    def line_of(self, node: ast.Node) -> int:
        """As the editor counts."""
        return self.buffer(self.path_of(node.span.file)).line_of(self.book.line(node.span))

    def last_line_of(self, section: ast.Paragraph | ast.Page | ast.Hero) -> int:
        span = section.span._replace(row=len(section.span.chunk.lines))
        return self.buffer(self.path_of(span.file)).line_of(self.book.line(span))

    def summary_at(self, path: Path, line: int) -> Summary | None:
        """None unless it is one of the book's stories."""
        story = self.files.get(path)
        if not isinstance(story, ast.StoryFile):
            return None
        return self.book.summary_at(story.layout.span_at(self.buffer(path).source_line(line)))

    def occurrences_in(self, path: Path) -> Iterator[Occurrence]:
        if file := self.files.get(path):
            yield from self.index.in_file(file)

    def occurrence_at(self, path: Path, line: int, column: int) -> Occurrence | None:
        """The cursor may be just after the name."""
        section = self.summary_at(path, line)
        for each in self.index.in_chunk(section) if section else self.occurrences_in(path):
            place = self.range_of(each.span)
            if place.line == line and place.start <= column <= place.end:
                return each
        return None

    @cached_property
    def numbers(self) -> Numbers:
        return number_paragraphs(self.book, cache=self.cache) if self.book.index.places else {}

    @cached_property
    def diagnostics(self) -> list[Diagnostic]:
        """Those of `check`, apart from the notes of a review."""
        if self.failure:
            return []
        return findings_of(self.book, self.language, self.cache, review=False)

    @cached_property
    def faults(self) -> list[Diagnostic]:
        """Those of its settings, which `check` would stop at. The book is read without them."""
        found = []
        for path, line, message in self._faults:
            try:
                Folder(Path(self.book.folder)).follow(path)
                lines = tidy(self.buffer(path).text).split("\n")
            except FileError:
                self._buffers[path], lines = Buffer(path, ""), [""]
            worded = self._unreadable(path, lines, line or 1, message)
            summary = worded.summary.replace(f"{self.book.folder}{os.sep}", "")
            found.append(replace(worded, summary=summary))
        return sorted(found, key=lambda each: (each.file, each.line))

    def _unreadable(self, path: Path, lines: list[str], line: int, message: Message) -> Diagnostic:
        span = Span(Chunk("", lines), line, 1, len(lines[line - 1]))
        return Diagnostic.of(
            Finding("unreadable", span, message), "error", self.language, str(path)
        )

    @cached_property
    def problems(self) -> Problems:
        """For each of the author's files, even if it has none."""
        if self.failure:
            message = self.failure.message
            return {
                path: [(Range(path, 0, 0, 0), self._unreadable(path, [""], 1, message))]
                for path in filter(self.has, self.drafts)
            }
        return self._placed(self.diagnostics)

    @cached_property
    def problems_and_notes(self) -> Problems:
        """With those of a review, which at first take much longer to find than the rest."""
        notes = review_notes(self.book, self.language, self.cache)
        return self._placed([*dict.fromkeys(self.diagnostics + notes)]) if notes else self.problems

    def _placed(self, diagnostics: list[Diagnostic]) -> Problems:
        found: Problems = {Path(each.file): [] for each in self.faults}
        found |= {path: [] for path in self.files}
        paths = {str(path): path for path in found}
        for each in (*self.faults, *diagnostics):
            if path := paths.get(each.file):
                place = self.buffer(path).range_at(each.line, each.column, each.length)
                found[path].append((place, each))
        return found
