"""What `prove` has found."""

from dataclasses import dataclass, field
from typing import Any, Literal

from turnto.analysis.walkthroughs import Walkthrough
from turnto.diagnostics import Diagnostic

Verdict = Literal["winnable", "unwinnable", "unknown"]


@dataclass(frozen=True)
class Answer:
    question: Literal["reach", "obtain"]
    name: str
    answer: Literal["yes", "no", "unknown"]
    walkthrough: Walkthrough | None


@dataclass(frozen=True)
class FatalChoice:
    """A choice after which the book cannot be won."""

    paragraph: str
    choice: str
    file: str
    line: int
    always: bool
    """It is proved fatal in every play, and not only in that of the walkthrough."""
    walkthrough: Walkthrough


@dataclass(frozen=True)
class OpenQuestion:
    """Something that no play was seen to do, and that was not ruled out."""

    about: Literal["paragraph", "condition", "stuck"]
    paragraph: str
    file: str
    line: int


@dataclass
class Proof:
    verdict: Verdict
    diagnostics: list[Diagnostic]
    walkthrough: Walkthrough | None = None
    examples: dict[Diagnostic, Walkthrough] = field(default_factory=dict)
    """For the findings that a play can show."""
    answers: list[Answer] = field(default_factory=list)
    fatal_choices: list[FatalChoice] = field(default_factory=list)
    undecided: list[OpenQuestion] = field(default_factory=list)
    was_searched: bool = True
    """False if `check` found errors, which leave nothing to prove."""
    awaits_a_book: bool = False
    """Something cannot happen as the series stands, but a planned book may change that."""
    has_victory: bool = True
    reached: int = 0
    """How many paragraphs some play was seen to enter."""
    exhaustive: bool = False
    """Every play was followed, so no fatal choice is missing either."""

    def to_json(self) -> dict[str, Any]:
        def with_play(fields: dict[str, Any], play: Walkthrough | None) -> dict[str, Any]:
            return {**fields, "walkthrough": play and play.to_json()}

        return {
            **with_play({"verdict": self.verdict}, self.walkthrough),
            "diagnostics": [
                with_play(each.to_json(), self.examples[each])
                if each in self.examples
                else each.to_json()
                for each in self.diagnostics
            ],
            "answers": [with_play(vars(each), each.walkthrough) for each in self.answers],
            "fatal_choices": [
                with_play(vars(each), each.walkthrough) for each in self.fatal_choices
            ],
            "undecided": [vars(each) for each in self.undecided],
            "has_victory": self.has_victory,
            "awaits_a_book": self.awaits_a_book,
            "reached": self.reached,
            "exhaustive": self.exhaustive,
        }
