"""Small books made from text, for the tests of the parser, the model and the checks."""

from turnto.checks.book import check_book
from turnto.diagnostics import Diagnostic
from turnto.files.loading import book_from_text
from turnto.model.book import Book


def book(text: str) -> Book:
    return book_from_text(text, "book")


def findings(text: str, language: str | None = None) -> list[Diagnostic]:
    return check_book(book(text), language)


def codes(text: str) -> list[str]:
    return [finding.code for finding in findings(text)]
