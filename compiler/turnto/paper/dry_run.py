"""Finds the start values, and the wordings for paper, that the rules cannot work out."""

from collections.abc import Callable, Iterator
from functools import partial

from turnto.codegen.paper_text import BookWording
from turnto.codegen.statements import CodeWriter
from turnto.diagnostics import Finding, Span
from turnto.errors import PlayError
from turnto.messages import Message
from turnto.model.book import Book
from turnto.model.numbering.shuffle import number_paragraphs
from turnto.model.rules.arguments import problem
from turnto.paper.passages import print_paragraph
from turnto.syntax import ast
from turnto.syntax.rules import tree
from turnto.syntax.traversal import nodes
from turnto.wording.phrases import Run, Text

_Piece = tuple[ast.Node, Callable[[], object]]


def dry_run(book: Book, among: list[ast.Paragraph] | None = None) -> Iterator[Finding]:
    """Of its paragraphs, only those in `among`, if that is given."""
    if not book.rules.files:
        return
    paragraphs = list(book.paragraphs.values()) if among is None else among
    wording = BookWording(book, number_paragraphs(book, is_rough=True))
    paper_text = wording.paper_text
    try:
        paper_text.start()
    except PlayError as error:
        yield _at_start(book, error.message)
        return
    pieces: list[_Piece] = [
        (each, partial(paper_text.of_chapter, each)) for each in paper_text.chapters
    ]
    pieces += [
        (each, partial(paper_text.of_text, each.paper))
        for each in book.rules.each(tree.Variable)
        if each.paper
    ]
    pieces += [
        (each, partial(paper_text.of_sheet, each)) for each in book.rules.each(tree.SheetSection)
    ]
    details = (each.details for each in book.names.values() if each.details)
    lines = (line.call for chapter in book.chapters for line in chapter.data)
    if refusals := [
        *_faults(book, [(each, partial(paper_text.of_call, each)) for each in (*details, *lines)])
    ]:
        # Whatever is worded from these would fail for the same reasons.
        yield from refusals
        return
    pieces += [
        (chapter.data[0], partial(paper_text.of_opening, chapter, on_paper=True))
        for chapter in book.chapters
        if chapter.data
    ]
    outcomes: dict[ast.Call, list[ast.Outcome]] = {}
    unprinted: set[ast.Node] = set()
    for node in nodes(paragraphs):
        if isinstance(node, ast.RuleCall):
            outcomes[node.call] = node.outcomes
            if node.wording is not None:
                unprinted.update(nodes(node.call))
        elif isinstance(node, ast.Call) and node.routine and node.routine.paper:
            pieces.append((node, partial(paper_text.of_call, node, outcomes.get(node))))
    faults = [*_faults(book, [each for each in pieces if each[0] not in unprinted])]
    # Words of the author's own excuse a wording that cannot be worked out, but not a refusal.
    unseen = _faults(book, [each for each in pieces if each[0] in unprinted])
    faults += (each for each in unseen if each.code == "bad-argument")
    yield from faults or _faults_of_kinds(book, wording, paragraphs)


def _faults_of_kinds(
    book: Book, wording: BookWording, paragraphs: list[ast.Paragraph]
) -> list[Finding]:
    """Which of a kind's wordings a line needs is known only by putting that line into words."""
    worded = {key for key, each in book.names.items() if each.group and each.group.wordings}
    findings: list[Finding] = []

    def word_kind(name: ast.Name, which: str, count: ast.Expression | None) -> Text:
        try:
            return wording.paper_text.of_kind(name, which, count)
        except PlayError as error:
            findings.append(_finding(book, name, error))
            return [Run(name.text)]

    def has_one(root: ast.Node) -> bool:
        return any(isinstance(each, ast.Name) and each.key in worded for each in nodes(root))

    if not worded:
        return findings
    wording.quantities.word_kind = word_kind
    for stat in (each for each in book.names.values() if each.kind == "stat" and has_one(each)):
        wording.changes.bounds(stat.name)
        if stat.start:
            wording.quantities.steps(stat.start)
    for paragraph in filter(has_one, paragraphs):
        print_paragraph(book, wording, paragraph)
        CodeWriter(book, wording).paragraph(paragraph)
    return findings


def _faults(book: Book, pieces: list[_Piece]) -> Iterator[Finding]:
    for node, run in pieces:
        try:
            run()
        except PlayError as error:
            yield _finding(book, node, error)


def _finding(book: Book, node: ast.Node, error: PlayError) -> Finding:
    span = _first_use(book) if book.rules.is_built_in(node) else node.span
    if error.rejected is not None:
        return Finding("bad-argument", span, Message("rules.rejected", why=error.rejected))
    values = {"file": node.span.file, "line": node.span.line, **error.message.values}
    hint = Message("rules.cannot-print-hint") if isinstance(node, ast.Call) else None
    return Finding("rule-fault", span, Message("rules.cannot-print", **values), hint)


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
