"""Names that add to the numbers of paragraphs: undeclared, declared twice, or never told."""

import re
from collections.abc import Iterator

from turnto.checks.lookups import BookLookups
from turnto.diagnostics import Finding, Span
from turnto.messages import with_hint
from turnto.model.book import Book
from turnto.model.summary import Summary
from turnto.syntax import ast
from turnto.syntax.traversal import nodes


def offsets_in(section: Summary, book: BookLookups) -> Iterator[Finding]:
    for offset in section.each(ast.Offset):
        declared = book.declaration(offset.name.key)
        if declared and declared.kind not in ("item", "flag", "codeword"):
            yield _finding("wrong-kind", offset.name, "not-held")
    for secret in section.each(ast.Secret):
        for name in secret.names:
            if book.declaration(name.key) and book.offset(name.key) is None:
                yield _finding("undefined-name", name, "no-offset")
    for change in section.each(ast.Change):
        if change.verb == "gain" and (change.wording is not None or change.said):
            yield from _untold(change, section, book)


def _untold(gain: ast.Change, section: Summary, book: BookLookups) -> Iterator[Finding]:
    """Where the author's own words replace the sentence that would give the number."""
    if isinstance(gain.said, ast.Mechanic) and not gain.said.words:
        return
    for amount in gain.amounts:
        for number in filter(None, map(book.offset, amount.keys)):
            if not any(re.search(rf"(?<!\d){abs(number)}(?!\d)", x) for x in _printed(section)):
                yield _finding("untold-offset", amount.name, "untold", number=abs(number))


def _printed(section: Summary) -> Iterator[str]:
    return (each.text for each in nodes(section.tree.body) if isinstance(each, ast.Words))


def offsets_of_book(book: Book) -> Iterator[Finding]:
    written = [each for own in book.index.holding(ast.Offset) for each in own.each(ast.Offset)]
    secrets = (each for own in book.index.holding(ast.Secret) for each in own.each(ast.Secret))
    used = {name.key for each in secrets for name in each.names} if written else set()
    unused = book.names.keys() - used if written else set()
    is_whole = not any(each.planned for each in book.volumes)
    for offset in written:
        first = book.offsets[offset.name.key]
        is_repeat = (
            first.span.chunk.home != offset.span.chunk.home and first.number == offset.number
        )
        if first is not offset and not is_repeat:
            yield _finding("duplicate-name", offset.name, "twice", line=first.span)
        elif first is offset and is_whole and offset.name.key in unused:
            yield _finding("unused-declaration", offset.name, "unused")


def _finding(code: str, name: ast.Name, phrase: str, **values: int | Span) -> Finding:
    message, hint = with_hint(f"heroes.offset-{phrase}", name=name.text, **values)
    return Finding(code, name.span, message, hint, name=name.text)
