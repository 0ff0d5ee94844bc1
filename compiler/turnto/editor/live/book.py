"""A copy of a book whose sections can be exchanged one at a time.

A section that is read again becomes an excerpt: a little file with a name of its own and lines
counted from its heading. So no other node has to move when it grows or shrinks.
"""

from copy import copy
from dataclasses import replace

from turnto.model.book import Book, Chapter, Volume
from turnto.syntax import ast

Heading = ast.Paragraph | ast.Page


class LiveBook(Book):
    def __init__(self, book: Book) -> None:
        vars(self).update(vars(book))
        self.volumes = [_own_copy(volume) for volume in book.volumes]
        self.paragraphs, self.images = book.paragraphs.copy(), book.images.copy()
        self.rules = copy(book.rules)
        self.rules.wanted = book.rules.wanted.copy()
        self._excerpts: dict[str, ast.StoryFile] = {}
        """Only their lines. Their sections stand in the files that they came from."""
        self.__post_init__()

    @property
    def files(self) -> list[ast.StoryFile]:
        return [*super().files, *self._excerpts.values()]

    def admit(self, excerpt: ast.StoryFile, volume: Volume) -> None:
        self._excerpts[excerpt.path] = ast.StoryFile(excerpt.path, excerpt.lines)
        self._by_file[excerpt.path] = volume

    def chapter_of(self, heading: Heading) -> Chapter | None:
        """None for a duplicate, and in a planned book."""
        chapters = self.volume_at(heading.span).chapters
        return next((c for c in chapters if heading in c.pages or heading in c.paragraphs), None)

    def exchange(self, file: ast.StoryFile, old: Heading, new: Heading) -> None:
        """For one with the same heading."""
        volume, chapter = self.volume_at(old.span), self.chapter_of(old)
        file.sections[file.sections.index(old)] = new
        if chapter and isinstance(old, ast.Page) and isinstance(new, ast.Page):
            chapter.pages[chapter.pages.index(old)] = new
        elif isinstance(old, ast.Paragraph) and isinstance(new, ast.Paragraph):
            self.duplicates = [new if each is old else each for each in self.duplicates]
            volume.start = new if volume.start is old else volume.start
            if chapter:
                chapter.paragraphs[chapter.paragraphs.index(old)] = new
                self.paragraphs[old.name.key] = new


class Part(Book):
    """The book as seen by what should go through only some of its files."""

    def __init__(
        self, book: Book, files: list[ast.StoryFile], chapters: list[Chapter] | None = None
    ) -> None:
        vars(self).update(vars(book))
        self._files, self._chapters = files, chapters or []
        self.findings = [finding for file in files for finding in file.findings]

    @property
    def files(self) -> list[ast.StoryFile]:
        return self._files

    @property
    def chapters(self) -> list[Chapter]:
        return self._chapters


def _own_copy(volume: Volume) -> Volume:
    return replace(
        volume,
        files=[replace(each, sections=each.sections.copy()) for each in volume.files],
        chapters=[
            replace(each, pages=each.pages.copy(), paragraphs=each.paragraphs.copy())
            for each in volume.chapters
        ],
    )
