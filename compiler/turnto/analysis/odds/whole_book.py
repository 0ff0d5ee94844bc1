"""The whole book: its chances of victory, and the heroes whom random play brings to each roll."""

from contextlib import suppress
from dataclasses import dataclass, field

import networkx as nx
import numpy as np

from turnto.analysis.engine.closure import closure
from turnto.analysis.engine.slots import Place
from turnto.analysis.odds.budget import OverBudget
from turnto.analysis.odds.decision_process import Process
from turnto.analysis.odds.graph import Graph, Heroes
from turnto.analysis.odds.linear import Vector
from turnto.analysis.odds.positions import Stride
from turnto.analysis.odds.solver import Solver

ENDINGS = ("victory", "death", "end", "stuck", "fault", "endless")
_CERTAIN = 1 - 1e-13


@dataclass
class BookResult:
    has_victory: bool
    states: int = 0
    best_play: float | None = None
    random_play: float | None = None
    endings: dict[str, float] | None = None
    arrivals: dict[Place, Heroes] = field(default_factory=dict)
    """By roll, the expected visits of each state, where these are all known and finite."""


class BookSearch:
    def __init__(self, process: Process) -> None:
        self._process = process
        self._links = process.effects.graph
        self._victories = {key for key in process.story.paragraphs if self._may_win_in(key)}
        has_victory = bool(self._victories) or any("victory" in x.endings for x in process.openings)
        self._whole = BookResult(has_victory)

    def run(self) -> BookResult:
        process, whole = self._process, self._whole
        if not whole.has_victory:
            whole.best_play = whole.random_play = 0.0
        groups = nx.condensation(self._links)
        ranks = {group: rank for rank, group in enumerate(nx.topological_sort(groups))}
        group_of = groups.graph["mapping"]
        with suppress(OverBudget):
            heroes = process.at_start(process.needed_by_the_book())
            # Early paragraphs first, so that as many rolls as possible are known in full.
            graph = Graph(
                process.moves, heroes, lambda x: ranks[group_of[x.where[0]]], stride=Stride.BOOK
            )
            with suppress(OverBudget):
                graph.explore()
            whole.states = len(graph.states)
            self._solve(graph)
        return whole

    def _solve(self, graph: Graph) -> None:
        whole, positions = self._whole, {graph.position(each) for each in graph.frontier()}
        if any(each.is_opening for each in positions):
            return
        unsure = closure(
            (key for position in positions for key in position.where), self._links.successors
        )
        places = {each.place for each in self._process.rolls if each.place[0] not in unsure}
        goals = [each for each in graph.exits() if graph.position(each).status == "victory"]
        is_decided = unsure.isdisjoint(self._victories)
        if not (places or goals or is_decided):
            return
        solver = Solver(graph)
        if places or is_decided:
            visits = solver.visits()
            whole.arrivals = self._arrivals(graph, solver, visits, places)
            if is_decided:
                whole.random_play = float(visits[goals].sum())
            if not positions:
                whole.endings = dict.fromkeys(ENDINGS, 0.0) | solver.loops(visits)
                for number in graph.exits():
                    whole.endings[graph.position(number).status] += float(visits[number])
        best = solver.best(goals) if goals else 0.0
        # What was not followed cannot improve on certainty.
        if is_decided or best >= _CERTAIN:
            whole.best_play = best

    def _arrivals(
        self, graph: Graph, solver: Solver, visits: Vector, places: set[Place]
    ) -> dict[Place, Heroes]:
        positions = self._process.moves.positions
        wanted = [
            each.number for each in positions if each.status == "stop" and each.place in places
        ]
        arrivals: dict[Place, Heroes] = {place: {} for place in places}
        for number in np.flatnonzero(np.isin(solver.positions, wanted)).tolist():
            place = graph.position(number).place
            if solver.is_final[number]:
                arrivals.pop(place, None)
            elif place in arrivals and visits[number]:
                arrivals[place][graph.states[number]] = float(visits[number])
        return arrivals

    def _may_win_in(self, key: str) -> bool:
        effects, paragraph = self._process.effects, self._process.story.paragraphs[key]
        return any(
            each.get("ending") == "victory"
            or ((effect := effects.of_rules(each, paragraph)) and "victory" in effect.endings)
            for each in paragraph["code"]
        )
