"""A book as a graph whose edges test and set integers. It allows all real plays, and more."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass

from turnto.analysis.engine.closure import closure
from turnto.analysis.engine.slots import Place
from turnto.analysis.proof.goals import Goal, Pick
from turnto.analysis.proof.terms import Range, Term, names
from turnto.runtime.state import State

Context = tuple[Place | None, ...]
"""Where the open detours return to, innermost last. None stands for any more beneath those."""

ROOT = 0
"""Every variable is 0 here."""


@dataclass(slots=True, eq=False)
class Edge:
    """It has a test or sets a variable, but not both."""

    source: int
    target: int
    test: Term = 1
    variable: str | None = None
    value: Term = 0
    pick: Pick | None = None

    @property
    def does_nothing(self) -> bool:
        return self.test == 1 and self.variable is None and self.pick is None

    @property
    def reads(self) -> tuple[str, ...]:
        return names(self.test if self.variable is None else self.value)


def opening_key(first_paragraph: str) -> str:
    """In place of a paragraph's id, for the code that begins a book."""
    return f"before {first_paragraph}"


class Flow:
    def __init__(self) -> None:
        self.outgoing: list[list[Edge]] = [[]]
        self.incoming: list[list[Edge]] = [[]]
        self.ways_in: list[int] = []
        """A node for each book that a game can begin in."""
        self.goals: dict[Goal, int] = {}
        self.ranges: dict[str, Range] = {}
        self.readers: dict[str, Callable[[State], object]] = {}
        """For each variable, how to find its value in a real play."""
        self.places: dict[Place, list[tuple[Context, int]]] = defaultdict(list)
        """The nodes for the places at which a play can rest."""
        self.order: list[int] = []
        """The nodes that can be reached, each before those that it leads to, but for loops."""

    def add_node(self) -> int:
        self.outgoing.append([])
        self.incoming.append([])
        return len(self.outgoing) - 1

    def add(self, edge: Edge) -> None:
        if edge.test != 0:
            self.outgoing[edge.source].append(edge)
            self.incoming[edge.target].append(edge)

    def node_of(self, goal: Goal) -> int:
        if goal not in self.goals:
            self.goals[goal] = self.add_node()
        return self.goals[goal]

    @property
    def edges(self) -> Iterable[Edge]:
        return (edge for node in self.order for edge in self.outgoing[node])

    def allows(self, goal: Goal) -> bool:
        return goal in self.goals and bool(self.incoming[self.goals[goal]])

    def leading_to(self, goals: Iterable[Goal]) -> set[int]:
        """The nodes with a path to one of them, whatever the tests on the way."""
        found = {self.goals[goal] for goal in goals if goal in self.goals}
        return closure(found, lambda node: (edge.source for edge in self.incoming[node]))

    def tighten(self) -> None:
        """Bypass each node that only leads on to another."""

        def beyond(node: int) -> int:
            while len(edges := self.outgoing[node]) == 1 and edges[0].does_nothing:
                node = edges[0].target
            return node

        for edges in self.outgoing[ROOT + 1 :]:
            for edge in edges:
                edge.target = beyond(edge.target)
        for nodes in self.places.values():
            nodes[:] = [(context, beyond(node)) for context, node in nodes]
        self.prune()

    def drop_goal(self, goal: Goal) -> None:
        for edge in self.incoming[self.goals[goal]]:
            self.outgoing[edge.source].remove(edge)
        self.incoming[self.goals[goal]] = []

    def prune(self, dead: Collection[Edge] = ()) -> None:
        """Drop edges that no play takes, and then whatever cannot be reached."""
        for edge in dead:
            self.outgoing[edge.source].remove(edge)
        finished, seen, stack = [], {ROOT}, [(ROOT, iter(self.outgoing[ROOT]))]
        while stack:
            for edge in stack[-1][1]:
                if edge.target not in seen:
                    seen.add(edge.target)
                    stack.append((edge.target, iter(self.outgoing[edge.target])))
                    break
            else:
                finished.append(stack.pop()[0])
        self.order = finished[::-1]
        self.outgoing = [edges if node in seen else [] for node, edges in enumerate(self.outgoing)]
        self.incoming = [[] for _ in self.outgoing]
        for edge in self.edges:
            self.incoming[edge.target].append(edge)

    def nodes_for(self, state: State, is_at_offer: bool) -> list[int]:
        """Those that may stand for a play that rests at an offer or at dice. None within a rule."""
        frame = state.frames[-1]
        if not state.calls:
            place = frame.paragraph["id"], frame.position - is_at_offer
        elif len(state.calls) == 1 and state.is_opening:
            place = opening_key(frame.paragraph["id"]), state.calls[0].position
        else:
            return []
        returns = [(each.paragraph["id"], each.position) for each in state.frames[:-1]]
        return [
            node
            for context, node in self.places.get(place, ())
            if (known := [each for each in context if each]) == returns[len(returns) - len(known) :]
        ]
