"""A line of prose that holds commands, as the statements that play it from left to right."""

from collections.abc import Callable, Iterator

from turnto.messages import Message
from turnto.syntax import ast
from turnto.syntax.commands import Command, Else
from turnto.syntax.grammar import ParseError
from turnto.syntax.lines import Line
from turnto.syntax.recovery import first_word
from turnto.syntax.traversal import blocks

_USE_GUARD, _OWN_LINE = Message("syntax.use-a-guard"), Message("syntax.own-line")


def split_sentence(prose: ast.Statement, read: Callable[[Line], Command]) -> ast.Block:
    """The prose keeps all its words, and the links that come before anything happens."""
    if not isinstance(prose, ast.Prose):
        return [prose]
    steps: ast.Block = []
    kept: list[ast.Inline] = []
    for part in prose.parts:
        if isinstance(part, ast.Link) and (steps or part.guards.must):
            steps.append(ast.Prose(part.span, [part], prose.line, whole_line=[], said=part))
            continue
        kept.append(part)
        if isinstance(part, ast.Mechanic):
            part.effect.commands = [*_commands(part, prose.line, read)]
            steps += _guarded(part, prose.line)
    if not steps:
        return [prose]
    return [ast.Prose(prose.span, kept, prose.line, whole_line=prose.parts), *steps]


def typed_in_sentence(command: ast.Statement) -> str | None:
    """As the author wrote it, without its `!`. None if it stands on a line of its own."""
    if not isinstance(command.said, ast.Mechanic):
        return None
    effect = command.said.effect
    return " ".join(effect.lines[effect.commands.index(command)].text[1:].split())


def _commands(
    mechanic: ast.Mechanic, whole: Line, read: Callable[[Line], Command]
) -> Iterator[ast.Statement]:
    for line in mechanic.effect.lines:
        command, found = read(line), first_word(line)
        whole.has_calls |= line.has_calls
        if isinstance(command, Else | ast.Conditional):
            raise ParseError(line.span(), "not-in-sentence", _USE_GUARD, found=found)
        if not _is_one_line(command):
            raise ParseError(line.span(), "not-in-sentence", _OWN_LINE, found=found)
        assert isinstance(command, ast.Statement)
        if command.wording is not None:
            raise ParseError(line.span(), "as-in-sentence", Message("syntax.words-go-first"))
        command.said = mechanic
        yield command


def _is_one_line(command: Command) -> bool:
    if not isinstance(command, ast.Statement) or isinstance(
        command, ast.DataLine | ast.Allow | ast.Prelude
    ):
        return False
    return isinstance(command, ast.Broken) or not blocks(command)


def _guarded(mechanic: ast.Mechanic, line: Line) -> ast.Block:
    guards, body = mechanic.effect.guards, mechanic.effect.commands.copy()
    if guards is ast.NO_GUARDS:
        return body
    if guards.is_offered:
        return [ast.Choice(mechanic.span, [], guards, line, body, said=mechanic)]
    return [ast.Guarded(mechanic.span, guards, body, said=mechanic)]
