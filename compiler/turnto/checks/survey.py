"""What several checks need to know about a book, worked out once."""

from collections.abc import Iterator

from turnto.checks.destinations import Destinations
from turnto.checks.mentions import doubtful_names, find_mentions
from turnto.checks.ranges import Ranges
from turnto.checks.sections import Section, Sections
from turnto.checks.suggestions import Speller
from turnto.model.book import Book
from turnto.model.numbering.pins import find_pins
from turnto.syntax import ast


class Survey:
    def __init__(self, book: Book) -> None:
        self.book = book
        self.sections = Sections(book)
        self.pins = find_pins(book)
        self.destinations = Destinations(book, self.sections)
        self.doubtful = doubtful_names(book)
        self.mentions = find_mentions(book, self.sections, self.doubtful)
        self.ranges = Ranges(book, self.sections, self.mentions, self.doubtful)
        self.speller = Speller(book.names, {mention.name.key for mention in self.mentions})
        unwritten = {file.path for each in book.volumes if each.unwritten for file in each.files}
        self.drafts = {
            section
            for section, paragraph in self.sections.paragraphs()
            if paragraph.span.file in unwritten
        }
        """The paragraphs of planned books, whose flow is not judged."""
        self.faulty: set[Section] = set()
        """The sections in which errors have been found so far."""
        self.dead_ends: set[Section] = set()
        """Silenced or not."""

    def declarations(self) -> Iterator[ast.Declaration]:
        """Those that could be read, duplicates included."""
        written = (each for file in self.book.files for each in file.declarations)
        yield from (each for each in written if not each.guessed and each not in self.book.repeats)
        yield from (each.declaration for each in self.book.rules.shared)

    def settings(self, name: str) -> Iterator[ast.Setting]:
        return (each for file in self.book.files for each in file.settings if each.name == name)

    def sound_paragraphs(self) -> list[tuple[Section, ast.Paragraph]]:
        """The paragraphs with no error: only their flow is worth judging."""
        unsound = self.faulty | self.drafts
        return [pair for pair in self.sections.paragraphs() if pair[0] not in unsound]
