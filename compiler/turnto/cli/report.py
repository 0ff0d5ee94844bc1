"""`--report`, and the progress bar of the readers that it needs."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from turnto.cli import options
from turnto.cli.console import Console
from turnto.cli.walkthroughs import replay_command
from turnto.messages import Message

if TYPE_CHECKING:
    from turnto.analysis.playtest.result import Playtest
    from turnto.analysis.playtest.run import Progress
    from turnto.analysis.proof.result import Proof
    from turnto.analysis.report.odds import OddsTable
    from turnto.model.book import Book


def _html_file(_: click.Context, __: click.Parameter, path: Path | None) -> Path | None:
    if path and path.suffix.lower() not in (".html", ".htm"):
        raise click.BadParameter(f"{str(path)!r} does not end in .html.")
    return path


report_option: options.Decorator = click.option(
    "--report",
    type=options.ANY_PATH,
    callback=_html_file,
    metavar="FILE.html",
    help="Write a page with the map and charts.",
)


def save_report(
    console: Console,
    book: "Book",
    path: Path,
    file: Path,
    *,
    playtest: "Playtest | None" = None,
    proof: "Proof | None" = None,
    odds: "OddsTable | None" = None,
    first_book: str | None = None,
    others: dict[Path, bytes] | None = None,
) -> None:
    """`path` is the book's, as the author gave it."""
    from turnto.analysis.report.run import write_report

    with progress_bar(console) as progress:
        write_report(
            book,
            file,
            playtest=playtest,
            proof=proof,
            odds=odds,
            first_book=first_book,
            jobs=None,
            language=console.language,
            progress=progress,
            command=partial(replay_command, path=path),
            others=others,
        )
    console.say("wrote", err=console.as_json, path=file)


@contextmanager
def progress_bar(console: Console) -> Iterator["Progress | None"]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich import progress
    from rich.console import Console as Terminal

    bar = progress.Progress(
        progress.TextColumn(Message("playtest.progress").render(console.language)),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
        console=Terminal(stderr=True),
        transient=True,
        # Its own thread would make it unsafe to fork the workers.
        auto_refresh=False,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    task = bar.add_task("", visible=False)
    with bar:
        yield lambda done, runs: bar.update(
            task, completed=done, total=runs, visible=True, refresh=True
        )
