"""`odds`."""

import re
from pathlib import Path

import click

import turnto
from turnto.analysis.odds.result import Odds, OddsWords, RollOdds
from turnto.api import refuse_errors
from turnto.cli import options
from turnto.cli.console import Console
from turnto.cli.output import Styled, show
from turnto.cli.report import report_option, save_report
from turnto.errors import MoveError
from turnto.messages import Message

_SETTING = re.compile(r"(.+?)\s*=\s*([-−+]?[0-9]{1,18})")
_BAR = 20


@options.command()
@options.book
@click.option(
    "--set",
    "settings",
    multiple=True,
    metavar="STAT=N",
    help="Start with that value instead of the book's. May be repeated.",
)
@options.seconds("About how long to work.  [default: from 10 to 30, by the book's size]")
@options.first_book
@report_option
def odds(
    console: Console,
    path: Path,
    settings: tuple[str, ...],
    seconds: float | None,
    first_book: str | None,
    report: Path | None,
    output: str,
) -> None:
    """Work out the exact chances of every roll, and of victory."""
    book = console.load(path)
    starts = dict(_setting(part) for each in settings for part in each.split(","))
    refuse_errors(turnto.check(book, language=console.language, review=False))
    found = turnto.odds(book, starts=starts, book=first_book, seconds=seconds)
    if report:
        save_report(console, book, path, report, odds=found, first_book=first_book)
    if output == "json":
        console.json(found.to_json())
    else:
        _Printer(found, console.language).print()


def _setting(text: str) -> tuple[str, int]:
    match = _SETTING.fullmatch(text.strip())
    if match is None:
        raise MoveError(Message("odds.not-a-setting", text=text))
    return match[1], int(match[2].replace("−", "-"))


class _Printer:
    def __init__(self, found: Odds, language: str) -> None:
        self._odds = found
        self._words = OddsWords(found, language)
        names = [self._words.name(x, name) for x in found.rolls for name in x.outcomes or ()]
        self._width = min(max(map(len, names), default=0), 24)

    def print(self) -> None:
        rolls = self._odds.rolls
        if self._odds.example_hero:
            show(self._words.say("example-hero") + "\n")
        for hero in ("random_play", "start", None):
            if group := [each for each in rolls if each.hero == hero]:
                show(Styled(self._words.say(f"heading-{hero or 'unknown'}") + "\n", bold=True))
                for roll in group:
                    self._roll(roll)
                if hero is None:
                    show()
        if not rolls:
            show(self._words.say("no-rolls") + "\n")
        self._victory()

    def _roll(self, roll: RollOdds) -> None:
        name = Styled(roll.paragraph, bold=True)
        show(f"{roll.file}:{roll.line}: ", name, f": {roll.command}")
        if roll.outcomes is None:
            return
        for outcome, chance in roll.outcomes.items():
            fraction = roll.fractions.get(outcome, "")
            show(self._row(self._words.name(roll, outcome), self._width, chance, fraction))
        show("".join(f"  {note}\n" for note in self._words.notes(roll)))

    def _victory(self) -> None:
        found = self._odds
        if found.has_victory:
            show(Styled(self._words.say("heading-victory"), bold=True))
            self._table({"best-play": found.best_play, "random-play": found.random_play})
        else:
            show(Styled(self._words.say("no-victory"), bold=True))
        if found.endings:
            show(Styled("\n" + self._words.say("heading-endings"), bold=True))
            self._table({f"ending-{name}": x for name, x in found.endings.items() if x})
        else:
            show("\n" + self._words.say("too-many"))

    def _table(self, chances: dict[str, float | None]) -> None:
        rows = {self._words.say(phrase): chance for phrase, chance in chances.items()}
        width = max(map(len, rows))
        for name, chance in rows.items():
            unknown = f"  {name:<{width}}  {self._words.say('unknown')}"
            show(unknown if chance is None else self._row(name, width, chance))

    def _row(self, name: str, width: int, chance: float, fraction: str = "") -> str:
        bar = "█" * round(chance * _BAR)
        percent = self._words.percent(chance)
        return f"  {name:<{width}}  {percent:>7}  {bar:<{_BAR}}  {fraction}".rstrip()
