"""The one way from a book to its findings. `turnto check` takes it with an empty cache."""

from turnto.cache import Cache
from turnto.checks.book import check_book
from turnto.checks.report import Report
from turnto.checks.word_forms import doubted_names
from turnto.diagnostics import Diagnostic, Finding
from turnto.model.book import Book
from turnto.model.summary import Summary


def findings_of(
    book: Book, language: str | None, cache: Cache, review: bool = True
) -> list[Diagnostic]:
    """Without `review`, the questions that would only be notes are not looked for."""
    found = check_book(book, language, _in_wording, cache)
    levels = book.review_levels if review else book.review_levels - {"note"}
    if not (levels or cache.where(_may_be_unmerged, book.summaries)):
        return found
    told = _with_questions(book, language, cache, found, with_mechanics=bool(levels))
    return [each for each in told if review or not _is_review_note(each)]


def review_notes(book: Book, language: str, cache: Cache) -> list[Diagnostic]:
    """What `findings_of` leaves out without `review`, and any fault in a phrasebook."""
    if "note" not in book.review_levels:
        return []
    told = _with_questions(book, language, cache, [], with_mechanics=True)
    return [each for each in told if _is_review_note(each) or not each.kind]


def _with_questions(
    book: Book, language: str | None, cache: Cache, found: list[Diagnostic], with_mechanics: bool
) -> list[Diagnostic]:
    from turnto.recognition.review.questions import findings_in

    report = Report(book, language or book.language, found)
    report.add(findings_in(book, cache, with_mechanics))
    return report.in_order()


def _is_review_note(found: Diagnostic) -> bool:
    return bool(found.kind) and found.severity == "note"


def _may_be_unmerged(section: Summary) -> bool:
    return ": [#" in "".join(section.chunk.lines)


def _in_wording(book: Book, cache: Cache) -> list[Finding]:
    """What only putting the book into words can show. The code for that is slow to import."""
    is_russian = book.language == "ru"
    doubted = cache.last(doubted_names, book.declarations, book.word_forms) if is_russian else set()
    if not (doubted or book.rules.files):
        return []
    from turnto.paper.dry_run import dry_run, unnumbered
    from turnto.paper.unsure_forms import unsure_forms

    lookups = unnumbered(book)
    faults = dry_run(book, cache, lookups)
    return unsure_forms(book, doubted, lookups, cache) if is_russian and not faults else faults
