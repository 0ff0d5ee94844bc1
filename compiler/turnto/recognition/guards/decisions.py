"""A paragraph's actions and conditions, gathered into the proposals that an author decides on."""

from collections.abc import Iterator
from dataclasses import replace

from turnto.messages import Message
from turnto.recognition.actions import Action, Test
from turnto.recognition.guards import markup
from turnto.recognition.guards.answers import Plan, Row, answer_of, is_late
from turnto.recognition.guards.cases import named_in
from turnto.recognition.guards.hedges import hedge_on
from turnto.recognition.guards.outcomes import cases_of, marks_for
from turnto.recognition.guards.scopes import Scope
from turnto.recognition.proposals import Kind, Proposal
from turnto.recognition.prose import Prose
from turnto.recognition.words.text import Link, Stretch
from turnto.syntax import ast


class Decisions:
    def __init__(self, prose: Prose, scopes: list[Scope]) -> None:
        self._prose, self._scopes, self._word = prose, scopes, prose.vocabulary.keyword
        self._scope_of = {each: scope for scope in scopes for each in scope.branch.actions}
        self._cases = {
            each: cases_of(prose, each, scopes) for each in self._scope_of if each.outcomes
        }
        self._taken: set[Action | Link] = set()
        """What an earlier proposal would change. A second one waits until that is settled."""

    def proposals(self) -> list[Proposal]:
        found = [x for each in self._cases for x in self._of_action(each)]
        found += (x for each in self._scopes for x in self._of_condition(each))
        found += (x for each in self._scope_of for x in self._of_action(each))
        return sorted(found, key=lambda each: each.span[1:3])

    def waiting_gains(self) -> list[str]:
        """The keys of what is gained by actions that `proposals` has had to leave for later."""
        return [x for each in self._scope_of if self._is_open(each) for x in each.gives]

    def _of_condition(self, leader: Scope) -> Iterator[Proposal]:
        """With all that it surely governs, and its "otherwise"."""
        test, words = leader.test, leader.words
        if not test or not words or (leader.opposes and leader.opposes[-1].test):
            return
        leaders = [leader, *(x for x in self._scopes if x.test and x.opposes[-1:] == (leader,))]
        scopes = [each for each in self._scopes if (each.continues or each) in leaders]
        links = [each.branch.link for each in scopes if each.branch.link]
        if any(map(_has_condition, links)) or any(map(words.overlaps, self._prose.text.dismissed)):
            return
        plan, changed = Plan(), set[str]()
        for scope in scopes:
            self._govern(scope, plan, changed)
        parts: list[Action | Link] = [*plan.actions, *plan.links]
        if parts and self._taken.isdisjoint(links) and not any(map(self._waits, scopes)):
            self._taken.update(parts)
            is_read = bool(test.condition or test.price)
            doubt = next(filter(None, (each.test.doubt for each in scopes if each.test)), None)
            subject = " ".join(sorted(test.subjects))
            yield self._proposal(
                words, test.kind, f"if {subject}", doubt, {"as-read": plan} if is_read else {}
            )

    def _govern(self, scope: Scope, plan: Plan, changed: set[str]) -> None:
        """Once a command has changed what is tested, the rest can only look back to it."""
        assert scope.test
        test, link, leader = scope.test, scope.branch.link, scope.continues or scope
        plan.declarations += test.declarations
        plan.needs |= test.subjects

        def guards(pays: bool = False) -> list[str]:
            if changed.isdisjoint(test.subjects):
                return self._guards_of(test, pays)
            own = (self._scope_of[each] for each in plan.actions)
            return [self._word("then" if leader in (x.continues or x for x in own) else "else")]

        prices = []
        for action in scope.branch.actions:
            if not self._is_open(action) or action.outcomes or self._doubt_of(action):
                continue
            plan.declarations += action.declarations
            is_tested = any(each.subject in test.subjects for each in action.commands)
            if link and action.price and (is_tested or scope.is_choice):
                prices.append(f"{self._word('pay')} {action.price}")
                plan.needs.update(each.subject for each in action.commands)
                self._taken.add(action)
            else:
                offer = self._offer(action, scope.is_choice or action.is_offered, plan)
                plan.actions[action] = [*offer, *self._outcome(scope), *guards()]
                changed.update(each.subject for each in action.commands)
        if link:
            must = [self._word("must")] * self._is_the_only_way(scope)
            plan.links[link] = [*must, *guards(pays=True), *prices]
            earlier = self._scopes[: self._scopes.index(leader)]
            if (prices or test.price) and not any(x.test or x.outcomes for x in earlier):
                changed.update(test.subjects)  # Only `else` is surely open where a price is not.

    def _is_the_only_way(self, scope: Scope) -> bool:
        """With an "otherwise" that is guarded too, nothing else is open anyway."""
        test, prose = scope.test, self._prose
        if not test or not test.is_enough or scope.branch.link == prose.text.links[-1]:
            return False
        rest = [each for each in self._scopes if (scope.continues or scope) in each.opposes]
        if rest:
            return not any(x.branch.leaves for x in self._scopes if (x.continues or x) in rest)
        return test.is_binding or bool(prose.has("at-once", scope.branch.sentence))

    def _of_action(self, action: Action) -> Iterator[Proposal]:
        scope = self._scope_of[action]
        if not self._is_open(action) or self._waits(scope):
            return
        doubt = self._doubt_of(action)
        is_offered = scope.is_choice or action.is_offered
        guess = is_offered or (scope.is_unknown and not action.outcomes)
        keys = ["may", "always"] if guess else ["always", "may"]
        keys = ["may"] if action.cost else keys
        keys = ["always"] if action.kind in ("ending", "enemy") else keys
        plans = {key: self._plan(action, key) for key in keys} if action.commands else {}
        if action.alternatives:
            plans = {
                key: replace(plans["always"], actions={replace(action, commands=own): guards})
                for key, own in action.alternatives.items()
                for guards in plans["always"].actions.values()
            }
        if action.opposite:
            guards = plans["always"].actions[action]
            reversed_ = {replace(action, commands=action.opposite): guards}
            plans[action.opposite[0].word] = replace(plans["always"], actions=reversed_)
        link = self._way_bought(action) if action.price and (guess or doubt) else None
        if link and link not in self._taken:
            price = {link: [f"{self._word('pay')} {action.price}"]}
            needs = {each.subject for each in action.commands}
            paid = Plan(links=price, declarations=[*action.declarations], needs=needs)
            plans = {"price": paid, **plans}
        self._taken.add(action)
        for plan in [*plans.values()][:1]:
            self._taken.update(plan.actions, plan.links, *(each.actions for each in plan.rows))
        subject = " ".join(f"{each.word} {each.subject}" for each in action.commands[:1])
        yield self._proposal(action.words, action.kind, subject, doubt, plans)

    def _way_bought(self, action: Action) -> Link | None:
        """Its own link or, for a price that may be only quoted, the next that speaks of paying."""
        own, *later = (x.branch for x in self._scopes[self._scopes.index(self._scope_of[action]) :])
        paying = (x.link for x in later if action.doubt and self._prose.has("paying", x.whole))
        return own.link or next(filter(None, paying), None)

    def _plan(self, action: Action, key: str) -> Plan:
        scope = self._scope_of[action]
        plan = Plan(declarations=[*action.declarations])
        tests = [scope.test] if scope.test else []
        guards = [*self._outcome(scope), *(x for each in tests for x in self._guards_of(each))]
        plan.declarations += (x for each in tests for x in each.declarations)
        plan.needs.update(*(each.subjects for each in tests))
        plan.needs |= action.reads
        plan.actions[action] = self._offer(action, key == "may", plan) + guards
        if action.outcomes and not plan.actions[action] and (rows := self._rows_of(action)):
            plan.rows = rows
            plan.declarations += (x for row in rows for y in row.actions for x in y.declarations)
        elif action.outcomes:
            self._add_outcomes(action, plan)
        elif key == "may" and not action.is_offered:
            self._add_sequel(action, plan)
        return plan

    def _offer(self, action: Action, is_offered: bool, plan: Plan) -> list[str]:
        if action.cost:
            plan.needs.add(self._prose.vocabulary.money.key)
            return [f"{self._word('pay')} {action.cost}"]
        return [self._word("may")] * is_offered

    def _add_sequel(self, action: Action, plan: Plan) -> None:
        """What else comes with that choice."""
        branch, then = self._scope_of[action].branch, self._word("then")
        for each in branch.actions[branch.actions.index(action) + 1 :]:
            if self._is_open(each) and each.commands and not (each.is_offered or each.outcomes):
                plan.actions[each] = [then]
                plan.declarations += each.declarations
        is_one_of_several = len(self._prose.text.links) > 1 and bool(branch.opener)
        if branch.link and is_one_of_several and branch.link not in self._taken:
            plan.links[branch.link] = [self._word("must"), then]

    def _add_outcomes(self, roll: Action, plan: Plan) -> None:
        """Each outcome must be named, so one with no way on of its own marks its words."""
        open_after, _, _, musts, shared = self._cases[roll]
        for scope in open_after:
            endings = [each for each in scope.branch.actions if each.kind == "ending"]
            if link := scope.branch.link:
                plan.links[link] = [self._word("must")] * (scope in musts) + self._outcome(scope)
            elif endings and endings[0].commands and self._is_open(endings[0]):
                plan.actions[endings[0]] = self._outcome(scope)
        parts = [self._scope_of[each] for each in plan.actions if each is not roll]
        named = {
            x
            for scope, own in open_after.items()
            for x in own
            if scope.branch.link or scope in parts
        }
        assert roll.outcomes
        for words, own in marks_for(self._prose, [*open_after.items(), *shared], named):
            plan.words[words] = [markup.outcome_guards(self._prose, own, roll.outcomes)]

    def _rows_of(self, roll: Action) -> list[Row]:
        """Empty unless its outcomes are the rows of one table, and none of them has a link."""
        rows: dict[Scope, list[Action]] = {}
        cases = [each for each in self._cases[roll].open_after if each.outcomes]
        if not cases or any(each.branch.link for each in cases):
            return []
        first, last = (self._prose.text.index_at(cases[n].branch.whole.start) for n in (0, -1))
        for scope in cases:
            is_plain = not (scope.test or scope.is_choice)
            own = (x for x in scope.branch.actions if is_plain and not (x.is_offered or x.outcomes))
            head = next(each for each in cases if each.outcomes == scope.outcomes)
            rows.setdefault(head, []).extend(x for x in own if not self._doubt_in_words(x))
        is_table = all(isinstance(x, ast.Row) for x in self._prose.text.lines[first : last + 1])
        listed = [Row(x.branch.whole, self._outcome(x)[0], own) for x, own in rows.items()]
        if not (roll.outcomes and named_in([*rows]) >= {*roll.outcomes.needed}):
            listed.append(Row(listed[-1].words, f"? {self._word('else')}", []))
        return listed if is_table else []

    def _outcome(self, scope: Scope) -> list[str]:
        roll = scope.roll
        if not roll or not roll.outcomes or not (own := self._cases[roll].open_after.get(scope)):
            return []
        return [markup.outcome_guards(self._prose, own, roll.outcomes)]

    def _guards_of(self, test: Test, pays: bool = False) -> list[str]:
        """Where a condition has a price too, such as a spell, only its link `pays` that."""
        price = test.price if pays or not test.condition else ""
        is_implied = test.condition == f"{self._word('has')} {price}"
        parts = (("if", "" if is_implied else test.condition), ("pay", price))
        return [f"{self._word(word)} {value}" for word, value in parts if value]

    def _waits(self, scope: Scope) -> bool:
        """Its guard would name an outcome of something that is not enforced yet."""
        return bool(scope.roll and self._outcome(scope) and not self._is_enforced(scope.roll))

    def _is_open(self, action: Action) -> bool:
        return action not in self._taken and not self._is_enforced(action)

    def _is_enforced(self, action: Action) -> bool:
        text = self._prose.text
        if any(map((action.place or action.words).overlaps, text.enforced)):
            return True
        return any((each.word, each.subject) in text.commands for each in action.commands)

    def _doubt_of(self, action: Action) -> Message | None:
        text = self._prose.text
        is_row = isinstance(text.lines[text.index_at(action.words.start)], ast.Row)
        no_room = Message("recognition.no-room") if is_row and not action.stands_alone else None
        return self._doubt_in_words(action) or no_room

    def _doubt_in_words(self, action: Action) -> Message | None:
        scope = self._scope_of[action]
        doubts = [action.doubt, hedge_on(self._prose, action, scope.branch)]
        doubts.append(None if scope.is_perhaps_chosen and action.is_offered else scope.doubt)
        if action.outcomes:
            doubts.append(self._cases[action].doubt)
        if scope.is_choice and action.kind in ("enemy", "ending"):
            doubts.append(Message("recognition.optional"))
        if action.kind == "change" and self._is_within_fight(scope):
            doubts.append(Message("recognition.within-fight"))
        is_one_way = scope.branch.link and self._prose.text.links[1:] and not scope.is_conditional
        if action.price and is_one_way:
            doubts.append(Message("recognition.price"))
        if is_late(self._prose, action):
            doubts.append(Message("recognition.after-links"))
        return next(filter(None, doubts), scope.test.doubt if scope.test else None)

    def _is_within_fight(self, scope: Scope) -> bool:
        """What stands between an enemy and the fight's outcomes is usually one of its terms."""
        if not scope.roll or scope.roll.kind != "enemy":
            return False
        so_far = self._scopes[: self._scopes.index(scope) + 1]
        return not any(each.outcomes for each in so_far if each.roll is scope.roll)

    def _proposal(
        self,
        words: Stretch,
        kind: Kind,
        subject: str,
        doubt: Message | None,
        plans: dict[str, Plan],
    ) -> Proposal:
        answers = [x for key, plan in plans.items() if (x := answer_of(self._prose, key, plan))]
        if not doubt and [each.key for each in answers[:1]] != [*plans][:1]:
            doubt = Message("recognition.no-room")
        likeness = f"{kind} {subject} {doubt.key if doubt else ''}"
        first = next(iter(plans.values()), Plan())
        gives = frozenset(x for each in first.actions for x in each.gives)
        span = self._prose.text.span(words)
        return Proposal(span, kind, likeness, doubt, tuple(answers), frozenset(first.needs), gives)


def _has_condition(link: Link) -> bool:
    guards = link.guards
    return bool(
        guards.conditions or guards.payments or guards.otherwise or guards.then or guards.once
    )
