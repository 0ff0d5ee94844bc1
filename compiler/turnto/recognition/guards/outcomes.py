"""Which ways on are open after each outcome of a roll, a test or a fight."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from turnto.messages import Message
from turnto.recognition.actions import Action, Outcome
from turnto.recognition.guards.branches import cases_in, conditions_of
from turnto.recognition.guards.cases import named_in, partly_named, sends_all
from turnto.recognition.guards.scopes import Scope
from turnto.recognition.prose import Prose
from turnto.recognition.words.text import Stretch
from turnto.syntax import ast

_Outcomes = frozenset[Outcome]
_NONE = frozenset[Outcome]()


class Cases(NamedTuple):
    open_after: dict[Scope, _Outcomes]
    """A scope that is not here needs no guard."""
    doubt: Message | None
    stranded: _Outcomes = _NONE
    """Those with no way on."""
    musts: tuple[Scope, ...] = ()
    """Those whose link keeps a reader from the words after it."""
    shared: tuple[tuple[Scope, _Outcomes], ...] = ()
    """Those that stand for some outcomes, but are also for readers who made no roll."""


def cases_of(prose: Prose, roll: Action, scopes: list[Scope]) -> Cases:
    """What names no outcome is for those that have not yet been sent elsewhere."""
    assert roll.outcomes
    needed, own = frozenset(roll.outcomes.needed), [x for x in scopes if x.roll is roll]
    named = named_in(own)
    if len(needed) == 1 and named <= needed:
        return Cases({}, None)
    maker = next(each for each in scopes if roll in each.branch.actions)
    open_after, is_sure = _ways_on(prose, needed, own, maker.is_conditional)
    served = _NONE.union(*(open_after[each] for each in own if _goes_on(each)))
    runs_on = any(isinstance(x, ast.Exit) and not x.said for x in prose.text.section.clauses)
    stranded = _NONE if runs_on else (needed | named) - served
    if unnamed := needed - named - served:
        open_after, is_sure = _guessed(unnamed, roll.outcomes.needed, open_after), False
    # Each outcome must be named by some guard, so one that the words leave out keeps them all.
    everything = needed | named if needed <= named else None
    guarded = {
        x: each for x, each in open_after.items() if each and (x.outcomes or each != everything)
    }
    endings = (x for each in guarded for x in each.branch.actions if x.kind == "ending")
    is_sure &= not any(each.doubt for each in endings) and not stranded & needed
    is_idle = not any(each.branch.actions or each.branch.leaves for each in own if each.outcomes)
    is_sure &= needed <= named or not is_idle or len(prose.text.links) < 2

    later = scopes[scopes.index(own[-1]) + 1 :] if own else []
    unread = (x for each in later if each.is_unknown for x in cases_in(prose, each.branch))
    is_sure &= not any(roll.outcomes.named_by(each, True) for each in unread)

    plain = [x for x in guarded if not x.outcomes and (x.branch.link or x.branch.actions)]
    # Two guards on dice must name the same scores or none alike, and a row has no guard to name.
    written = {x.outcomes for x in guarded if x.branch.link or not _is_row(prose, x)}
    is_dice = isinstance(roll.outcomes.needed[0], int)
    overlaps = is_dice and any(_NONE < x < guarded[each] for each in plain for x in written)
    shared = plain if maker.is_conditional or overlaps else []
    links = [each for each in guarded if each.outcomes and each.branch.link]
    musts = [each for each in links if _can_insist(prose, each, own)]
    if shared and musts != links:
        leader = maker.continues or maker
        is_sure &= bool(leader.opposes or leader.outcomes) and not (maker.is_choice or overlaps)
        shared = []
    is_optional = maker.is_conditional and any(x.branch.leaves and x not in guarded for x in own)
    doubt = None if is_sure else Message("recognition.unclear-outcomes")
    if maker.is_choice and not _is_plainly_offered(prose, roll, maker, bool(shared or is_optional)):
        doubt = doubt or Message("recognition.optional")
    return Cases(
        {scope: each for scope, each in guarded.items() if scope not in shared},
        doubt,
        stranded,
        tuple(musts if shared or later or is_optional else ()),
        tuple((x, rest) for x in shared if (rest := guarded[x] - (named if is_dice else _NONE))),
    )


def marks_for(
    prose: Prose, cases: list[tuple[Scope, _Outcomes]], named: Iterable[Outcome]
) -> Iterator[tuple[Stretch, _Outcomes]]:
    """Words to stand for the outcomes that no guard names: their own, or else another's "if"."""
    left = _NONE.union(*(own for _, own in cases)).difference(named)
    worded = [(each, own) for each, own in cases if each.outcomes or each.branch.opener]
    places = [(_condition_of(prose, each), own) for each, own in worded]
    openers = (each.branch for each, _ in worded if each.branch.opener)
    places += ((Stretch(each.whole.start, each.lead.start), _NONE) for each in openers)
    places += ((_condition_of(prose, x), own) for x, own in cases if (x, own) not in worded)
    for words, own in ((prose.text.trimmed(words), own) for words, own in places):
        if words.end > words.start and left & (own := own or left):
            yield words, own
            left -= own


def _condition_of(prose: Prose, scope: Scope) -> Stretch:
    lead = scope.branch.lead
    words = scope.words or [lead, *conditions_of(prose, scope.branch)][-1]
    return Stretch(max(words.start, lead.start), min(words.end, lead.end))


def _is_plainly_offered(prose: Prose, roll: Action, maker: Scope, has_way_round: bool) -> bool:
    before = Stretch(maker.branch.whole.start, roll.words.start)
    is_said = prose.has("wish", maker.branch.whole) or prose.ends("offer", before)
    return bool(is_said) and (has_way_round or any(x.at < before.start for x in prose.text.links))


def _goes_on(scope: Scope) -> bool:
    return scope.branch.leaves or any(each.outcomes for each in scope.branch.actions)


def _can_insist(prose: Prose, scope: Scope, own: list[Scope]) -> bool:
    rivals = (x for x in own if x is not scope and x.branch.leaves and x.outcomes & scope.outcomes)
    return sends_all(scope) and not (_is_row(prose, scope) or any(rivals))


def _is_row(prose: Prose, scope: Scope) -> bool:
    return isinstance(prose.text.lines[prose.text.index_at(scope.branch.whole.start)], ast.Row)


def _ways_on(
    prose: Prose, needed: _Outcomes, own: list[Scope], can_pass: bool
) -> tuple[dict[Scope, _Outcomes], bool]:
    """For every scope, the outcomes after which it is read. Also whether that is sure."""
    named, is_sure = named_in(own), any(each.outcomes for each in own)
    is_one_left = sum(each.branch.leaves and not each.outcomes for each in own) == 1
    left, so_far, sent, last = needed, _NONE, list[_Outcomes](), None
    open_after: dict[Scope, _Outcomes] = {}
    for scope in own:
        so_far |= scope.outcomes | partly_named(prose, scope)
        # The one way on that names no outcome must be for the one that has no way on.
        is_rest = is_one_left and not (scope.is_choice or scope.test)
        if scope.outcomes:
            open_after[scope], last = scope.outcomes, scope
            if scope.branch.leaves and not (scope.test or scope.is_unknown):
                is_sure &= all(x == scope.outcomes or x.isdisjoint(scope.outcomes) for x in sent)
                left -= scope.outcomes
                sent.append(scope.outcomes)
        elif len(needed) == 1:
            open_after[scope] = left or needed if scope.branch.leaves else _NONE
        elif not scope.branch.leaves:
            open_after[scope] = left if last else _NONE
        elif not last:
            open_after[scope], left = needed - named, left & named
            is_sure &= is_rest and len(needed - named) == 1 and scope is own[0]
        elif not left:
            # A second way on from the last case, or else a way round the roll.
            is_round = can_pass and (scope.is_choice or bool(scope.branch.opener))
            open_after[scope] = last.outcomes if last.is_choice and not is_round else _NONE
            is_sure &= last.is_choice or is_round
        else:
            open_after[scope] = left
            is_sure &= left <= so_far or not scope.is_unknown or (is_rest and left != needed)
    return open_after, is_sure


def _guessed(
    unnamed: _Outcomes, order: Sequence[Outcome], open_after: dict[Scope, _Outcomes]
) -> dict[Scope, _Outcomes]:
    """A score that the words leave out goes with the nearest below it."""
    for index, outcome in enumerate(order):
        nearest = (*reversed(order[:index]), *order[index + 1 :])
        like = next((each for each in nearest if each not in unnamed), None)
        if outcome in unnamed and isinstance(outcome, int):
            open_after |= {x: own | {outcome} for x, own in open_after.items() if like in own}
    return open_after
