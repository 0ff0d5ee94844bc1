"""The one way from a book to its findings. `turnto check` takes it with an empty cache."""

from turnto.cache import Cache
from turnto.checks.book import check_book
from turnto.diagnostics import Diagnostic
from turnto.model.book import Book


def findings_of(book: Book, language: str | None, cache: Cache) -> list[Diagnostic]:
    if not book.rules.files:
        return check_book(book, language, None, cache)
    from turnto.paper.dry_run import dry_run  # Slow to import.

    return check_book(book, language, dry_run, cache)
