"""Counts of runs, by id. They come to the same in whatever order they are added."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from turnto.analysis.playtest.result import Outcome


class ProblemKey(NamedTuple):
    paragraph: str
    routine: str = ""
    fault: str = ""
    """Its phrase, or nothing for a reader who is only stuck."""


@dataclass
class Tally:
    steps: int = 0
    """Operations done: a measure of work that is the same on every computer."""
    visits: Counter[str] = field(default_factory=Counter)
    links: Counter[tuple[str, str]] = field(default_factory=Counter)
    lengths: Counter[tuple[int, Outcome]] = field(default_factory=Counter)
    finishes: Counter[tuple[str, str, Outcome]] = field(default_factory=Counter)
    """By the last paragraph, and the one before it or nothing."""
    starts: Counter[tuple[str, int, Outcome]] = field(default_factory=Counter)
    codewords: dict[Outcome, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    troubles: Counter[ProblemKey] = field(default_factory=Counter)
    shortest: dict[ProblemKey, tuple[int, int]] = field(default_factory=dict)
    """The length and the index of a run."""

    def note_example(self, trouble: ProblemKey, example: tuple[int, int]) -> None:
        self.shortest[trouble] = min(example, self.shortest.get(trouble, example))

    def add(self, other: "Tally") -> None:
        self.steps += other.steps
        self.visits.update(other.visits)
        self.links.update(other.links)
        self.lengths.update(other.lengths)
        self.finishes.update(other.finishes)
        self.starts.update(other.starts)
        self.troubles.update(other.troubles)
        for outcome, held in other.codewords.items():
            self.codewords[outcome].update(held)
        for trouble, example in other.shortest.items():
            self.note_example(trouble, example)
