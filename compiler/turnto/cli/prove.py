"""`prove`."""

from pathlib import Path

import click

import turnto
from turnto.analysis.proof.result import Proof
from turnto.analysis.walkthroughs import Walkthrough
from turnto.cli import options
from turnto.cli.console import Console
from turnto.cli.output import Styled, show
from turnto.cli.report import report_option, save_report
from turnto.cli.walkthroughs import replay_command, route_lines
from turnto.diagnostics import stopping, without_consequences
from turnto.files.output import write_files
from turnto.messages import Message
from turnto.walks.discovery import find_walks

_MOST_LISTED = 15


@options.command()
@options.book
@click.option(
    "--reach", multiple=True, metavar="PARAGRAPH", help="Ask whether a play can get there."
)
@click.option("--obtain", multiple=True, metavar="NAME", help="Ask whether a play can gain that.")
@options.seconds("How long to search.  [default: from 6 to 40, by the book's size]")
@click.option(
    "--book", "first_book", metavar="FOLDER", help="In a series, begin only in this book."
)
@options.output_file(
    "--walk",
    (".walk",),
    "Save the walkthrough: that of the first question, or else of the victory.",
)
@report_option
@options.strict
def prove(
    console: Console,
    path: Path,
    reach: tuple[str, ...],
    obtain: tuple[str, ...],
    seconds: float | None,
    first_book: str | None,
    walk: Path | None,
    report: Path | None,
    strict: bool,
    output: str,
) -> int:
    """Say whether the book can be won, and what no play can do."""
    book = console.load(path)
    proof = turnto.prove(
        book,
        seconds=seconds,
        reach=reach,
        obtain=obtain,
        book=first_book,
        walks=find_walks(path),
        language=console.language,
    )
    play = proof.answers[0].walkthrough if proof.answers else proof.walkthrough
    walks = {walk: play.as_walk(book.language).encode()} if walk and play else {}
    if report and proof.was_searched:
        save_report(console, book, path, report, proof=proof, first_book=first_book, others=walks)
    else:
        write_files(walks)
    if output == "json":
        console.json(proof.to_json())
    else:
        _Printer(console, path).proof(proof, len(book.paragraphs))
        if book.origin and proof.was_searched and not proof.has_victory:
            phrase = "no-victory" if console.rules else "only-links"
            show(Message(f"importing.{phrase}").render(console.language))
    if walk and play:
        console.say("wrote", err=output == "json", path=walk)
    elif walk:
        show(Message("proof.no-walk", path=walk).render(console.language), err=True)
    return 1 if stopping(proof.diagnostics, strict) else 0


class _Printer:
    def __init__(self, console: Console, path: Path) -> None:
        self._console = console
        self._path = path

    def proof(self, proof: Proof, paragraphs: int) -> None:
        for diagnostic in without_consequences(proof.diagnostics):
            self._console.diagnostics([diagnostic])
            if diagnostic in proof.examples:
                self._route(proof.examples[diagnostic])
        if not proof.was_searched:
            self._say("mend-first", bold=True)
            return
        self._fatal_choices(proof)
        self._undecided(proof)
        self._say(proof.verdict if proof.has_victory else "no-victory-written", bold=True)
        if proof.walkthrough and not proof.answers:
            self._route(proof.walkthrough)
        for each in proof.answers:
            self._say(f"{each.question}-{each.answer}", bold=True, name=each.name)
            if each.walkthrough:
                self._route(each.walkthrough)
        self._say("reached", reached=proof.reached, paragraphs=paragraphs)
        if proof.awaits_a_book:
            self._say("awaits-a-book")
        elif proof.verdict == "unknown":
            self._say("needs-more")
        elif proof.exhaustive or not proof.undecided:
            self._say("all-plays" if proof.exhaustive else "all-decided")

    def _say(self, phrase: str, bold: bool = False, **values: object) -> None:
        show(Styled(Message(f"proof.{phrase}", **values).render(self._console.language), bold=bold))

    def _route(self, play: Walkthrough) -> None:
        for line in route_lines(play, self._console.language):
            show(line)
        self._say("replay", command=replay_command(play, self._path))
        show()

    def _fatal_choices(self, proof: Proof) -> None:
        for always in (True, False):
            choices = [each for each in proof.fatal_choices if each.always == always]
            if not choices:
                continue
            self._say("fatal-always" if always else "fatal-sometimes", bold=True)
            for each in choices[:_MOST_LISTED]:
                self._say("fatal", **vars(each))
                if not always:
                    self._say("fatal-as-in", command=replay_command(each.walkthrough, self._path))
            self._more(len(choices))

    def _undecided(self, proof: Proof) -> None:
        if proof.undecided:
            self._say("undecided", bold=True)
            for each in proof.undecided[:_MOST_LISTED]:
                self._say(f"undecided-{each.about}", **vars(each))
            self._more(len(proof.undecided))

    def _more(self, count: int) -> None:
        if count > _MOST_LISTED:
            self._say("more", count=count - _MOST_LISTED)
        show()
