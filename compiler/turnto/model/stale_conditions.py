"""An `if` is judged before the reader chooses, though an action beside it seems to change it."""

from typing import NamedTuple

from turnto.model.flow import always_leaves, interrupts, is_action, offers_choices
from turnto.model.operands import changed_by, group_uses, operands
from turnto.syntax import ast
from turnto.syntax.traversal import blocks, names_in

Stale = dict[ast.Branch, tuple[ast.Name, ast.Statement]]
"""For each such branch, a name that it tests and an action that changes it."""


def stale_branches(block: ast.Block) -> Stale:
    found: Stale = {}
    _follow(block, _Offered([], []), found)
    return found


class _Offered(NamedTuple):
    """What may be on offer together."""

    actions: list[ast.Statement]
    gates: list[ast.Branch]
    """The branches whose conditions have decided which choices are among it."""


def _follow(block: ast.Block, before: _Offered, found: Stale) -> _Offered:
    """Gives what is still on offer at the end of the block."""
    offered = _Offered(before.actions.copy(), before.gates.copy())
    for statement in block:
        if interrupts(statement):
            offered = _Offered([], [])
        if isinstance(statement, ast.Conditional):
            offered = _past_conditional(statement, offered, found)
            continue
        ends = [_follow(inner, _Offered([], []), found) for inner in blocks(statement)]
        if not isinstance(statement, ast.Choice):
            offered = _together([offered, *ends])
        if is_action(statement):
            _note(offered.gates, [statement], found)
            offered.actions.append(statement)
    return offered


def _past_conditional(conditional: ast.Conditional, before: _Offered, found: Stale) -> _Offered:
    branches = conditional.branches
    _note(branches, before.actions, found)
    ends = [
        _follow(each.body, _Offered([], []) if each.kind == "once" else before, found)
        for each in branches
    ]
    for index, branch in enumerate(branches):
        if offers_choices(branch.body) and not always_leaves(branch.body):
            deciding = branches[: index + 1]
            ends[index].gates.extend(deciding)
            others = ends[:index] + ends[index + 1 :]
            _note(deciding, [action for end in others for action in end.actions], found)
    return _together(ends if branches[-1].kind == "else" else [before, *ends])


def _together(parts: list[_Offered]) -> _Offered:
    return _Offered(
        list(dict.fromkeys(each for part in parts for each in part.actions)),
        list(dict.fromkeys(each for part in parts for each in part.gates)),
    )


def _note(branches: list[ast.Branch], actions: list[ast.Statement], found: Stale) -> None:
    for action in actions if branches else ():
        changed = changed_by(action)
        for branch in branches:
            tested = [(name, (name.key,)) for name in names_in(branch.condition)]
            groups = (call for _, call in group_uses(operands(branch)))
            for name, keys in (
                *tested,
                *((each.name, each.group.keys) for each in groups if each.group),
            ):
                if not changed.isdisjoint(keys):
                    found.setdefault(branch, (name, action))
