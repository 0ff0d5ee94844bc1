"""`odds`, from a checked book to its chances."""

import difflib
from collections.abc import Callable, Mapping
from dataclasses import replace
from fractions import Fraction

from turnto.analysis.odds.budget import SECOND, Budget, OverBudget
from turnto.analysis.odds.decision_process import Process
from turnto.analysis.odds.example_hero import has_too_many_heroes, with_example_hero
from turnto.analysis.odds.read_tracking import is_reported
from turnto.analysis.odds.result import Hero, Odds, RollOdds
from turnto.analysis.odds.roll_sites import Site
from turnto.analysis.odds.rolls import RollResult, Rolls
from turnto.analysis.odds.whole_book import BookResult, BookSearch
from turnto.bundle.expressions import Expression
from turnto.bundle.format import Bundle, Variable
from turnto.bundle.operations import Code
from turnto.bundle.starts import with_starts
from turnto.codegen.bundle import make_bundle
from turnto.errors import MoveError
from turnto.limits import LARGEST_INTEGER
from turnto.messages import Message
from turnto.model.book import Book
from turnto.model.numbering.shuffle import number_paragraphs
from turnto.names import fold
from turnto.resources import LANGUAGES
from turnto.runtime.game import way_in
from turnto.syntax.gc import collector_paused
from turnto.walks.setup import by_any_name

_PLAINEST_DENOMINATOR = 1296

_FOR_THE_START, _FOR_RANDOM_PLAY = 0.8, 0.3
_LEAST = 0.02 * SECOND
_LIMITS = (_LEAST, 0.5 * SECOND, None, None)
"""For one roll in each pass. None is an equal share of what is left."""


_Found = dict[Site, tuple[Hero, RollResult]]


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
    bundle = _with_starts(make_bundle(book, number_paragraphs(book)), starts or {})
    work = SECOND * (default_seconds(len(book.paragraphs)) if seconds is None else seconds)
    budget = Budget(work)
    if watch:
        watch(budget)
    volume = way_in(bundle, first_book)
    if is_example := has_too_many_heroes(bundle, volume):
        bundle = with_example_hero(bundle, volume)
    process = Process(book, bundle, volume, budget)
    whole, found = _share_out(process, work)
    rolls = [_described(process, whole, site, found.get(site)) for site in process.rolls]
    return Odds(
        [each for each in rolls if _tells_anything(each)],
        _tidy(whole.best_play),
        _tidy(whole.random_play),
        whole.endings and {name: _rounded(each) for name, each in whole.endings.items()},
        whole.states,
        whole.has_victory,
        {each["name"]: each["label"] for each in process.story.stored if each["kind"] == "stat"},
        is_example,
    )


def _described(
    process: Process, whole: BookResult, site: Site, found: tuple[Hero, RollResult] | None
) -> RollOdds:
    arrivals = whole.arrivals.get(site.place)
    results = site.rule.results if site.rule else []
    roll = RollOdds(
        site.paragraph["name"],
        site.file,
        site.line,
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


def _share_out(process: Process, work: float) -> tuple[BookResult, _Found]:
    """The starting hero comes first: he is what is left if the whole book is too large."""
    budget, rolls = process.budget, Rolls(process)
    startable = [each for each in process.rolls if not each.is_a_game]
    at_start = _attempt(rolls, startable, rolls.for_the_start, work * _FOR_THE_START)
    budget.allow(max(work - budget.spent, _LEAST))
    whole = BookSearch(process).run()
    in_play = _attempt(
        rolls,
        [each for each in process.rolls if whole.arrivals.get(each.place)],
        lambda site: rolls.for_arrivals(site, whole.arrivals[site.place]),
        max(work - budget.spent, work * _FOR_RANDOM_PLAY),
    )
    found: _Found = {site: ("start", result) for site, result in at_start.items()}
    return whole, found | {site: ("random_play", result) for site, result in in_play.items()}


def _attempt(
    rolls: Rolls, sites: list[Site], compute: Callable[[Site], RollResult], work: float
) -> dict[Site, RollResult]:
    """The easy ones first. Moves are remembered, so a second attempt loses little."""
    budget, found = rolls.budget, {}
    end = budget.spent + work
    for limit in _LIMITS:
        failed: list[Site] = []
        hard_kinds: set[object] = set()
        for at, site in enumerate(sites):
            if (kind := rolls.kind(site)) in hard_kinds and limit:
                failed.append(site)
                continue
            left = end - budget.spent
            budget.allow(max(min(limit or left / (len(sites) - at), left), _LEAST))
            try:
                found[site] = compute(site)
            except OverBudget:
                failed.append(site)
                hard_kinds.add(kind)
        if budget.spent >= end:
            break
        sites = failed
    return found


def _with_starts(bundle: Bundle, starts: Mapping[str, int]) -> Bundle:
    given = {}
    for name, value in starts.items():
        variable = _named(bundle, name.strip())
        low, high = variable["min"], variable.get("max")
        if "formula" in variable:
            raise MoveError(Message("odds.derived", name=name))
        if value < (low := low if isinstance(low, int) else -LARGEST_INTEGER):
            raise MoveError(Message("odds.too-low", name=name, limit=low))
        if value > (high := high if isinstance(high, int) else LARGEST_INTEGER):
            raise MoveError(Message("odds.too-high", name=name, limit=high))
        given[variable["id"]] = value
    result = with_starts(bundle, {key: _always(value) for key, value in given.items()})
    # A hero may also be given things, which must not add to these.
    last: Code = [{"op": "set-start", "variable": key, "value": to} for key, to in given.items()]
    if heroes := {each["hero"] for each in bundle["books"] if "hero" in each}:
        result["routines"] = [
            {**x, "code": [*x["code"][:-1], *last, x["code"][-1]]} if x["id"] in heroes else x
            for x in result["routines"]
        ]
    return result


def _always(value: int) -> Callable[[Expression], Expression]:
    return lambda _: value


def _named(bundle: Bundle, name: str) -> Variable:
    variables = [each for each in bundle["variables"] if each["kind"] != "memory"]
    # Later ones win: a name over an alias, and that over a label.
    known = {fold(each["label"]): each for each in variables} | by_any_name(bundle)
    if fold(name) in known:
        return known[fold(name)]
    hint: Message | str = ""
    if close := difflib.get_close_matches(fold(name), known, 1):
        hint = Message("findings.did-you-mean", name=known[close[0]]["name"])
    elif stats := [each["name"] for each in variables if is_reported(each)]:
        hint = Message("odds.stats", names=", ".join(stats))
    raise MoveError(Message("odds.unknown-stat", name=name, hint=hint))
