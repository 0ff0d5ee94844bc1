"""`--report`, for every command that has it."""

from collections.abc import Callable
from pathlib import Path

from turnto.analysis.playtest.result import Playtest
from turnto.analysis.playtest.run import Progress, playtest_book
from turnto.analysis.proof.result import Proof
from turnto.analysis.report.odds import OddsTable
from turnto.analysis.report.page import render_report
from turnto.analysis.walkthroughs import Walkthrough
from turnto.files.output import write_files
from turnto.model.book import Book


def write_report(
    book: Book,
    file: Path,
    *,
    playtest: Playtest | None = None,
    proof: Proof | None = None,
    odds: OddsTable | None = None,
    first_book: str | None = None,
    jobs: int | None = 1,
    language: str | None = None,
    progress: Progress | None = None,
    command: Callable[[Walkthrough], str] | None = None,
    others: dict[Path, bytes] | None = None,
) -> None:
    """Without a playtest it runs the default one. `others` are written with it, all or none.

    The book must have no errors, unless `proof` lists them; the page then has no readers.
    """
    if playtest is None and (proof is None or proof.was_searched):
        playtest = playtest_book(
            book, first_book=first_book, jobs=jobs, language=language, progress=progress
        )
    page = render_report(book, playtest, proof=proof, odds=odds, language=language, command=command)
    write_files({file: page.encode(errors="replace"), **(others or {})})
