"""`odds`, from a checked book to its chances."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from fractions import Fraction

from turnto.analysis.odds.budget import SECOND, Budget
from turnto.analysis.odds.decision_process import Process
from turnto.analysis.odds.result import Hero, Odds, RollOdds
from turnto.analysis.odds.roll_sites import Site
from turnto.analysis.odds.rolls import RollResult
from turnto.analysis.odds.starts import with_starts
from turnto.analysis.odds.whole_book import BookResult
from turnto.analysis.odds.work_split import WorkSplit
from turnto.codegen.bundle import make_bundle
from turnto.model.book import Book
from turnto.model.numbering.shuffle import number_paragraphs
from turnto.resources import LANGUAGES
from turnto.runtime.game import way_in
from turnto.syntax.gc import collector_paused

_PLAINEST_DENOMINATOR = 1296


def default_seconds(paragraphs: int) -> float:
    return min(max(paragraphs / 150, 10), 30)


@collector_paused()
def book_odds(
    book: Book,
    *,
    starts: Mapping[str, int] | None = None,
    first_book: str | None = None,
    seconds: float | None = None,
    watch: Callable[[Budget], None] | None = None,
) -> Odds:
    """The book must have no errors. `starts` replaces start values, by any of their names.

    `watch` is given the budget before any of it is spent, to follow the progress by.
    """
    bundle = with_starts(make_bundle(book, number_paragraphs(book)), starts or {})
    work = SECOND * (default_seconds(len(book.paragraphs)) if seconds is None else seconds)
    budget = Budget(work)
    if watch:
        watch(budget)
    process = Process(book, bundle, way_in(bundle, first_book), budget)
    split = WorkSplit(process)
    whole = split.run(work)
    rolls = [_described(process, whole, site, split.found.get(site)) for site in process.rolls]
    return Odds(
        [each for each in rolls if _tells_anything(each)],
        _tidy(whole.best_play),
        _tidy(whole.random_play),
        whole.endings and {name: _rounded(each) for name, each in whole.endings.items()},
        whole.states,
        whole.has_victory,
        {each["name"]: each["label"] for each in process.story.stored if each["kind"] == "stat"},
    )


def _described(
    process: Process, whole: BookResult, site: Site, found: tuple[Hero, RollResult] | None
) -> RollOdds:
    arrivals = whole.arrivals.get(site.place)
    results = site.rule.results if site.rule else []
    roll = RollOdds(
        site.paragraph["name"],
        site.file,
        site.operation["line"],
        site.command,
        expected_visits=None if arrivals is None else _rounded(sum(arrivals.values())),
        spellings={
            language: {each.spelling("en"): each.spelling(language) for each in results}
            for language in LANGUAGES
        },
    )
    if found is None:
        return roll
    hero, result = found
    outcomes = dict.fromkeys(site.listed, 0.0) | result.outcomes

    def changes(is_loss: bool) -> dict[str, float]:
        amounts = ((x, result.changes.get((x["id"], is_loss))) for x in process.story.stored)
        return {stat["name"]: _rounded(amount) for stat, amount in amounts if amount}

    best = result.best
    return replace(
        roll,
        hero=hero,
        outcomes={name: _rounded(each) for name, each in outcomes.items()},
        fractions=_fractions(outcomes, result.ways),
        death=_rounded(result.death),
        expected_loss=changes(True),
        expected_gain=changes(False),
        best_answers=None if best is None else {site.listed[0]: _rounded(best)},
    )


def _tells_anything(roll: RollOdds) -> bool:
    return roll.outcomes != {"done": 1} or bool(roll.expected_loss or roll.expected_gain)


def _fractions(outcomes: dict[str, float], ways: int) -> dict[str, str]:
    """Out of the throws, as dice players count, or else in lowest terms; for all or for none."""
    most = max(ways, _PLAINEST_DENOMINATOR)
    plain = {name: Fraction(x).limit_denominator(most) for name, x in outcomes.items() if x}
    if len(plain) < 2 or any(abs(x - outcomes[name]) > 1e-13 * x for name, x in plain.items()):
        return {}
    if any(ways % each.denominator for each in plain.values()):
        return {name: str(each) for name, each in plain.items()}
    return {name: f"{each * ways}/{ways}" for name, each in plain.items()}


def _rounded(number: float) -> float:
    """The last digits are noise, and would turn a certainty into 0.9999999999999998."""
    return float(f"{number:.13g}")


def _tidy(chance: float | None) -> float | None:
    return None if chance is None else min(_rounded(chance), 1.0)
