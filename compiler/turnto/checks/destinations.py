"""Where a link leads, or was meant to lead."""

from turnto.checks.sections import Section, Sections
from turnto.checks.suggestions import Speller
from turnto.model.book import Book
from turnto.names import is_number, paragraph_key
from turnto.syntax import ast
from turnto.syntax.salvage import probable_names


class Destinations:
    def __init__(self, book: Book, sections: Sections) -> None:
        self._book = book
        self.pages: dict[str, Section] = {}
        """By title, since `= harbour` may be a slip for `== harbour`."""
        self.guesses: dict[str, str] = {}
        """For each name that an unreadable heading may have meant, the key that it was given."""
        for section in sections:
            heading = section.heading
            if isinstance(heading, ast.Page):
                self.pages[paragraph_key(heading.title.partition('"')[0].strip())] = section
        for file in book.files:
            for heading in file.sections:
                if isinstance(heading, ast.Paragraph) and heading.unreadable:
                    for name in probable_names(file.lines[heading.span.line - 1]):
                        self.guesses[paragraph_key(name)] = heading.name.key
        linked = {each.target.key for section in sections for each in section.references}
        if book.start:
            linked.add(book.start.name.key)
        self._speller = Speller((key for key in book.paragraphs if not is_number(key)), linked)

    def meant(self, key: str) -> str | None:
        """The key of that paragraph, or else of the one that was probably meant."""
        if key in self._book.paragraphs:
            return key
        if key in self.guesses:
            return self.guesses[key]
        if key in self.pages or is_number(key):
            return None
        return self._speller.meant(key)
