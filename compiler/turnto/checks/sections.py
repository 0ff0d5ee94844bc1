"""A book cut at its headings, with each piece walked once for all the checks."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import Literal, NamedTuple

from turnto.checks.operands import operands
from turnto.diagnostics import Span
from turnto.model.book import Book
from turnto.syntax import ast
from turnto.syntax.traversal import Clause, clauses, inlines, within


class Reference(NamedTuple):
    target: ast.Target
    kind: Literal["link", "detour", "printed"]
    """A `printed` one, on a page or in `as "…"`, shows a number and leads nowhere."""
    link: ast.Link | None = None


class Section:
    """A paragraph, a page, or (with no heading) the top of a file."""

    def __init__(self, heading: ast.Paragraph | ast.Page | None, body: ast.Block) -> None:
        self.heading = heading
        self.paragraph = heading if isinstance(heading, ast.Paragraph) else None
        self.body = body
        self.clauses = list(clauses(body))
        self.operands = [operand for clause in self.clauses for operand in operands(clause)]
        self.references = [each for clause in self.clauses for each in self._references(clause)]
        if self.paragraph:
            self.references += (Reference(each, "link") for each in self.paragraph.leads_to)
        self.broken = [clause for clause in self.clauses if isinstance(clause, ast.Broken)]

    def _references(self, clause: Clause) -> Iterator[Reference]:
        if isinstance(clause, (ast.Jump, ast.Secret)):
            yield Reference(clause.target, "link")
        elif isinstance(clause, ast.Detour):
            yield Reference(clause.target, "detour")
        elif isinstance(clause, ast.RuleCall):
            passed = [*within(clause.call), *clause.leads_to]
            yield from (Reference(each, "link") for each in passed if isinstance(each, ast.Target))
        elif isinstance(clause, ast.Prose):
            on_page = isinstance(self.heading, ast.Page)
            yield from _links(clause.parts, "printed" if on_page else "link")
        if not isinstance(clause, ast.Outcome) and clause.wording:
            yield from _links(clause.wording, "printed")


def _links(parts: list[ast.Inline], kind: Literal["link", "printed"]) -> list[Reference]:
    return [
        Reference(part.target, kind, part) for part in inlines(parts) if isinstance(part, ast.Link)
    ]


class Sections:
    """All of them, in source order."""

    def __init__(self, book: Book) -> None:
        self._by_file = {
            file.path: [
                Section(None, file.preamble),
                *(Section(heading, heading.body) for heading in file.sections),
            ]
            for file in book.files
        }
        self._in_rules = [Section(None, [])]

    def __iter__(self) -> Iterator[Section]:
        for sections in self._by_file.values():
            yield from sections

    def paragraphs(self) -> Iterator[tuple[Section, ast.Paragraph]]:
        return ((section, section.paragraph) for section in self if section.paragraph)

    def at(self, span: Span) -> Section:
        sections = self._by_file.get(span.file, self._in_rules)
        return sections[bisect_right(sections, span.line, key=_first_line) - 1]


def _first_line(section: Section) -> int:
    return section.heading.span.line if section.heading else 0
