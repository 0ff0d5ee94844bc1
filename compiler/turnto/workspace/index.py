"""From a name to the places that define and use it. The summaries say which chunks to look in."""

import heapq
from collections.abc import Iterator

from turnto.cache import Cache
from turnto.checks.lookups import BookLookups
from turnto.model.book import Book
from turnto.model.summary import Summary
from turnto.syntax import ast
from turnto.syntax.rules import tree
from turnto.workspace.occurrences import Occurrence, Symbol, in_declarations, in_section


class OccurrenceIndex:
    def __init__(self, book: Book, cache: Cache) -> None:
        self._book, self._cache = book, cache

    def of(self, symbol: Symbol) -> list[Occurrence]:
        """By file, and then in source order."""
        found = [each for each in self._in(self._users(symbol)) if each.symbol == symbol]
        return self._sorted(found + [each for each in self._declared() if each.symbol == symbol])

    def in_chunk(self, section: Summary) -> list[Occurrence]:
        declared = self._declared() if section.tree.declarations else ()
        return [
            *self._in([section]),
            *(each for each in declared if each.span.chunk is section.chunk),
        ]

    def in_file(self, file: ast.StoryFile | tree.RulesFile) -> Iterator[Occurrence]:
        """In source order."""
        sections = [each for each in self._book.summaries if each.chunk.file == file.path]
        declared = self._sorted([each for each in self._declared() if each.span.file == file.path])
        return heapq.merge(self._in(sections), declared, key=self._order)

    def of_all_names(self) -> dict[str, list[Occurrence]]:
        """By key, declared or not."""
        users = [
            each
            for each in self._book.summaries
            if each.names or each.groups or each.bindings.findings
        ]
        found: dict[str, list[Occurrence]] = {}
        for each in self._sorted([*self._in(users), *self._declared()]):
            if each.symbol.kind == "name":
                found.setdefault(each.symbol.key, []).append(each)
        return found

    def _users(self, symbol: Symbol) -> list[Summary]:
        """All that may hold it."""
        sections, (kind, key, _) = self._book.summaries, symbol
        if kind == "local":
            return [symbol.owner] if isinstance(symbol.owner, Summary) else []
        if kind == "name":
            return [x for x in sections if key in x.names or x.groups or x.bindings.findings]
        if kind == "paragraph":
            return [
                each
                for each in sections
                if key == each.key
                or key in each.targets
                or key in each.bindings.targets
                or each.tree.settings
            ]
        routine = self._book.rules.routines.get(key) if kind == "routine" else symbol.owner
        return [each for each in sections if routine in each.bindings.called or each.groups]

    def _in(self, sections: list[Summary]) -> Iterator[Occurrence]:
        lookups = BookLookups(self._book, self._cache)
        return (each for own in self._cache.each_in(lookups, in_section, sections) for each in own)

    def _declared(self) -> list[Occurrence]:
        """In the stories' declarations, and in the rules files."""
        lookups = BookLookups(self._book, self._cache)
        return self._cache.each_in(lookups, in_declarations, [self._book.declarations])[0]

    def _sorted(self, found: list[Occurrence]) -> list[Occurrence]:
        return sorted(found, key=self._order)

    def _order(self, each: Occurrence) -> tuple[str, int, int]:
        return each.span.file, self._book.line(each.span), each.span.column
