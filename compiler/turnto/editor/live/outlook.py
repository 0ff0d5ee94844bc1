"""What each book-wide check can see of one section. While that stays, so do its findings."""

from dataclasses import fields
from typing import NamedTuple

from turnto.checks.mentions import Mention
from turnto.checks.names import misuse
from turnto.checks.sections import Section
from turnto.checks.survey import Survey
from turnto.model.book import Book
from turnto.names import fold
from turnto.syntax import ast
from turnto.syntax.traversal import nodes


class Outlook(NamedTuple):
    names: object
    links: object
    wording: object
    """None if the rules have nothing in it to put into words."""


def outlook_of(survey: Survey, section: Section, mentions: list[Mention]) -> Outlook:
    book = survey.book
    names = (
        [(each.name.key, each.role, each.meaning, misuse(survey, each)) for each in mentions],
        {fold(word) for each in section.broken for word in each.words} & book.names.keys(),
    )
    links = (
        [(target.key, kind) for target, kind, _ in section.references],
        [
            (key, each.keyword)
            for each in section.broken
            for key in map(book.volume_at(each.span).key, each.targets)
            if key in book.paragraphs or book.is_unwritten(key)
        ],
        section.kinds & {ast.End, ast.Return},
        {each.call.routine for each in section.each(ast.RuleCall)},
    )
    return Outlook(names, links, _wording(book, section))


def _wording(book: Book, section: Section) -> object:
    """Its whole tree, but for the author's words and where things stand."""
    found = list(nodes(section.body)) if book.rules.files else []
    if not any(_is_worded(book, each) for each in found):
        return None
    return [_outline(each) for each in found if not isinstance(each, ast.Words)]


def _is_worded(book: Book, node: ast.Node) -> bool:
    declared = book.names.get(node.key) if isinstance(node, ast.Name) else None
    return isinstance(node, ast.Call) or bool(declared and declared.group)


def _outline(value: ast.Node | ast.Guards) -> object:
    """A node without those under it."""
    return type(value), [_summary(getattr(value, each.name)) for each in fields(value)]


def _summary(value: object) -> object:
    if isinstance(value, list):
        return [_summary(each) for each in value if not isinstance(each, ast.Words)]
    if isinstance(value, ast.Guards):
        return _outline(value)
    return value if isinstance(value, str | int) or type(value) is tuple else type(value)
