"""What `playtest` has found. Paragraphs and names are spelt as declared."""

from dataclasses import dataclass, field
from typing import Any, Literal, get_args

from turnto.analysis.walkthroughs import Walkthrough

Outcome = Literal["victory", "death", "end", "stuck", "unfinished"]
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)
Endings = dict[Outcome, int]
"""How many runs ended in each way. It always has all five."""


@dataclass(frozen=True)
class Deaths:
    paragraph: str
    deaths: int
    readers: int
    """How many entered it."""
    came_from: dict[str, int]
    """The paragraph before, for those who had been in one; the commonest first."""


@dataclass(frozen=True)
class Problem:
    """A run-time error, or a place where every way on was closed."""

    paragraph: str
    file: str
    line: int
    """Of the paragraph. An error's message has its own line."""
    runs: int
    message: str
    walkthrough: Walkthrough
    """The shortest of those runs."""

    def to_json(self) -> dict[str, Any]:
        return {**vars(self), "walkthrough": self.walkthrough.to_json()}


@dataclass(frozen=True, repr=False)
class Playtest:
    runs: int
    seed: int
    max_choices: int
    book: str | None
    """The book of a series in which the readers began."""
    choices: int
    endings: Endings
    """A run that ended in a run-time error counts as stuck."""
    visits: dict[str, int]
    """How many readers entered each written paragraph, in source order."""
    links: dict[tuple[str, str], int]
    """How many readers went from one paragraph straight to another."""
    last_paragraphs: dict[str, Endings]
    lengths: dict[int, Endings]
    """By the number of choices made."""
    starts: dict[str, dict[int, Endings]]
    """By each rolled stat, and its start value."""
    labels: dict[str, str]
    """What the character sheet calls each rolled stat."""
    codewords: dict[str, Endings]
    """Of the readers who held each at the last."""
    deadliest: list[Deaths] = field(default_factory=list)
    faulted: int = 0
    """How many runs ended in a run-time error."""
    faults: list[Problem] = field(default_factory=list)
    stuck: list[Problem] = field(default_factory=list)

    @property
    def unvisited(self) -> list[str]:
        return [name for name, readers in self.visits.items() if not readers]

    @property
    def visited(self) -> int:
        return sum(map(bool, self.visits.values()))

    @property
    def median_length(self) -> int:
        shorter = 0
        for length, endings in self.lengths.items():
            shorter += sum(endings.values())
            if 2 * shorter >= self.runs:
                return length
        return 0

    def to_json(self) -> dict[str, Any]:
        return {
            "runs": self.runs,
            "seed": self.seed,
            "max_choices": self.max_choices,
            "book": self.book,
            "choices": self.choices,
            "endings": self.endings,
            "unvisited": self.unvisited,
            "faulted": self.faulted,
            "faults": [each.to_json() for each in self.faults],
            "stuck": [each.to_json() for each in self.stuck],
            "deadliest": [vars(each) for each in self.deadliest],
            "length": {
                "shortest": min(self.lengths),
                "median": self.median_length,
                "longest": max(self.lengths),
            },
            "visits": self.visits,
            "starts": {
                name: [{"value": value, "endings": each} for value, each in values.items()]
                for name, values in self.starts.items()
            },
            "codewords": {name: sum(each.values()) for name, each in self.codewords.items()},
        }

    def __repr__(self) -> str:
        return f"<Playtest of {self.runs} runs: {self.endings}>"
