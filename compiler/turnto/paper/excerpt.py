"""One paragraph, page or hero as a printed document, even if the book has errors.

The wording takes a checked book for granted, and on any other it may raise anything. So each line
is tried by itself, and one that fails is given as the author typed it.
"""

from contextlib import suppress
from dataclasses import dataclass

from turnto.codegen.paper_text import BookWording
from turnto.model.book import Book, Volume
from turnto.model.heroes import StartValues
from turnto.model.numbering.shuffle import Numbers
from turnto.paper.assembly import mark_full_pages
from turnto.paper.document import Block, Document, Line, Passage, Section, Sheet
from turnto.paper.heroes import print_hero
from turnto.paper.lines import print_lines
from turnto.paper.passages import Printer, print_page, print_paragraph
from turnto.paper.typography import typeset
from turnto.syntax import ast
from turnto.syntax.traversal import Clause, blocks, statements
from turnto.wording.phrases import Run, Text

_NO_NUMBER = "?"


@dataclass
class Excerpt:
    document: Document
    """Its only sections are the one asked for and any asides of it."""
    leads_to: dict[int, str]
    """The key of the paragraph for each `Run.number`. Those into other books are below 0."""
    is_whole: bool
    """Every line could be worded."""


def make_excerpt(
    book: Book, numbers: Numbers, part: ast.Paragraph | ast.Page | ast.Hero
) -> Excerpt:
    volume = book.volume_at(part.span)
    if isinstance(part, ast.Paragraph) and book.paragraphs.get(part.name.key) is not part:
        # It is a duplicate, so any asides of that name are the other's.
        numbers = {part.name.key: 0} | {
            key: each for key, each in numbers.items() if "#" not in key
        }
    wording = LenientWording(book, numbers)
    sections = print_part(book, wording, part, LenientPrinter)
    mark_full_pages(sections, volume)
    document = Document(
        title=volume.title,
        author=volume.author,
        language=book.language,
        words=book.style.catalogue("paper")["heading"],
        how_to_play=[],
        sheet=Sheet([], False, False, False, [], []),
        sections=sections,
    )
    own = {each.number: each.key for each in sections if each.number and each.key}
    return Excerpt(typeset(document), own | wording.leads_to, wording.is_whole)


class LenientWording(BookWording):
    def __init__(self, book: Book, numbers: Numbers) -> None:
        super().__init__(book, numbers)
        self.leads_to: dict[int, str] = {}
        self.is_whole = True

    def number(self, target: ast.Target) -> Text:
        if self._is_missing(target):
            return [Run(_NO_NUMBER, strong=True, target=target)]
        text = super().number(target)
        if target.key not in self._book.paragraphs:
            return text
        if not target.is_external:
            self.leads_to[self.numbers[target.key]] = target.key
            return text
        # On paper these are no links, and their numbers may be this book's too.
        label = -1 - len(self.leads_to)
        self.leads_to[label] = target.key
        return [run._replace(number=label, target=None) if run.number else run for run in text]

    def jump(self, target: ast.Target) -> Text:
        if self._is_missing(target):
            return self.phrases.say("flow.jump", number=self.number(target))
        return super().jump(target)

    def _is_missing(self, target: ast.Target) -> bool:
        return target.key not in self.numbers and not self._book.is_unwritten(target.key)


class LenientPrinter(Printer):
    wording: LenientWording

    def _statement(self, statement: ast.Statement, following: ast.Block) -> list[Block]:
        if not isinstance(statement, ast.Broken):
            with suppress(Exception):
                return super()._statement(statement, following)
        self.wording.is_whole = False
        return self._as_typed(statement)

    def short(self, block: ast.Block) -> Text:
        with suppress(Exception):
            return super().short(block)
        return []

    def _as_typed(self, clause: Clause) -> list[Block]:
        if isinstance(clause, ast.Conditional):
            return [each for branch in clause.branches for each in self._as_typed(branch)]
        if isinstance(clause, ast.Branching):
            listed = clause.listed if isinstance(clause, ast.RuleCall) else clause.outcomes
            below = [each for outcome in listed for each in self._as_typed(outcome)]
        else:
            bodies = (
                [clause.body] if isinstance(clause, ast.Branch | ast.Outcome) else blocks(clause)
            )
            # A jump at the end of this very line is shown with it.
            line = clause.span.row
            below = self.block([each for body in bodies for each in body if each.span.row != line])
        typed = Line("unprintable", [Run(clause.span.source_line.strip())])
        return [typed, Passage(below)] if below else [typed]


def print_part(
    book: Book,
    wording: LenientWording,
    part: ast.Paragraph | ast.Page | ast.Hero,
    kind: type[LenientPrinter],
) -> list[Section]:
    if isinstance(part, ast.Paragraph):
        return print_paragraph(book, wording, part, kind)
    volume = book.volume_at(part.span)
    if isinstance(part, ast.Hero):
        return _hero(book, volume, wording, part)
    page = print_page(book, wording, part, kind)
    page.blocks += _opening(volume, wording, part)
    return [page]


def _hero(book: Book, volume: Volume, wording: LenientWording, hero: ast.Hero) -> list[Section]:
    """Its steps are worded together, so one that fails leaves them all as they were typed."""
    if not any(isinstance(each, ast.Broken) for each in statements(hero.body)):
        with suppress(Exception):
            return print_hero(book, wording, StartValues(book, volume))
    wording.is_whole = False
    typed = (each.strip() for each in hero.span.chunk.lines[hero.span.row :])
    return [Section(None, hero.title, [Line("unprintable", [Run(each)]) for each in typed if each])]


def _opening(volume: Volume, wording: LenientWording, page: ast.Page) -> list[Block]:
    """What the rules add to the last page before a chapter's paragraphs."""
    for chapter in (each for each in volume.chapters if each.pages[-1:] == [page]):
        try:
            return print_lines(wording.paper_text.of_opening(chapter, on_paper=True))
        except Exception:
            wording.is_whole = False
    return []
