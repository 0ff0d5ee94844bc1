"""The attributes of items that a book's rules may change in play. All others are constants."""

from collections.abc import Iterable, Iterator

from turnto.model.rules.system import RuleSystem
from turnto.syntax import ast
from turnto.syntax.rules import tree
from turnto.syntax.rules.traversal import all_steps, bodies_of, declared_local

ATTRIBUTE = "#attribute"
"""The routine that gives a part of anything, and an attribute as it now is."""
MEMORIES = OWNERS, VALUES = "#attribute owners", "#attribute values"
"""Two lists: each item and key that has been set, and the value that it was set to."""
PARTS_OF_EVERY_NAME = ("label", "kind", "forms", "start", "min", "max")
_HOLD_ATTRIBUTES = ("item", "name")


def may_have_attributes(parameter: tree.Parameter) -> bool:
    """The traits of a kind are no attributes, and never change."""
    return parameter.kind in _HOLD_ATTRIBUTES and parameter.own_kind is None


def attribute_steps(rules: RuleSystem, called: Iterable[tree.Routine]) -> Iterator[tree.Set]:
    """Those that may run in a book that calls these rules."""
    uncalled: list[tree.Reaction | tree.Choice] = []
    for file in rules.files:
        uncalled += (x for x in file.declarations if isinstance(x, tree.Reaction | tree.Choice))
    roots = [*called, *uncalled]
    for owner in {*roots, *(each for root in roots for each in rules.reached_from(root))}:
        yield from _in_code(rules, owner)


def _in_code(rules: RuleSystem, owner: tree.Runnable) -> Iterator[tree.Set]:
    steps = [each for body in bodies_of(owner) for each in all_steps(body)]
    parameters = owner.parameters if isinstance(owner, tree.Routine) else []
    plain = {name.key for name in map(declared_local, steps) if name}
    plain.update(name.key for each in parameters for name in each.spellings)
    items = {name.key for x in parameters if may_have_attributes(x) for name in x.spellings}
    for step in (each for each in steps if isinstance(each, tree.Set)):
        if isinstance(step.place, tree.Part) and isinstance(whole := step.place.whole, ast.Name):
            variable = rules.variable(whole)
            is_plain = whole.key in plain or (variable and variable.kind == "memory")
            if whole.key in items or not is_plain:
                yield step
