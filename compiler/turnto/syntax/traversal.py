"""Ways through the tree, all in source order."""

from collections.abc import Iterator
from dataclasses import fields
from functools import cache
from typing import Any

from turnto.syntax import ast

Clause = ast.Statement | ast.Branch | ast.Outcome
"""What one line of a paragraph becomes."""

_WITH_BLOCKS = {
    *(ast.Choice, ast.Medium, ast.Broken, ast.UnknownCommand),
    *(ast.Conditional, ast.Roll, ast.RuleCall, ast.DataLine),
}


def blocks(statement: ast.Statement) -> list[ast.Block]:
    """The blocks directly under a statement."""
    if type(statement) not in _WITH_BLOCKS:
        return []
    if isinstance(statement, (ast.Choice, ast.Medium, ast.Broken)):
        return [statement.body]
    return [part.body for part in _alternatives(statement)]


def _alternatives(statement: ast.Statement) -> list[ast.Branch] | list[ast.Outcome]:
    if isinstance(statement, ast.Conditional):
        return statement.branches
    return statement.outcomes if isinstance(statement, ast.Branching) else []


def statements(block: ast.Block) -> Iterator[ast.Statement]:
    """Every statement, at any depth."""
    for statement in block:
        yield statement
        if type(statement) in _WITH_BLOCKS:
            for inner in blocks(statement):
                yield from statements(inner)


def clauses(block: ast.Block) -> list[Clause]:
    """Every statement at any depth, and each branch and outcome just before its own block."""
    found: list[Clause] = []
    _add_clauses(block, found)
    return found


def _add_clauses(block: ast.Block, found: list[Clause]) -> None:
    for statement in block:
        found.append(statement)
        if type(statement) not in _WITH_BLOCKS:
            continue
        if isinstance(statement, (ast.Choice, ast.Medium, ast.Broken)):
            _add_clauses(statement.body, found)
        else:
            for part in _alternatives(statement):
                found.append(part)
                _add_clauses(part.body, found)


def inlines(parts: list[ast.Inline]) -> Iterator[ast.Inline]:
    """The parts of a text, and those in the words of its links."""
    for part in parts:
        yield part
        if isinstance(part, ast.Link):
            yield from inlines(part.words)


def links(statement: ast.Statement) -> list[ast.Link]:
    """The inline links of a line of prose."""
    if not isinstance(statement, ast.Prose):
        return []
    return [part for part in statement.parts if isinstance(part, ast.Link)]


def targets(block: ast.Block) -> Iterator[ast.Target]:
    """Where a paragraph's written links lead, secrets and detours included."""
    for statement in statements(block):
        if isinstance(statement, (ast.Jump, ast.Detour, ast.Secret)):
            yield statement.target
        for link in links(statement):
            yield link.target
        if isinstance(statement, ast.RuleCall):
            yield from (each for each in within(statement.call) if isinstance(each, ast.Target))
            yield from statement.leads_to


def leaves(node: ast.Expression | ast.Condition) -> Iterator[ast.Number | ast.Dice | ast.Name]:
    """The numbers, dice and names in an expression or a condition."""
    if isinstance(node, (ast.Arithmetic, ast.Comparison)):
        yield from leaves(node.left)
        yield from leaves(node.right)
    elif isinstance(node, ast.Logic):
        for condition in node.conditions:
            yield from leaves(condition)
    elif isinstance(node, ast.Not):
        yield from leaves(node.condition)
    elif isinstance(node, ast.Call):
        for each in passed_to(node):
            if isinstance(each, ast.Expression):
                yield from leaves(each)
    elif not isinstance(node, ast.Member):
        yield node.name if isinstance(node, ast.Has) else node


def passed_to(call: ast.Call) -> Iterator[ast.Passed]:
    """The arguments of a bound call, with lists opened out."""
    waiting = list(call.passed.values())[::-1]
    while waiting:
        each = waiting.pop()
        if isinstance(each, ast.Listing):
            waiting += each.items[::-1]
        else:
            yield each


def within(node: ast.Passed) -> Iterator[ast.Passed]:
    """An expression and all its parts, down through the arguments of calls."""
    yield node
    if isinstance(node, ast.Arithmetic):
        yield from within(node.left)
        yield from within(node.right)
    elif isinstance(node, ast.Call):
        for each in passed_to(node):
            yield from within(each)


def nodes(root: object) -> Iterator[ast.Node]:
    """Every node at or under `root`, each before its parts."""
    waiting: list[Any] = [root]
    while waiting:
        each = waiting.pop()
        kind: Any = type(each)
        if kind is ast.Words:
            yield each
        elif kind is list or kind is tuple:
            waiting += each[::-1]
        elif kind is dict:
            waiting += each.values()
        elif each is not None:
            if isinstance(each, ast.Node):
                yield each
            for name in _parts_of(kind):
                waiting.append(getattr(each, name))


@cache
def _parts_of(kind: Any) -> list[str]:
    """The fields that may hold nodes, last first."""
    if not issubclass(kind, ast.Node | ast.Guards):
        return []
    links_out = ("span", "line", "routine", "passed", "origin", "leads_to")
    return [
        each.name
        for each in reversed(fields(kind))
        if each.name not in links_out and each.type not in (str, int, bool, str | None)
    ]


def has_dice(expression: ast.Expression) -> bool:
    return any(isinstance(leaf, ast.Dice) for leaf in leaves(expression))
