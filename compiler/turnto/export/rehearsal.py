"""Finds the start values, and the wordings for paper, that the rules cannot work out."""

from collections.abc import Callable, Iterator
from functools import partial

from turnto.checks.mentions import names_in
from turnto.diagnostics import Finding, Span
from turnto.errors import PlayError
from turnto.export.numbering import number_paragraphs
from turnto.export.rules.recital import Recital
from turnto.export.wording.voice import Voice
from turnto.messages import Message
from turnto.model.book import Book
from turnto.model.rules.arguments import problem
from turnto.syntax import ast
from turnto.syntax.rules import tree
from turnto.syntax.traversal import nodes

_Piece = tuple[ast.Node, Callable[[], object]]


def rehearse(book: Book) -> Iterator[Finding]:
    if not book.rules.files:
        return
    recital = Voice(book, number_paragraphs(book)).recital
    try:
        recital.start()
    except PlayError as error:
        yield _at_start(book, error.message)
        return
    pieces: list[_Piece] = [(each, partial(recital.of_chapter, each)) for each in recital.chapters]
    pieces += [
        (each, partial(recital.of_text, each.paper))
        for each in book.rules.each(tree.Variable)
        if each.paper
    ]
    pieces += [
        (each, partial(recital.of_sheet, each)) for each in book.rules.each(tree.SheetSection)
    ]
    details = (each.details for each in book.names.values() if each.details)
    lines = (line.call for chapter in book.chapters for line in chapter.data)
    if refusals := [
        *_faults(book, [(each, partial(recital.of_call, each)) for each in (*details, *lines)])
    ]:
        # Whatever is worded from these would fail for the same reasons.
        yield from refusals
        return
    pieces += [
        (chapter.data[0], partial(recital.of_opening, chapter, on_paper=True))
        for chapter in book.chapters
        if chapter.data
    ]
    outcomes: dict[ast.Call, list[ast.Outcome]] = {}
    unprinted: set[ast.Node] = set()
    has_kinds = any(each.group for each in book.names.values())
    for node in nodes(list(book.paragraphs.values())):
        if isinstance(node, ast.RuleCall):
            outcomes[node.call] = node.outcomes
            if node.wording is not None:
                unprinted.update(nodes(node.call))
        elif isinstance(node, ast.Call) and node.routine and node.routine.paper:
            pieces.append((node, partial(recital.of_call, node, outcomes.get(node))))
        elif isinstance(node, ast.Amount | ast.Has | ast.Comparison) and has_kinds:
            pieces.append((node, partial(_word_kinds, recital, node)))
    yield from _faults(book, [each for each in pieces if each[0] not in unprinted])


def _word_kinds(recital: Recital, node: ast.Amount | ast.Has | ast.Comparison) -> None:
    if isinstance(node, ast.Amount):
        for verb in ("gain", "lose") if node.quantity else ("lose",):
            recital.of_kind(node.name, verb, node.quantity)
        return
    for name in names_in(node):
        for which in ("has", "lacks", "count"):
            recital.of_kind(name, which)


def _faults(book: Book, pieces: list[_Piece]) -> Iterator[Finding]:
    for node, recite in pieces:
        try:
            recite()
        except PlayError as error:
            span = _first_use(book) if book.rules.is_built_in(node) else node.span
            if error.rejected is not None:
                yield Finding("bad-argument", span, Message("rules.rejected", why=error.rejected))
                continue
            values = {"file": node.span.file, "line": node.span.line, **error.message.values}
            hint = Message("rules.cannot-print-hint") if isinstance(node, ast.Call) else None
            yield Finding("rule-fault", span, Message("rules.cannot-print", **values), hint)


def _at_start(book: Book, fault: Message) -> Finding:
    values = fault.values
    named: list[ast.Declaration | tree.Variable] = [*book.names.values(), *book.rules.ids]
    name = next((each.name for each in named if each.name.text == values.get("name")), None)
    if name:
        return problem("rule-fault", name, "cannot-start", cause=values["cause"])
    sources = {file.path: file.lines for file in book.rules.files}
    file, line = str(values.get("file")), int(str(values.get("line", 1)))
    span = _first_use(book)
    if file in sources:
        text = sources[file][line - 1]
        span = Span(file, line, len(text) - len(text.lstrip()) + 1, len(text.strip()))
    return Finding("rule-fault", span, Message("rules.fails-at-start", cause=values["cause"]))


def _first_use(book: Book) -> Span:
    return next(each.span for file in book.files for each in file.settings if each.name == "use")
