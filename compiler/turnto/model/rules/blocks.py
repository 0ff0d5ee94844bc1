"""The blocks that a rule offers, and the story's passages that fill them."""

from collections.abc import Callable, Iterable

from turnto.model.rules.system import RuleSystem, find_named
from turnto.names import fold
from turnto.syntax import ast
from turnto.syntax.rules import tree
from turnto.syntax.traversal import nodes


def offered_blocks(rules: RuleSystem, rule: tree.Routine) -> list[tree.Routine]:
    """In the order of their declarations."""
    reached = rules.reached_from(rule)
    return [each for each in rules.each(tree.Routine) if each.kind == "block" and each in reached]


def find_block(rules: RuleSystem, rule: tree.Routine, name: ast.Name) -> tree.Routine | None:
    """An outcome of the same name comes first."""
    blocks = () if find_named(rule.results, name) else offered_blocks(rules, rule)
    key = fold(name.text)
    return next((x for x in blocks if any(fold(own.text) == key for own in x.spellings)), None)


def leading_to(
    rules: RuleSystem, rule: tree.Routine, blocks: Iterable[tree.Routine]
) -> list[tree.Routine]:
    """The procedures by which a rule may come to one of these blocks."""
    wanted = set(blocks)
    passed = (each for each in rules.reached_from(rule) if each not in wanted)
    return [each for each in passed if not wanted.isdisjoint(rules.reached_from(each))]


def bind_inserts(
    statement: ast.RuleCall, rules: RuleSystem, is_declared: Callable[[str], object]
) -> None:
    """Those of its `?` lines that name a block are no outcomes."""
    rule = rules.named(statement.call.name, "rule")
    for line in statement.outcomes.copy() if rule else ():
        if rule and line.name and (block := find_block(rules, rule, line.name)):
            statement.outcomes.remove(line)
            insert = ast.Insert(
                line.span, None, line.name, line.body, label=line.label, routine=block
            )
            names = (each for each in nodes(line.body) if isinstance(each, ast.Name))
            used = {each.key: each.text for each in names if not is_declared(each.key)}
            insert.handed = {
                ast.Name(line.span._replace(length=0), used[name.key]): parameter
                for parameter in block.parameters
                for name in parameter.spellings
                if name.key in used
            }
            statement.inserts.append(insert)
