"""An expression or a condition in the bundle's form."""

from collections.abc import Container

from turnto.bundle.format import Expression
from turnto.model.values import constant
from turnto.syntax import ast


def compile_expression(
    node: ast.Expression | ast.Condition, declared: Container[str]
) -> Expression:
    match node:
        case ast.Number():
            return node.value
        case ast.Dice():
            return ["dice", node.count, node.sides]
        case ast.Name():
            return ["get" if node.key in declared else "local", node.key]
        case ast.Has():
            return [">", compile_expression(node.name, declared), 0]
        case ast.Not():
            return ["not", compile_expression(node.condition, declared)]
        case ast.Logic():
            return [
                node.operator,
                *(compile_expression(part, declared) for part in node.conditions),
            ]
    if isinstance(node, ast.Arithmetic) and (known := constant(node)) is not None:
        return known
    left, right = compile_expression(node.left, declared), compile_expression(node.right, declared)
    return [node.operator, left, right]
