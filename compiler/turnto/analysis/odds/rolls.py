"""One roll by itself: how it ends for some heroes, and what it costs them."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from turnto.analysis.engine.slots import Place
from turnto.analysis.odds.budget import SECOND, OverBudget
from turnto.analysis.odds.decision_process import Process
from turnto.analysis.odds.graph import Graph, Heroes, UnexpectedRead
from turnto.analysis.odds.packing import POSITION
from turnto.analysis.odds.positions import Changes, Position
from turnto.analysis.odds.roll_sites import Site
from turnto.analysis.odds.solver import Solver
from turnto.bundle.expressions import locals_in
from turnto.bundle.operations import used
from turnto.runtime.state import Frame

_SOLVING, _HERO = 1500, 0.5
"""Their costs."""
_ENTERING = SECOND / 2


@dataclass
class RollResult:
    outcomes: dict[str, float]
    death: float
    changes: Changes
    best: float | None
    """Of the first outcome, if the reader has any say."""
    ways: int
    """How many equally likely throws its largest move has."""


class Rolls:
    """Heroes are told apart only by the fields that a roll turns out to read.

    These are learnt by trying: a move that reads another makes the work begin again.
    """

    def __init__(self, process: Process) -> None:
        self._process = process
        self._moves = process.moves
        self.budget = process.budget
        self._needs: dict[object, int] = defaultdict(int)
        self._known: dict[object, RollResult] = {}
        self._ready: dict[int, Heroes] = {}
        self._opening_needs = 0

    def for_arrivals(self, site: Site, arrivals: Heroes) -> RollResult:
        return self._compute(site, lambda _: arrivals)

    def for_the_start(self, site: Site) -> RollResult:
        found = self._compute(site, partial(self._starting, site, []))
        if found.outcomes.keys() <= {"end", "fault"}:
            # The rule cannot be played until the book has told it something.
            reads, story = self._process.effect(site).reads, self._process.story
            order = {key: at for at, key in enumerate(story.paragraphs)}
            needed = [x for x in self._process.set_ups if self._process.effect(x).raises & reads]
            earlier = [x for x in needed if order[x.place[0]] <= order[site.place[0]]]
            if needed:
                return self._compute(site, partial(self._starting, site, earlier or needed))
        return found

    def _compute(self, site: Site, heroes_for: Callable[[int], Heroes]) -> RollResult:
        kind = self.kind(site)
        while True:
            needed = self._needs[kind]
            try:
                heroes = self._merged(heroes_for(needed), needed | POSITION)
                # Large books have the same fight in many places.
                key = kind, frozenset(self._merged(heroes, needed).items())
                if key not in self._known or kind is site:
                    self._known[key] = self._solve(site, heroes, needed)
                return self._known[key]
            except UnexpectedRead as more:
                self._needs[kind] |= more.reads

    def kind(self, site: Site) -> object:
        """The same for sites that play alike."""
        operation = site.operation
        if locals_in(*used(operation)):
            return site
        scores = [each["scores"] for each in operation["outcomes"]] if "else" in operation else []
        about = operation.get("routine"), site.paragraph.get("chapter"), site.listed
        return repr((about, used(operation), scores))

    def _merged(self, heroes: Heroes, mask: int) -> Heroes:
        self.budget.spend(_HERO * len(heroes))
        merged: Heroes = defaultdict(float)
        total = sum(heroes.values())
        for hero, weight in heroes.items():
            merged[hero & mask] += weight / total
        return merged

    def _starting(self, site: Site, set_ups: list[Site], needed: int) -> Heroes:
        """They enter its paragraph at the top, or are put before it if they cannot come so."""
        if needed not in self._ready:
            self._ready[needed] = self._merged(self._opened(needed), needed | POSITION)
        heroes = self._ready[needed]
        for each in set_ups:
            heroes = self._after_set_up(each, heroes, needed)
        above = site.paragraph["code"][: site.position]
        if all(each["op"] in ("text", "row") for each in above):
            return self._put(heroes, site.place)
        entering = self._put(heroes, (site.place[0], 0))
        return self._entering(site, entering, needed) or self._put(heroes, site.place)

    def _opened(self, needed: int) -> Heroes:
        """Making a hero reads much that a roll does not, so those fields are learnt apart."""
        while True:
            wanted = needed | self._opening_needs
            at_start = self._merged(self._process.at_start(wanted), wanted | POSITION)
            try:
                ready = self._until(
                    at_start, lambda x: x.breakpoint == "ready", lambda x: x.is_opening, wanted
                )
            except UnexpectedRead as more:
                self._opening_needs |= more.reads
            else:
                return ready or at_start

    def _entering(self, site: Site, heroes: Heroes, needed: int) -> Heroes:
        """Nobody, if the lines above the roll are too much to follow, as a market may be."""
        budget, key = self.budget, site.place[0]
        limit, budget.limit = budget.limit, min(budget.limit, budget.spent + _ENTERING)
        try:
            is_there = partial(_is_at, site.place)
            return self._until(heroes, is_there, lambda position: position.where[0] == key, needed)
        except OverBudget:
            if budget.limit == limit:
                raise
            return {}
        finally:
            budget.limit = limit

    def _after_set_up(self, site: Site, heroes: Heroes, needed: int) -> Heroes:
        """Its own paragraph would forget whatever is not used after it."""
        written = self._process.packing.mask(self._process.effect(site).raises)
        top, after = self._moves.top_of(site.place), defaultdict[int, float](float)
        for hero, weight in heroes.items():
            move = self._moves.of(state := hero & ~POSITION | top.number)
            if move.reads & ~needed:
                raise UnexpectedRead(move.reads)
            keep, bits = move.effects[0]
            after[hero & ~written | (state & keep | bits) & written] += weight
        return after

    def _put(self, heroes: Heroes, place: Place) -> Heroes:
        top, placed = self._moves.top_of(place), defaultdict[int, float](float)
        for hero, weight in heroes.items():
            placed[hero & top.live | top.number] += weight
        return placed

    def _until(
        self,
        heroes: Heroes,
        is_there: Callable[[Position], bool],
        is_on_the_way: Callable[[Position], bool],
        needed: int,
    ) -> Heroes:
        """Those whom random play brings there."""

        def rank(position: Position) -> int | None:
            return 0 if is_on_the_way(position) and not is_there(position) else None

        graph = Graph(self._moves, heroes, rank, needed)
        graph.explore()
        arrived = [each for each in graph.exits() if is_there(graph.position(each))]
        if len(arrived) < 2:
            return {graph.states[each]: 1.0 for each in arrived}
        self.budget.spent += _SOLVING
        visits = Solver(graph).visits()
        return {graph.states[each]: float(visits[each]) for each in arrived if visits[each]}

    def _solve(self, site: Site, heroes: Heroes, needed: int) -> RollResult:
        # The first move is made here, because a rule may send the hero back to where he began.
        begun: Heroes = defaultdict(float)
        taken = [(self._moves.of(hero), weight) for hero, weight in heroes.items()]
        for hero, (move, weight) in zip(heroes, taken, strict=True):
            if move.reads & ~needed:
                raise UnexpectedRead(move.reads)
            self.budget.spend(_HERO * len(move.effects))
            for (keep, bits), chance in zip(move.effects, move.chances, strict=True):
                begun[hero & keep | bits] += weight * chance
        graph = Graph(
            self._moves, begun, lambda position: None if _is_over(position) else 0, needed
        )
        graph.explore()
        self.budget.spent += _SOLVING
        solver = Solver(graph)
        visits = solver.visits()

        names = {each: self._name(site, graph.position(each)) for each in graph.exits()}
        outcomes: dict[str, float] = defaultdict(float)
        for number, name in names.items():
            outcomes[name] += float(visits[number])
        for name, chance in solver.loops(visits).items():
            outcomes[name] += chance
        death = sum(visits[each] for each in names if graph.position(each).status == "death")
        taken += zip(graph.moves, visits[graph.sources].tolist(), strict=True)
        changes: Changes = defaultdict(float)
        for move, times in taken:
            for key, amount in move.changes.items():
                changes[key] += times * amount
        best = None
        if site.listed and any(graph.position(each).is_decision for each in graph.sources):
            best = solver.best([each for each, name in names.items() if name == site.listed[0]])
        ways = max(move.ways for move, _ in taken)
        return RollResult(dict(outcomes), float(death), changes, best, ways)

    def _name(self, site: Site, position: Position) -> str:
        if position.status == "death" or position.breakpoint == "revival":
            return site.dying
        if not position.point.options:
            return position.status
        if position.place not in site.ends:
            return f"-> {self._process.story.paragraphs[position.where[-1]]['name']}"
        if site.rule:
            return site.names.get(position.outcome, "done")
        return site.names.get(position.place[1], "else")


def _is_at(place: Place, position: Position) -> bool:
    return position.status == "stop" and position.place == place


def _is_over(position: Position) -> bool:
    is_in_the_story = isinstance(position.point.state.top, Frame)
    return position.breakpoint == "revival" or (is_in_the_story and position.status != "dice")
