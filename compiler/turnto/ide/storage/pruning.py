"""Which earlier versions are worth their room."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

Reason = Literal[
    "first", "writing", "outside", "deletion", "replace", "restore", "not-chosen", "deleted"
]

_FOR_EVER: tuple[Reason, ...] = ("not-chosen", "deleted")
"""These hold words that may be nowhere else."""
_FOR_LONG: tuple[Reason, ...] = ("first", "deletion", "replace", "restore")
_LONG = timedelta(days=30)
_SPACING = (
    (timedelta(days=30), timedelta(weeks=1)),
    (timedelta(days=2), timedelta(days=1)),
    (timedelta(hours=2), timedelta(hours=1)),
)
"""Past the first age, one version is kept in each stretch of the second."""


class Version(NamedTuple):
    time: datetime
    reason: Reason
    digest: str


def surplus(versions: Sequence[Version], now: datetime) -> list[Version]:
    """The oldest and the newest always stay."""
    taken: set[tuple[timedelta, float]] = set()
    found = []
    for version in reversed(sorted(versions)[1:-1]):
        age = now - version.time
        if version.reason in _FOR_EVER or (version.reason in _FOR_LONG and age < _LONG):
            continue
        if spacing := next((apart for least, apart in _SPACING if age > least), None):
            stretch = (spacing, version.time.timestamp() // spacing.total_seconds())
            if stretch in taken:
                found.append(version)
            taken.add(stretch)
    return found
