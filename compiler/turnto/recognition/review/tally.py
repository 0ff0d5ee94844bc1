"""How much of a book is enforced, by kind of mechanic."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple, get_args

from turnto.cache import Cache
from turnto.errors import FileError
from turnto.model.book import Book
from turnto.model.summary import Summary
from turnto.recognition.proposals import Kind
from turnto.recognition.prose import ProseLookups
from turnto.recognition.review.effects import Part, parts_of
from turnto.syntax import ast
from turnto.syntax.traversal import nodes

COMMENT = "comment"
"""The kind of a question that is about no mechanic."""


class Count(NamedTuple):
    enforced: int
    open: int


def tally_of(book: Book, cache: Cache, open_kinds: Iterable[str | None]) -> dict[str, Count]:
    """For each kind that the book has any of. What is dismissed counts as neither."""
    try:
        found = cache.each_in(ProseLookups(book, cache), _enforced_in, book.summaries)
    except FileError:  # A faulty phrasebook is a finding of its own.
        found = []
    enforced, left = Counter[str](chain.from_iterable(found)), Counter(open_kinds)
    counts = {each: Count(enforced[each], left[each]) for each in (*get_args(Kind), COMMENT)}
    return {kind: each for kind, each in counts.items() if any(each)}


def _enforced_in(section: Summary, book: ProseLookups) -> list[Kind]:
    """An "if" and its "otherwise" test the same names, and are one mechanic."""
    parts = [*parts_of(section)] if section.paragraph else []
    tested = {names: None for each in parts if (names := _tested(each))}
    kinds = [_of_name(names[0], book, "condition") for names in tested]
    commands = (x for each in parts if not _tested(each) for x in each.commands)
    return kinds + [kind for each in commands if (kind := _of_command(each, book))]


def _tested(part: Part) -> tuple[str, ...]:
    branches = (
        x for each in part.commands if isinstance(each, ast.Conditional) for x in each.branches
    )
    tests = [part.guards.conditions, part.guards.payments, [each.condition for each in branches]]
    return tuple(dict.fromkeys(x.key for x in nodes(tests) if isinstance(x, ast.Name)))


def _of_command(command: ast.Statement, book: ProseLookups) -> Kind | None:
    if isinstance(command, ast.Change):
        return _of_name(command.amounts[0].name.key, book, "change")
    if isinstance(command, ast.Set | ast.Visit):
        return _of_name(command.name.key, book, "change")
    if isinstance(command, ast.RuleCall) and (rule := command.call.routine):
        return book.vocabulary().kind_of(rule.name.key) or ("test" if rule.results else "change")
    if isinstance(command, ast.End):
        return None if command.ending == "end" else "ending"
    if isinstance(command, ast.Secret):
        return "offset"
    return "roll" if isinstance(command, ast.Roll | ast.Let) else None


def _of_name(key: str, book: ProseLookups, of_a_score: Kind) -> Kind:
    declared = book.declaration(key)
    if key == book.vocabulary().money.key:
        return "money"
    if declared and declared.kind in ("stat", "counter"):
        return of_a_score
    return "codeword" if declared and declared.kind == "codeword" else "item"
