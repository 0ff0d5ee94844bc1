"""Which argument of a call goes to which parameter."""

import difflib
from collections.abc import Iterable
from typing import TypeVar

from turnto.diagnostics import Finding
from turnto.messages import Message
from turnto.model.rules.system import RuleSystem, find_named
from turnto.names import fold
from turnto.syntax import ast
from turnto.syntax.rules import tree
from turnto.syntax.rules.traversal import calls_in, is_changed

_Value = TypeVar("_Value")


def problem(
    code: str, node: ast.Node, phrase: str, hint: Message | None = None, **values: object
) -> Finding:
    name = node.text if isinstance(node, ast.Name) else None
    return Finding(
        code, node.span, Message(f"rules.{phrase}", **{"name": name, **values}), hint, name=name
    )


def nearest(name: ast.Name, candidates: Iterable[tree.Named], language: str) -> Message | None:
    """The one that was probably meant, or else all of them."""
    named = list(dict.fromkeys(candidates))
    listed = ", ".join(each.spelling(language) for each in named)
    return slip_for(name, named) or (Message("rules.there-are", names=listed) if named else None)


def slip_for(name: ast.Name, candidates: Iterable[tree.Named]) -> Message | None:
    spellings = {fold(own.text): own.text for each in candidates for own in each.spellings}
    close = difflib.get_close_matches(fold(name.text), spellings, 1, cutoff=0.7)
    return Message("findings.did-you-mean", name=spellings[close[0]]) if close else None


def match_arguments(
    call: ast.Name, routine: tree.Routine, arguments: list[ast.Argument[_Value]], language: str
) -> tuple[dict[tree.Parameter, ast.Argument[_Value]], list[Finding]]:
    """Those with no name go to the parameters in order."""
    matched: dict[tree.Parameter, ast.Argument[_Value]] = {}
    findings = []
    in_order = iter(routine.parameters)
    for argument in arguments:
        name = argument.name
        parameter = find_named(routine.parameters, name) if name else next(in_order, None)
        if parameter is None and name:
            hint = nearest(name, routine.parameters, language)
            findings.append(problem("undefined-name", name, "no-argument", hint, call=call.text))
        elif parameter is None:
            findings.append(problem("bad-argument", argument, "one-too-many", call=call.text))
            break
        elif matched.setdefault(parameter, argument) is not argument:
            spelling = parameter.spelling(language)
            findings.append(problem("bad-argument", argument, "given-twice", argument=spelling))
    missing = [each for each in routine.parameters if each not in matched and each.default is None]
    if missing and not findings:
        names = [each.spelling(language) for each in missing]
        hint = Message("rules.add-arguments", example=", ".join(f"{name} = …" for name in names))
        findings.append(
            problem("bad-argument", call, "needs-arguments", hint, names=", ".join(names))
        )
    return matched, findings


def changes_argument(rules: RuleSystem, parameter: tree.Parameter, routine: tree.Routine) -> bool:
    """Whether its own steps do, or those that it always hands the work to.

    An author's procedure is not looked into, since it may take care to spare a derived stat.
    """
    names = {name.text for name in parameter.spellings}
    always = [each for each in routine.body if isinstance(each, tree.Do | tree.Let)]
    for call in calls_in([*always]):
        called = rules.called(call)
        if called and (called.original or rules.is_built_in(called)):
            matched, _ = match_arguments(call.name, called, call.arguments, "en")
            passed = (
                own
                for own, x in matched.items()
                if isinstance(x.value, ast.Name) and x.value.text in names
            )
            if any(is_changed(each, called) for each in passed):
                return True
    return is_changed(parameter, routine)
