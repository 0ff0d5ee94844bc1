"""A story's expressions, conditions and arguments in the bundle's form."""

from collections.abc import Callable, Container, Mapping
from typing import assert_never

from turnto.bundle.expressions import Expression
from turnto.codegen.groups import routine_id
from turnto.codegen.modifiers import score
from turnto.codegen.rules.terms import default_for
from turnto.codegen.ticks import count_ticked
from turnto.model.book import Book
from turnto.model.rules.attributes import ATTRIBUTE
from turnto.model.rules.system import find_named
from turnto.model.ticks import row_size
from turnto.model.values import constant
from turnto.syntax import ast
from turnto.syntax.rules import tree

Formula = ast.Expression | ast.Condition
Compile = Callable[[Formula], Expression]


def compile_expression(node: Formula, book: Book, bare: Container[str] = ()) -> Expression:
    """A stat counts with its modifiers, unless its key is among the `bare`."""

    def read(key: str) -> Expression:
        if key not in book.names:
            return count_ticked(size) if (size := row_size(key)) else ["local", key]
        return ["get", key] if key in bare else score(key, book)

    def call(each: ast.Call) -> Expression:
        arguments = call_arguments(each, book, lambda part: compile_expression(part, book, bare))
        if each.group and each.of_group:
            return ["call", routine_id(each.group, each.of_group), *arguments]
        assert each.routine is not None
        return ["call", each.routine.name.key, *arguments]

    return compile_with(node, read, call)


def compile_with(
    node: Formula, read: Callable[[str], Expression], call: Callable[[ast.Call], Expression]
) -> Expression:
    """For those who have no book, but only its names."""

    def inner(part: Formula) -> Expression:
        return compile_with(part, read, call)

    match node:
        case ast.Dice():
            return ["dice", node.count, node.sides]
        case ast.Name():
            return read(node.key)
        case ast.Call(built_in="dice", operands=[count, sides]):
            return ["dice", constant(count) or ["max", inner(count), 0], inner(sides)]
        case ast.Call():
            return [node.built_in, *map(inner, node.operands)] if node.built_in else call(node)
        case ast.Holds():
            return ["not", ["not", inner(node.call)]]
        case ast.IfElse():
            return ["if", inner(node.condition), inner(node.then), inner(node.otherwise)]
        case ast.Has():
            return [">", inner(node.name), 0]
        case ast.Not():
            return ["not", inner(node.condition)]
        case ast.Logic():
            return [node.operator, *map(inner, node.conditions)]
        case ast.Number():
            return node.value
        case ast.Member():
            getter = ["call", ATTRIBUTE] if node.changes else ["at"]
            field: Expression = [*getter, ["name", node.name.key], ["text", node.field.key]]
            return field if node.value is None else node.value
        case ast.Arithmetic() if (known := constant(node)) is not None:
            return known
        case ast.Arithmetic() | ast.Comparison():
            return [node.operator, inner(node.left), inner(node.right)]
    assert_never(node)


def call_arguments(
    call: ast.Call,
    book: Book,
    worked_out: Compile,
    picked: Mapping[ast.Alternatives, Expression] | None = None,
) -> list[Expression]:
    """One for each parameter. `worked_out` compiles the numbers and conditions among them."""

    def passed(value: ast.Passed) -> Expression:
        match value:
            case ast.Quoted():
                return ["text", value.text]
            case ast.Handle():
                return ["name", value.name.key]
            case ast.Alternatives():
                assert picked is not None, "only a rule is given any"
                return picked[value]
            case ast.Target():
                return ["paragraph", value.key]
            case ast.Listing():
                return ["list", *map(passed, value.items)]
        return worked_out(value)

    assert call.routine is not None or call.group is not None
    return [
        passed(call.passed[each]) if each in call.passed else default_for(each, book)
        for each in (call.routine.parameters if call.routine else ())
    ]


def listed_outcomes(rule: tree.Routine, outcomes: list[ast.Outcome]) -> Expression:
    """What `handles` asks about. An `? else` stands for the needed outcomes, not optional ones."""
    results = (
        each.routine if isinstance(each, ast.Insert) else find_named(rule.results, each.name)
        for each in outcomes
        if each.name
    )
    return ["list", *(["text", each.name.key] for each in results if each)]
