"""All of a book's findings, in order and in words."""

from pathlib import Path

from turnto.diagnostics import SEVERITIES, Diagnostic
from turnto.model.book import Book
from turnto.model.pins import find_pins


def check_book(book: Book, language: str | None = None) -> list[Diagnostic]:
    language = language or book.language
    lines = {file.path: file.lines for file in book.files}
    return [
        Diagnostic(
            finding.code,
            SEVERITIES[finding.code],
            finding.message.render(language),
            finding.hint.render(language) if finding.hint else None,
            str(Path(book.folder, finding.span.file)),
            finding.span.line,
            finding.span.column,
            finding.span.length,
            lines[finding.span.file][finding.span.line - 1],
            finding.paragraph,
            finding.name,
        )
        for finding in (*book.findings, *find_pins(book).findings)
    ]
