"""Which ways on are open after each outcome of a roll, a test or a fight."""

from itertools import groupby
from typing import NamedTuple

from turnto.messages import Message
from turnto.recognition.actions import Action, Outcome
from turnto.recognition.branches import cases_in
from turnto.recognition.prose import Prose
from turnto.recognition.scopes import Scope
from turnto.recognition.scores import heads_a_case
from turnto.syntax import ast

_Outcomes = frozenset[Outcome]


class Cases(NamedTuple):
    open_after: dict[Scope, _Outcomes]
    """A scope that is not here needs no guard."""
    doubt: Message | None
    stranded: _Outcomes = frozenset()
    """Those with no way on."""


def extend_cases(prose: Prose, scopes: list[Scope]) -> None:
    """Gives an outcome the sentences that follow its own, where they can only be its story."""
    for roll, run in groupby(scopes, key=lambda each: each.roll):
        if not roll or not roll.outcomes:
            continue
        own, leader = [*run], None
        for index, scope in enumerate(own):
            if leader and not (scope.outcomes or scope.branch.opener) and _says_no(prose, scope):
                scope.outcomes = frozenset(roll.outcomes.needed) - _named_in(own[:index])
                scope.words, scope.continues, scope.doubt = scope.branch.lead, None, None
            if scope.outcomes:
                leader = scope if scope.words else leader
            elif leader and _belongs(prose, leader, own, index):
                scope.outcomes, last = leader.outcomes, own[index - 1]
                if not scope.branch.opener and leader in (last, last.continues):
                    scope.continues, scope.doubt = leader, leader.doubt
            else:
                leader = leader if scope.branch.opener == "" and not scope.branch.leaves else None


def _says_no(prose: Prose, scope: Scope) -> bool:
    """As in "Lucky: turn to 5. Not: turn to 7"."""
    shortest = cases_in(prose, scope.branch)[-1:]
    return any(prose.is_just("no", each) and heads_a_case(prose, each) for each in shortest)


def _named_in(scopes: list[Scope]) -> _Outcomes:
    return frozenset[Outcome]().union(*(each.outcomes for each in scopes))


def _belongs(prose: Prose, leader: Scope, own: list[Scope], index: int) -> bool:
    text, scope, earlier = prose.text, own[index], own[own.index(leader) : index]
    line = text.line_at(leader.branch.whole.start)
    is_same_line = line.holds(scope.branch.whole.start)
    if prose.has("anyway", leader.branch.whole._replace(end=scope.branch.whole.end)):
        return False
    if any(_sends_all(each) for each in earlier) or not all(each.outcomes for each in earlier):
        return False
    following = next((each for each in own[index:] if each.outcomes and each.words), None)
    if following:
        return following.outcomes.isdisjoint(leader.outcomes)
    # The last case reaches to the end of its line if each has a line, or if it ends the story.
    cases = [each for each in own if each.outcomes and each.words]
    is_listed = len(cases) > 1 and all(_begins_line(prose, each) for each in cases)
    has_more = any(x.branch.leaves and not line.holds(x.branch.whole.start) for x in own[index:])
    rest = [x.branch for x in own[index:] if line.holds(x.branch.whole.start)]
    is_plain = not any(each.opener or each.link for each in rest)
    is_fatal = is_plain and any(each.leaves for each in rest)
    return is_same_line and ((is_listed and has_more) or is_fatal)


def _begins_line(prose: Prose, scope: Scope) -> bool:
    start = scope.branch.whole.start
    return not prose.text.plain[prose.text.line_at(start).start : start].strip()


def _sends_all(scope: Scope) -> bool:
    """No reader who comes to it reads further."""
    is_free = scope.test or scope.is_unknown or scope.is_choice or scope.branch.is_tangled
    return scope.branch.leaves and not is_free


def _goes_on(scope: Scope) -> bool:
    return scope.branch.leaves or any(each.outcomes for each in scope.branch.actions)


def cases_of(prose: Prose, roll: Action, scopes: list[Scope]) -> Cases:
    """What names no outcome is for those that have not yet been sent elsewhere."""
    assert roll.outcomes
    needed, own = frozenset(roll.outcomes.needed), [x for x in scopes if x.roll is roll]
    named = _named_in(own)
    if len(needed) == 1 and named <= needed:
        return Cases({}, None)
    open_after, is_sure = _ways_on(needed, own)
    served = frozenset[Outcome]().union(*(open_after[x] for x in own if _goes_on(x)))
    runs_on = any(isinstance(x, ast.Exit) and not x.said for x in prose.text.section.clauses)
    stranded = frozenset[Outcome]() if runs_on else (needed | named) - served
    if unnamed := needed - frozenset[Outcome]().union(*open_after.values()):
        is_sure = False
        _guess(unnamed, roll.outcomes.needed, open_after)
    # Each outcome must be named by some guard, so one that the words leave out keeps them all.
    everything = needed | named if needed <= named else None
    guarded = {scope: each for scope, each in open_after.items() if each and each != everything}
    if _may_be_passed(roll, scopes):
        is_sure &= all(each.outcomes for each in guarded)
    later = (x for x in scopes[scopes.index(own[-1]) + 1 :] if x.is_unknown) if own else ()
    is_sure &= not any(
        roll.outcomes.named_by(x, True) for y in later for x in cases_in(prose, y.branch)
    )
    endings = (x for each in guarded for x in each.branch.actions if x.kind == "ending")
    is_sure &= not any(each.doubt for each in endings) and not (stranded & needed)
    return Cases(guarded, None if is_sure else Message("recognition.unclear-outcomes"), stranded)


def _ways_on(needed: _Outcomes, own: list[Scope]) -> tuple[dict[Scope, _Outcomes], bool]:
    """For every scope, the outcomes after which it is read. Also whether that is sure."""
    named, is_sure = _named_in(own), any(each.outcomes for each in own)
    left, so_far, sent = needed, frozenset[Outcome](), list[_Outcomes]()
    open_after: dict[Scope, _Outcomes] = {}
    last = None
    for scope in own:
        if scope.outcomes:
            open_after[scope], last = scope.outcomes, scope
            so_far |= scope.outcomes
            if scope.branch.leaves and not (scope.test or scope.is_unknown):
                is_sure &= all(x == scope.outcomes or x.isdisjoint(scope.outcomes) for x in sent)
                left -= scope.outcomes
                sent.append(scope.outcomes)
        elif not scope.branch.leaves:
            open_after[scope] = left if left != needed or len(needed) > 1 else frozenset()
        elif len(needed) == 1:
            open_after[scope] = left or needed
        elif not last:
            open_after[scope], is_sure = needed - named, False
        elif not left:
            # A second way on from the last case, or else a way round the roll.
            open_after[scope] = last.outcomes if last.is_choice else frozenset()
            is_sure &= last.is_choice or bool(scope.test and scope.test.is_enough)
        else:
            open_after[scope] = left
            is_only = sum(each.branch.leaves and not each.outcomes for each in own) == 1
            is_rest = is_only and left != needed and not scope.is_choice
            is_sure &= left <= so_far or not scope.is_unknown or is_rest
    return open_after, is_sure


def _guess(
    unnamed: _Outcomes, order: tuple[Outcome, ...], open_after: dict[Scope, _Outcomes]
) -> None:
    """A score that the words leave out goes with the nearest below it."""
    for index, outcome in enumerate(order):
        nearest = (*reversed(order[:index]), *order[index + 1 :])
        like = next((each for each in nearest if each not in unnamed), None)
        if outcome in unnamed and isinstance(outcome, int):
            open_after |= {x: own | {outcome} for x, own in open_after.items() if like in own}


def _may_be_passed(roll: Action, scopes: list[Scope]) -> bool:
    """Some readers come to the words after it without making it."""
    index = next(n for n, each in enumerate(scopes) if roll in each.branch.actions)
    scope = scopes[index]
    leader = scope.continues or scope
    others = leader.opposes or [
        each
        for each in scopes[:index]
        if each is not leader and (each.words or each.branch.opener) and each.roll is scope.roll
    ]
    have_left = [x for x in others if any(y.branch.leaves for y in scopes if x in (y, y.continues))]
    is_the_rest = bool(others) and len(have_left) == len(others)
    is_opposite = bool(leader.opposes or leader.outcomes) or _is_denial(leader, have_left)
    return scope.is_choice or (scope.is_conditional and not (is_the_rest and is_opposite))


def _is_denial(scope: Scope, earlier: list[Scope]) -> bool:
    """As in "If you have a rope, turn to 5. If you have no rope, …"."""
    test = scope.test
    return any(test and each.test and each.test.subjects == test.subjects for each in earlier)
