"""The bonuses and penalties that flags give to stats while they are held."""

from collections import defaultdict
from collections.abc import Mapping

from turnto.model.rules.system import RuleSystem
from turnto.model.values import constant
from turnto.names import fold
from turnto.syntax import ast

Modifiers = dict[str, dict[str, int]]
"""By the key of a stat: the key of each flag that modifies it, and by how much."""


def modified_stat(
    attribute: ast.Name, names: Mapping[str, ast.Declaration], rules: RuleSystem
) -> str | None:
    """The key of the stat that a flag's attribute is named after."""
    written = fold(attribute.text)
    keys = (rules.spellings.get(written, written), attribute.key)
    return next((key for key in keys if key in names and names[key].kind == "stat"), None)


def by_flag(modifiers: Modifiers) -> dict[str, tuple[str, ...]]:
    """The keys of the stats that each flag modifies."""
    found: dict[str, tuple[str, ...]] = {}
    for stat, flags in modifiers.items():
        found.update({flag: (*found.get(flag, ()), stat) for flag in flags})
    return found


def find_modifiers(names: Mapping[str, ast.Declaration], rules: RuleSystem) -> Modifiers:
    found: Modifiers = defaultdict(dict)
    for key, flag in names.items():
        for attribute, value in flag.attributes if flag.kind == "flag" else ():
            if (stat := modified_stat(attribute, names, rules)) and (amount := constant(value)):
                found[stat][key] = amount
    return dict(found)
