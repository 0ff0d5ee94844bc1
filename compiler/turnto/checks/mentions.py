"""Every use of a name, and what the name means where it stands."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from turnto.checks.sections import Section, Sections
from turnto.model.book import Book
from turnto.model.operands import Role, limits
from turnto.syntax import ast
from turnto.syntax.traversal import names_in, within

Meaning = Literal["declared", "local", "unknown", "let-below", "declared-below", "doubtful"]
"""A `doubtful` name has an error where it is declared or let, which is all that need be said."""


class Mention(NamedTuple):
    name: ast.Name
    role: Role
    meaning: Meaning
    quantity: ast.Expression | None = None


def doubtful_names(book: Book) -> set[str]:
    """Those whose declaration could not be read, or is one of two."""
    doubtful = {key for key, declaration in book.names.items() if declaration.guessed}
    for file in book.files:
        for declaration in file.declarations:
            is_second = book.names[declaration.name.key] is not declaration
            if is_second and not declaration.guessed and declaration not in book.repeats:
                doubtful.add(declaration.name.key)
    return doubtful


def find_mentions(book: Book, sections: Sections, doubtful: set[str]) -> list[Mention]:
    meanings: dict[str, Meaning] = dict.fromkeys(book.names, "declared")
    meanings.update(dict.fromkeys(doubtful, "doubtful"))
    mentions = list(_in_declarations(book, meanings))
    for section in sections:
        if section.operands:
            mentions += _in_section(section, meanings)
    return mentions


def _in_declarations(book: Book, meanings: dict[str, Meaning]) -> Iterator[Mention]:
    own = {each.name.key for file in book.files for each in file.declarations}
    above = book.names.keys() - own
    for declaration in (each for file in book.files for each in file.declarations):
        if declaration in book.repeats:
            continue
        for name in names_in(declaration.start):
            meaning = meanings.get(name.key, "unknown")
            too_soon = meaning == "declared" and name.key not in above
            yield Mention(name, "number", "declared-below" if too_soon else meaning)
        for limit in limits(declaration):
            for name in names_in(limit):
                if name.key != declaration.name.key:
                    yield Mention(name, "number", meanings.get(name.key, "unknown"))
        for _, value in declaration.attributes:
            # An attribute that holds any name is reported as a whole.
            yield from (Mention(name, "number", "doubtful") for name in names_in(value))
        for each in within(declaration.details) if declaration.details else ():
            if isinstance(each, ast.Handle):
                yield Mention(each.name, "passed", meanings.get(each.name.key, "unknown"))
        above.add(declaration.name.key)


def _in_section(section: Section, meanings: dict[str, Meaning]) -> Iterator[Mention]:
    lets: dict[str, Meaning] = {
        name.key: "let-below"
        for role, name, _ in section.operands
        if role == "let" and name and name.key not in meanings
    }

    def meaning(name: ast.Name) -> Meaning:
        return lets.get(name.key) or meanings.get(name.key, "unknown")

    for role, name, expression in section.operands:
        for each in names_in(expression):
            is_amount = each is expression and role in ("gain", "lose")
            yield Mention(each, "amount" if is_amount else "number", meaning(each))
        if name and role == "let":
            readable = expression is not None
            yield Mention(name, role, meaning(name) if readable else "doubtful")
            lets[name.key] = "doubtful" if name.key in meanings else "local"
        elif name:
            yield Mention(name, role, meaning(name), expression)
