"""Finds the start values, and the wordings for paper, that the rules cannot work out."""

from collections.abc import Callable, Iterator
from functools import partial

from turnto.diagnostics import Finding, Span
from turnto.errors import PlayError
from turnto.export.code import CodeWriter
from turnto.export.numbering import number_paragraphs
from turnto.export.passages import print_paragraph
from turnto.export.wording.phrases import Run, Text
from turnto.export.wording.voice import Voice
from turnto.messages import Message
from turnto.model.book import Book
from turnto.model.rules.arguments import problem
from turnto.syntax import ast
from turnto.syntax.rules import tree
from turnto.syntax.traversal import nodes

_Piece = tuple[ast.Node, Callable[[], object]]


def rehearse(book: Book, among: list[ast.Paragraph] | None = None) -> Iterator[Finding]:
    """Of its paragraphs, only those in `among`, if that is given."""
    if not book.rules.files:
        return
    paragraphs = list(book.paragraphs.values()) if among is None else among
    voice = Voice(book, number_paragraphs(book, is_rough=True))
    recital = voice.recital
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
    for node in nodes(paragraphs):
        if isinstance(node, ast.RuleCall):
            outcomes[node.call] = node.outcomes
            if node.wording is not None:
                unprinted.update(nodes(node.call))
        elif isinstance(node, ast.Call) and node.routine and node.routine.paper:
            pieces.append((node, partial(recital.of_call, node, outcomes.get(node))))
    faults = [*_faults(book, [each for each in pieces if each[0] not in unprinted])]
    # Words of the author's own excuse a wording that cannot be worked out, but not a refusal.
    unseen = _faults(book, [each for each in pieces if each[0] in unprinted])
    faults += (each for each in unseen if each.code == "bad-argument")
    yield from faults or _faults_of_kinds(book, voice, paragraphs)


def _faults_of_kinds(book: Book, voice: Voice, paragraphs: list[ast.Paragraph]) -> list[Finding]:
    """Which of a kind's wordings a line needs is known only by putting that line into words."""
    worded = {key for key, each in book.names.items() if each.group and each.group.wordings}
    findings: list[Finding] = []

    def word_kind(name: ast.Name, which: str, count: ast.Expression | None) -> Text:
        try:
            return voice.recital.of_kind(name, which, count)
        except PlayError as error:
            findings.append(_finding(book, name, error))
            return [Run(name.text)]

    def has_one(root: ast.Node) -> bool:
        return any(isinstance(each, ast.Name) and each.key in worded for each in nodes(root))

    if not worded:
        return findings
    voice.quantities.word_kind = word_kind
    for stat in (each for each in book.names.values() if each.kind == "stat" and has_one(each)):
        voice.changes.bounds(stat.name)
        if stat.start:
            voice.quantities.steps(stat.start)
    for paragraph in filter(has_one, paragraphs):
        print_paragraph(book, voice, paragraph)
        CodeWriter(book, voice).paragraph(paragraph)
    return findings


def _faults(book: Book, pieces: list[_Piece]) -> Iterator[Finding]:
    for node, recite in pieces:
        try:
            recite()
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
