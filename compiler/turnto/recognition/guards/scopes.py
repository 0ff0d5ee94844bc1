"""When each branch of a paragraph holds: on what fact, after what outcome, or by whose choice."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from turnto.messages import Message
from turnto.recognition.actions import Action, Outcome, Test
from turnto.recognition.guards.branches import Branch, cases_in, conditions_of
from turnto.recognition.guards.conditions import TestReader, joined, negated, test_in
from turnto.recognition.prose import Prose
from turnto.recognition.words.text import Stretch


@dataclass(eq=False)
class Scope:
    branch: Branch
    roll: Action | None
    """The latest action before it that has outcomes."""
    words: Stretch | None = None
    """Its own condition."""
    test: Test | None = None
    outcomes: frozenset[Outcome] = frozenset()
    is_choice: bool = False
    is_unknown: bool = False
    """Its condition was not understood."""
    doubt: Message | None = None
    """Why its actions may not happen just when the rest of this says."""
    is_perhaps_chosen: bool = False
    """Its only doubt is whether the reader may decline its actions."""
    continues: "Scope | None" = None
    """The one with the condition that it falls under."""
    opposes: "tuple[Scope, ...]" = ()
    """Those to which it is the "otherwise"."""

    @property
    def is_conditional(self) -> bool:
        return bool(self.test or self.outcomes or self.is_choice or self.is_unknown)


def scopes_of(prose: Prose, branches: list[Branch], readers: Sequence[TestReader]) -> list[Scope]:
    scopes: list[Scope] = []
    roll = None
    for branch in branches:
        scopes.append(scope := Scope(branch, roll))
        if branch.opener != "otherwise":
            _read_condition(prose, scope, readers)
        if scope.test and scopes[1:]:
            _join(prose, scopes[-2], scope, readers)
        roll = next((each for each in branch.actions if each.outcomes), roll)
    for index, scope in enumerate(scopes):
        if scope.branch.opener == "otherwise":
            _oppose(prose, scope, scopes[:index])
        if index:
            _inherit(prose, scope, scopes[:index], scopes[index + 1 :])
        if scope.is_unknown or scope.branch.is_tangled:
            scope.doubt = Message("recognition.unknown-condition")
    ways = [each for each in scopes if each.branch.leaves]
    for first, second in pairwise(ways):
        if not first.is_conditional and prose.has("refusal", second.branch.whole):
            first.doubt = Message("recognition.optional")
    return scopes


def _read_condition(prose: Prose, scope: Scope, readers: Sequence[TestReader]) -> None:
    branch, outcomes = scope.branch, scope.roll.outcomes if scope.roll else None
    candidates = conditions_of(prose, branch) if branch.opener or outcomes else []
    if candidates and branch.opener and prose.is_just("yes", candidates[-1]):
        candidates = _question_before(prose, branch) or candidates
    for words in dict.fromkeys([*candidates, *(cases_in(prose, branch) if outcomes else ())]):
        rest = Stretch(words.end, max(words.end, branch.lead.end))
        if branch.opener and prose.begins("or", rest):
            break
        # In "If you win, you search him and find 4 gold", the gold is no part of the condition.
        held = (x.words.start for x in branch.actions if words.holds(x.words.start))
        is_more = "," in prose.text.plain[words.start : max(held, default=0)]
        if outcomes and not is_more and (named := outcomes.named_by(words, bool(branch.opener))):
            is_unless = branch.opener == "unless"
            scope.outcomes = frozenset(outcomes.needed) - named if is_unless else named
            scope.test = outcomes.test_in(words) if outcomes.test_in else None
        elif branch.opener and words in candidates and (test := test_in(prose, words, readers)):
            test = replace(test, is_enough=False) if prose.begins("and", rest) else test
            is_unless = branch.opener == "unless"
            scope.test = negated(prose.vocabulary, test) if is_unless else test
            scope.test = None if is_unless and not test.is_enough else scope.test
        if scope.outcomes or scope.test:
            scope.words = words
            branch.actions = [
                x for x in branch.actions if x.kind == "condition" or not words.holds(x.words.start)
            ]
            break
    scope.is_choice = _is_choice(prose, branch)
    # "If you succeed, you may add 1" is not for every reader to take.
    is_earned = any(x.kind == "change" for x in branch.actions) and not any(
        prose.has("choice", Stretch(branch.whole.start, each.end)) for each in candidates[-1:]
    )
    if branch.opener and (is_earned or not scope.is_choice):
        scope.is_unknown = not (scope.outcomes or (scope.test and scope.test.is_enough))
    if scope.test and scope.is_choice:
        scope.test = replace(scope.test, is_enough=False)
    elif scope.test and scope.is_unknown and not scope.test.doubt:
        scope.test = replace(scope.test, doubt=Message("recognition.partial-condition"))


def _join(prose: Prose, last: Scope, scope: Scope, readers: Sequence[TestReader]) -> None:
    """Two conditions may lead one way, as in "If you have a rope, or if you can fly, …"."""
    before, test = last.branch, scope.test
    is_idle = before.opener and not (before.actions or before.link)
    if not (test and is_idle and before.sentence == scope.branch.sentence):
        return
    if not (joint := prose.ends("or", before.whole)):
        scope.test = replace(test, is_enough=False) if last.test or last.is_unknown else test
        return
    words = prose.text.trimmed(Stretch(before.lead.start, joint.words.start))
    other = test_in(prose, words, readers) if before.opener == "if" else None
    scope.test = other and joined(prose.vocabulary, "or", [other, test])
    scope.is_unknown |= not other
    last.test, last.is_unknown = None, not other


def _question_before(prose: Prose, branch: Branch) -> list[Stretch]:
    """As in "Do you have the key? If so, …"."""
    text = prose.text
    earlier = [each for each in text.sentences if each.end <= branch.sentence.start][-1:]
    return [text.trimmed(each) for each in earlier if text.words(each).endswith("?")]


def _is_choice(prose: Prose, branch: Branch) -> bool:
    idle = [each.words for each in prose.all("no-choice", branch.whole)]
    idle += (each.words for each in branch.actions if each.stands_alone)
    found = (each.words for each in prose.all("choice", branch.whole))
    starts = (each.start for each in found if not any(map(each.overlaps, idle)))
    last = branch.actions[-1].words.end if branch.actions else branch.whole.end
    end = branch.whole.end if prose.has("wish", branch.whole) else last
    return any(each < end and not prose.text.is_speech(each) for each in starts)


def _oppose(prose: Prose, scope: Scope, earlier: list[Scope]) -> None:
    """It answers the last condition, and those just before that which lead elsewhere."""
    run: list[Scope] = []
    for each in reversed(earlier):
        if each.roll is not scope.roll or each.opposes or (run and not _leaves(each, earlier)):
            if each.branch.opener or each.words or each.roll is not scope.roll:
                break
        elif each.branch.opener or each.words or (each.is_choice and not each.continues):
            run.insert(0, each)
        elif run and not each.continues:
            break
    if run and not _leaves(run[-1], earlier) and _is_threat(prose, scope.branch):
        run = []
    scope.opposes, scope.words = tuple(run), scope.branch.whole
    tests = [each.test for each in run if each.test and each.test.is_enough]
    if run and run[-1].outcomes and scope.roll and scope.roll.outcomes:
        named = (x for each in earlier if each.roll is scope.roll for x in each.outcomes)
        scope.outcomes = frozenset(scope.roll.outcomes.needed).difference(named)
    elif run and len(tests) == len(run):
        opposites = [negated(prose.vocabulary, each) for each in tests]
        scope.test = replace(joined(prose.vocabulary, "and", opposites), is_binding=False)
    scope.is_choice = _is_choice(prose, scope.branch)
    # A reader who takes none of the ways on before it has come to it.
    is_the_rest = bool(run) and all(_leaves(each, earlier) for each in run)
    scope.is_unknown = not (scope.outcomes or scope.test or is_the_rest)


def _is_threat(prose: Prose, branch: Branch) -> bool:
    """As in "If you wear mail, you must drop it or else you drown"."""
    before = Stretch(branch.sentence.start, branch.whole.start)
    return before.end > before.start and bool(
        prose.begins("or", branch.whole) or prose.ends("or", before)
    )


def _leaves(scope: Scope, scopes: list[Scope]) -> bool:
    return any(each.branch.leaves for each in scopes if scope in (each, each.continues))


def _inherit(prose: Prose, scope: Scope, earlier: list[Scope], later: list[Scope]) -> None:
    branch, last = scope.branch, earlier[-1]
    leader, text = last.continues or last, prose.text
    is_same_sentence = last.branch.sentence == branch.sentence
    if any(each.is_unavoidable for each in branch.actions):
        return
    if branch.opener or scope.outcomes:
        is_idle = not (last.branch.actions or last.branch.link)
        if is_same_sentence and is_idle and last.branch.opener and not scope.opposes:
            scope.outcomes = scope.outcomes or last.outcomes
            scope.is_choice |= last.is_choice
            branch.is_tangled |= bool(last.test or last.is_unknown)
        return
    if not leader.is_conditional or prose.has(
        "anyway", Stretch(leader.branch.whole.start, branch.whole.end)
    ):
        return
    if last.branch.leaves:
        if is_same_sentence:
            scope.outcomes = last.outcomes if last.roll is scope.roll else scope.outcomes
            scope.doubt = Message("recognition.unclear-reach")
        return
    is_listed = text.words(leader.branch.sentence).endswith(":")
    if not (is_listed or text.line_at(leader.branch.whole.start).holds(branch.whole.start)):
        return
    if is_same_sentence or _reaches_on(scope, leader, earlier, later):
        scope.continues, scope.test, scope.is_unknown = leader, leader.test, leader.is_unknown
        scope.outcomes = leader.outcomes if leader.roll is scope.roll else scope.outcomes
        scope.is_choice |= leader.is_choice
    elif last is leader:
        scope.doubt = Message("recognition.unclear-reach")
        scope.is_perhaps_chosen = not (leader.branch.opener or leader.outcomes)
    elif leader.test or leader.outcomes:
        scope.doubt = last.doubt


def _reaches_on(scope: Scope, leader: Scope, earlier: list[Scope], later: list[Scope]) -> bool:
    """A condition governs the sentences after its own if they lie among the cases of one thing."""
    if not (leader.branch.opener or leader.outcomes):
        return False
    is_story = earlier[-1] is leader and not (leader.branch.actions or leader.is_unknown)
    is_story &= not (leader.outcomes and leader.is_choice)  # What it offers was not understood.
    if is_story and scope.branch.actions and not scope.branch.link:
        return True  # "If you are unlucky, it cuts you. Lose 2 Stamina."
    following = next((each for each in later if each.branch.opener or each.outcomes), None)
    if following and (
        following.branch.opener == "otherwise" or (following.outcomes and leader.outcomes)
    ):
        return not any(each.branch.leaves for each in later[: later.index(following)][:-1])
    cases = [
        x for x in earlier if x.outcomes and x.roll is leader.roll and x.words and x is not leader
    ]
    others = cases if leader.outcomes else leader.opposes
    return bool(others) and all(_leaves(each, earlier) for each in others)
