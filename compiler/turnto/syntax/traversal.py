"""Ways through the tree, all in source order."""

from collections.abc import Iterator

from turnto.syntax import ast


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
