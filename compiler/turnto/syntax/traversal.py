"""Ways through the tree, all in source order."""

from collections.abc import Iterator

from turnto.syntax import ast

Clause = ast.Statement | ast.Branch | ast.Outcome
"""What one line of a paragraph becomes."""


def blocks(statement: ast.Statement) -> list[ast.Block]:
    """The blocks directly under a statement."""
    if isinstance(statement, ast.Choice | ast.Medium | ast.Broken):
        return [statement.body]
    if isinstance(statement, ast.Conditional):
        return [branch.body for branch in statement.branches]
    if isinstance(statement, ast.Roll):
        return [outcome.body for outcome in statement.outcomes]
    return []


def statements(block: ast.Block) -> Iterator[ast.Statement]:
    """Every statement, at any depth."""
    for statement in block:
        yield statement
        for inner in blocks(statement):
            yield from statements(inner)


def clauses(block: ast.Block) -> Iterator[Clause]:
    """Every statement at any depth, and each branch and outcome just before its own block."""
    for statement in block:
        yield statement
        if isinstance(statement, ast.Conditional):
            for branch in statement.branches:
                yield branch
                yield from clauses(branch.body)
        elif isinstance(statement, ast.Roll):
            for outcome in statement.outcomes:
                yield outcome
                yield from clauses(outcome.body)
        elif isinstance(statement, (ast.Choice, ast.Medium, ast.Broken)):
            yield from clauses(statement.body)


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
        if isinstance(statement, ast.Jump | ast.Detour | ast.Secret):
            yield statement.target
        for link in links(statement):
            yield link.target


def leaves(node: ast.Expression | ast.Condition) -> Iterator[ast.Number | ast.Dice | ast.Name]:
    """The numbers, dice and names in an expression or a condition."""
    if isinstance(node, ast.Arithmetic | ast.Comparison):
        yield from leaves(node.left)
        yield from leaves(node.right)
    elif isinstance(node, ast.Logic):
        for condition in node.conditions:
            yield from leaves(condition)
    elif isinstance(node, ast.Not):
        yield from leaves(node.condition)
    else:
        yield node.name if isinstance(node, ast.Has) else node


def has_dice(expression: ast.Expression) -> bool:
    return any(isinstance(leaf, ast.Dice) for leaf in leaves(expression))
