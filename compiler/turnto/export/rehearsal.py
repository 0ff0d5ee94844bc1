"""Finds the rule calls whose wording for paper cannot be worked out."""

from collections.abc import Callable, Iterator
from functools import partial

from turnto.diagnostics import Finding
from turnto.errors import PlayError
from turnto.export.numbering import number_paragraphs
from turnto.export.wording.voice import Voice
from turnto.messages import Message
from turnto.model.book import Book
from turnto.syntax import ast
from turnto.syntax.rules import tree
from turnto.syntax.traversal import nodes


def rehearse(book: Book) -> Iterator[Finding]:
    if not book.rules.files:
        return
    recital = Voice(book, number_paragraphs(book)).recital
    pieces: list[tuple[ast.Node, Callable[[], object]]] = [
        (each, partial(recital.of_chapter, each)) for each in recital.chapters
    ]
    pieces += [
        (each, partial(recital.of_text, each.paper))
        for each in book.rules.each(tree.Variable)
        if each.paper
    ]
    outcomes: dict[ast.Call, list[ast.Outcome]] = {}
    for node in nodes(list(book.paragraphs.values())):
        if isinstance(node, ast.RuleCall):
            outcomes[node.call] = node.outcomes
        elif isinstance(node, ast.Call) and node.routine and node.routine.paper:
            pieces.append((node, partial(recital.of_call, node, outcomes.get(node))))
    for node, recite in pieces:
        try:
            recite()
        except PlayError as error:
            values = {"file": node.span.file, "line": node.span.line, **error.message.values}
            yield Finding(
                "rule-fault",
                node.span,
                Message("rules.cannot-print", **values),
                Message("rules.cannot-print-hint"),
            )
