"""Where each section stands now, whatever its spans say."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from turnto.checks.sections import Section, Sections
from turnto.diagnostics import Diagnostic, Finding, Span
from turnto.messages import Message
from turnto.model.book import Book
from turnto.syntax import ast


class Slot(NamedTuple):
    file: ast.StoryFile
    place: int
    """Among the file's sections, where its top is 0."""


class Layout:
    """It serves a report as the book's origin, and so moves each finding to its present line."""

    def __init__(self, book: Book, sections: Sections) -> None:
        self._folder = book.folder
        self._elsewhere = sections.at(Span("", 1, 1, 0))
        self.slots: dict[Section, Slot] = {}
        self._sections: dict[str, list[Section]] = {}
        self._read_at: dict[str, list[int]] = {}
        """Each section's first line as spans count it, by the name of a file or an excerpt."""
        in_order = iter(sections)
        for file in book.files:
            self._read_at[file.path] = [0, *(each.span.line for each in file.sections)]
            self._sections[file.path] = own = [next(in_order) for _ in self._read_at[file.path]]
            self.slots.update((each, Slot(file, place)) for place, each in enumerate(own))
        self._starts = {path: lines.copy() for path, lines in self._read_at.items()}

    def at(self, span: Span) -> Section:
        if span.file not in self._sections:
            return self._elsewhere
        return self._sections[span.file][bisect_right(self._read_at[span.file], span.line) - 1]

    def holding(self, file: str, line: int) -> tuple[Section, int, int | None]:
        """The section that now has that line, its first line, and that of the next."""
        starts = self._starts[file]
        place = bisect_right(starts, line) - 1
        following = starts[place + 1] if place + 1 < len(starts) else None
        return self._sections[file][place], starts[place], following

    def excerpt_name(self, section: Section) -> str:
        file, place = self.slots[section]
        name = f"{file.path}#{place}"
        self._sections[name], self._read_at[name] = [section], [1]
        return name

    def grow(self, section: Section, lines: int) -> None:
        file, place = self.slots[section]
        starts = self._starts[file.path]
        starts[place + 1 :] = [each + lines for each in starts[place + 1 :]]

    def reworded(self, finding: Finding) -> Finding:
        file, hint = finding.span.file, finding.hint
        message = self._moved(finding.message, file)
        return replace(finding, message=message, hint=hint and self._moved(hint, file))

    def placed(self, diagnostic: Diagnostic, span: Span) -> Diagnostic:
        file, line = self._now(span.file, span.line)
        if (file, line) == (span.file, span.line):
            return diagnostic
        return replace(diagnostic, file=str(Path(self._folder, file)), line=line)

    def _moved(self, message: Message, file: str) -> Message:
        """A line that it quotes is in the finding's own file, unless it names another."""
        values = {
            name: self._moved(value, file) if isinstance(value, Message) else value
            for name, value in message.values.items()
        }
        if isinstance(line := values.get("line"), int) and line:
            values["file"], values["line"] = self._now(str(values.get("file", file)), line)
        return Message(message.key, **values)

    def _now(self, file: str, line: int) -> tuple[str, int]:
        if file not in self._sections:
            return file, line
        index = bisect_right(self._read_at[file], line) - 1
        home, place = self.slots[self._sections[file][index]]
        return home.path, line - self._read_at[file][index] + self._starts[home.path][place]


class Chosen(Sections):
    """Some sections for a check to go through. Any can still be looked up."""

    def __init__(self, layout: Layout, sections: list[Section]) -> None:
        self._layout, self._chosen = layout, sections

    def __iter__(self) -> Iterator[Section]:
        return iter(self._chosen)

    def paragraphs(self) -> Iterator[tuple[Section, ast.Paragraph]]:
        return ((each, each.paragraph) for each in self._chosen if each.paragraph)

    def at(self, span: Span) -> Section:
        return self._layout.at(span)
