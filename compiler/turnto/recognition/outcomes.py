"""Which ways on are open after each outcome of a roll, a test or a fight."""

from typing import NamedTuple

from turnto.messages import Message
from turnto.recognition.actions import Action, Outcome
from turnto.recognition.scopes import Scope


class Cases(NamedTuple):
    open_after: dict[Scope, frozenset[Outcome]]
    """A scope that is not here needs no guard."""
    doubt: Message | None


def cases_of(roll: Action, scopes: list[Scope]) -> Cases:
    """What names no outcome is for those that have not yet been sent elsewhere."""
    assert roll.outcomes
    needed, own = frozenset(roll.outcomes.needed), [x for x in scopes if x.roll is roll]
    named = frozenset[Outcome]().union(*(each.outcomes for each in own))
    if len(needed) == 1 and named <= needed:
        return Cases({}, None)
    left, is_sure = needed, bool(named)
    open_after: dict[Scope, frozenset[Outcome]] = {}
    for scope in own:
        if scope.outcomes:
            open_after[scope] = scope.outcomes
            is_sole = scope.branch.leaves and not scope.test
            left -= scope.outcomes if is_sole else frozenset()
        elif scope.branch.leaves or left != needed:
            is_plain = bool(left and open_after) and not scope.is_unknown
            is_sure &= is_plain or len(needed) == 1 or not scope.branch.leaves
            open_after[scope] = left or needed
    covered = frozenset[Outcome]().union(*open_after.values())
    is_sure &= needed <= covered
    return Cases(open_after, None if is_sure else Message("recognition.unclear-outcomes"))
