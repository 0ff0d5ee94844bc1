"""A story's call of a rule, as code in its paragraph."""

from typing import TYPE_CHECKING

from turnto.bundle.format import Expression
from turnto.codegen.expressions import call_arguments, listed_outcomes
from turnto.model.rules.system import find_named
from turnto.syntax import ast
from turnto.syntax.rules import tree
from turnto.syntax.traversal import has_dice

if TYPE_CHECKING:
    from turnto.codegen.statements import CodeWriter

_OUTCOME = "#outcome"


def write_call(writer: "CodeWriter", statement: ast.RuleCall) -> None:
    call, rule = statement.call, statement.call.routine
    assert rule is not None
    if statement.wording is None:
        writer.paper_lines(writer.wording.paper_text.of_call(call, statement.outcomes))
    listed = listed_outcomes(rule, statement.outcomes)
    arguments = [*call_arguments(call, writer.book, writer.expression), listed]
    if rule.body:
        writer.emit("call", statement, routine=rule.name.key, arguments=arguments, into=_OUTCOME)
    _write_outcomes(writer, rule, statement.outcomes)
    # A choice's heading is worked out at every offer, so it must not roll an argument's dice.
    calm = call_arguments(
        call, writer.book, lambda each: 0 if _rolls(each) else writer.expression(each)
    )
    for choice in rule.choices:
        write_choice(writer, choice, statement, arguments, [*calm, listed])


def write_choice(
    writer: "CodeWriter",
    choice: tree.Choice,
    at: ast.Node,
    arguments: list[Expression],
    calm: list[Expression],
) -> None:
    name = writer.wording.paper_text.program.choices[choice]
    text = [{"value": ["call", f"{name}#text", *calm]}]
    operation = writer.emit("choice", at, key=writer.key(f"+ {name}"), text=text, repeat=True)
    if choice.condition:
        operation.update(condition=["call", f"{name}#if", *calm], quiet=True)
    writer.emit("call", at, routine=name, arguments=arguments, into=_OUTCOME)
    writer.emit("again")
    operation["next"] = len(writer.code)


def _write_outcomes(writer: "CodeWriter", rule: tree.Routine, outcomes: list[ast.Outcome]) -> None:
    exits = []
    for outcome in sorted(outcomes, key=lambda each: each.name is None):
        test = None
        if outcome.name and (result := find_named(rule.results, outcome.name)):
            came = ["=", ["local", _OUTCOME], ["text", result.name.key]]
            test = writer.emit("if", outcome, condition=came)
        writer.block(outcome.body)
        exits.append(writer.emit("skip"))
        if test:
            test["else"] = len(writer.code)
    writer.land(exits)


def _rolls(value: ast.Passed) -> bool:
    return isinstance(value, ast.Expression) and has_dice(value)
