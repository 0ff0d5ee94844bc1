"""What the game would do after an answer, in the words that Turnto itself would print."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from turnto.codegen.paper_text import BookWording
from turnto.diagnostics import Span
from turnto.messages import Message
from turnto.model.summary import Summary
from turnto.syntax import ast
from turnto.syntax.traversal import inlines
from turnto.wording.phrases import Run, Text, joined, plain, sentence


class Effect(NamedTuple):
    source: str
    does: str


class Part(NamedTuple):
    """A link, a choice, a command in a sentence, or a command on a line of its own."""

    span: Span
    guards: ast.Guards
    commands: ast.Block
    target: ast.Target | None = None


def parts_of(section: Summary) -> Iterator[Part]:
    for clause in section.clauses:
        if not isinstance(clause, ast.StatementBase) or clause.said:
            continue
        if isinstance(clause, ast.Prose):
            for each in inlines(clause.shown):
                if isinstance(each, ast.Mechanic):
                    yield Part(each.span, each.effect.guards, each.effect.commands)
                elif isinstance(each, ast.Link):
                    yield Part(each.span, each.guards, [], each.target)
        elif isinstance(clause, ast.Choice):
            jumps = (each.target for each in clause.body[-1:] if isinstance(each, ast.Jump))
            yield Part(clause.line.span(), clause.guards, [], next(jumps, None))
        elif not isinstance(clause, ast.Jump):
            line = clause.span.source_line
            whole = clause.span._replace(column=line.index(line.strip()) + 1, length=len(line))
            yield Part(whole, ast.NO_GUARDS, [clause])


def effects_of(old: Summary, new: Summary, wording: BookWording | None) -> Iterator[Effect]:
    """Of what is new. With no `wording`, only their source is given."""
    known = Counter(each.span.text for each in parts_of(old))
    for part in parts_of(new):
        known[source := part.span.text] -= 1
        if known[source] < 0:
            yield Effect(source.strip(), _said(part, wording) if wording else "")


def _said(part: Part, wording: BookWording) -> str:
    phrases, guards = wording.phrases, part.guards
    steps = [_command(each, wording) for each in part.commands]
    steps += [phrases.say("flow.jump", number=part.target.text)] if part.target else []
    does = joined(steps, phrases.raw("flow.then"))
    terms = wording.terms(guards, stays=not part.target)
    is_offered = guards.is_offered and part.commands
    offer = [Run(Message("review.offered").render(phrases.language))] if is_offered else []
    text = joined([joined([terms, offer], "; "), does], ": ")
    return plain(sentence(text)) if text else ""


def _command(command: ast.Statement, wording: BookWording) -> Text:
    """As `[[! command]]` would print it."""
    if isinstance(command, ast.Secret):
        return wording.phrases.say("flow.jump", number=command.target.text)
    unworded = ast.Mechanic(command.span, [], ast.Effect(ast.NO_GUARDS, [], [command]))
    return wording.prose([ast.Words(command.span, "-"), unworded])[1:]
