"""`--proof`: the book in source order, with names, incoming links and findings in the margin."""

import gc
import io
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from textwrap import shorten
from typing import Any, NamedTuple

from pypdf import PageObject, PdfWriter
from pypdf.generic import ArrayObject, Fit, FloatObject, NameObject, NullObject, RectangleObject

from turnto.diagnostics import Diagnostic
from turnto.export.pdf.assets import Asset
from turnto.export.pdf.engine import Engine
from turnto.export.pdf.internals import PIXELS_IN_AN_INCH
from turnto.export.pdf.markup import Markup
from turnto.model.book import Book, Volume
from turnto.model.design import Design
from turnto.model.links import written_links
from turnto.model.numbering.shuffle import Numbers
from turnto.paper.assembly import make_document
from turnto.paper.document import Section
from turnto.paper.typography import typeset
from turnto.resources import catalogue
from turnto.syntax import ast
from turnto.syntax.brackets import brackets_in
from turnto.syntax.gc import collector_paused
from turnto.syntax.traversal import mechanics, statements

_MOST_LINKS_LISTED = 30
_MOST_LETTERS_QUOTED = 40
_LONGEST_PART = 600_000
"""In characters of HTML: about 500 paragraphs, which take 400 MB to set."""
_POINTS = 72 / PIXELS_IN_AN_INCH


@dataclass
class _Entry:
    section: Section
    name: str = ""
    place: str = ""
    sources: list[tuple[int, str, bool]] = field(default_factory=list)
    """Each paragraph that leads here: its number, its name, and whether it is in this volume."""
    findings: list[Diagnostic] = field(default_factory=list)
    mechanics: list[tuple[str, str]] = field(default_factory=list)
    """The words of each command in a sentence, with its guards and commands as written."""


class _ProofMarkup(Markup):
    def entry(self, entry: _Entry, **values: object) -> str:
        return self._render("proof/entry.html", entry=entry, most=_MOST_LINKS_LISTED, **values)

    def part(self, first_page: int, **values: object) -> str:
        return self._render("proof/copy.html", first_page=first_page, **values)


def render_proof(
    book: Book, numbers: Numbers, volume: Volume, diagnostics: Sequence[Diagnostic]
) -> bytes:
    document = typeset(make_document(book, numbers, volume))
    entries = list(_entries(book, numbers, volume, document.sections, diagnostics))
    placed = {finding for entry in entries for finding in entry.findings}
    paths = [*(each.path for each in volume.files), *(each.path for each in book.rules.files)]
    own_files = {str(Path(book.folder, path)) for path in paths}
    others = [
        (Path(each.file).name, each)
        for each in diagnostics
        if each not in placed and each.file in own_files
    ]
    assets: dict[str, Asset] = {}
    markup = _ProofMarkup(document, Design(), [], assets)
    words = catalogue(book.language, "proof-copy")
    parts = _in_parts([markup.entry(each, words=words) for each in entries])
    joiner = _Joiner()
    # It is set a part at a time, since WeasyPrint keeps all its boxes until it has written.
    with collector_paused(), closing(Engine(Design())) as engine:
        engine.assets.update(assets)
        for part in parts:
            joiner.add(engine, partial(markup.part, entries=part, others=others, words=words))
            gc.collect()
    return joiner.finish()


def _in_parts(entries: list[str]) -> Iterator[list[str]]:
    part, length = list[str](), 0
    for entry in entries:
        if length > _LONGEST_PART:
            yield part
            part, length = [], 0
        part.append(entry)
        length += len(entry)
    yield part


def _entries(
    book: Book,
    numbers: Numbers,
    volume: Volume,
    sections: list[Section],
    diagnostics: Sequence[Diagnostic],
) -> Iterator[_Entry]:
    printed: dict[str | None, list[Section]] = defaultdict(list)
    for section in sections:
        printed[section.key].append(section)
    sources: dict[str, list[str]] = defaultdict(list)
    for source, target in written_links(book):
        sources[target].append(source)
    findings: dict[str | None, list[Diagnostic]] = defaultdict(list)
    for finding in diagnostics:
        findings[finding.paragraph].append(finding)

    def described(key: str) -> tuple[int, str, bool]:
        name, is_here = book.paragraphs[key].name, book.volume_of(key) is volume
        return numbers[key], name.text if is_here else name.full, is_here

    pages = iter(printed[None])
    for chapter in volume.chapters:
        yield from (_Entry(next(pages), place=_place(book, page)) for page in chapter.pages)
        for paragraph in chapter.paragraphs:
            name = paragraph.name
            own, *asides = sorted(
                printed[name.key], key=lambda each: each.number != numbers[name.key]
            )
            links = sorted(map(described, sources[name.key]))
            place, written = _place(book, paragraph), [*_mechanics(paragraph)]
            yield _Entry(own, name.text, place, links, findings[name.full], written)
            yield from (_Entry(each, sources=[described(name.key)]) for each in asides)


def _mechanics(paragraph: ast.Paragraph) -> Iterator[tuple[str, str]]:
    """The page shows only their words, so nothing else would tell a proofreader what they do."""
    for prose in (each for each in statements(paragraph.body) if isinstance(each, ast.Prose)):
        written = (each for each in brackets_in(prose.line.text) if each.commands)
        own = mechanics(prose)
        # Each stretch of a line that pictures break up is a statement of its own.
        found = {prose.line.span(*each.whole): each for each in written} if own else {}
        for mechanic in own:
            _, guards, _, commands = found[mechanic.span]
            code = (prose.line.text[slice(*each)] for each in (guards, *commands) if each)
            words = "".join(each.text for each in mechanic.words if isinstance(each, ast.Words))
            if words:
                yield shorten(words, _MOST_LETTERS_QUOTED, placeholder="…"), " ".join(code)


def _place(book: Book, section: ast.Paragraph | ast.Page) -> str:
    return f"{section.span.file}:{book.line(section.span)}"


class _Place(NamedTuple):
    page: int
    points: list[float]
    """Of a spot or a rectangle, from the bottom left corner."""


class _Joiner:
    """Links and bookmarks cross from part to part, so they are put in at the end."""

    def __init__(self) -> None:
        self._pdf = PdfWriter()
        self._anchors: dict[str, _Place] = {}
        self._links: list[tuple[str, _Place]] = []
        self._bookmarks: list[tuple[int, str, _Place]] = []

    def add(self, engine: Engine, part: Callable[[int], str]) -> None:
        """`part` gives HTML that begins a page, from the number of that page."""
        first = len(self._pdf.pages)
        document = engine.lay_out(part(first + 1))
        for index, page in enumerate(document.pages, first):
            self._take_links(page, index)
        written = io.BytesIO(engine.write(document))
        if first:
            self._pdf.append(written)
        else:
            self._pdf = PdfWriter(clone_from=written)

    def _take_links(self, page: Any, index: int) -> None:
        def place(pixels: tuple[float, ...]) -> _Place:
            upright = (page.height - each if at % 2 else each for at, each in enumerate(pixels))
            return _Place(index, [round(each * _POINTS, 2) for each in upright])

        self._anchors.update({name: place(at[:2]) for name, at in page.anchors.items()})
        self._links += [(to, place(at)) for kind, to, at, _ in page.links if kind == "internal"]
        self._bookmarks += [(level, label, place(at)) for level, label, at, _ in page.bookmarks]
        page.anchors, page.links, page.bookmarks = {}, [], []

    def finish(self) -> bytes:
        pdf, pages = self._pdf, list(self._pdf.pages)
        for name, (index, rectangle) in self._links:
            if target := self._anchors.get(name):
                pdf.add_annotation(
                    pages[index], _link(rectangle, pages[target.page], target.points)
                )
        chapter = None
        for level, label, (index, spot) in self._bookmarks:
            parent, fit = None if level == 1 else chapter, Fit.xyz(*spot)
            item = pdf.add_outline_item(
                title=label, page_number=index, parent=parent, fit=fit, is_open=False
            )
            chapter = item if level == 1 else chapter
        pdf.pdf_header = "%PDF-1.7"
        pdf.write(whole := io.BytesIO())
        return whole.getvalue()


def _link(rectangle: list[float], page: PageObject, spot: list[float]) -> dict[str, object]:
    target = [page.indirect_reference, NameObject("/XYZ"), *map(FloatObject, spot), NullObject()]
    return {
        "/Type": "/Annot",
        "/Subtype": "/Link",
        "/Rect": RectangleObject(rectangle),
        "/Border": [0, 0, 0],
        "/A": {"/S": "/GoTo", "/D": ArrayObject(target)},
    }
