"""Tells a Word file that was built from the book from a revision of its manuscript."""

from collections.abc import Collection
from pathlib import Path

from turnto.errors import FileError
from turnto.merging.outcome import Outcome, outcome_of
from turnto.merging.plan import Plan
from turnto.merging.planning import plan_merge
from turnto.merging.word import copies_in, package_of, read_returned
from turnto.messages import Message
from turnto.model.book import Book

_OWN_STYLE = b'"Choice Lead-in"'
"""Every Word file that Turnto has built defines it, even once it is saved as OpenDocument."""


def work_out(
    book: Book,
    file: Path,
    sent: Path | None,
    take: Collection[str],
    keep: Collection[str],
    language: str | None,
) -> Outcome:
    """Nothing is written."""
    if book.origin:
        raise FileError(Message("merging.into-manuscript"))
    if not _was_built(sent or file):
        from turnto.merging.revising import Revising

        return Revising(book, file, sent, language or book.language).outcome(take, keep)
    if not (texts := read_returned(file, sent, book.language)):
        raise FileError(Message("merging.untraced", path=file))
    plan = plan_merge(book, *texts, file, language)
    return _with_commands(book, plan, take, keep, language or book.language)


def _with_commands(
    book: Book, plan: Plan, take: Collection[str], keep: Collection[str], language: str
) -> Outcome:
    """A new amount is taken only if its command follows, or is marked as needing to."""
    outcome = outcome_of(plan, take, keep)
    if not (amounts := {each.paragraph for each in outcome.changes if each.kind == "number"}):
        return outcome
    from turnto.merging.rereading import Rereader

    reread = Rereader(book, language).reread(outcome.texts, amounts)
    if unseen := amounts - {each.paragraph for each in (*reread.changes, *reread.matters)}:
        taken, _, _ = plan.answers(take, keep)
        sound = [x.id for x in taken if x.kind != "number" or x.paragraph not in unseen]
        return _with_commands(book, plan, sound, keep, language)
    outcome.texts, outcome.alarms = reread.texts, reread.matters
    outcome.changes += reread.changes
    return outcome


def _was_built(path: Path) -> bool:
    package = None if path.is_dir() else package_of(path)
    if not package:
        return False
    styles = map(package.data, ("word/styles.xml", "styles.xml"))
    return bool(copies_in(package)) or any(_OWN_STYLE in each for each in styles)
