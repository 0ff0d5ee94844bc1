"""What came of reading a manuscript with rules."""

from collections import Counter
from pathlib import Path
from typing import NamedTuple, get_args

from turnto.messages import Message
from turnto.recognition.proposals import Kind


class Enforcement(NamedTuple):
    rules: list[str]
    folder: Path | None
    """That of the author's own rules files."""
    taken: Counter[str]
    left: Counter[str]
    """Both count proposals, by kind."""
    labels: dict[str, str]
    """Of the stats, by their names."""
    read: list[Message]
    """What the manuscript was found to say of the book as a whole."""
    assumed: list[Message]
    """What the author should check."""

    def report(self, language: str) -> list[str]:
        phrase = "importing.enforced" if self.taken else "importing.none"
        told = [Message(phrase, rules=", ".join(self.rules), kinds=listed(self.taken, language))]
        told += [Message("importing.left", kinds=listed(self.left, language))] if self.left else []
        return [each.render(language) for each in (*told, *self.read, *self.assumed)]

    def to_json(self, language: str) -> dict[str, object]:
        return {
            "rules": self.rules,
            "enforced": dict(self.taken),
            "unenforced": dict(self.left),
            "notes": [each.render(language) for each in (*self.read, *self.assumed)],
        }


def listed(counts: Counter[str], language: str) -> str:
    """How many mechanics there are of each kind."""
    kinds = (each for each in get_args(Kind) if counts[each])
    words = (Message(f"importing.kind-{each}", count=counts[each]) for each in kinds)
    return "; ".join(each.render(language) for each in words)
