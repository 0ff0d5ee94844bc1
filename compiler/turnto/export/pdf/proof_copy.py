"""`--proof`: the book in source order, with names, incoming links and findings in the margin."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from turnto.diagnostics import Diagnostic
from turnto.export.pdf.assets import Asset
from turnto.export.pdf.in_parts import render_in_parts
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

_MOST_LINKS_LISTED = 30
_LONGEST_PART = 600_000
"""In characters of HTML: about 500 paragraphs, which take 400 MB to set."""


@dataclass
class _Entry:
    section: Section
    name: str = ""
    place: str = ""
    sources: list[tuple[int, str, bool]] = field(default_factory=list)
    """Each paragraph that leads here: its number, its name, and whether it is in this volume."""
    findings: list[Diagnostic] = field(default_factory=list)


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
    return render_in_parts(
        (partial(markup.part, entries=each, others=others, words=words) for each in parts), assets
    )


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
            yield _Entry(own, name.text, _place(book, paragraph), links, findings[name.full])
            yield from (_Entry(each, sources=[described(name.key)]) for each in asides)


def _place(book: Book, section: ast.Paragraph | ast.Page) -> str:
    return f"{section.span.file}:{book.line(section.span)}"
