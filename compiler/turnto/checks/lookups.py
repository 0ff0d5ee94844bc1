"""All that the checks of one chunk may know of the rest of the book."""

from functools import cached_property
from itertools import chain
from typing import Literal

from turnto.cache import Cache, lookup
from turnto.checks.name_ranges import NameRanges
from turnto.checks.suggestions import Speller
from turnto.diagnostics import Span
from turnto.messages import Message
from turnto.model.book import Book
from turnto.model.declarations import Declarations
from turnto.model.integer_sets import IntegerSet
from turnto.model.lookups import Lookups
from turnto.model.numbering.pins import Pins, find_pins
from turnto.model.summary import Summary
from turnto.names import fold
from turnto.syntax import ast
from turnto.syntax.traversal import nodes


class BookLookups(Lookups):
    def __init__(self, book: Book, cache: Cache) -> None:
        super().__init__(book.rules, book.language, book.names, book.declarations.groups)
        self._book, self._cache = book, cache

    def declaration(self, key: str) -> ast.Declaration | None:
        return self.meaning(key)[0]

    @lookup
    def meaning(
        self, key: str
    ) -> tuple[ast.Declaration | None, Literal["declared", "doubtful", "unknown"]]:
        if key not in self._names:
            return None, "unknown"
        is_doubtful = key in self._book.declarations.doubtful
        return self._names[key], "doubtful" if is_doubtful else "declared"

    @lookup
    def name_meant(self, key: str) -> ast.Name | None:
        """The declared name that an unknown one is probably a misspelling of."""
        meant = self._misspellings.get(key)
        return self._book.names[meant].name if meant else None

    @lookup
    def has_paragraph(self, key: str) -> bool:
        return key in self._book.index.places

    @lookup
    def folders(self) -> list[str]:
        """Of the books of a series."""
        return [each.folder for each in self._book.volumes if each.folder]

    @lookup
    def is_planned(self, home: str) -> bool:
        return self._book.is_unwritten(f"{fold(home)}/")

    @lookup
    def is_manuscript(self) -> bool:
        return self._book.origin is not None

    @lookup
    def is_renumbered(self) -> bool:
        """A manuscript does not count, since its hidden links are among its doubts already."""
        return not self._book.names_pin and self._book.origin is None

    @lookup
    def pinned_number(self, key: str) -> int | None:
        return self._pins.fixed.get(key)

    @lookup
    def is_pinned(self, home: str, number: int) -> bool:
        return number in self._pins.holders.get(fold(home), ())

    @lookup
    def offset(self, key: str) -> int | None:
        return self._book.offsets[key].number if key in self._book.offsets else None

    @lookup
    def picture_fault(self, span: Span) -> Message | None:
        image = self._book.images.get(span)
        return image if isinstance(image, Message) else None

    @lookup
    def in_play(self, key: str) -> IntegerSet:
        return self._ranges.in_play(key)

    @lookup
    def within_limits(self, key: str) -> IntegerSet:
        return self._ranges.within_limits(key)

    @lookup
    def dependent_stats(self) -> set[str]:
        return self._ranges.dependent

    @cached_property
    def _pins(self) -> Pins:
        return find_pins(self._book, self._cache)

    @cached_property
    def _ranges(self) -> NameRanges:
        book = self._book
        changed = set[str]().union(*self._cache.column(_changed, book.summaries))
        by_hero = {key for each in book.index.holding(ast.Hero) for key in each.changed}
        return self._cache.last(NameRanges, book.declarations, changed & book.names.keys(), by_hero)

    @cached_property
    def _misspellings(self) -> dict[str, str | None]:
        book, cache = self._book, self._cache
        in_sections = cache.column(_names, book.summaries)
        return cache.last(_misspellings, book.declarations, in_sections, cache)


def _changed(section: Summary) -> tuple[str, ...]:
    return section.changed


def _names(section: Summary) -> tuple[str, ...]:
    return section.names


def _misspellings(
    book: Declarations, in_sections: list[tuple[str, ...]], cache: Cache
) -> dict[str, str | None]:
    used = dict.fromkeys(chain(cache.last(_named_by, book.written), *in_sections))
    unknown = [key for key in used if key not in book.names]
    return cache.last(Speller, [*book.names]).meant_by(unknown, used.__contains__)


def _named_by(declarations: list[ast.Declaration]) -> list[str]:
    parts = (
        [each.start, each.minimum, each.maximum, each.details, each.members]
        for each in declarations
    )
    return [each.key for own in parts for each in nodes(own) if isinstance(each, ast.Name)]
