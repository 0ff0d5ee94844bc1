"""The traits of a name that is of one of the rules' own kinds. They never change in play."""

from turnto.model.rules.system import CONSTANTS, RuleSystem
from turnto.model.values import constant
from turnto.syntax import ast
from turnto.syntax.rules import tree


def is_fixed(value: ast.Passed) -> bool:
    if isinstance(value, ast.Listing):
        return all(map(is_fixed, value.items))
    if isinstance(value, ast.Expression):
        return constant(value) is not None
    return isinstance(value, (ast.Quoted, ast.Handle))


def is_literal(term: tree.Term) -> bool:
    """What a trait's default may be."""
    if isinstance(term, tree.Text):
        return all(isinstance(part, ast.Words) for each in term.versions.values() for part in each)
    if isinstance(term, tree.Listing):
        return not term.items
    return _literal_number(term) is not None or (
        isinstance(term, ast.Name) and term.key in CONSTANTS
    )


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
