"""Every place where a book's stories and rules name something, and what it is that they name."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, Literal, NamedTuple

from turnto.checks.survey import Survey
from turnto.diagnostics import Span
from turnto.model.book import Book
from turnto.model.rules.scope import Scope
from turnto.model.rules.system import find_named
from turnto.names import fold
from turnto.syntax import ast, keywords
from turnto.syntax.rules import tree
from turnto.syntax.rules.traversal import declared_local
from turnto.syntax.traversal import nodes, within

Use = Literal["defined", "gained", "lost", "set", "tested", "named"]
_LABEL = re.compile(rf"\s+{keywords.pattern('label')}\s+(\w+)", re.IGNORECASE)
_USES: dict[str, Use] = {
    "gain": "gained",
    "visit": "gained",
    "lose": "lost",
    "pay": "lost",
    "set": "set",
    "has": "tested",
    "number": "tested",
}


class Symbol(NamedTuple):
    kind: Literal["paragraph", "name", "routine", "parameter", "outcome", "local"]
    key: str
    owner: object = None
    """For the last three kinds: the routine, declaration or paragraph that it belongs to."""


class Occurrence(NamedTuple):
    span: Span
    text: str
    symbol: Symbol
    use: Use = "named"


def occurrences_in(book: Book) -> list[Occurrence]:
    found = [*_in_stories(book)]
    for file in book.rules.files:
        for declaration in file.declarations:
            found += _in_rules(book, declaration, only_defined=file.built_in)
            if isinstance(declaration, tree.Routine) and declaration.results:
                found += _outcomes(declaration, _labelled_outcomes(file, declaration))
    lines = {each.path: each.lines for each in book.files}
    lines |= {each.path: each.lines for each in book.rules.files}

    def is_written(each: Occurrence) -> bool:
        """A name that was guessed from a broken line has no exact place."""
        file, line, column, length = each.span
        return lines[file][line - 1][column - 1 : column - 1 + length] == each.text != ""

    # What is met twice is met first with its exact use.
    by_place = {each.span: each for each in reversed(found) if is_written(each)}
    return sorted(by_place.values(), key=lambda each: each.span)


def _labelled_outcomes(file: tree.RulesFile, rule: tree.Routine) -> Iterator[ast.Name]:
    """The tree keeps an outcome's label, but not the line that gives it."""
    below = (each.span.line for each in file.declarations if each.span.line > rule.span.line)
    for line in range(rule.span.line + 1, next(below, len(file.lines) + 1)):
        if label := _LABEL.match(file.lines[line - 1]):
            yield ast.Name(Span(file.path, line, label.start(1) + 1, len(label[1])), label[1])


def of_target(target: ast.Target, use: Use = "named") -> Occurrence:
    """Without its folder, which is no part of its name."""
    span, length = target.span, len(target.local)
    end = span.column + span.length
    return Occurrence(
        span._replace(column=end - length, length=length),
        target.local,
        Symbol("paragraph", target.key),
        use,
    )


def _at(name: ast.Name, symbol: Symbol, use: Use = "named") -> Occurrence:
    return Occurrence(name.span, name.text, symbol, use)


def _in_stories(book: Book) -> Iterator[Occurrence]:
    survey = Survey(book)
    for file in book.files:
        yield from (
            _at(each.name, Symbol("name", each.name.key), "defined") for each in file.declarations
        )
        home = book.volume_at(Span(file.path, 1, 1, 0)).folder
        yield from (
            of_target(ast.Target(each.span, each.value, home))
            for each in file.settings
            if each.name == "start"
        )
        yield from (
            of_target(each.name, "defined")
            for each in file.sections
            if isinstance(each, ast.Paragraph)
        )
    for name, role, meaning, _ in survey.mentions:
        if meaning == "local" or role == "let":
            section = survey.sections.at(name.span)
            yield _at(
                name,
                Symbol("local", name.key, section.heading),
                "defined" if role == "let" else "named",
            )
        elif role != "braces":
            yield _at(name, Symbol("name", name.key), _USES.get(role, "named"))
    for node in nodes([[file.declarations, file.sections] for file in book.files]):
        if isinstance(node, ast.Target):
            yield of_target(node)
        elif isinstance(node, ast.Member):
            yield _at(node.name, Symbol("name", node.name.key))
        elif isinstance(node, ast.Declaration):
            limits = (
                each for each in nodes([node.minimum, node.maximum]) if isinstance(each, ast.Name)
            )
            yield from (
                _at(each, Symbol("name", each.key)) for each in limits if each.key in book.names
            )
        elif isinstance(node, ast.Call) and node.routine:
            yield from _of_call(node.name, node.routine, node.arguments)
            yield from (
                _passed(book, each) for each in within(node) if isinstance(each, ast.Target)
            )
        if isinstance(node, ast.RuleCall) and node.call.routine:
            yield from _outcomes(node.call.routine, (each.name for each in node.outcomes))


def _passed(book: Book, target: ast.Target) -> Occurrence:
    """A paragraph that is given to a rule may stand in quotes."""
    span = target.span
    line = next(each for each in book.files if each.path == span.file).lines[span.line - 1]
    start = line.rfind(target.local, span.column - 1, span.column - 1 + span.length)
    return of_target(target)._replace(
        span=span._replace(column=start + 1, length=len(target.local))
    )


def _of_call(
    name: ast.Name, routine: tree.Routine, arguments: Iterable[ast.Argument[Any]]
) -> Iterator[Occurrence]:
    yield _at(name, Symbol("routine", routine.name.key))
    for given in (each.name for each in arguments if each.name):
        # An arrow's argument has a name that nobody wrote.
        if (parameter := find_named(routine.parameters, given)) and routine.kind != "data":
            yield _at(given, Symbol("parameter", parameter.name.key, routine))


def _outcomes(routine: tree.Routine, names: Iterable[ast.Name | None]) -> Iterator[Occurrence]:
    for name in filter(None, names):
        if result := find_named(routine.results, name):
            yield _at(name, Symbol("outcome", result.name.key, routine))


def _in_rules(
    book: Book, declaration: tree.Declaration, only_defined: bool
) -> Iterator[Occurrence]:
    rules = book.rules
    routine = declaration if isinstance(declaration, tree.Routine) else None
    named: list[tuple[tree.Named, Symbol]] = []
    if routine:
        named.append((routine, Symbol("routine", routine.name.key)))
        named += (
            (each, Symbol("parameter", each.name.key, routine)) for each in routine.parameters
        )
        named += ((each, Symbol("outcome", each.name.key, routine)) for each in routine.results)
    elif isinstance(declaration, tree.Variable) and declaration in rules.ids:
        named.append((declaration, Symbol("name", rules.ids[declaration])))
    yield from (_at(name, symbol, "defined") for each, symbol in named for name in each.spellings)
    if only_defined or isinstance(declaration, tree.WordSet):
        return
    scope = Scope(book, routine.parameters if routine else ())
    settled: set[ast.Node | None] = set()
    for node in nodes(declaration):
        if isinstance(node, tree.Step) and (local := declared_local(node)):
            if not scope.local(local):
                yield _at(local, Symbol("local", scope.declare(local), declaration), "defined")
        elif isinstance(node, tree.Call):
            settled.update((node.name, *(each.name for each in node.arguments)))
            if called := rules.called(node):
                yield from _of_call(node.name, called, node.arguments)
            elif routine and fold(node.name.text) in keywords.spellings("handles"):
                asked = [each.value for each in node.arguments if isinstance(each.value, ast.Name)]
                settled.update(asked)
                yield from _outcomes(routine, asked)
        elif isinstance(node, tree.Outcome) and routine:
            settled.add(node.name)
            yield from _outcomes(routine, [node.name])
        elif isinstance(node, tree.Part):
            settled.add(node.field)
        elif isinstance(node, tree.Record):
            settled.update(name for name, _ in node.fields)
        elif isinstance(node, ast.Name) and node not in settled:
            symbol = _meaning(book, scope, declaration, node)
            yield from [_at(node, symbol)] if symbol else []


def _meaning(
    book: Book, scope: Scope, declaration: tree.Declaration, name: ast.Name
) -> Symbol | None:
    if local := scope.local(name):
        parameters = declaration.parameters if isinstance(declaration, tree.Routine) else []
        parameter = next((each for each in parameters if each.name.text == local), None)
        return (
            Symbol("parameter", parameter.name.key, declaration)
            if parameter
            else Symbol("local", local, declaration)
        )
    if key := scope.variable(name):
        return Symbol("name", key)
    routine = book.rules.routines.get(fold(name.text))
    return Symbol("routine", routine.name.key) if routine else None
