"""How far the words for one outcome of a roll, a test or a fight reach."""

from itertools import groupby

from turnto.messages import Message
from turnto.recognition.actions import Outcome
from turnto.recognition.guards.branches import cases_in
from turnto.recognition.guards.scopes import Scope
from turnto.recognition.guards.scores import heads_a_case
from turnto.recognition.prose import Prose
from turnto.recognition.words.text import Stretch


def extend_cases(prose: Prose, scopes: list[Scope]) -> None:
    """Gives an outcome the sentences that follow its own, where they can only be its story."""
    for roll, run in groupby(scopes, key=lambda each: each.roll):
        if roll and roll.outcomes:
            own = [*run]
            _extend(prose, frozenset(roll.outcomes.needed), own)
            before = scopes[: scopes.index(own[0])]
            _insist(before, own)
            _free_the_rest(before)


def named_in(scopes: list[Scope]) -> frozenset[Outcome]:
    return frozenset[Outcome]().union(*(each.outcomes for each in scopes))


def partly_named(prose: Prose, scope: Scope) -> frozenset[Outcome]:
    """As in "If you fail, or would rather not try"."""
    branch, outcomes = scope.branch, scope.roll.outcomes if scope.roll else None
    joint = prose.has("or", branch.lead) if branch.opener == "if" and not scope.outcomes else None
    if not outcomes or not joint:
        return frozenset()
    return outcomes.named_by(
        prose.text.trimmed(Stretch(branch.lead.start, joint.words.start)), True
    )


def sends_all(scope: Scope) -> bool:
    """No reader who comes to it reads further."""
    is_free = scope.test or scope.is_unknown or scope.is_choice or scope.branch.is_tangled
    return scope.branch.leaves and not is_free


def _extend(prose: Prose, needed: frozenset[Outcome], own: list[Scope]) -> None:
    leader = None
    for index, scope in enumerate(own):
        if leader and not (scope.outcomes or scope.branch.opener) and _says_no(prose, scope):
            scope.outcomes = needed - named_in(own[:index])
            scope.words, scope.continues, scope.doubt = scope.branch.lead, None, None
        if scope.outcomes:
            leader = scope if scope.words else leader
        elif leader and _belongs(prose, leader, own, index):
            scope.outcomes, last = leader.outcomes, own[index - 1]
            if not scope.branch.opener and leader in (last, last.continues):
                scope.continues, scope.doubt = leader, leader.doubt
                scope.test = scope.test or leader.test
        elif scope.branch.opener or scope.branch.leaves:
            leader = None


def _says_no(prose: Prose, scope: Scope) -> bool:
    """As in "Lucky: turn to 5. Not: turn to 7"."""
    shortest = cases_in(prose, scope.branch)[-1:]
    return any(prose.is_just("no", each) and heads_a_case(prose, each) for each in shortest)


def _belongs(prose: Prose, leader: Scope, own: list[Scope], index: int) -> bool:
    scope, earlier, later = own[index], own[own.index(leader) : index], own[index:]
    if prose.has("anyway", Stretch(leader.branch.whole.start, scope.branch.whole.end)):
        return False
    if any(sends_all(each) or not each.outcomes for each in earlier) or partly_named(prose, scope):
        return False
    heads = (each.outcomes if each.words else partly_named(prose, each) for each in later)
    if following := next(filter(None, heads), None):
        return following.isdisjoint(leader.outcomes)
    # The last case reaches to the end of its line if each has a line, or if it ends the story.
    line = prose.text.line_at(leader.branch.whole.start)
    rest = [each.branch for each in later if line.holds(each.branch.whole.start)]
    cases = [each for each in own if each.outcomes and each.words]
    is_listed = len(cases) > 1 and all(_begins_line(prose, each) for each in cases)
    has_more = any(each.branch.leaves for each in later[len(rest) :])
    is_fatal = any(x.leaves for x in rest) and not any(x.opener or x.link for x in rest)
    return bool(rest) and ((is_listed and has_more) or is_fatal)


def _begins_line(prose: Prose, scope: Scope) -> bool:
    start = scope.branch.whole.start
    return not prose.text.plain[prose.text.line_at(start).start : start].strip()


def _insist(before: list[Scope], after: list[Scope]) -> None:
    """Whatever the words before a roll seem to offer, it is not optional if it is the only way."""
    scope, ways = before[-1], [each for each in after if each.branch.leaves]
    is_only = bool(ways) and all(each.outcomes for each in ways)
    is_only &= not any(each.branch.leaves for each in before)
    if is_only and scope.test and scope.continues:
        scope.doubt = Message("recognition.unclear-reach")
    elif is_only and not (scope.test or scope.is_unknown or scope.branch.is_tangled):
        scope.is_choice, scope.doubt = False, scope.doubt if scope.roll else None


def _free_the_rest(before: list[Scope]) -> None:
    """A roll for all who have not turned elsewhere need not wait until that "if" is understood."""
    scope = before[-1]
    leader = next((each for each in reversed(before) if each.branch.opener), scope)
    since = before[before.index(leader) :]
    sent = {each.continues or each for each in before if each.branch.leaves}
    is_rest = bool(leader.opposes) and sent.issuperset(leader.opposes) and not leader.outcomes
    if is_rest and not any(x.is_choice or x.branch.leaves or x.branch.is_tangled for x in since):
        scope.test, scope.doubt, scope.continues, scope.is_unknown = None, None, None, False
