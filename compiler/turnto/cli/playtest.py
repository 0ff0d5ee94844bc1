"""`playtest`."""

from collections.abc import Iterable
from itertools import islice
from pathlib import Path

import click

import turnto
from turnto.analysis.figures import Figures
from turnto.analysis.playtest.result import Playtest, Problem
from turnto.api import refuse_errors
from turnto.cli import options
from turnto.cli.console import Console
from turnto.cli.output import Styled, show
from turnto.cli.progress import progress_bar
from turnto.cli.report import report_option, save_report
from turnto.cli.walkthroughs import replay_command
from turnto.limits import MAX_CHOICES
from turnto.messages import Message

_MOST_LISTED = 5
_MOST_NAMED = 30
_MOST_SOURCES = 3
_BAR = 30
_COLOURS = {"victory": "green", "death": "red", "stuck": "yellow"}


@options.command()
@options.book
@click.option(
    "--runs",
    type=click.IntRange(1, 10**9),
    metavar="N",
    help="How many readers.  [default: 10,000, or fewer where the rules are slow]",
)
@click.option("--seed", default=0, show_default=True, help="Which dice and picks they get.")
@click.option(
    "--max-choices",
    type=click.IntRange(1, 10**7),
    default=MAX_CHOICES,
    metavar="N",
    help=f"Count a run as unfinished after so many.  [default: {MAX_CHOICES:,}]",
)
@click.option(
    "--jobs",
    type=click.IntRange(min=1),
    metavar="N",
    help="How many cores to use. The result is the same.  [default: all]",
)
@options.first_book
@report_option
def playtest(
    console: Console,
    path: Path,
    runs: int | None,
    seed: int,
    max_choices: int,
    jobs: int | None,
    first_book: str | None,
    report: Path | None,
    output: str,
) -> int:
    """Send random readers through the book, and say what became of them."""
    from turnto.analysis.playtest.run import playtest_book

    book = console.load(path)
    refuse_errors(turnto.check(book, language=console.language, review=False))
    with progress_bar(console.language) as progress:
        result = playtest_book(
            book,
            runs=runs,
            seed=seed,
            max_choices=max_choices,
            first_book=first_book,
            jobs=jobs,
            language=console.language,
            progress=progress,
        )
    if output == "text":
        _Printer(console.language, path, result).everything()
    # Before the JSON, since a failure to write is a document of its own.
    if report:
        save_report(console, book, path, report, playtest=result)
    if output == "json":
        console.json(result.to_json())
    return 1 if result.faulted else 0


class _Printer:
    def __init__(self, language: str, path: Path, result: Playtest) -> None:
        self._language = language
        self._figures = Figures(language)
        self._path = path
        self._result = result

    def everything(self) -> None:
        result = self._result
        self._say("played", bold=True, runs=result.runs, choices=result.choices)
        self._endings()
        lengths = {"shortest": min(result.lengths), "longest": max(result.lengths)}
        self._say("length", bold=False, median=result.median_length, **lengths)
        self._say("coverage", visited=result.visited, paragraphs=len(result.visits))
        if result.unvisited:
            names = self._listed(result.unvisited, len(result.unvisited), _MOST_NAMED)
            self._say("unvisited", names=names)
        self._deadliest()
        self._problems("stuck-places", result.stuck, result.endings["stuck"] - result.faulted)
        self._problems("faults", result.faults, result.faulted)

    def _words(self, phrase: str, **values: object) -> str:
        values |= {key: self._figures.count(n) for key, n in values.items() if isinstance(n, int)}
        return Message(f"playtest.{phrase}", **values).render(self._language)

    def _say(self, phrase: str, bold: bool = False, **values: object) -> None:
        show(Styled(self._words(phrase, **values), bold=bold))

    def _listed(self, parts: Iterable[str], count: int, most: int) -> str:
        more = self._words("and-more", count=count - most) if count > most else ""
        return ", ".join(islice(parts, most)) + more

    def _endings(self) -> None:
        runs, endings = self._result.runs, self._result.endings
        widest = max(len(self._words(each)) for each in endings)
        digits = len(self._figures.count(runs))
        for outcome, count in endings.items():
            figures = (
                f"{self._figures.count(count):>{digits}} {self._figures.share(count, runs):>6}"
            )
            bar = "█" * round(_BAR * count / runs)
            coloured = ("  ", Styled(bar, _COLOURS.get(outcome))) if bar else ()
            show(f"  {self._words(outcome):<{widest}}  {figures}", *coloured)

    def _deadliest(self) -> None:
        if deadliest := self._result.deadliest:
            show()
            self._say("deadliest", bold=True)
        for each in deadliest[:_MOST_LISTED]:
            line = self._words("deaths", **vars(each))
            if each.came_from:
                ways = (f"{name} ({self._figures.count(n)})" for name, n in each.came_from.items())
                listed = self._listed(ways, len(each.came_from), _MOST_SOURCES)
                line += self._words("came-from", paragraphs=listed)
            show(line)
        self._more(len(deadliest))

    def _problems(self, heading: str, problems: list[Problem], runs: int) -> None:
        if problems:
            show()
            self._say(heading, bold=True, runs=runs)
        for each in problems[:_MOST_LISTED]:
            # A run-time error's message says where it is.
            place = "" if each.walkthrough.error else f"{each.file}:{each.line}: "
            self._say("mishap", message=place + each.message, runs=each.runs)
            self._say("replay", command=replay_command(each.walkthrough, self._path))
        self._more(len(problems))

    def _more(self, count: int) -> None:
        if count > _MOST_LISTED:
            self._say("more", count=count - _MOST_LISTED)
