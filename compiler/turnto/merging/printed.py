"""The book as it would be printed now, with each of the author's words traced to the source."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from turnto.export.docx.sent_copy import name_digest
from turnto.merging.cells import words_of
from turnto.merging.tokens import BOX, BULLET, PICTURE, Passage, Stream
from turnto.model.book import Book, Volume
from turnto.model.numbering.shuffle import number_paragraphs
from turnto.names import is_number
from turnto.paper import document
from turnto.paper.excerpt import LenientPrinter, LenientWording, print_part
from turnto.syntax import ast
from turnto.wording.phrases import Run, Text


@dataclass
class Printed(Stream):
    homes: dict[Passage, ast.Node] = field(default_factory=dict)
    """The heading or the setting under which each passage stands."""
    paragraphs: dict[str, Passage] = field(default_factory=dict)
    """By key, and without their asides."""


def printed(book: Book) -> Printed:
    """Even of a book with errors, since the author may be in the middle of writing it."""
    now, wording = Printed(), _TracedWording(book, number_paragraphs(book))
    for volume in (each for each in book.volumes if not each.unwritten):
        # The title heads the first page, and then the story.
        title, author = ([*_settings(volume, name)][:1] for name in ("title", "author"))
        for settings in filter(None, ([*title, *author], title)):
            for each in settings:
                now.add_line([_typed(each, each.value)])
            now.homes[now.end_passage(None, None)] = settings[0]
        heroes = [each for each in book.heroes if book.volume_at(each.span) is volume]
        pages = [page for each in volume.chapters for page in each.pages]
        parts: list[ast.Hero | ast.Page | ast.Paragraph] = [*heroes, *pages, *volume.paragraphs]
        for part in parts:
            for section in print_part(book, wording, part, _TracedPrinter):
                now.add_line([_typed(part, section.title or "")])
                for line in _lines(section.blocks):
                    now.add_line([each._replace(text=BOX) if each.box else each for each in line])
                passage = now.end_passage(section.number, section.key and name_digest(section.key))
                now.homes[passage] = part
                if section.key:
                    now.paragraphs.setdefault(section.key, passage)
    return now


def _settings(volume: Volume, name: str) -> Iterator[ast.Setting]:
    return (each for file in volume.files for each in file.settings if each.name == name)


def _typed(node: ast.Node, text: str) -> Run:
    return Run(text, origin=words_of(node))


def _lines(blocks: list[document.Block]) -> Iterator[Text]:
    for block in blocks:
        match block:
            case document.Line():
                yield block.text
            case document.Option():
                yield from (block.text, *_lines(block.blocks))
            case document.Passage():
                yield from _lines(block.blocks)
            case document.Table():
                for scores, cell in block.rows:
                    yield from (scores, *_lines(cell))
            case document.Grid():
                yield from (cell for _, cells in block.rows for cell in cells)


class _TracedWording(LenientWording):
    def _typed(self, words: ast.Words | ast.Value) -> Run:
        return super()._typed(words)._replace(origin=words_of(words))

    def number(self, target: ast.Target) -> Text:
        if self._is_missing(target):
            # A dead link is still a link, which a correction may mend.
            return [Run(target.local if is_number(target.local) else "0", target=target)]
        return [each._replace(target=target) for each in super().number(target)]

    def outcome(self, outcome: ast.Outcome, owner: ast.Branching) -> Text:
        own = outcome.label
        return [_typed(outcome, own)] if own else super().outcome(outcome, owner)


class _TracedPrinter(LenientPrinter):
    def _statement(self, statement: ast.Statement, following: ast.Block) -> list[document.Block]:
        blocks: list[document.Block]
        if isinstance(statement, ast.Picture):
            shown = ([Run(PICTURE)], [_typed(statement, statement.caption)])
            blocks = [document.Line("prose", each) for each in shown]
        elif isinstance(statement, ast.SceneBreak):
            blocks = [document.Line("prose", [Run("* * *")])]
        else:
            blocks = super()._statement(statement, following)
        for each in blocks:
            if isinstance(each, document.Line | document.Option):
                each.text = [run._replace(origin=run.origin or statement) for run in each.text]
            if isinstance(each, document.Option) and not each.is_boxed:
                each.text.insert(0, Run(f"{BULLET} ", origin=statement))
        return blocks
