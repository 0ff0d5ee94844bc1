"""Commands in a sentence that its words do not agree with, or that were left as words."""

import re
from collections.abc import Iterator

from turnto.checks.finding import say
from turnto.checks.lookups import BookLookups
from turnto.checks.prose_mentions import any_word_of, spellings
from turnto.checks.spelt_numbers import Given, numbers_in
from turnto.diagnostics import Finding
from turnto.model.summary import Summary
from turnto.model.values import constant
from turnto.names import fold
from turnto.syntax import ast
from turnto.syntax.grammar import command_word
from turnto.syntax.rules import tree
from turnto.syntax.traversal import inlines, mechanics, nodes

_DICE = re.compile(r"die|dice|кубик\w*|кост(?:ь|и|ей)")
_UNITS = ("point", "очко", "балл", "единица")
_COMMAND = re.compile(r"(?:^|\s)!\s*(\w+)")


def mismatched_words(section: Summary, book: BookLookups) -> Iterator[Finding]:
    for mechanic in (each for prose in section.each(ast.Prose) for each in mechanics(prose)):
        effect = mechanic.effect
        words = "".join(each.text for each in mechanic.words if isinstance(each, ast.Words))
        is_counted = any(not isinstance(each, ast.End) for each in effect.commands)
        given = [*numbers_in(words)] if is_counted else []
        if not given or any(isinstance(each, ast.Broken) for each in effect.commands):
            continue
        held = {*_numbers([effect.guards, effect.commands], book)}
        # A rule rolls dice that its call does not mention.
        calls = any(isinstance(each, ast.RuleCall) for each in effect.commands)
        for each in given:
            if each.value in held or (calls and _DICE.fullmatch(each.after)):
                continue
            if not _is_article(each, effect.commands, book):
                message = say("words-mismatch", number=each.text)
                yield Finding("words-mismatch", mechanic.span, message, say("make-them-agree"))
                break


def _is_article(given: Given, commands: ast.Block, book: BookLookups) -> bool:
    """As in "one free blow", where it does not count what the commands are about."""
    if given.value != 1 or given.text.isdigit() or _DICE.fullmatch(given.after):
        return False
    names = (each for each in nodes(commands) if isinstance(each, ast.Name))
    subjects = [word for each in names for word in spellings(book, each)]
    return not re.match(any_word_of([*subjects, *_UNITS]), given.after)


def _numbers(root: object, book: BookLookups) -> Iterator[int]:
    """All that words about these commands could rightly give."""
    for node in nodes(root):
        if isinstance(node, ast.Expression) and (value := constant(node)) is not None:
            yield abs(value)
        if isinstance(node, ast.Dice):
            yield from (node.count, node.sides, node.count * node.sides)
        elif isinstance(node, ast.Roll | ast.Amount):
            yield from _bounds(node.value if isinstance(node, ast.Roll) else node.quantity)
            counts = [each.count for each in nodes(node) if isinstance(each, ast.Dice)]
            yield from [sum(counts)] if counts else ()
        elif isinstance(node, ast.Change) and len(node.amounts) > 1:
            yield len(node.amounts)
        elif isinstance(node, ast.Visit):
            yield 1
        elif isinstance(node, ast.Quoted | ast.Target):
            yield from _in_text(node.text)
        elif isinstance(node, ast.Outcome):
            yield from (abs(each or 0) for scores in node.scores or () for each in scores)
        elif isinstance(node, ast.Name) and (declared := book.declaration(node.key)):
            yield from _in_text(declared.label or declared.name.text.replace("_", " "))
            details = [declared.attributes, declared.details]
            yield from (abs(each.value) for each in nodes(details) if isinstance(each, ast.Number))
        elif isinstance(node, ast.Call) and node.group and not node.routine:
            listed = node.group.members if node.group.source == "listed" else ()
            yield from (len(node.group.members), *(each.amount for each in listed))
            yield from _numbers([ast.Name(node.span, "", each.key) for each in listed], book)
        elif isinstance(node, ast.Call) and node.routine:
            yield from _of_rule(node, node.routine)


def _bounds(value: ast.Expression | None) -> Iterator[int]:
    """The least and the most of `2d6 + 1`; and 0, which is what `lose all` leaves."""
    if value is None:
        yield 0
    elif isinstance(value, ast.Arithmetic) and isinstance(dice := value.left, ast.Dice):
        added = (constant(value.right) or 0) * {"+": 1, "-": -1}.get(value.operator, 0)
        yield from (abs(dice.count + added), abs(dice.count * dice.sides + added))


def _of_rule(call: ast.Call, routine: tree.Routine) -> Iterator[int]:
    """The defaults that the call leaves, and what the rule's own wording states."""
    unpassed = [each.default for each in routine.parameters if each not in call.passed]
    yield from (abs(each.value) for each in nodes(unpassed) if isinstance(each, ast.Number))
    for words in (each for each in nodes(routine.paper) if isinstance(each, ast.Words)):
        yield from _in_text(words.text)


def _in_text(text: str) -> Iterator[int]:
    return (each.value for each in numbers_in(text))


def commands_as_prose(section: Summary, book: BookLookups) -> Iterator[Finding]:
    """An arrow makes the brackets a link, and a slip in them leaves them as text."""
    for prose in section.each(ast.Prose):
        if "!" not in prose.line.text or "[[" not in prose.line.text:
            continue
        for words in (each for each in inlines(prose.parts) if isinstance(each, ast.Words)):
            found = _COMMAND.search(words.text)
            if found and (command_word(found[1]) or fold(found[1]) in book.rules().commands):
                message = say("command-as-prose", name=found[1])
                yield Finding("command-as-prose", words.span, message, say("mend-brackets"))
