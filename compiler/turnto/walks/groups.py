"""The groups in a walk's condition, each put as the number of it that the hero holds."""

from collections.abc import Callable, Mapping

from turnto.bundle.expressions import Expression
from turnto.bundle.format import Variable
from turnto.codegen.groups import walk_routine_id
from turnto.model.groups import ITEMS
from turnto.model.values import constant
from turnto.names import fold
from turnto.runtime.machine import Machine
from turnto.syntax import ast
from turnto.syntax.keywords import spellings
from turnto.syntax.traversal import nodes, replace_nodes
from turnto.walks.failure import Failed


def count_groups(
    condition: ast.Condition, machine: Machine, known: Mapping[str, Variable]
) -> tuple[ast.Condition, dict[str, int]]:
    """The condition with those numbers in it, and each number by the words for its group."""
    counts: dict[str, int] = {}
    swaps: dict[ast.Node, ast.Node] = {}
    settled: set[ast.Node] = set()
    for node in nodes(condition):
        name = node.name if isinstance(node, ast.Call | ast.Has) else node
        is_call = isinstance(node, ast.Call)
        if node in settled or not isinstance(name, ast.Name) or (name.key in known and not is_call):
            continue
        arguments = node.arguments if isinstance(node, ast.Call) else []
        count = _counter(name, machine, known)
        if count is None and isinstance(node, ast.Call) and node.of_group:
            raise Failed("unknown-group", name=name.text)
        if count is None:
            continue
        settled.update(nodes(node))
        held = None if any(each.name for each in arguments) else count(arguments)
        if not isinstance(held, int):
            raise Failed("group-arguments", name=name.text)
        counts[" ".join([name.text, *(each.source for each in arguments)])] = held
        number = ast.Number(node.span, held)
        test = ast.Comparison(node.span, ">", number, ast.Number(node.span, 0))
        swaps[node] = test if isinstance(node, ast.Has) else number
    whole = replace_nodes(condition, swaps)
    assert isinstance(whole, ast.Condition)
    return whole, counts


_Arguments = list[ast.Argument[ast.Passed]]


def _counter(
    name: ast.Name, machine: Machine, known: Mapping[str, Variable]
) -> Callable[[_Arguments], object] | None:
    """It gives nothing for arguments that the group does not take."""

    def value(given: ast.Passed) -> Expression:
        if isinstance(given, ast.Name) and given.key in known:
            return ["name", known[given.key]["id"]]
        if isinstance(given, ast.Quoted):
            return ["text", given.text]
        return constant(given) if isinstance(given, ast.Expression) else None

    def by_routine(arguments: _Arguments) -> object:
        values = ["list", *(value(each.value) for each in arguments)]
        words = ["list", *(["text", fold(each.source.strip('"'))] for each in arguments)]
        return machine.value(["call", walk_routine_id(name.key), values, words])

    def of_items(arguments: _Arguments) -> object:
        items = (each for each in machine.story.stored if each["kind"] == "item")
        held = sum(machine.state.values[each["id"]] for each in items if "group" not in each)
        return None if arguments else held

    if walk_routine_id(name.key) in machine.story.routines:
        return by_routine
    return of_items if name.key in spellings(ITEMS) else None
