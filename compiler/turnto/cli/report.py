"""`--report`, for every command that has it."""

from functools import partial
from pathlib import Path

from turnto.analysis.odds.result import Odds
from turnto.analysis.playtest.result import Playtest
from turnto.analysis.proof.result import Proof
from turnto.cli import options
from turnto.cli.console import Console
from turnto.cli.progress import progress_bar
from turnto.cli.walkthroughs import replay_command
from turnto.files.output import write_files
from turnto.model.book import Book

report_option = options.output_file(
    "--report", (".html", ".htm"), "Write a page with the map and charts."
)


def save_report(
    console: Console,
    book: Book,
    path: Path,
    file: Path,
    *,
    playtest: Playtest | None = None,
    proof: Proof | None = None,
    odds: Odds | None = None,
    first_book: str | None = None,
    others: dict[Path, bytes] | None = None,
) -> None:
    """`path` is the book's, as the author gave it. `others` are written too, all or none."""
    from turnto.analysis.playtest.run import playtest_book
    from turnto.analysis.report.page import render_report

    language, command = console.language, partial(replay_command, path=path)
    with progress_bar(language) as progress:
        playtest = playtest or playtest_book(
            book, first_book=first_book, jobs=None, language=language, progress=progress
        )
    page = render_report(book, playtest, proof=proof, odds=odds, language=language, command=command)
    write_files({file: page.encode(errors="replace"), **(others or {})})
    console.say("wrote", err=console.as_json, path=file)
