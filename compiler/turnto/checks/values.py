"""Numbers that can be seen to be impossible without playing."""

from collections.abc import Iterable, Iterator
from typing import assert_never

from turnto.checks.finding import about, say
from turnto.checks.mentions import Mention
from turnto.diagnostics import Finding
from turnto.limits import LARGEST_INTEGER
from turnto.model.operands import limits
from turnto.model.values import ARITHMETIC, constant
from turnto.syntax import ast
from turnto.syntax.traversal import passed_to, within


class _Impossible(Exception):
    def __init__(self, node: ast.Node, phrase: str) -> None:
        self.finding = Finding("impossible-value", node.span, say(phrase), say(f"{phrase}-hint"))


def impossible_arithmetic(expressions: Iterable[ast.Expression | None]) -> Iterator[Finding]:
    for expression in filter(None, expressions):
        try:
            _work_out(expression)
        except _Impossible as error:
            yield error.finding


def negative_amounts(mentions: list[Mention]) -> Iterator[Finding]:
    for mention in mentions:
        if mention.role in ("gain", "lose", "pay") and mention.quantity:
            value = constant(mention.quantity) or 0
            if -LARGEST_INTEGER <= value < 0 and not mention.misuse:
                name = mention.name.text
                hint = say(f"negative-{mention.role}", name=name, amount=-value)
                span = mention.quantity.span
                yield Finding("impossible-value", span, say("negative-amount"), hint, name=name)


def impossible_declarations(declarations: list[ast.Declaration]) -> Iterator[Finding]:
    for each in declarations:
        attributes = [value for _, value in each.attributes]
        yield from impossible_arithmetic([each.start, *limits(each), *attributes])
        yield from _crossed_limits(each)
        for name in (name for name, value in each.attributes if _may_change(value)):
            hint = say("plain-attribute", name=name.text)
            yield about("impossible-value", name, "changing-attribute", hint)


def _may_change(value: ast.Expression) -> bool:
    return any(isinstance(each, ast.Name | ast.IfElse) for each in within(value))


def _crossed_limits(declaration: ast.Declaration) -> Iterator[Finding]:
    minimum, maximum = declaration.minimum, declaration.maximum
    if maximum is None or isinstance(maximum, str) or isinstance(minimum, str):
        return
    low, high = constant(minimum) if minimum else 0, constant(maximum)
    if low is not None and high is not None and -LARGEST_INTEGER <= high < low <= LARGEST_INTEGER:
        hint = say("change-a-limit" if minimum else "min-is-zero")
        yield about(
            "impossible-value", declaration.name, "crossed-limits", hint, low=low, high=high
        )


def _work_out(expression: ast.Expression) -> int | None:
    """Like `constant`, but it stops at the first step that play could not take."""
    match expression:
        case ast.Number():
            return expression.value
        case ast.Arithmetic():
            return _work_out_sum(expression)
        case ast.Call():
            for each in passed_to(expression):
                if isinstance(each, ast.Expression):
                    _work_out(each)
            return None
        case ast.IfElse():
            _work_out(expression.then)
            _work_out(expression.otherwise)
            return None
        case ast.Name() | ast.Dice() | ast.Member():
            return None
    assert_never(expression)


def _work_out_sum(expression: ast.Arithmetic) -> int | None:
    left, right = _work_out(expression.left), _work_out(expression.right)
    if expression.operator == "/" and right == 0:
        raise _Impossible(expression.right, "division-by-zero")
    if left is None or right is None:
        return None
    value = ARITHMETIC[expression.operator](left, right)
    if abs(value) > LARGEST_INTEGER:
        raise _Impossible(expression, "too-large")
    return value
