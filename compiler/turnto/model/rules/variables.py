"""The rules' variables among the book's own names."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from turnto.diagnostics import Finding
from turnto.model.rules.arguments import problem
from turnto.model.rules.system import RuleSystem
from turnto.names import fold
from turnto.syntax import ast
from turnto.syntax.rules.reader import parse_rules
from turnto.syntax.traversal import nodes


def hidden_spellings(rules: RuleSystem, declarations: Iterable[ast.Declaration]) -> set[str]:
    """Those of the rules' variables that the book has taken for names of its own."""

    def is_redeclared(ours: ast.Declaration) -> bool:
        theirs = rules.variables[ours.name.key]
        is_same_kind = (
            isinstance(theirs, ast.SharedVariable) and theirs.declaration.kind == ours.kind
        )
        return is_same_kind and not ours.details

    namesakes = (each for each in declarations if each.name.key in rules.variables)
    return {each.name.key for each in namesakes if not is_redeclared(each)}


def bind_rules(parsed: RuleSystem, hidden: set[str], language: str) -> RuleSystem:
    """Gives each spelling of a variable one key, and the variable its label."""
    rules = parsed
    if parsed.is_taken:
        files = [
            replace(parse_rules(each.path, "\n".join(each.lines)), built_in=each.built_in)
            for each in parsed.files
        ]
        rules = RuleSystem(files, parsed.missing, parsed.available)
    parsed.is_taken = True
    for variable in rules.ids:
        if variable.name.key in hidden:
            rules.ids[variable] = f"rules.{variable.name.key}"
    shared = rules.shared
    keys = {key: rules.ids[each] for key, each in rules.variables.items() if each in shared}
    rules.spellings = {key: each for key, each in keys.items() if key not in hidden}
    for variable in shared:
        theirs, label = variable.declaration, variable.label
        _bind_declaration(theirs, keys, rules)
        theirs.label = label.plain(language) if label else variable.spelling(language)
        theirs.origin = variable
    return rules


def bind_names(root: object, spellings: dict[str, str]) -> None:
    for node in nodes(root) if spellings else ():
        if isinstance(node, ast.Name):
            node.bound = spellings.get(fold(node.text))


def _bind_declaration(
    declaration: ast.Declaration, spellings: dict[str, str], rules: RuleSystem
) -> None:
    bind_names(declaration, spellings)
    for name, _ in declaration.attributes:
        name.bound = rules.attribute_key(name)


def bind_declaration(ours: ast.Declaration, rules: RuleSystem, language: str) -> Iterator[Finding]:
    """Where it redeclares a variable of the rules, that gives whatever it leaves out."""
    _bind_declaration(ours, rules.spellings, rules)
    variable = rules.shared_variable(ours.name)
    if variable is None:
        return
    if variable.kind == "derived":
        yield problem("wrong-kind", ours.name, "derived-redeclared")
    # A book that says THIEVERY for AGILITY wants it printed so.
    second_names = [name for own, name in variable.aliases if own == language]
    usual = fold(variable.spelling(language))
    chosen = next(
        (name for name in second_names if name.key == fold(ours.name.text) != usual), None
    )
    theirs = variable.declaration
    ours.origin = variable
    ours.label = ours.label or (chosen.text if chosen else theirs.label)
    ours.start = ours.start or theirs.start
    ours.minimum = ours.minimum or theirs.minimum
    ours.maximum = ours.maximum or theirs.maximum
    given = {name.key for name, _ in ours.attributes}
    ours.attributes += [each for each in theirs.attributes if each[0].key not in given]
