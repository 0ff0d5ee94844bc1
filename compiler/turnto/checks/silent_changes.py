"""What Turnto does not print, the author's own sentences must say, and in the right place."""

from collections.abc import Iterator
from typing import assert_never

from turnto.checks.finding import about, say
from turnto.checks.lookups import BookLookups
from turnto.checks.prose_mentions import PrintedWords, any_word_of, spellings
from turnto.diagnostics import Finding
from turnto.messages import Message
from turnto.model.flow import pauses
from turnto.model.operands import names_used
from turnto.model.summary import Summary
from turnto.model.values import constant
from turnto.syntax import ast
from turnto.syntax.traversal import Clause, within

_PHRASES: dict[type, str] = {ast.RuleCall: "silent-call", ast.Tick: "silent-tick"}
_Subjects = list[tuple[ast.Name, str]]
"""What a command is about, each with a pattern for the words that would mention it."""


def silent_changes(section: Summary, book: BookLookups) -> Iterator[Finding]:
    if section.paragraph and section.operands and not section.broken:
        yield from _unmentioned(book, section, section.paragraph)
        if section.changed or ast.RuleCall in section.kinds:
            yield from _misplaced(book, section, section.paragraph)


def _unmentioned(
    book: BookLookups, section: Summary, paragraph: ast.Paragraph
) -> Iterator[Finding]:
    hidden = [
        (*_phrases(each), own)
        for each in section.clauses
        if not isinstance(each, ast.Branch | ast.Outcome) and _is_hidden(each)
        for own in _subjects(book, section, each)
    ]
    unprinted = [link.guards for _, _, link in section.references if link]
    unprinted += (each.guards for each in section.each(ast.Choice) if each.said)
    hidden += [
        ("silent-change", "say-the-price", own)
        for guards in unprinted
        for own in _named(book, [payment.name for payment in guards.payments])
    ]
    if hidden:
        words = PrintedWords(section, paragraph)
        for phrase, hint, (name, pattern) in hidden:
            if not words.mention(pattern):
                yield about("silent-change", name, phrase, say(hint))


def _phrases(command: ast.Statement) -> tuple[str, str]:
    if command.said:
        return "unnamed-result", "name-the-result"
    return _PHRASES.get(type(command), "silent-change"), "say-or-print"


def _is_hidden(command: ast.Statement) -> bool:
    """A sentence tells what its commands do, but need not give the name of a result."""
    return command.wording == [] or (isinstance(command, ast.Let) and _has_own_words(command))


def _has_own_words(clause: Clause) -> bool:
    return isinstance(clause, ast.StatementBase) and bool(
        clause.said and (clause.said.words or isinstance(clause, ast.Guarded | ast.Choice))
    )


def _misplaced(book: BookLookups, section: Summary, paragraph: ast.Paragraph) -> Iterator[Finding]:
    late = [
        (command, subject)
        for command, kinds in pauses(paragraph.body).items()
        if isinstance(command, ast.StatementBase) and not command.said and kinds - {"secret"}
        for subject in (
            _subjects(book, section, command) if command.wording == [] else _amounts(book, command)
        )
    ]
    if late:
        words = PrintedWords(section, paragraph)
        for command, (name, pattern) in late:
            if words.mention_only_before_offers(pattern, command):
                hint = say("move-above-choices")
                yield about("change-after-choice", name, "change-after-choice", hint)


def _subjects(book: BookLookups, section: Summary, command: ast.Statement) -> _Subjects:
    match command:
        case ast.Change():
            return _named(book, [amount.name for amount in command.amounts])
        case ast.Set() | ast.Visit():
            return _named(book, [command.name])
        case ast.Tick():
            words = Message("values.words-for-ticking").render(book.language())
            return [(command.row, any_word_of([words]))]
        case ast.Let() if _is_printed_elsewhere(command.name, section):
            return [(command.name, any_word_of([command.name.text]))]
        case ast.RuleCall(call=call) if call.routine and call.arguments:
            # Any of its arguments may stand for the rule.
            given = [each for part in within(call) for each in spellings(book, part)]
            return [(call.name, any_word_of([call.name.text, *given]))] if given else []
        case ast.Let() | ast.RuleCall() | ast.Roll() | ast.Conditional() | ast.Choice():
            return []
        case ast.Jump() | ast.Detour() | ast.Secret() | ast.End() | ast.Return() | ast.Prose():
            return []
        case (
            ast.Guarded()
            | ast.Picture()
            | ast.SceneBreak()
            | ast.Medium()
            | ast.Allow()
            | ast.Prelude()
            | ast.Broken()
        ):
            return []
    assert_never(command)


def _amounts(book: BookLookups, command: ast.Statement) -> _Subjects:
    """A printed change is taken for the one in the prose only if its very number is there."""
    return [
        (name, rf"\b{number}\s+{pattern}")
        for amount in (command.amounts if isinstance(command, ast.Change) else ())
        if amount.quantity and (number := constant(amount.quantity))
        for name, pattern in _named(book, [amount.name])
    ]


def _named(book: BookLookups, names: list[ast.Name]) -> _Subjects:
    return [(name, any_word_of(known)) for name in names if (known := spellings(book, name))]


def _is_printed_elsewhere(result: ast.Name, section: Summary) -> bool:
    printed = (
        each
        for each in section.clauses
        if not isinstance(each, ast.Outcome | ast.Prose)
        and each.wording is None
        and not _has_own_words(each)
    )
    return result.key in names_used(printed)
