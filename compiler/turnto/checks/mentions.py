"""Every use of a name, and what the name means where it stands."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from turnto.checks.lookups import BookLookups
from turnto.model.declarations import Declarations
from turnto.model.operands import Role, limits
from turnto.model.summary import Summary
from turnto.syntax import ast
from turnto.syntax.traversal import names_in, within

Meaning = Literal["declared", "local", "unknown", "let-below", "declared-below", "doubtful"]
"""A `doubtful` name has an error where it is declared or let, which is all that need be said."""


class Mention(NamedTuple):
    name: ast.Name
    role: Role
    meaning: Meaning
    quantity: ast.Expression | None = None


def mentions_in_declarations(declared: Declarations, book: BookLookups) -> Iterator[Mention]:
    above = declared.names.keys() - {each.name.key for each in declared.written}
    for declaration in (each for each in declared.written if each not in declared.repeats):
        for name in names_in(declaration.start):
            meaning = book.meaning(name.key)
            too_soon = meaning == "declared" and name.key not in above
            yield Mention(name, "number", "declared-below" if too_soon else meaning)
        for limit in limits(declaration):
            for name in names_in(limit):
                if name.key != declaration.name.key:
                    yield Mention(name, "number", book.meaning(name.key))
        for _, value in declaration.attributes:
            # An attribute that holds any name is reported as a whole.
            yield from (Mention(name, "number", "doubtful") for name in names_in(value))
        for each in within(declaration.details) if declaration.details else ():
            if isinstance(each, ast.Handle):
                yield Mention(each.name, "passed", book.meaning(each.name.key))
        above.add(declaration.name.key)


def mentions_in(section: Summary, book: BookLookups) -> Iterator[Mention]:
    lets: dict[str, Meaning] = {
        name.key: "let-below"
        for name, role, _ in section.uses
        if role == "let" and book.meaning(name.key) == "unknown"
    }
    for name, role, quantity in section.uses:
        meaning = lets.get(name.key) or book.meaning(name.key)
        if role == "let":
            yield Mention(name, role, meaning if quantity else "doubtful")
            lets[name.key] = "local" if book.meaning(name.key) == "unknown" else "doubtful"
        else:
            yield Mention(name, role, meaning, quantity)
