"""Every use of a name, and what the name means where it stands."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from turnto.checks.lookups import BookLookups
from turnto.model.declarations import Declarations
from turnto.model.operands import Role, Use, limits, uses_in
from turnto.model.summary import Summary
from turnto.model.ticks import row_size
from turnto.model.values import constant
from turnto.syntax import ast
from turnto.syntax.traversal import names_in, within

Meaning = Literal["declared", "local", "unknown", "let-below", "declared-below", "doubtful"]
"""A `doubtful` name has an error where it is declared or let, which is all that need be said."""

_HELD_OR_NOT = ("codeword", "flag")
_NUMBERS_ONLY = {
    "set": "cannot-set",
    "pay": "cannot-pay",
    "number": "not-a-number",
    "amount": "not-an-amount",
}


class Mention(NamedTuple):
    name: ast.Name
    role: Role
    meaning: Meaning
    quantity: ast.Expression | None
    declaration: ast.Declaration | None
    misuse: str | None
    """The phrase for what is wrong, if the name is not of a kind that can be used so."""


def mentions_in_declarations(declared: Declarations, book: BookLookups) -> Iterator[Mention]:
    above = declared.names.keys() - {each.name.key for each in declared.written}
    for declaration in (each for each in declared.written if each not in declared.repeats):
        for use in uses_in(declaration.start):
            too_soon = book.meaning(use.name.key)[1] == "declared" and use.name.key not in above
            yield _mention(use, book, "declared-below" if too_soon else None)
        for use in (each for limit in limits(declaration) for each in uses_in(limit)):
            if use.name.key != declaration.name.key:
                yield _mention(use, book)
        for name in (each for _, value in declaration.attributes for each in names_in(value)):
            # An attribute that holds any name is reported as a whole.
            yield _mention(Use(name, "number"), book, "doubtful")
        for each in within(declaration.details) if declaration.details else ():
            if isinstance(each, ast.Handle):
                yield _mention(Use(each.name, "passed"), book)
        for name in (each.name for each in declaration.members):
            if name.key not in book.group_spellings():
                yield _mention(Use(name, "listed"), book)
        above.add(declaration.name.key)


def mentions_in(section: Summary, book: BookLookups) -> Iterator[Mention]:
    lets: dict[str, Meaning] = {
        name.key: "let-below"
        for name, role, _ in section.uses
        if role == "let" and not book.declaration(name.key)
    }
    for use, key in zip(section.uses, section.names, strict=True):
        is_unreadable = use.role == "let" and use.quantity is None
        yield _mention(use, book, "doubtful" if is_unreadable else lets.get(key))
        if use.role == "let":
            lets[key] = "doubtful" if book.declaration(key) else "local"


def _mention(use: Use, book: BookLookups, meaning: Meaning | None = None) -> Mention:
    declaration, in_the_book = book.meaning(use.name.key)
    meaning = "local" if row_size(use.name.key) else meaning or in_the_book
    misuse = _misuse(use, declaration, book) if meaning in ("declared", "local") else None
    return Mention(use.name, use.role, meaning, use.quantity, declaration, misuse)


def _misuse(use: Use, declared: ast.Declaration | None, book: BookLookups) -> str | None:
    name, role, quantity = use
    if row_size(name.key):
        return None if role in ("tick", "has", "number", "amount", "braces") else "only-ticked"
    if role == "visit":
        return None if declared and declared.kind == "counter" else "not-a-counter"
    if declared is None:
        is_handle = role in ("passed", "member")
        return "not-declared-name" if is_handle else "cannot-pay-local" if role == "pay" else None
    if declared.origin and declared.origin.kind == "derived":
        return "derived" if role in ("gain", "lose", "pay", "set", "listed") else None
    if declared.kind not in _HELD_OR_NOT:
        return None
    if role in ("gain", "lose"):
        # In `gain Anchor Ashes` the mistake is reported at the first name.
        first = book.declaration(quantity.key) if isinstance(quantity, ast.Name) else None
        lacks_comma = first and first.kind in _HELD_OR_NOT
        return None if is_one(quantity) or lacks_comma else "no-quantity"
    return _NUMBERS_ONLY.get(role)


def is_one(quantity: ast.Expression | None) -> bool:
    return quantity is None or constant(quantity) == 1
