"""Ways through one paragraph that stop short of an exit, and lines that come after one."""

from collections.abc import Iterator, Set
from typing import NamedTuple, assert_never

from turnto.checks.facts import MOST_CASES, Facts, assume, common, forget
from turnto.checks.finding import about, say
from turnto.checks.lookups import BookLookups
from turnto.checks.ranges import Ranges
from turnto.diagnostics import Finding, Span
from turnto.model.flow import (
    added_choices,
    always_leaves,
    interrupts,
    is_plain,
    offered_by,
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
    if _ends_in_an_exit(paragraph.body) or always_leaves(paragraph.body):
        return
    ways = _Walk(Ranges(section, book)).through(paragraph.body, [_Way({})])
    if stuck := [way for way in ways if not way.has_exit]:
        way = next((way for way in stuck if way.cause == "dropped"), stuck[0])
        hint = say(f"dead-end-{way.cause}", line=way.line)
        yield about("dead-end", paragraph.name, "dead-end", hint)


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
    def __init__(self, ranges: Ranges) -> None:
        self._ranges = ranges
        self._changed_by_actions: set[str] = set()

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
            case ast.Conditional():
                return self._conditional(statement, ways)
            case ast.Roll():
                return self._roll(statement, ways)
            case ast.RuleCall():
                return self._rule_call(statement, [way._replace(facts={}) for way in ways])
            case ast.Choice() if not self._is_exit(statement):
                self._changed_by_actions |= changed_by(statement)
                return [way.past("action", statement) for way in ways]
            case ast.Detour():
                return [way._replace(facts={}).past("detour", statement) for way in ways]
            case ast.Change() | ast.Set() | ast.Visit() | ast.Let():
                return self._forget(ways, changed_by(statement))
            case ast.Prose() | ast.Choice() | ast.Secret():
                offers = offered_by(statement)
                return [_Way(way.facts, has_exit=True) for way in ways] if offers else ways
            case ast.Jump() | ast.End() | ast.Return():
                return []
            case ast.Picture() | ast.SceneBreak() | ast.Medium() | ast.Allow() | ast.Broken():
                return ways
        assert_never(statement)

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

    def _roll(self, roll: ast.Roll, ways: list[_Way]) -> list[_Way]:
        possible = self._ranges.within_limits(roll.value)
        unlisted = ~listed_scores(roll)
        onward: list[_Way] = []
        for outcome in roll.outcomes:
            if possible & (IntegerSet.of(outcome.scores) if outcome.scores else unlisted):
                onward += self.through(outcome.body, [way.past("branch", outcome) for way in ways])
        return onward

    def _rule_call(self, call: ast.RuleCall, ways: list[_Way]) -> list[_Way]:
        if statement_leaves(call):
            return []
        onward = [] if call.outcomes else ways
        for outcome in call.outcomes:
            onward += self.through(outcome.body, [way.past("branch", outcome) for way in ways])
        if any(always_ends(each.body, (tree.Goto, tree.End)) for each in added_choices(call)):
            return [_Way({}, has_exit=True) for _ in onward]
        return onward

    def _is_exit(self, choice: ast.Choice) -> bool:
        if always_leaves(choice.body):
            return True
        ways = [_Way({})]
        for condition in choice.guards.conditions:
            ways = self._assume(ways, condition, True)
        ways = self._forget(ways, {payment.name.key for payment in choice.guards.payments})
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
