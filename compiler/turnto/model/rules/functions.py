"""The built-in functions that a story can call, and the rules' functions as conditions."""

from collections.abc import Iterator
from typing import Literal

from turnto.diagnostics import Finding
from turnto.limits import MOST_DICE, MOST_SIDES
from turnto.messages import Message
from turnto.model.rules.arguments import problem
from turnto.model.rules.system import RuleSystem
from turnto.model.values import constant
from turnto.names import fold
from turnto.syntax import ast
from turnto.syntax.expressions import as_number
from turnto.syntax.keywords import by_spelling
from turnto.syntax.rules import tree
from turnto.syntax.rules.traversal import all_steps

InStories = Literal["min", "max", "dice"]
IN_STORIES: dict[str, InStories] = by_spelling(("min", "max", "dice"))


def built_in_for(call: ast.Call, rules: RuleSystem) -> InStories | None:
    """A function of the rules hides the built-in one of its name."""
    return None if rules.named(call.name, "function") else IN_STORIES.get(fold(call.name.text))


def is_min_or_max(call: ast.Call, rules: RuleSystem) -> bool:
    return built_in_for(call, rules) in ("min", "max") and len(call.arguments) == 2


def bind_built_in(call: ast.Call, function: InStories) -> Finding | None:
    """It is bound unless it has a mistake."""
    for each in call.arguments:
        if isinstance(each.value, ast.Condition):
            each.value = as_number(each.value)
    given = [each.value for each in call.arguments if each.name is None]
    numbers = [each for each in given if isinstance(each, ast.Expression)]
    if len(call.arguments) != 2 or len(numbers) != 2:
        hint = Message(f"values.example-{function}", name=call.name.text)
        return _finding("bad-argument", call.name, "two-numbers", hint, name=call.name.text)
    if function == "dice" and (mistake := _odd_dice(call, *numbers)):
        return mistake
    call.built_in = function
    return None


def _odd_dice(call: ast.Call, count: ast.Expression, sides: ast.Expression) -> Finding | None:
    if not call.may_roll:
        message = Message("syntax.no-dice-here")
        return Finding("syntax", call.name.span, message, Message("syntax.roll-first"))
    known, faces = constant(count), constant(sides)
    if faces is None:
        hint = Message("values.example-dice", name=call.name.text)
        return _finding("bad-argument", sides, "fixed-sides", hint)
    if not (1 <= faces <= MOST_SIDES and (known is None or 1 <= known <= MOST_DICE)):
        message = Message("syntax.odd-dice", dice=MOST_DICE, sides=MOST_SIDES)
        return Finding("syntax", call.name.span, message)
    return None


def numbers_as_tests(tests: list[ast.Call]) -> Iterator[Finding]:
    """The words for a number could not follow an "if"."""
    for call in (each for each in tests if each.built_in or each.of_group or _is_a_sum(each)):
        message, hint = Message("syntax.condition-wanted"), Message("syntax.compare-it")
        yield Finding("syntax", call.span, message, hint)


def _is_a_sum(call: ast.Call) -> bool:
    steps = all_steps(call.routine.body if call.routine else [])
    results = (each.value for each in steps if isinstance(each, tree.Return))
    return any(
        (isinstance(each, tree.Operation) and each.operator in ("+", "-", "*", "/"))
        or (isinstance(each, ast.Number) and each.value > 1)
        for each in results
    )


def repeated_options(alternatives: ast.Alternatives) -> Iterator[Finding]:
    seen = set()
    for name in (each.name for each in alternatives.options):
        if name.key in seen:
            hint = Message("findings.keep-one")
            yield problem("bad-argument", name, "given-twice", hint, argument=name.text)
        seen.add(name.key)


def _finding(code: str, node: ast.Node, phrase: str, hint: Message, **values: object) -> Finding:
    return Finding(code, node.span, Message(f"values.{phrase}", **values), hint)
