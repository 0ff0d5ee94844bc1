"""The chances that a report can show, as plain data."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple


class OddsRow(NamedTuple):
    paragraph: str
    title: str
    outcomes: Mapping[str, float] | None
    """Each from 0 to 1, by the words to show. None where it is out of reach."""


class OddsTable(NamedTuple):
    rows: Sequence[OddsRow]
    best_play: float | None
    random_play: float | None
