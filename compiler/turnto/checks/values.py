"""Numbers that can be seen to be impossible without playing."""

from collections.abc import Iterator
from typing import assert_never

from turnto.checks.finding import about, say
from turnto.checks.names import misuse
from turnto.checks.survey import Survey
from turnto.diagnostics import Finding
from turnto.limits import LARGEST_INTEGER
from turnto.model.operands import limits
from turnto.model.values import ARITHMETIC, constant
from turnto.syntax import ast
from turnto.syntax.traversal import names_in, passed_to


class _Impossible(Exception):
    def __init__(self, node: ast.Node, phrase: str) -> None:
        self.finding = Finding("impossible-value", node.span, say(phrase), say(f"{phrase}-hint"))


def impossible_arithmetic(survey: Survey) -> Iterator[Finding]:
    expressions = [each.expression for section in survey.sections for each in section.operands]
    for declaration in survey.declarations():
        expressions += [declaration.start, *limits(declaration)]
        expressions += [value for _, value in declaration.attributes]
    for expression in (
        each for each in expressions if isinstance(each, (ast.Arithmetic, ast.Call))
    ):
        try:
            _work_out(expression)
        except _Impossible as error:
            yield error.finding


def negative_amounts(survey: Survey) -> Iterator[Finding]:
    for mention in survey.mentions:
        if mention.role in ("gain", "lose", "pay") and mention.quantity:
            value = constant(mention.quantity) or 0
            if -LARGEST_INTEGER <= value < 0 and not misuse(survey, mention):
                name = mention.name.text
                hint = say(f"negative-{mention.role}", name=name, amount=-value)
                span = mention.quantity.span
                yield Finding("impossible-value", span, say("negative-amount"), hint, name=name)


def crossed_limits(survey: Survey) -> Iterator[Finding]:
    for declaration in survey.declarations():
        minimum, maximum = declaration.minimum, declaration.maximum
        if maximum is None or isinstance(maximum, str) or isinstance(minimum, str):
            continue
        low, high = constant(minimum) if minimum else 0, constant(maximum)
        if low is None or high is None or max(abs(low), abs(high)) > LARGEST_INTEGER:
            continue
        if low > high:
            hint = say("change-a-limit" if minimum else "min-is-zero")
            name = declaration.name
            yield about("impossible-value", name, "crossed-limits", hint, low=low, high=high)


def changing_attributes(survey: Survey) -> Iterator[Finding]:
    for declaration in survey.declarations():
        for name, value in declaration.attributes:
            if names_in(value):
                hint = say("plain-attribute", name=name.text)
                yield about("impossible-value", name, "changing-attribute", hint)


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
