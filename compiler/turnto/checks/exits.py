"""Ways through one paragraph that stop short of an exit, and lines that come after one."""

from collections.abc import Iterator, Set
from typing import NamedTuple, assert_never

from turnto.checks.facts import MOST_CASES, Facts, assume, common, forget, looks_back_well, note
from turnto.checks.finding import about, say
from turnto.checks.lookups import BookLookups
from turnto.checks.ranges import Ranges
from turnto.diagnostics import Finding, Span
from turnto.model.flow import (
    added_choices,
    always_leaves,
    interrupts,
    is_plain,
    offers_in,
    statement_leaves,
)
from turnto.model.integer_sets import IntegerSet, listed_scores
from turnto.model.operands import changed_by
from turnto.model.summary import Summary
from turnto.syntax import ast
from turnto.syntax.rules import tree
from turnto.syntax.rules.traversal import always_ends
from turnto.syntax.traversal import blocks, links, statements


def dead_ends(section: Summary, paragraph: ast.Paragraph, book: BookLookups) -> Iterator[Finding]:
    if not section.tree.has_ties and (
        _ends_in_an_exit(paragraph.body) or always_leaves(paragraph.body)
    ):
        return
    walk = _Walk(Ranges(section, book))
    ways = walk.through(paragraph.body, [_Way({})]) + walk.forced_to_stay
    if stuck := [way for way in ways if not way.has_exit]:
        way = next((way for way in stuck if way.cause == "dropped"), stuck[0])
        hint = say(f"dead-end-{way.cause}", line=way.line)
        yield about("dead-end", paragraph.name, "dead-end", hint)


def may_strand(section: Summary, book: BookLookups) -> bool:
    """Whether some reader could find every way on shut, even by its own condition or price."""
    if not section.paragraph or (not section.tree.has_ties and not section.uses):
        return False
    if section.broken or section.bindings.findings:
        return False
    walk = _Walk(Ranges(section, book), trusts_guards=False)
    return not all(way.has_exit for way in walk.through(section.paragraph.body, [_Way({})]))


def _ends_in_an_exit(block: ast.Block) -> bool:
    """True of most paragraphs, which then need no closer look."""
    last = block[-1] if block else None
    return always_leaves(last.body) if isinstance(last, ast.Choice) else bool(last and links(last))


def lines_after_exits(block: ast.Block) -> Iterator[Finding]:
    leaving = None
    for statement in block:
        if leaving is None:
            if is_plain(statement):
                continue
            for inner in blocks(statement):
                yield from lines_after_exits(inner)
            leaving = statement if statement_leaves(statement) else None
        elif not isinstance(statement, ast.Allow):
            phrase = "after-exit" if isinstance(leaving, ast.Exit) else "after-every-exit"
            message = say(phrase, line=leaving.span)
            yield Finding("after-exit", statement.span, message, say("move-or-remove"))
            return


class _Way(NamedTuple):
    """One way of coming to a line."""

    facts: Facts
    has_exit: bool = False
    """Something that leaves is waiting to be offered."""
    cause: str = "plain"
    """What best explains a dead end here, and the line that it is on."""
    line: Span | None = None

    def past(self, cause: str, node: ast.Node) -> "_Way":
        if self.cause == "dropped":
            return self
        return _Way(self.facts, self.has_exit, cause, node.span)


class _Walk:
    def __init__(self, ranges: Ranges, trusts_guards: bool = True) -> None:
        self._ranges, self._trusts_guards = ranges, trusts_guards
        self._changed_by_actions: set[str] = set()
        self.forced_to_stay: list[_Way] = []

    def through(self, block: ast.Block, ways: list[_Way]) -> list[_Way]:
        """The ways that run past the end of the block."""
        for statement in block:
            if not ways:
                return []
            if interrupts(statement):
                ways = self._read_on(ways, statement)
            ways = _bounded(self._step(statement, ways))
        return ways

    def _step(self, statement: ast.Statement, ways: list[_Way]) -> list[_Way]:
        match statement:
            case ast.Conditional(branches=[ast.Branch(kind="while") as loop]):
                return self._loop(loop, ways)
            case ast.Conditional():
                return self._conditional(statement, ways)
            case ast.Roll():
                return self._roll(statement, ways)
            case ast.RuleCall():
                return self._rule_call(statement, [way._replace(facts={}) for way in ways])
            case ast.Guarded():
                opened, closed = self._split(ways, statement)
                opened = self._read_on(opened, statement) if statement.guards.once else opened
                return self.through(statement.body, opened) + closed
            case ast.Detour():
                return [way._replace(facts={}).past("detour", statement) for way in ways]
            case ast.Change() if any(each.group for each in statement.amounts):
                return [way._replace(facts={}) for way in ways]
            case ast.Change() | ast.Set() | ast.Visit() | ast.Let() | ast.Tick():
                return self._forget(ways, changed_by(statement))
            case ast.Prose() | ast.Choice():
                for offer in offers_in(statement):
                    ways = _bounded(self._offer(offer, ways))
                return ways
            case ast.Secret():
                return [_Way(way.facts, has_exit=True) for way in ways]
            case ast.Jump() | ast.End() | ast.Return():
                return []
            case ast.Picture() | ast.SceneBreak() | ast.Medium() | ast.Allow() | ast.Broken():
                return ways
            case ast.Prelude():
                return ways
        assert_never(statement)

    def _offer(self, offer: ast.Link | ast.Choice, ways: list[_Way]) -> list[_Way]:
        guards = offer.guards
        stays = isinstance(offer, ast.Choice) and not self._is_exit(offer)
        if isinstance(offer, ast.Choice) and stays:
            self._changed_by_actions |= changed_by(offer)
        if guards.must:
            opened, closed = self._split(ways, offer)
            self.forced_to_stay += (_Way({}).past("action", offer) for _ in opened if stays)
            return closed
        if not (stays or self._trusts_guards):
            opened, closed = self._split(ways, offer)
            return [_Way(way.facts, has_exit=True) for way in opened] + closed
        if guards.ties.number:
            ways = [way for some in self._split(ways, offer) for way in some]
        if stays:
            return [way.past("action", offer) for way in ways]
        # Whether a reader can meet its own conditions is for `prove` to say.
        return [
            way.past("guard", offer)
            if looks_back_well(way.facts, guards) is False
            else _Way(way.facts, has_exit=True)
            for way in ways
        ]

    def _split(
        self, ways: list[_Way], owner: ast.Link | ast.Choice | ast.Guarded
    ) -> tuple[list[_Way], list[_Way]]:
        """The ways on which its guards are open, and those on which they are not."""
        guards = owner.guards
        verdicts = [(way, looks_back_well(way.facts, guards)) for way in ways]
        opened = [way for way, verdict in verdicts if verdict is not False]
        closed = [way for way, verdict in verdicts if verdict is False]
        # Where the facts have run out, the author has the benefit of the doubt.
        closed += (way._replace(has_exit=True) for way, verdict in verdicts if verdict is None)
        for condition in guards.conditions:
            closed += self._assume(opened, condition, False)
            opened = self._assume(opened, condition, True)
        closed += opened if guards.payments or guards.once else ()
        number = guards.ties.number
        return (
            [way._replace(facts=note(way.facts, number, 1)) for way in opened],
            [way._replace(facts=note(way.facts, number, 0)).past("guard", owner) for way in closed],
        )

    def _outcome(self, owner: ast.Branching, outcome: ast.Outcome, ways: list[_Way]) -> list[_Way]:
        if not owner.asked:
            return self.through(outcome.body, [way.past("branch", outcome) for way in ways])
        place = owner.outcomes.index(outcome) + 1
        return [way._replace(facts=note(way.facts, owner.number, place)) for way in ways]

    def _read_on(self, ways: list[_Way], node: ast.Node) -> list[_Way]:
        """The reader takes any actions that wait, and passes up the exits."""
        ways = self._forget(ways, self._changed_by_actions)
        line = node.span
        return [_Way(way.facts, False, "dropped", line) if way.has_exit else way for way in ways]

    def _conditional(self, conditional: ast.Conditional, ways: list[_Way]) -> list[_Way]:
        onward: list[_Way] = []
        for branch in conditional.branches:
            if branch.condition:
                taken = self._assume(ways, branch.condition, True)
                ways = [
                    way.past("false", branch) for way in self._assume(ways, branch.condition, False)
                ]
            elif branch.kind == "once":
                taken = self._read_on(ways, branch)
                ways = [way.past("ticked", branch) for way in ways]
            else:
                taken, ways = ways, []
            onward += self.through(branch.body, [way.past("branch", branch) for way in taken])
        return onward + ways

    def _loop(self, loop: ast.Branch, ways: list[_Way]) -> list[_Way]:
        """Nothing that was known need hold by the last time round."""
        assert loop.condition is not None
        entering = [way._replace(facts={}) for way in self._assume(ways, loop.condition, True)]
        ending = self._assume(ways + self.through(loop.body, entering), loop.condition, False)
        return [way.past("false", loop) for way in ending]

    def _roll(self, roll: ast.Roll, ways: list[_Way]) -> list[_Way]:
        possible = self._ranges.within_limits(roll.value)
        unlisted = ~listed_scores(roll)
        onward: list[_Way] = []
        for outcome in roll.outcomes:
            if possible & (IntegerSet.of(outcome.scores) if outcome.scores else unlisted):
                onward += self._outcome(roll, outcome, ways)
        return onward

    def _rule_call(self, call: ast.RuleCall, ways: list[_Way]) -> list[_Way]:
        if statement_leaves(call):
            return []
        onward = [] if call.outcomes else ways
        for outcome in call.outcomes:
            onward += self._outcome(call, outcome, ways)
        if any(always_ends(each.body, (tree.Goto, tree.End)) for each in added_choices(call)):
            return [_Way({}, has_exit=True) for _ in onward]
        return onward

    def _is_exit(self, choice: ast.Choice) -> bool:
        if always_leaves(choice.body):
            return True
        ways = [_Way({})]
        for condition in choice.guards.conditions:
            ways = self._assume(ways, condition, True)
        ways = self._forget(ways, {key for each in choice.guards.payments for key in each.keys})
        ways = _Walk(self._ranges).through(choice.body, ways or [_Way({})])
        if all(way.has_exit for way in ways) or (choice.guards.repeat and _has_any_exit(choice)):
            # It may come back to the other choices, having changed things.
            self._changed_by_actions |= changed_by(choice)
            return True
        return False

    def _assume(self, ways: list[_Way], condition: ast.Condition, truth: bool) -> list[_Way]:
        return _bounded(
            [
                way._replace(facts=facts)
                for way in ways
                for facts in assume([way.facts], condition, truth, self._ranges)
            ]
        )

    def _forget(self, ways: list[_Way], keys: Set[str]) -> list[_Way]:
        if not keys:
            return ways
        dependent = self._ranges.book.dependent_stats()
        return [way._replace(facts=forget(forget(way.facts, keys), dependent)) for way in ways]


def _has_any_exit(choice: ast.Choice) -> bool:
    return any(
        isinstance(statement, ast.Exit | ast.Secret) or links(statement)
        for statement in statements(choice.body)
    )


def _bounded(ways: list[_Way]) -> list[_Way]:
    if len(ways) <= MOST_CASES:
        return ways
    groups = ([way for way in ways if way.has_exit == wanted] for wanted in (False, True))
    return [each[0]._replace(facts=common([way.facts for way in each])) for each in groups if each]
