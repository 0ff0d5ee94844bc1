"""Every place where a book's stories and rules name something, and what it is that they name."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, Literal, NamedTuple

from turnto.checks.lookups import BookLookups
from turnto.checks.mentions import Mention, mentions_in, mentions_in_declarations
from turnto.diagnostics import Span
from turnto.model.declarations import Declarations
from turnto.model.modifiers import modified_stat
from turnto.model.operands import limits
from turnto.model.rules.scope import Scope
from turnto.model.rules.system import find_named
from turnto.model.summary import Summary
from turnto.model.ticks import row_size
from turnto.names import fold
from turnto.syntax import ast, keywords
from turnto.syntax.rules import tree
from turnto.syntax.rules.traversal import declared_local
from turnto.syntax.traversal import names_in, nodes, within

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


def in_section(section: Summary, book: BookLookups) -> list[Occurrence]:
    starts = (each for each in section.tree.settings if each.name == "start")
    found = [_of_target(ast.Target(each.span, each.value, section.chunk.home)) for each in starts]
    found += [_of_target(section.paragraph.name, "defined")] if section.paragraph else []
    found += _of_mentions(mentions_in(section, book), section)
    found += (
        _at(call.name, group_symbol(call.group), _USES.get(role, "named"))
        for role, call in section.groups
        if call.group
    )
    return _as_written([*found, *_of_nodes(section.tree.body)])


def in_declarations(declared: Declarations, book: BookLookups) -> list[Occurrence]:
    """And in the rules files."""
    found = [_at(each.name, Symbol("name", each.name.key), "defined") for each in declared.written]
    found += _of_mentions(mentions_in_declarations(declared, book), None)
    limiting = (name for each in declared.written for own in limits(each) for name in names_in(own))
    found += (
        _at(each, Symbol("name", each.key)) for each in limiting if each.key in declared.names
    )
    found += _of_nodes(declared.written)
    found += _modified_stats(declared)
    inner = (member.name for each in declared.written for member in each.members)
    found += (
        _at(x, group_symbol(declared.groups[x.key])) for x in inner if x.key in declared.groups
    )
    for file in declared.rules.files:
        for declaration in file.declarations:
            is_plain = file.built_in and declaration not in declared.rules.amended.values()
            found += _in_rules(declared, declaration, only_defined=is_plain)
            if isinstance(declaration, tree.Routine) and declaration.results:
                found += _outcomes(declaration, _labelled_outcomes(file, declaration))
    for new, old in declared.rules.amended.items():
        found += _in_heading(declared, new, old)
    is_built_in = declared.rules.is_built_in
    return _as_written(
        [x for x in found if x.use == "defined" or not is_built_in(ast.Node(x.span))]
    )


def _modified_stats(book: Declarations) -> Iterator[Occurrence]:
    for flag in (each for each in book.readable if each.kind == "flag"):
        for name, _ in flag.attributes:
            if stat := modified_stat(name, book.names, book.rules):
                yield _at(name, Symbol("name", stat))


def _in_heading(book: Declarations, new: tree.Amendment, old: ast.Node) -> Iterator[Occurrence]:
    """The names by which a `change` says what it changes."""
    if isinstance(new, tree.Routine) and isinstance(old, tree.Routine):
        named = [ast.Argument(each.span, each.name, None, "") for each in new.parameters]
        yield from _of_call(new.name, old, named)
        yield from _outcomes(old, (each.name for each in (*new.results, *new.labelled)))
    elif (
        isinstance(new, tree.Variable) and isinstance(old, tree.Variable) and old in book.rules.ids
    ):
        yield _at(new.name, Symbol("name", book.rules.ids[old]))


def group_symbol(group: ast.Group) -> Symbol:
    """A story's group is one of its names, and a kind's is that kind."""
    if group.source == "kind":
        return Symbol("routine", group.key)
    return Symbol("name", group.key if group.source == "listed" else group.id)


def _as_written(found: list[Occurrence]) -> list[Occurrence]:
    """Without the names that were guessed from a broken line, and so have no exact place."""
    by_place: dict[Span, Occurrence] = {}
    for each in found:
        if each.span.text == each.text != "":
            # What is met twice is met first with its exact use.
            by_place.setdefault(each.span, each)
    return sorted(by_place.values(), key=lambda each: each.span[1:])


def _labelled_outcomes(file: tree.RulesFile, rule: tree.Routine) -> Iterator[ast.Name]:
    """The tree keeps an outcome's label, but not the line that gives it."""
    below = (each.span.row for each in file.declarations if each.span.row > rule.span.row)
    for line in range(rule.span.row + 1, next(below, len(file.lines) + 1)):
        if label := _LABEL.match(file.lines[line - 1]):
            yield ast.Name(Span(file.chunk, line, label.start(1) + 1, len(label[1])), label[1])


def _of_target(target: ast.Target, use: Use = "named") -> Occurrence:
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


def _of_mentions(mentions: Iterable[Mention], owner: Summary | None) -> Iterator[Occurrence]:
    for name, role, meaning, *_ in mentions:
        if row_size(name.key):
            continue
        if meaning == "local" or role == "let":
            yield _at(
                name, Symbol("local", name.key, owner), "defined" if role == "let" else "named"
            )
        elif role != "braces":
            yield _at(name, Symbol("name", name.key), _USES.get(role, "named"))


def _of_nodes(root: object) -> Iterator[Occurrence]:
    for node in nodes(root):
        if isinstance(node, ast.Target):
            yield _of_target(node)
        elif isinstance(node, ast.Insert) and node.name:
            yield _at(node.name, Symbol("routine", node.routine.name.key))
        elif isinstance(node, ast.Member):
            yield _at(node.name, Symbol("name", node.name.key))
            if node.stat:
                yield _at(node.field, Symbol("name", node.stat))
        elif isinstance(node, ast.Call) and node.of_group:
            if node.routine:
                yield from islice(_of_call(node.name, node.routine, node.arguments), 1, None)
        elif isinstance(node, ast.Call) and node.routine:
            yield from _of_call(node.name, node.routine, node.arguments)
            yield from (_passed(each) for each in within(node) if isinstance(each, ast.Target))
        elif isinstance(node, ast.RuleCall) and node.call.routine:
            yield from _outcomes(
                node.call.routine, (each.name for each in node.asked or node.outcomes)
            )


def _passed(target: ast.Target) -> Occurrence:
    """A paragraph that is given to a rule may stand in quotes."""
    span = target.span
    start = span.source_line.rfind(target.local, span.column - 1, span.column - 1 + span.length)
    return _of_target(target)._replace(
        span=span._replace(column=start + 1, length=len(target.local))
    )


def _of_call(
    name: ast.Name, routine: tree.Routine, arguments: Iterable[ast.Argument[Any]]
) -> Iterator[Occurrence]:
    if routine.original and isinstance(routine.original.owner, tree.Routine):
        routine = routine.original.owner
    elif not routine.original:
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
    book: Declarations, declaration: tree.Declaration, only_defined: bool
) -> Iterator[Occurrence]:
    rules = book.rules
    routine = declaration if isinstance(declaration, tree.Routine) else None
    named: list[tuple[tree.Named, Symbol]] = []
    if routine:
        group = next((each for each in book.groups.values() if each.routine is routine), None)
        if group or routine.kind != "group":
            own = group_symbol(group) if group else Symbol("routine", routine.name.key)
            named.append((routine, own))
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
    replaced = [
        x.body for x in rules.originals.values() if x.original and x.original.owner is declaration
    ]
    for node in nodes([declaration, replaced]):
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
    book: Declarations, scope: Scope, declaration: tree.Declaration, name: ast.Name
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
    routine = book.rules.routine(name)
    return Symbol("routine", routine.name.key) if routine else None
