"""Where a link leads, or was meant to lead."""

from functools import cached_property

from turnto.checks.sections import Section, Sections
from turnto.checks.suggestions import Speller
from turnto.model.book import Book, Volume
from turnto.names import fold, is_number, paragraph_key
from turnto.syntax import ast
from turnto.syntax.recovery import probable_names


class Destinations:
    def __init__(self, book: Book, sections: Sections) -> None:
        self._book = book
        self._sections = sections
        self.pages: dict[str, Section] = {}
        """By title, since `= harbour` may be a slip for `== harbour`."""
        self.guesses: dict[str, str] = {}
        """For each name that an unreadable heading may have meant, the key that it was given."""
        for section in sections:
            heading = section.heading
            if isinstance(heading, ast.Page):
                title = heading.title.partition('"')[0].strip()
                self.pages[book.volume_at(heading.span).key(title)] = section
        for file in book.files:
            for heading in file.sections:
                if isinstance(heading, ast.Paragraph) and heading.unreadable:
                    for name in probable_names(file.lines[heading.span.line - 1]):
                        self.guesses[ast.target_key(name, heading.name.home)] = heading.name.key
        self._folders = Speller(fold(volume.folder) for volume in book.volumes)

    @cached_property
    def spellers(self) -> dict[Volume, Speller]:
        volumes = self._book.volumes
        linked = {each.target.key for section in self._sections for each in section.references}
        linked.update(volume.start.name.key for volume in volumes if volume.start)
        spellers = {}
        for volume in volumes:
            keys = {paragraph_key(each.name.text): each.name.key for each in volume.paragraphs}
            in_use = {name for name, key in keys.items() if key in linked}
            spellers[volume] = Speller((name for name in keys if not is_number(name)), in_use)
        return spellers

    def volume_meant(self, key: str) -> Volume | None:
        """The volume that the key points into, or else the one that was probably meant."""
        book = self._book
        if not book.is_series:
            return book.volumes[0]
        return book.volume_of(key) or book.volume_of(
            f"{self._folders.meant(key.rpartition('/')[0]) or ''}/"
        )

    def meant(self, key: str) -> str | None:
        """The key of that paragraph, or else of the one in its book that was probably meant."""
        if key in self._book.paragraphs:
            return key
        volume = self.volume_meant(key)
        if volume is None:
            return None
        name = key.rpartition("/")[2] if volume.folder else key
        key = volume.key(name)
        if key in self._book.paragraphs or volume.unwritten:
            return key
        if key in self.guesses:
            return self.guesses[key]
        if key in self.pages or is_number(name):
            return None
        meant = self.spellers[volume].meant(name)
        return volume.key(meant) if meant else None
