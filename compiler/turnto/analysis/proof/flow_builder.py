"""Makes a bundle's flow. A call of a rule counts as any of its outcomes and any of its changes."""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from typing import assert_never

import networkx as nx

from turnto.analysis.engine.effects import Effect, Effects
from turnto.analysis.engine.slots import Place, start_slot
from turnto.analysis.proof.flow import ROOT, Context, Edge, Flow, opening_key
from turnto.analysis.proof.goals import VICTORY, Goal, Pick
from turnto.analysis.proof.terms import (
    ANYTHING,
    Term,
    all_of,
    any_of,
    as_test,
    bounds,
    names,
    negated,
)
from turnto.analysis.proof.variables import Change, Variables
from turnto.analysis.proof.visits import AMOUNT, Visit
from turnto.bundle import operations as ops
from turnto.bundle.format import Volume
from turnto.bundle.operations import next_positions, traits
from turnto.bundle.starts import set_by_hero

_ENTRY = -1
"""In place of a position, for the arrival itself."""
_DETOURS_TOLD_APART = (3, 1, 0)


class _TooLarge(Exception):
    pass


def make_flow(
    effects: Effects,
    books: Sequence[Volume],
    wanted: Collection[str] = (),
    free: Collection[str] = (),
) -> Flow:
    """`wanted` has the variables that get an `obtain` goal."""
    *fine, coarsest = _DETOURS_TOLD_APART
    for depth in fine:
        try:
            return _FlowBuilder(effects, wanted, free, depth).build(books)
        except _TooLarge:
            continue
    return _FlowBuilder(effects, wanted, free, coarsest).build(books)


class _FlowBuilder:
    def __init__(
        self, effects: Effects, wanted: Collection[str], free: Collection[str], depth: int
    ) -> None:
        self._effects = effects
        self._story = effects.story
        self._wanted = wanted
        self._depth = depth
        self._flow = Flow()
        self._variables = Variables(self._flow, effects, free)
        self._visits: dict[str, Visit] = {}
        self._nodes: dict[tuple[Context, str, int], int] = {}
        self._waiting: list[tuple[Context, Visit, int, int]] = []
        self._any_return = self._flow.add_node()
        """Where a return goes if it is not known which detour it ends."""
        self._sites: list[Place] = []
        """The places after detours that it does not yet lead to."""
        self._sites_met: set[Place] = set()
        self._is_return_unknown = False

    def build(self, books: Sequence[Volume]) -> Flow:
        most = 5_000 + 3 * sum(len(each["code"]) for each in self._story.paragraphs.values())
        copies = [self._opening(book) for book in books]
        while self._waiting or (self._sites and self._is_return_unknown):
            if self._waiting:
                self._expand(*self._waiting.pop())
            else:
                self._return(self._any_return, (None,), self._sites.pop())
            if self._depth and len(self._nodes) > most:
                raise _TooLarge
        # Only now is it known whose start values are ever read.
        started = [x for x in self._variables.numbers if start_slot(x) in self._flow.ranges]
        for book, (before, after) in zip(books, copies, strict=True):
            made, ranges = set_by_hero(self._story.bundle, book), self._flow.ranges
            noted: list[Change] = [
                (start_slot(each), ("any", *ranges[each]) if each in made else ("var", each))
                for each in started
            ]
            self._link(before, after, noted)
        self._flow.tighten()
        return self._flow

    def _opening(self, book: Volume) -> tuple[int, int]:
        """The nodes before and after the start values are noted."""
        flow, variables = self._flow, self._variables
        flow.ways_in.append(node := flow.add_node())
        flow.add(Edge(ROOT, node))
        for position, name in enumerate(self._story.start_order):
            flow.places[opening_key(book["start"]), position].append(((), node))
            if name in variables.numbers:
                node = self._changed(node, [(name, variables.first_value(name, book))])
        noted = flow.add_node()
        last = self._changed(noted, variables.settled(self._story.moving_limits))
        self._look_for_wanted(last, self._wanted)
        for effect in self._effects.of_opening(book):
            last = self._let_rule_act(last, (), effect)
        self._link(last, self._node((), book["start"], _ENTRY))
        return node, noted

    # Nodes and edges

    def _node(self, context: Context, key: str, position: int) -> int:
        if key not in self._visits:
            self._visits[key] = Visit(self._story.paragraphs[key], self._variables)
        visit = self._visits[key]
        while position != _ENTRY and (further := self._passes_to(visit, position)) is not None:
            position = further
        context = context if context and key in self._returning else ()
        if (context, key, position) not in self._nodes:
            node = self._nodes[context, key, position] = self._flow.add_node()
            self._flow.places[key, position].append((context, node))
            self._waiting.append((context, visit, position, node))
        return self._nodes[context, key, position]

    def _passes_to(self, visit: Visit, position: int) -> int | None:
        """Where an operation that changes nothing leads."""
        operation = visit.code[position]
        is_idle = operation["op"] == "skip" or not {"option", "shows"}.isdisjoint(traits(operation))
        is_passed = is_idle and position not in visit.flags
        return next_positions(operation, position)[0] if is_passed else None

    def _link(self, source: int, target: int, changes: Iterable[Change] = ()) -> None:
        self._flow.add(Edge(self._changed(source, changes), target))

    def _changed(self, node: int, changes: Iterable[Change]) -> int:
        """The node after the changes, made in turn."""
        for name, value in changes:
            if not names(value) and len(set(only := bounds(value, {}))) == 1:
                value = only[0]
            before, node = node, self._flow.add_node()
            self._flow.add(Edge(before, node, variable=name, value=value))
        return node

    def _look_for_wanted(self, node: int, changed: Iterable[str]) -> None:
        for name in changed:
            if name in self._wanted:
                self._link_to_goal(node, Goal("obtain", name), (">", ("var", name), 0))

    def _link_to_goal(self, node: int, goal: Goal, test: Term = 1) -> None:
        self._flow.add(Edge(node, self._flow.node_of(goal), as_test(test)))

    def _let_rule_act(self, node: int, context: Context, effect: Effect) -> int:
        for name in effect.raises.intersection(self._wanted):
            self._link_to_goal(node, Goal("obtain", name))
        node = self._changed(node, self._variables.after(effect))
        for key in sorted(effect.goes_to):
            self._link(node, self._node(context, key, _ENTRY))
        if "victory" in effect.endings:
            self._link_to_goal(node, VICTORY)
        return node

    # Operations

    def _expand(self, context: Context, visit: Visit, position: int, node: int) -> None:
        def onward(to: int = position + 1) -> int:
            return self._node(context, visit.key, to)

        if position == _ENTRY:
            self._link_to_goal(node, Goal("paragraph", visit.key))
            self._link(node, onward(), [(name, 0) for name in visit.variables])
            return
        operation = visit.code[position]
        match operation["op"]:
            case "choice" | "secret":
                (after,) = next_positions(operation, position)
                self._link(node, onward(after), [(visit.flags[position], 1)])
            case "tick":
                self._link(node, onward(), [(self._variables.box(visit.key, operation["box"]), 1)])
            case "let" if operation["local"] == AMOUNT:
                amount = visit.term(operation["value"])
                self._set(node, context, visit, position + 1, amount)
            case "let":
                name = visit.locals.get(operation["local"])
                self._link(node, onward(), [(name, visit.term(operation["value"]))] if name else [])
            case "set":
                self._set(node, context, visit, position)
            case "if":
                test = as_test(visit.term(operation["condition"]))
                self._link_to_goal(node, Goal("condition", visit.key, position), test)
                self._flow.add(Edge(node, onward(), test))
                self._flow.add(Edge(node, onward(operation["else"]), negated(test)))
            case "roll":
                for target, test in _roll_tests(operation, visit.term(operation["value"])):
                    self._flow.add(Edge(node, onward(target), test))
            case "offer":
                self._offer(node, context, visit, position)
            case "again":
                for offer in visit.menus.returns_from(position):
                    self._link(node, onward(offer))
            case "call":
                self._call(node, context, visit, position, operation)
            case "goto":
                self._link(node, self._node(context, operation["to"], _ENTRY))
            case "detour":
                self._detour(node, context, (visit.key, position + 1), operation["to"])
            case "return":
                if context:
                    self._return(node, context[:-1], context[-1])
            case "end":
                if operation["ending"] == "victory":
                    self._link_to_goal(node, VICTORY)
            case "skip" | "text" | "row" | "picture" | "map" | "break":
                raise AssertionError("what changes nothing gets no node")
            case "set-named" | "goto-named" | "leave" | "reject" | "start" | "started":
                raise AssertionError("the compiler puts this in no paragraph")
            case "ask" | "ask-number" | "pause" | "cue" | "set-start":
                raise AssertionError("the compiler puts this in no paragraph")
            case _:
                assert_never(operation)

    def _set(
        self, node: int, context: Context, visit: Visit, position: int, amount: Term | None = None
    ) -> None:
        operation = visit.code[position]
        assert operation["op"] == "set"
        name, value = operation["variable"], visit.term(operation["value"], amount)
        for change in self._variables.stored(name, value):
            node = self._changed(node, [change])
            self._look_for_wanted(node, change[:1])
        reactions = self._effects.of_reactions(name, visit.paragraph.get("chapter"))
        node = self._let_rule_act(node, context, reactions)
        self._link(node, self._node(context, visit.key, position + 1))

    def _call(
        self, node: int, context: Context, visit: Visit, position: int, call: ops.Call
    ) -> None:
        chapter = visit.paragraph.get("chapter")
        node = self._let_rule_act(node, context, self._effects.of(call, chapter))
        body = self._effects.body(call["routine"], chapter)
        results = [each.get("value") for each in body if each["op"] == "leave"]
        outcomes = {x[1] if isinstance(x, list) and x[0] == "text" else None for x in results}
        for target in sorted({visit.after_outcome(position + 1, each) for each in outcomes}):
            self._link(node, self._node(context, visit.key, target))

    def _offer(self, node: int, context: Context, visit: Visit, offer: int) -> None:
        flow, tests = self._flow, []
        for choice in visit.menus.offers[offer]:
            operation = visit.code[choice]
            tests.append(test := visit.is_open(choice, offer))
            flow.add(Edge(node, picked := flow.add_node(), test, pick=Pick(visit.key, choice)))
            if "condition" in operation:
                self._link_to_goal(node, Goal("condition", visit.key, choice), test)
            if operation["op"] == "secret":
                self._link(picked, self._node(context, operation["to"], _ENTRY))
                continue
            is_spent = choice in visit.flags and not operation.get("repeat")
            spending = [(visit.flags[choice], 0)] if is_spent else []
            self._link(picked, self._node(context, visit.key, choice + 1), spending)
        if "readOn" not in visit.code[offer]:
            # With no choices at all, only an outcome that the book need not list leads here.
            if tests or not any(each["op"] == "call" for each in visit.code):
                self._link_to_goal(node, Goal("stuck", visit.key), negated(any_of(*tests)))
            return
        read_on, is_offered = flow.add_node(), any_of(*tests)
        flow.add(Edge(node, read_on, is_offered, pick=Pick(visit.key, offer)))
        flow.add(Edge(node, read_on, negated(is_offered)))
        dropped = [(visit.flags[x], 0) for x in visit.menus.offers[offer] if x in visit.flags]
        self._link(read_on, self._node(context, visit.key, offer + 1), dropped)

    # Detours

    def _detour(self, node: int, context: Context, site: Place, target: str) -> None:
        known = tuple(each for each in (*context, site) if each)
        is_cut = None in context or len(known) > self._depth
        inner: Context = (None, *known[max(len(known) - self._depth, 0) :]) if is_cut else known
        if site not in self._sites_met:
            self._sites_met.add(site)
            self._sites.append(site)
        self._link(node, self._node(inner, target, _ENTRY))

    def _return(self, node: int, context: Context, site: Place | None) -> None:
        if site is None:
            self._is_return_unknown = True
            self._link(node, self._any_return)
            return
        visit = self._visits[site[0]]
        is_reentered = visit.variables and any(
            nx.has_path(self._effects.graph, each, visit.key) for each in visit.detours
        )
        lost = [(name, ANYTHING) for name in visit.variables] if is_reentered else []
        self._link(node, self._node(context, *site), lost)

    @cached_property
    def _returning(self) -> set[str]:
        """The paragraphs from which a `return` may end the detour that they are in."""
        graph: nx.DiGraph[str] = nx.DiGraph()
        graph.add_node("")
        for key, paragraph in self._story.paragraphs.items():
            onward = list(self._effects.links(paragraph))
            for operation in paragraph["code"]:
                if operation["op"] == "detour":
                    onward.remove(operation["to"])
                elif operation["op"] == "return":
                    onward.append("")
            graph.add_edges_from((key, to) for to in onward)
        return nx.ancestors(graph, "")


def _roll_tests(roll: ops.Roll, score: Term) -> Iterable[tuple[int, Term]]:
    """Each target, with a test for each stretch of scores that leads there."""
    scores = [score for each in roll["outcomes"] for score in each["scores"]]
    lows = {low for low, _ in scores if low is not None}
    cuts = sorted(lows | {high + 1 for _, high in scores if high is not None})
    for first, beyond in zip([None, *cuts], [*cuts, None], strict=True):
        sample = first if first is not None else (beyond or 0) - 1
        above: Term = 1 if first is None else (">=", score, first)
        below: Term = 1 if beyond is None else ("<", score, beyond)
        yield ops.roll_target(roll, sample), all_of(above, below)
