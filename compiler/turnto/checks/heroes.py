"""What cannot be a step of making the hero."""

from collections.abc import Iterator

from turnto.checks.lookups import BookLookups
from turnto.diagnostics import Finding, Span
from turnto.messages import with_hint
from turnto.model.book import Book
from turnto.model.heroes import StartValues
from turnto.model.summary import Summary
from turnto.model.values import constant
from turnto.syntax import ast
from turnto.syntax.traversal import Clause, clauses, inlines, own_targets

_STEPS = (
    *(ast.Prose, ast.Row, ast.Picture, ast.SceneBreak, ast.Medium, ast.Allow),
    *(ast.HeroChoice, ast.ReadyHero, ast.Roll, ast.Outcome, ast.RolledHero, ast.Spend),
    *(ast.Change, ast.Set, ast.Let, ast.Visit, ast.Conditional, ast.Branch, ast.RuleCall),
)


def hero_steps(section: Summary, book: BookLookups) -> Iterator[Finding]:
    for hero in section.each(ast.Hero):
        if not hero.body:
            yield _finding("syntax", hero.span, "empty")
        refused: set[int] = set()
        for line in clauses(hero.body):
            if isinstance(line, ast.Broken) or line.span.row in refused:
                continue
            if phrase := _misplaced(line):
                refused.add(line.span.row)
                yield _finding("syntax", line.span, phrase)
            else:
                yield from _of_step(line, book)


def _misplaced(line: Clause) -> str | None:
    if isinstance(line, ast.Exit | ast.Detour | ast.Secret):
        return "leads-away"
    if type(line) not in _STEPS or (
        isinstance(line, ast.Branch) and line.kind not in ("if", "else")
    ):
        return "not-a-step"
    parts = line.shown if isinstance(line, ast.Prose) else getattr(line, "parts", [])
    if any(isinstance(each, ast.Link) for each in inlines(parts + (_wording(line) or []))):
        return "leads-away"
    if isinstance(line, ast.RuleCall) and (rule := line.call.routine):
        if own_targets(line):
            return "leads-away"
        return "rule" if rule.choices or line.outcomes or line.inserts else None
    return None


def _wording(line: Clause) -> list[ast.Inline] | None:
    return None if isinstance(line, ast.Outcome) else line.wording


def _of_step(line: Clause, book: BookLookups) -> Iterator[Finding]:
    match line:
        case ast.Spend():
            if not line.wares and not line.body:
                yield _finding("syntax", line.span, "no-wares")
            for amount in (each.amount for each in line.wares):
                if amount.group or not amount.quantity or (constant(amount.quantity) or 0) < 1:
                    yield _finding("wrong-kind", amount.span, "ware")
        case ast.HeroChoice():
            seen = set()
            for row in (each for each in line.body if isinstance(each, ast.ReadyHero)):
                name = "".join(x.text for x in row.parts if isinstance(x, ast.Words))
                if name in seen:
                    yield _finding("duplicate-name", row.span, "same-name", name=name)
                seen.add(name)
        case ast.Change(verb="gain"):
            for amount in (each for each in line.amounts if each.group):
                for each in filter(None, map(book.declaration, amount.keys)):
                    limit = each.maximum
                    if limit and (isinstance(limit, str) or constant(limit) is None):
                        yield _finding("wrong-kind", amount.span, "capped", name=each.name.text)
                        break


def heroes_of_book(book: Book) -> Iterator[Finding]:
    first: dict[str, ast.Hero] = {}
    for hero in book.heroes:
        if (other := first.setdefault(hero.span.chunk.home, hero)) is not hero:
            yield _finding(
                "duplicate-name", hero.span, "two", file=other.span.file, line=other.span
            )
    for volume in book.volumes if book.heroes else ():
        for step, key in StartValues(book, volume).read_too_soon():
            yield _finding("undefined-name", step.span, "too-soon", name=book.names[key].name.text)


def _finding(code: str, span: Span, phrase: str, **values: object) -> Finding:
    return Finding(code, span, *with_hint(f"heroes.{phrase}", **values))
