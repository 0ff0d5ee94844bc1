"""All that a merge will write and report, once its matters have their answers."""

import hashlib
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from turnto.merging.plan import Change, Plan
from turnto.model.book import Book


@dataclass
class Outcome:
    texts: Mapping[str, str]
    """Of each story that changes, by its path from the book's folder."""
    changes: list[Change]
    """With the matters that were taken."""
    matters: list[Change]
    """Those that are left."""
    kept: list[Change]
    already: int
    alarms: list[Change] = field(default_factory=list)
    """Matters that come of the merge itself, and so have no answer but an edit."""
    remarks: list[str] = field(default_factory=list)
    files: dict[Path, bytes] = field(default_factory=dict)
    """What is written besides the stories."""
    lacks_sent: bool = False
    """It is not known which side made each difference."""


def outcome_of(plan: Plan, take: Collection[str], keep: Collection[str]) -> Outcome:
    taken, kept, left = plan.answers(take, keep)
    return Outcome(plan.texts(take, keep), [*plan.changes, *taken], left, kept, plan.already)


def digest_of(book: Book) -> str:
    """Of its stories' text."""
    text = "\n".join(line for each in book.files for line in each.lines)
    return hashlib.sha256(text.encode()).hexdigest()[:16]
