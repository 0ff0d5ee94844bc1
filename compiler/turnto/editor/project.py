"""One book as it stands in the editor, with what is worked out from it kept for reuse."""

import os
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from turnto.analysis.odds.result import RollOdds
from turnto.diagnostics import Diagnostic, Finding, Span
from turnto.editor.live.following import Follower
from turnto.editor.live.text import LiveText
from turnto.editor.occurrences import Occurrence, Symbol, occurrences_in
from turnto.editor.places import Buffer, Edit, Stretch
from turnto.errors import FileError
from turnto.files.faults import Faults
from turnto.files.loading import NO_FILE, book_from_text, load_book, load_rules_alone
from turnto.files.rules import built_in_file
from turnto.files.sources import Sources
from turnto.files.text import read_untidied, tidy
from turnto.model.book import Book
from turnto.model.numbering.shuffle import Numbers, number_paragraphs
from turnto.syntax import ast
from turnto.syntax.rules import tree

_SECONDS_FOR_ODDS = 1.5

Problems = dict[Path, list[tuple[Stretch, Diagnostic]]]
Buffers = Callable[[Path], Buffer | LiveText]


class Project:
    def __init__(self, home: Path, drafts: dict[Path, str], language: str | None = None) -> None:
        self.home = home
        self.drafts = drafts
        self._chosen_language = language
        self._buffers: dict[Path, Buffer] = {}
        self.failure: FileError | None = None
        """Why the book could not be read, in which case `book` is empty."""
        self._faults, sources = Faults(are_fatal=False), Sources(drafts)
        self._sources = sources
        try:
            self.book: Book = (
                load_rules_alone(home, sources)
                if home.suffix.lower() == ".rules"
                else load_book(home, sources, self._faults)
            )
        except FileError as error:
            self.failure = error
            self.book = book_from_text("", "book")

    @property
    def language(self) -> str:
        return self._chosen_language or self.book.language

    @cached_property
    def files(self) -> dict[Path, ast.StoryFile | tree.RulesFile]:
        sources: list[ast.StoryFile | tree.RulesFile] = [*self.book.files, *self.book.rules.files]
        return (
            {}
            if self.failure
            else {self.path_of(each.path): each for each in sources if each.path != NO_FILE}
        )

    def has(self, path: Path) -> bool:
        if self.failure:
            return path.is_relative_to(self.home)
        return path in self.files or any(each.path == path for each in self._faults.found)

    def path_of(self, file: str) -> Path:
        """Of a span's file."""
        return built_in_file(file) or Path(self.book.folder, file)

    def buffer(self, path: Path) -> Buffer:
        if path not in self._buffers:
            text = self.drafts[path] if path in self.drafts else read_untidied(path)
            self._buffers[path] = Buffer(path, text)
        return self._buffers[path]

    def edited(self, edits: list[Edit]) -> "Project":
        paths = {each.place.path for each in edits}
        drafts = self.drafts | {path: self.buffer(path).edited(edits) for path in paths}
        return Project(self.home, drafts, self.language)

    def stretch(self, span: Span) -> Stretch:
        return self.buffer(self.path_of(span.file)).stretch(span)

    @cached_property
    def numbers(self) -> Numbers:
        return number_paragraphs(self.book) if self.book.paragraphs else {}

    @cached_property
    def diagnostics(self) -> list[Diagnostic]:
        """Those of `check`."""
        return [] if self.failure else self._follower.first_diagnostics

    @cached_property
    def faults(self) -> list[Diagnostic]:
        """Those of its settings, which `check` would stop at. The book is read without them."""
        found = []
        for path, line, message in [] if self.failure else self._faults.found:
            try:
                self._sources.follow(path)
                lines = tidy(self.buffer(path).text).split("\n")
            except FileError:
                self._buffers[path], lines = Buffer(path, ""), [""]
            span = Span("", line or 1, 1, len(lines[(line or 1) - 1]))
            finding = Finding("unreadable", span, message)
            worded = Diagnostic.of(finding, "error", self.language, str(path), lines)
            summary = worded.summary.replace(f"{self.book.folder}{os.sep}", "")
            found.append(replace(worded, summary=summary))
        return sorted(found, key=lambda each: (each.file, each.line))

    @cached_property
    def _follower(self) -> Follower:
        return Follower(self.book, self.drafts, self.path_of, self._chosen_language)

    @cached_property
    def odds(self) -> list[RollOdds]:
        """Nothing while the book has errors."""
        from turnto.analysis.odds.compute import book_odds

        if self.failure or any(each.severity == "error" for each in self.diagnostics):
            return []
        return book_odds(self.book, seconds=_SECONDS_FOR_ODDS).rolls

    @cached_property
    def problems(self) -> Problems:
        """For each of the author's files, even if it has none."""
        found = self._placed(self.diagnostics, self.buffer)
        for path in (each for each in self.drafts if self.failure and self.has(each)):
            assert self.failure is not None
            finding = Finding("unreadable", Span("", 1, 1, 0), self.failure.message)
            found[path] = [
                (
                    Stretch(path, 0, 0, 0),
                    Diagnostic.of(finding, "error", self.language, str(path), [""]),
                )
            ]
        return found

    def problems_after(self, drafts: dict[Path, str]) -> Problems | None:
        """Those of a later text, if they can be had without reading the whole book again.

        Nothing else here moves on to that text, except `later_buffer`.
        """
        if self.failure or not self._follower.follow(drafts):
            return None
        return self._placed(self._follower.diagnostics, self.later_buffer)

    def later_buffer(self, path: Path) -> Buffer | LiveText:
        """As `problems_after` last saw it."""
        return self._follower.text(path) or self.buffer(path)

    def _placed(self, diagnostics: list[Diagnostic], buffer_of: Buffers) -> Problems:
        found: Problems = {Path(each.file): [] for each in self.faults}
        found |= {path: [] for path in self.files}
        paths = {str(path): path for path in found}
        for each in (*self.faults, *diagnostics):
            if path := paths.get(each.file):
                span = Span("", each.line, each.column, each.length)
                found[path].append((buffer_of(path).stretch(span), each))
        return found

    @cached_property
    def occurrences(self) -> dict[Symbol, list[Occurrence]]:
        found = defaultdict(list)
        for each in occurrences_in(self.book):
            found[each.symbol].append(each)
        return found

    @cached_property
    def _by_file(self) -> dict[str, list[Occurrence]]:
        found = defaultdict(list)
        for each in (each for all_of_one in self.occurrences.values() for each in all_of_one):
            found[each.span.file].append(each)
        return found

    def occurrences_of_file(self, path: Path) -> list[Occurrence]:
        return self._by_file[self.files[path].path] if path in self.files else []

    def occurrence_at(self, path: Path, line: int, column: int) -> Occurrence | None:
        """The cursor may be just after the name."""
        buffer = self.buffer(path)
        for each in self.occurrences_of_file(path):
            if buffer.line_of(each.span.line) == line:
                place = buffer.stretch(each.span)
                if place.start <= column <= place.end:
                    return each
        return None
