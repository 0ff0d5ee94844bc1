"""The report: one page that fetches nothing and runs no script."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from turnto.analysis.figures import Figures
from turnto.analysis.odds.result import Odds, OddsWords
from turnto.analysis.playtest.result import Outcome, Playtest
from turnto.analysis.proof.result import Proof
from turnto.analysis.report import charts
from turnto.analysis.report.heat_map import HeatMap
from turnto.analysis.walkthroughs import Walkthrough, entered
from turnto.graphs.drawing import draw
from turnto.graphs.graph import make_graph
from turnto.messages import Message
from turnto.model.book import Book
from turnto.model.links import written_links
from turnto.model.numbering.shuffle import number_paragraphs
from turnto.resources import template_file, templates
from turnto.syntax import ast

_STYLES = ("page", "map", "charts")


def render_report(
    book: Book,
    playtest: Playtest | None,
    *,
    proof: Proof | None = None,
    odds: Odds | None = None,
    language: str | None = None,
    command: Callable[[Walkthrough], str] | None = None,
) -> str:
    """A book with errors has no playtest. `command` gives the line that replays a play."""
    language = language or book.language
    figures = Figures(language)
    graph = make_graph(book, number_paragraphs(book), written_links(book))
    # The numbers depend on a shuffle, which this page is not told.
    heat = HeatMap(draw(graph, numbered=False), playtest)
    # A chart of no victories would be empty, and deaths still show what the dice are worth.
    is_lost = playtest and not playtest.endings["victory"] and playtest.endings["death"]
    charted: Outcome = "death" if is_lost else "victory"
    styles = (template_file(f"report/{name}.css").read_text(encoding="utf-8") for name in _STYLES)
    return (
        templates()
        .get_template("report/page.html")
        .render(
            book=book,
            language=language,
            style="\n".join(styles),
            say=partial(_say, language),
            count=figures.count,
            share=figures.share,
            playtest=playtest,
            proof=proof,
            odds=odds,
            odds_words=odds and OddsWords(odds, language),
            heat=heat,
            titles={each.name.full: each.title for each in book.paragraphs.values()},
            finishes=_finishes(playtest) if playtest else [],
            charted=charted,
            charts=charts,
            codewords=find_codewords(book),
            command=command,
            entered=entered,
        )
    )


def _say(language: str, phrase: str, /, **values: object) -> str:
    return Message(phrase if "." in phrase else f"report.{phrase}", **values).render(language)


def _finishes(playtest: Playtest) -> list[tuple[str, Outcome, int]]:
    """The commonest first. Deaths have their own table, and an unfinished run stops anywhere."""
    found = [
        (name, outcome, runs)
        for name, endings in playtest.last_paragraphs.items()
        for outcome, runs in endings.items()
        if runs and outcome not in ("death", "unfinished")
    ]
    return sorted(found, key=lambda each: -each[2])


@dataclass
class Codeword:
    """Each list has paragraphs' names, or the title of a page whose data does it."""

    name: str
    gained: list[str] = field(default_factory=list)
    lost: list[str] = field(default_factory=list)
    tested: list[str] = field(default_factory=list)
    passed: list[str] = field(default_factory=list)
    """Handed to a rule, which may do any of the three."""


def find_codewords(book: Book) -> list[Codeword]:
    """Where the text gives, takes and tests each."""
    words = {
        key: Codeword((each.origin or each).name.text)
        for key, each in book.names.items()
        if each.kind == "codeword"
    }
    for section in book.summaries:
        if section.heading is None:
            continue
        heading = section.heading
        place = heading.name.full if isinstance(heading, ast.Paragraph) else heading.title
        for name, role, _ in section.uses:
            if name.key in words:
                _note(words[name.key], "has" if role in ("number", "amount") else role, place)
    return list(words.values())


def _note(word: Codeword, role: str, place: str) -> None:
    lists = {
        "gain": [word.gained],
        "lose": [word.lost],
        "pay": [word.tested, word.lost],
        "has": [word.tested],
        "passed": [word.passed],
    }
    for places in lists.get(role, ()):
        if place not in places[-1:]:
            places.append(place)
