"""What `as ""` keeps off the page, the author's own sentences must say, and in the right place."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from turnto.checks.finding import say
from turnto.checks.sections import Section
from turnto.checks.survey import Survey
from turnto.diagnostics import Finding
from turnto.model.book import Book
from turnto.model.flow import pauses
from turnto.names import fold
from turnto.syntax import ast
from turnto.syntax.traversal import Clause, inlines, statements, within

_WORD = re.compile(r"[^\W_]+")
_HUMP = re.compile(r"(?<=[a-zа-яё])(?=[A-ZА-ЯЁ])")
_FILLERS = {
    *("the", "and", "for", "with", "from", "your", "some", "title", "mark"),
    *("для", "под", "над", "без", "титул", "отметка"),
}
_ENDING = re.compile(r"(?<=...)(?:i?es|[sye]|[ое]?[кц][аи]?|[аеиоуыэюяйь]{1,2})$")
"""Enough of a word's end to find its plural or its other cases."""
_LINK = "\0"
_END_OF_OFFER = re.compile(r"[.!?;\n]|\b(?:or|otherwise|if not|или|иначе|либо|если нет)\b")


class _Subject(NamedTuple):
    """What a command is about, and a pattern for the words that would mention it."""

    name: ast.Name
    words: re.Pattern[str]


def silent_changes(survey: Survey) -> Iterator[Finding]:
    for section, paragraph in survey.sections.paragraphs():
        commands = section.each(ast.Statement) if section.operands and not section.broken else ()
        if silent := [each for each in commands if each.wording == []]:
            yield from _in_paragraph(survey.book, section, paragraph, silent)


def _in_paragraph(
    book: Book, section: Section, paragraph: ast.Paragraph, silent: list[ast.Statement]
) -> Iterator[Finding]:
    unprinted = {
        each
        for medium in section.each(ast.Medium)
        if medium.medium == "screen"
        for each in statements(medium.body)
    }
    lines = ["" if each in unprinted else _own_words(each) for each in section.clauses]
    text = "\n".join([*lines, fold(paragraph.title or "")])
    waiting = pauses(paragraph.body)
    for statement in silent:
        subjects = list(_subjects(book, statement))
        for name, words in subjects:
            if not words.search(text):
                phrase = "silent-call" if isinstance(statement, ast.RuleCall) else "silent-change"
                message = say(phrase, name=name.text)
                yield Finding(
                    "silent-change", name.span, message, say("say-or-print"), name=name.text
                )
        if isinstance(statement, ast.RuleCall) or not waiting.get(statement, set()) - {"secret"}:
            continue
        last_offer = text.rfind(_LINK, 0, len("\n".join(lines[: section.clauses.index(statement)])))
        past_offers = _END_OF_OFFER.search(text, last_offer) if last_offer >= 0 else None
        for name, words in subjects if past_offers else ():
            assert past_offers is not None
            if words.search(text) and not words.search(text, past_offers.end()):
                message = say("change-after-choice", name=name.text)
                hint = say("move-above-choices")
                yield Finding("change-after-choice", name.span, message, hint, name=name.text)


def _own_words(clause: Clause) -> str:
    """Folded, with a mark wherever a way on is offered."""
    if isinstance(clause, ast.Outcome):
        return ""
    if not isinstance(clause, ast.Prose | ast.Choice):
        return _plain(clause.wording or [], "")
    return _plain(clause.parts, _LINK) + _LINK * isinstance(clause, ast.Choice)


def _plain(parts: list[ast.Inline], for_link: str) -> str:
    pieces = (for_link if isinstance(each, ast.Link) else _text(each) for each in inlines(parts))
    return fold.__wrapped__("".join(pieces))


def _text(part: ast.Inline) -> str:
    return part.text if isinstance(part, ast.Words) else ""


def _subjects(book: Book, statement: ast.Statement) -> Iterator[_Subject]:
    """Each name that a change is made to; or a rule, which any of its arguments may stand for."""
    names: list[ast.Name] = []
    if isinstance(statement, ast.Change):
        names = [amount.name for amount in statement.amounts]
    elif isinstance(statement, ast.Set | ast.Visit):
        names = [statement.name]
    elif isinstance(statement, ast.RuleCall) and statement.call.routine:
        given = [each for part in within(statement.call) for each in _spellings(book, part)]
        if statement.call.arguments and given:
            yield _Subject(statement.call.name, _pattern([statement.call.name.text, *given]))
    for name in names:
        if spellings := _spellings(book, name):
            yield _Subject(name, _pattern(spellings))


def _spellings(book: Book, node: ast.Passed) -> list[str]:
    if isinstance(node, ast.Quoted):
        return [node.text]
    if isinstance(node, ast.Number):
        return [str(node.value)]
    name = node.name if isinstance(node, ast.Handle) else node
    declaration = book.names.get(name.key) if isinstance(name, ast.Name) else None
    if declaration is None or (declaration.origin and declaration.origin.kind == "setting"):
        return []
    aliases = declaration.origin.spellings if declaration.origin else [declaration.name]
    return [declaration.label or "", *(each.text for each in aliases)]


def _pattern(spellings: list[str]) -> re.Pattern[str]:
    words = {word for each in spellings for word in _WORD.findall(fold(_HUMP.sub(" ", each)))}
    telling = {each for each in words - _FILLERS if len(each) > 2 or each.isdigit()} or words
    stems = (rf"{each}\b" if each.isdigit() else _ENDING.sub("", each) for each in telling)
    return re.compile(rf"\b(?:{'|'.join(sorted(stems))})")
