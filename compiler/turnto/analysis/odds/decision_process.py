"""A book made ready to be searched, and the heroes who begin it."""

from collections import defaultdict
from collections.abc import Iterator

from turnto.analysis.engine.closure import closure
from turnto.analysis.engine.effects import Effect, Effects
from turnto.analysis.engine.keys import Keys
from turnto.analysis.engine.runner import Point, Runner
from turnto.analysis.engine.slots import Place, start_slot
from turnto.analysis.odds.budget import Budget, OverBudget
from turnto.analysis.odds.graph import Heroes
from turnto.analysis.odds.moves import Moves, chances_of_sums
from turnto.analysis.odds.packing import Packing
from turnto.analysis.odds.read_tracking import is_reported, limits_can_move
from turnto.analysis.odds.roll_sites import Site, find_sites
from turnto.analysis.odds.simplification import prepared, rolling_routines
from turnto.bundle.expressions import has_dice
from turnto.bundle.format import Bundle, Volume
from turnto.model.book import Book
from turnto.runtime.state import Story

_THROW, _VARIABLE = 30, 2.5
"""Their costs in a start that is tried."""


class Process:
    def __init__(self, book: Book, bundle: Bundle, volume: Volume, budget: Budget) -> None:
        story = self.story = Story(prepared(bundle, volume))
        self.budget = budget
        volume = self._volume = story.books[volume["id"]]
        self.effects = Effects(story)
        sites = [*find_sites(book, story, rolling_routines(bundle))]
        self.rolls = [each for each in sites if each.can_roll]
        self.set_ups = [each for each in sites if not each.can_roll and self._sets_up(each)]
        """The calls that only tell the rules something, such as a table of results."""
        self.openings = self.effects.of_opening(volume)
        self._keys = Keys(self.effects, {*self._kept()})
        self._runner = Runner(story)
        self._known: dict[frozenset[str], Heroes] = {}
        first = next(self._starts(frozenset()))[0].state
        self.packing = Packing(story, first, self._cap)
        stops, rolls = {*self._stops()}, {each.place for each in self.rolls}
        self.moves = Moves(story, self._keys, self.packing, stops, rolls, budget)
        self._decided_by: dict[str, int] = defaultdict(int)
        """By each variable whose start is rolled: the fields that the roll may decide."""
        for key in (each["id"] for each in story.stored):
            for name in self._rolled_for(key):
                self._decided_by[name] |= self.packing.mask((key, start_slot(key)))
        self._risky_starts = self.packing.mask(
            each["id"]
            for each in story.stored
            if self.effects.risks.within(None, each["start"], each.get("min"), each.get("max"))
        )

    def effect(self, site: Site) -> Effect:
        return self.effects.of(site.operation, site.paragraph.get("chapter"))

    def needed_by_the_book(self) -> int:
        firsts = {self._volume["start"]}.union(*(each.goes_to for each in self.openings))
        live = [self._keys.live((each,)) for each in firsts]
        return self.packing.mask(set[str]().union(*live, *(each.reads for each in self.openings)))

    def at_start(self, needed: int) -> Heroes:
        """With their start values, and before `onStart`. Only those fields are to be trusted."""
        needed |= self._risky_starts
        rolled = frozenset(name for name, fields in self._decided_by.items() if fields & needed)
        if rolled not in self._known:
            heroes: Heroes = defaultdict(float)
            for point, chance in self._starts(rolled):
                heroes[self.moves.state_at(point, self.packing.pack(point.state))] += chance
            self._known[rolled] = heroes
        return self._known[rolled]

    def _starts(self, rolled: frozenset[str]) -> Iterator[tuple[Point, float]]:
        """Other variables get their lowest throws, so that many stats do not make many heroes."""
        runner, allowed = self._runner, self.budget.left
        runner.begin(self._volume)
        waiting = [(runner.point(), 1.0, 1)]
        while waiting:
            point, chance, heroes = waiting.pop()
            top = point.state.top
            operation = top.code[top.position] if point.status == "dice" else None
            if operation is None or operation["op"] != "start":
                yield point, chance
                continue
            shares: tuple[float, ...] = (1.0,)
            if operation["variable"] in rolled:
                cost = _THROW + _VARIABLE * len(point.state.values)
                heroes *= len(point.options)
                if heroes * cost > allowed:
                    raise OverBudget
                self.budget.spend(len(point.options) * cost)
                shares = chances_of_sums(*point.detail[:2])
            for option, share in zip(point.options, shares, strict=False):
                runner.restore(point)
                runner.take(option)
                waiting.append((runner.point(), chance * share, heroes))

    def _rolled_for(self, first: str) -> Iterator[str]:
        """The variables whose dice may decide what that one starts as."""
        variables = self.story.variables

        def inputs(name: str) -> Iterator[str]:
            parts = variables[name]["start"], variables[name]["min"], variables[name].get("max")
            return (each.removeprefix(start_slot("")) for each in self.effects.reads(*parts))

        return (name for name in closure([first], inputs) if has_dice(variables[name]["start"]))

    def _sets_up(self, site: Site) -> bool:
        effect = self.effect(site)
        kinds = {self.story.variables[name]["kind"] for name in effect.raises | effect.lowers}
        return kinds == {"memory"} and effect.reads <= effect.raises and not effect.goes_to

    def _kept(self) -> Iterator[str]:
        # If one of these were forgotten, settling it might set off its reactions.
        for variable in self.story.moving_limits:
            if variable.get("reactions") and limits_can_move(variable):
                yield variable["id"]
        # A stat that a roll only overwrites is needed all the same, to tell how much was lost.
        for effect in map(self.effect, self.rolls):
            for name in (effect.raises | effect.lowers) - effect.reads:
                if is_reported(self.story.variables[name]):
                    yield name

    def _cap(self, name: str) -> int | None:
        return None if any(name in each.reads for each in self.openings) else self._keys.cap(name)

    def _stops(self) -> Iterator[Place]:
        for site in (*self.rolls, *self.set_ups):
            yield from (site.place, *site.ends)
            yield from ((key, 0) for key in self.effect(site).goes_to)
