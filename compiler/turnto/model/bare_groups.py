"""A group that is named with no `any` or `of`, as in `has deal`, `lose all items` or `items > 5`.

Only the whole paragraph can tell that such a name is a group, since a `let` may have taken it.
"""

from collections.abc import Iterable, Set

from turnto.model.lookups import Lookups
from turnto.model.operands import Use
from turnto.syntax import ast
from turnto.syntax.traversal import nodes, replace_nodes

_OF_A_GROUP = ("has", "gain", "lose", "pay", "number", "amount")


def adopt_groups(
    body: ast.Block, uses: Iterable[Use], spellings: Set[str], book: Lookups
) -> list[ast.Call]:
    """Puts a call in the place of each such name, and gives those calls, which are not bound."""
    lets = {each.name.key for each in uses if each.role == "let"}
    calls: dict[ast.Node, ast.Call] = {
        name: ast.Call(name.span, name, [], of_group="count")
        for name, role, _ in uses
        if name.key in spellings and name.key not in lets and role in _OF_A_GROUP
    }
    swaps: dict[ast.Node, ast.Node] = {}
    waiting = calls.copy()
    for node in [*nodes(body)] if calls else ():
        if isinstance(node, ast.Has) and node.name in waiting:
            swaps[node] = ast.any_held(waiting.pop(node.name))
        elif not isinstance(node, ast.Amount) or node.group:
            continue
        elif node.quantity in waiting and _takes_argument(waiting[node.quantity], book):
            # `lose blessing COMBAT` was read as an amount and a name.
            node.group = waiting.pop(node.quantity)
            node.group.arguments.append(ast.word_argument(node.name))
            calls.pop(node.name, None)
            waiting.pop(node.name, None)
            node.name, node.quantity = node.group.name, ast.Number(node.span, 1)
            node.picker = "either"
        elif node.name in waiting:
            node.group = waiting.pop(node.name)
            # A bare name has the span of the whole amount, and its 1 was never written.
            node.picker = "either" if node.span == node.name.span else "reader"
    replace_nodes(body, swaps | waiting)
    return [*calls.values()]


def _takes_argument(call: ast.Call, book: Lookups) -> bool:
    group = book.group(call.name.key)
    return bool(group and group.routine and group.routine.parameters)
