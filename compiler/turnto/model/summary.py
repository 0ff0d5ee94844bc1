"""One chunk of a story, bound to its book and walked once for all who read it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import Literal, NamedTuple, TypeVar

from turnto.model.bare_groups import adopt_groups
from turnto.model.guards import tie_guards
from turnto.model.lookups import Lookups
from turnto.model.operands import CHANGING_ROLES, Operand, group_uses, operands, uses
from turnto.model.rules.calls import NO_BINDINGS, Bindings, bind_calls
from turnto.model.rules.variables import bind_names
from turnto.syntax import ast
from turnto.syntax.story import parse_chunk
from turnto.syntax.traversal import Clause, clauses, inlines, own_targets

_Clause = TypeVar("_Clause", bound=Clause)


class Reference(NamedTuple):
    target: ast.Target
    kind: Literal["link", "detour", "printed"]
    """A `printed` one, on a page or in `as "…"`, shows a number and leads nowhere."""
    link: ast.Link | None = None


def summarise(parsed: ast.ChunkTree, book: Lookups) -> "Summary":
    tree = parse_chunk(parsed.chunk, book.command) if parsed.is_taken else parsed
    parsed.is_taken = True
    bind_names(tree.body, book.spellings())
    summary = Summary(tree, bind_calls(tree.body, book) if tree.has_calls else NO_BINDINGS)
    if summary.names and not (spellings := book.group_spellings()).isdisjoint(summary.names):
        calls = adopt_groups(tree.body, summary.uses, spellings, book)
        summary = Summary(tree, bind_calls(calls, book, summary.bindings))
    if summary.changed and (flags := book.modifying_flags()):
        for name in (each.name for each in summary.uses):
            name.modifies = flags.get(name.key, ())
    if tree.has_ties and isinstance(tree.heading, ast.Paragraph):
        findings = summary.bindings.findings + tie_guards(tree.body, book.exclusive_names())
        summary.bindings = replace(summary.bindings, findings=findings)
    return summary


class Summary:
    """A paragraph, a page, or (with no heading) some lines at the top of a file."""

    def __init__(self, tree: ast.ChunkTree, bindings: Bindings) -> None:
        self.tree, self.chunk, self.bindings = tree, tree.chunk, bindings
        self.heading = tree.heading
        self.paragraph = tree.heading if isinstance(tree.heading, ast.Paragraph) else None
        self.key = self.paragraph.name.key if self.paragraph else None
        self.clauses = clauses(tree.body)
        self.kinds = _with_bases(frozenset(map(type, self.clauses)))
        """The classes that its clauses are instances of."""
        self.broken = self.each(ast.Broken)
        self.operands: list[Operand] = []
        self.references: list[Reference] = []
        for clause in self.clauses:
            if type(clause) is ast.Jump and not clause.wording:
                self.references.append(Reference(clause.target, "link"))
            elif not _is_only_words(clause):
                self.operands += operands(clause)
                self.references += self._references(clause)
        self.uses = [*uses(self.operands)] if self.operands else []
        self.names = tuple([each.name.key for each in self.uses]) if self.uses else ()
        """This and the next two are keys."""
        self.changed = tuple([name.key for name, role, _ in self.uses if role in CHANGING_ROLES])
        self.targets = tuple([each.target.key for each in self.references])
        self.groups = [*group_uses(self.operands)] if bindings is not NO_BINDINGS else []
        for role, call in self.groups:
            if call.group and role in CHANGING_ROLES:
                self.changed += (*call.group.keys, *call.group.within)
        in_series = self.references if self.chunk.home else ()
        self.external = tuple([each for each in in_series if each.target.is_external])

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
                returns = isinstance(clause, ast.Detour) or target in self.bindings.detours
                yield Reference(target, "detour" if returns else "link")
        if not isinstance(clause, ast.Outcome) and clause.wording:
            yield from _links(clause.wording, "printed")
        for wording in clause.guards.wordings.values() if isinstance(clause, ast.Choice) else ():
            yield from _links(wording, "printed")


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
