"""A book cut at its headings, with each piece walked once for all the checks."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain
from typing import Literal, NamedTuple, TypeVar

from turnto.diagnostics import Span
from turnto.model.book import Book
from turnto.model.operands import Operand, operands
from turnto.syntax import ast
from turnto.syntax.traversal import Clause, clauses, inlines, own_targets

_Clause = TypeVar("_Clause", bound=Clause)


class Reference(NamedTuple):
    target: ast.Target
    kind: Literal["link", "detour", "printed"]
    """A `printed` one, on a page or in `as "…"`, shows a number and leads nowhere."""
    link: ast.Link | None = None


class Section:
    """A paragraph, a page, or (with no heading) the top of a file."""

    __slots__ = (
        "body",
        "broken",
        "clauses",
        "heading",
        "kinds",
        "operands",
        "paragraph",
        "references",
    )

    def __init__(self, heading: ast.Paragraph | ast.Page | None, body: ast.Block) -> None:
        self.heading = heading
        self.paragraph = heading if isinstance(heading, ast.Paragraph) else None
        self.body = body
        self.clauses = clauses(body)
        self.kinds = _with_bases(frozenset(map(type, self.clauses)))
        """The classes that its clauses are instances of."""
        self.operands: list[Operand] = []
        self.references: list[Reference] = []
        for clause in self.clauses:
            if type(clause) is ast.Jump and not clause.wording:
                self.references.append(Reference(clause.target, "link"))
            elif not _is_only_words(clause):
                self.operands += operands(clause)
                self.references += self._references(clause)
        if self.paragraph and self.paragraph.leads_to:
            self.references += (Reference(each, "link") for each in self.paragraph.leads_to)
        self.broken = self.each(ast.Broken)

    def each(self, kind: type[_Clause]) -> Sequence[_Clause]:
        if kind not in self.kinds:
            return ()
        return [clause for clause in self.clauses if isinstance(clause, kind)]

    def _references(self, clause: Clause) -> Iterator[Reference]:
        if isinstance(clause, ast.Prose):
            on_page = isinstance(self.heading, ast.Page)
            yield from _links(clause.parts, "printed" if on_page else "link")
        elif not isinstance(clause, ast.Branch | ast.Outcome):
            for target in own_targets(clause):
                yield Reference(target, "detour" if isinstance(clause, ast.Detour) else "link")
        if not isinstance(clause, ast.Outcome) and clause.wording:
            yield from _links(clause.wording, "printed")


@cache
def _with_bases(kinds: frozenset[type]) -> frozenset[type]:
    return frozenset(base for kind in kinds for base in kind.__mro__)


def _is_only_words(clause: Clause) -> bool:
    """True of most lines, which then have no names or links to look for."""
    if type(clause) is ast.Prose or (type(clause) is ast.Choice and clause.guards is ast.NO_GUARDS):
        return len(clause.parts) == 1 and type(clause.parts[0]) is ast.Words
    return False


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
        self._paragraphs = [(section, section.paragraph) for section in self if section.paragraph]

    def __iter__(self) -> Iterator[Section]:
        return chain.from_iterable(self._by_file.values())

    def paragraphs(self) -> Iterator[tuple[Section, ast.Paragraph]]:
        return iter(self._paragraphs)

    def each(self, kind: type[_Clause]) -> list[tuple[Section, _Clause]]:
        """Every clause of that class, with its section."""
        holders = [section for section in self if kind in section.kinds]
        return [(section, clause) for section in holders for clause in section.each(kind)]

    def at(self, span: Span) -> Section:
        sections = self._by_file.get(span.file, self._in_rules)
        return sections[bisect_right(sections, span.line, key=_first_line) - 1]


def _first_line(section: Section) -> int:
    return section.heading.span.line if section.heading else 0
