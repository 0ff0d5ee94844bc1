"""What an import made."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from turnto.diagnostics import Diagnostic
from turnto.files.encodings import EncodingNote, notes_json
from turnto.messages import Message


@dataclass(frozen=True)
class Imported:
    files: list[Path]
    """The story comes first."""
    language: str
    paragraphs: int
    links: int
    """Distinct pairs of paragraphs, as in `graph`."""
    counts: dict[str, int]
    """Of whatever else the report tells, by the key of its phrase."""
    diagnostics: list[Diagnostic]
    """The doubtful readings and the findings of `check`, at their places in the original."""
    doubts: list[tuple[int, str]]
    """The doubtful readings again, each with its line in the story."""
    encodings: tuple[EncodingNote, ...] = ()
    """Of the originals that are not in Unicode."""

    def summary(self, language: str) -> list[str]:
        found = Message("importing.found", paragraphs=self.paragraphs, links=self.links)
        others = (Message(key, count=count) for key, count in self.counts.items() if count)
        notes = (each.message("name-in-import") for each in self.encodings)
        return [each.render(language) for each in (found, *others, *notes)]

    def to_json(self) -> dict[str, Any]:
        return {
            "files": list(map(str, self.files)),
            "paragraphs": self.paragraphs,
            "links": self.links,
            "counts": {key.partition("count-")[2]: count for key, count in self.counts.items()},
            "diagnostics": [each.to_json() for each in self.diagnostics],
            **notes_json(self.encodings),
        }
