"""The traits of a name that is of one of the rules' own kinds. They never change in play."""

from typing import assert_never

from turnto.model.rules.system import CONSTANTS, RuleSystem
from turnto.model.values import constant
from turnto.syntax import ast
from turnto.syntax.rules import tree
from turnto.syntax.rules.traversal import subterms


def is_fixed(value: ast.Passed) -> bool:
    match value:
        case ast.Listing():
            return all(map(is_fixed, value.items))
        case ast.Number() | ast.Dice() | ast.Name() | ast.Arithmetic() | ast.Member() | ast.Call():
            return constant(value) is not None
        case ast.IfElse() | ast.Holds() | ast.Alternatives():
            return False
        case ast.Quoted() | ast.Handle():
            return True
        case ast.Has() | ast.Comparison() | ast.Not() | ast.Logic() | ast.Target():
            return False
    assert_never(value)


def is_literal(term: tree.Term) -> bool:
    """What a trait's default may be."""
    match term:
        case tree.Text():
            return not subterms(term)
        case tree.Listing():
            return not term.items
        case ast.Name():
            return term.key in CONSTANTS
        case ast.Number() | tree.Operation():
            return _literal_number(term) is not None
        case ast.Dice() | tree.Record() | tree.Part() | tree.Call():
            return False
    assert_never(term)


def number_trait(details: ast.Call, key: str, rules: RuleSystem) -> int | None:
    """None unless the kind has a trait of that key which is a number."""
    for parameter in details.routine.parameters if details.routine else ():
        if key not in map(rules.field_key, parameter.spellings):
            continue
        given = details.passed.get(parameter)
        number = _literal_number(parameter.default) if given is None else None
        if isinstance(given, ast.Expression):
            number = constant(given)
        if parameter.kind in ("number", "condition"):
            return number or 0
        return number if parameter.kind == "any" else None
    return None


def _literal_number(term: tree.Term | None) -> int | None:
    match term:
        case ast.Number():
            return term.value
        case ast.Name():
            return CONSTANTS.get(term.key)
        case tree.Operation(operator="-", operands=[ast.Number(value=0), ast.Number(value=size)]):
            return -size
    return None
