"""The lines of a story whose first word comes from a rules file."""

from typing import Any

from turnto.messages import Message
from turnto.syntax import ast
from turnto.syntax.commands import CommandReader, unquoted
from turnto.syntax.grammar import ParseError, parse
from turnto.syntax.lines import Line
from turnto.syntax.recovery import first_name
from turnto.syntax.rules import tree


def read_rule_command(line: Line, routine: tree.Routine) -> ast.RuleCall | list[ast.Declaration]:
    line.has_calls = True
    name, reader = first_name(line), CommandReader(line)
    reader.offset += len(name.text)
    if routine.kind == "kind":
        return [_declaration(reader, name, routine)]
    if routine.kind == "data":
        return _data_line(reader, name, routine)
    arguments, wording = reader.parse("passed", "call").children
    call = ast.Call(line.span(), name, reader.arguments(arguments, reader.passed))
    return ast.RuleCall(line.span(), call, wording=reader.wording(wording))


def read_entry(line: Line) -> ast.Entry:
    reader = CommandReader(line)
    head, word = reader.parse("entry", "entry").children
    return ast.Entry(line.span(), reader.scores(head), None, word=reader.name(word))


def _parse(reader: CommandReader, start: str, word: ast.Name, routine: tree.Routine) -> Any:
    """A slip is answered with the command's own parameters, in the language that it is spelt in."""
    language = "en" if word.text.isascii() else "ru"
    arguments = [f"{each.spelling(language)} = …" for each in routine.parameters]
    listed = ", ".join(["", *arguments] if routine.kind == "kind" else arguments)
    example = Message(f"syntax.example-{routine.kind}", command=word.text, arguments=listed)
    hint = Message("syntax.write-it-so", example=example)
    return parse(reader.line, reader.offset, len(reader.line.text), start, hint)


def _declaration(reader: CommandReader, kind: ast.Name, routine: tree.Routine) -> ast.Declaration:
    labelled, arguments = _parse(reader, "detailed", kind, routine).children
    token, label = labelled.children
    name = reader.name(token)
    details = ast.Call(reader.line.span(), kind, _without_dice(reader, arguments))
    return ast.Declaration(name.span, routine.like, name, unquoted(label) or None, details=details)


def _data_line(reader: CommandReader, name: ast.Name, routine: tree.Routine) -> ast.DataLine:
    parsed, arrow = _parse(reader, "given", name, routine).children
    arguments = _without_dice(reader, parsed)
    if arrow is not None:
        target = reader.target(arrow.children[0])
        parameter = next((each for each in routine.parameters if each.kind == "paragraph"), None)
        if parameter is None:
            raise ParseError(target.span, "leads-nowhere", found=name.text)
        named = ast.Name(target.span, parameter.name.text)
        arguments.append(ast.Argument(target.span, named, ast.Quoted(target.span, target.text), ""))
    return ast.DataLine(reader.line.span(), ast.Call(reader.line.span(), name, arguments))


def _without_dice(reader: CommandReader, arguments: Any) -> list[ast.Argument[ast.Passed]]:
    """What is printed once must be the same in every game."""
    for part in arguments.subtrees() if arguments else ():
        if part.data == "dice":
            raise ParseError(reader.span(part), "no-dice-here", Message("syntax.same-every-game"))
    return reader.arguments(arguments, lambda each: reader.passed(each, dice=False))
