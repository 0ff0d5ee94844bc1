"""One section, read by itself and bound to the names and rules of its book."""

from copy import copy
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from turnto.checks.sections import Section
from turnto.editor.live.book import Heading, LiveBook, Part
from turnto.files.pictures import load_picture
from turnto.messages import Message
from turnto.model.book import Chapter
from turnto.model.image import Image
from turnto.model.rules.calls import bind_calls
from turnto.model.rules.data import bind_data
from turnto.names import fold
from turnto.syntax import ast
from turnto.syntax.story import parse_story, rules_used
from turnto.syntax.traversal import nodes, statements


class Excerpt(NamedTuple):
    part: Part
    """The book with this file alone, and with what reading and binding it found."""
    section: Section
    heading: Heading
    footing: object
    """What the book was gathered from. If that changes, it has to be gathered again."""


class Reader:
    def __init__(self, book: LiveBook) -> None:
        self._book = book
        rules = book.rules
        own = {key for key, each in book.names.items() if not each.origin}
        self._keys = {
            key: rules.ids[each]
            for key, each in rules.variables.items()
            if isinstance(each, ast.SharedVariable) and key not in own
        }
        self._pictures: dict[tuple[str, str], Image | Message] = {}

    def read(self, name: str, lines: list[str], old: Heading) -> Excerpt | None:
        """In place of `old`. None unless it is one section that declares nothing."""
        book, text = self._book, "\n".join(lines)
        volume = book.volume_at(old.span)
        file = parse_story(name, text, volume.folder, book.rules.commands)
        if len(file.sections) != 1 or file.declarations or file.settings or rules_used(name, text):
            return None
        (heading,) = file.sections
        if any(isinstance(each, ast.DataLine) for each in statements(heading.body)):
            return None
        book.admit(file, volume)
        part = Part(book, [file])
        part.rules = copy(book.rules)
        part.rules.refused = set()
        for node in nodes(heading) if self._keys else ():
            if isinstance(node, ast.Name):
                node.bound = self._keys.get(fold(node.text))
        bind_calls(part)
        chapter = book.chapter_of(old)
        has_data = bool(chapter and chapter.data)
        if chapter and has_data and isinstance(heading, ast.Paragraph):
            assert isinstance(old, ast.Paragraph)
            bind_data(Part(book, [], [Chapter(chapter.pages, [heading])]))
            heading.leads_to = old.leads_to
        section = Section(heading, heading.body)
        self._load_pictures(section)
        return Excerpt(part, section, heading, self._footing(section, has_data))

    def _footing(self, section: Section, has_data: bool) -> object:
        book, secrets, calls = self._book, section.each(ast.Secret), section.each(ast.RuleCall)
        parts = nodes(section.body) if book.rules.attributes else ()
        return (
            [(each.target.text, each.number, each.relative) for each in secrets],
            [(to.text, kind) for to, kind, _ in section.references if book.is_unwritten(to.key)],
            has_data and {each.call.routine for each in calls},
            {fold(each.field.text) for each in parts if isinstance(each, ast.Member)},
        )

    def _load_pictures(self, section: Section) -> None:
        book = self._book
        for picture in section.clauses:
            if isinstance(picture, ast.Picture):
                key = (str(PurePosixPath(picture.span.file).parent), picture.path)
                if key not in self._pictures:
                    self._pictures[key] = load_picture(Path(book.folder), *key, book.is_series)
                book.images[picture.span] = self._pictures[key]
