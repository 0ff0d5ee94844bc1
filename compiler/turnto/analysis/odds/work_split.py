"""Shares the work out between the rolls and the whole book."""

from collections.abc import Callable

from turnto.analysis.odds.budget import SECOND, OverBudget
from turnto.analysis.odds.decision_process import Process
from turnto.analysis.odds.result import Hero
from turnto.analysis.odds.roll_sites import Site
from turnto.analysis.odds.rolls import RollResult, Rolls
from turnto.analysis.odds.whole_book import BookResult, BookSearch

_FOR_THE_START, _FOR_RANDOM_PLAY = 0.8, 0.3
_LEAST = 0.02 * SECOND
_LIMITS = (_LEAST, 0.5 * SECOND, None, None)
"""For one roll in each pass. None is an equal share of what is left."""


class WorkSplit:
    def __init__(self, process: Process) -> None:
        self._process = process
        self._budget = process.budget
        self._rolls = Rolls(process)
        self.found: dict[Site, tuple[Hero, RollResult]] = {}

    def run(self, work: float) -> BookResult:
        """The starting hero comes first: he is what is left if the whole book is too large."""
        budget, rolls, sites = self._budget, self._rolls, self._process.rolls
        startable = [each for each in sites if not each.is_a_game]
        self._attempt(startable, "start", rolls.for_the_start, work * _FOR_THE_START)
        budget.allow(max(work - budget.spent, _LEAST))
        whole = BookSearch(self._process).run()
        self._attempt(
            [each for each in sites if whole.arrivals.get(each.place)],
            "random_play",
            lambda site: rolls.for_arrivals(site, whole.arrivals[site.place]),
            max(work - budget.spent, work * _FOR_RANDOM_PLAY),
        )
        return whole

    def _attempt(
        self, sites: list[Site], hero: Hero, compute: Callable[[Site], RollResult], work: float
    ) -> None:
        """The easy ones first. Moves are remembered, so a second attempt loses little."""
        budget = self._budget
        end = budget.spent + work
        for limit in _LIMITS:
            failed: list[Site] = []
            hard_kinds: set[object] = set()
            for at, site in enumerate(sites):
                if (kind := self._rolls.kind(site)) in hard_kinds and limit:
                    failed.append(site)
                    continue
                left = end - budget.spent
                budget.allow(max(min(limit or left / (len(sites) - at), left), _LEAST))
                try:
                    self.found[site] = hero, compute(site)
                except OverBudget:
                    failed.append(site)
                    hard_kinds.add(kind)
            if budget.spent >= end:
                return
            sites = failed
