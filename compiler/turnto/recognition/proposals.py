"""What reading a book's prose gives: edits that would make it enforce what it says."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from turnto.diagnostics import Span
from turnto.messages import Message

Kind = Literal[
    "enemy",
    "change",
    "money",
    "test",
    "roll",
    "spell",
    "codeword",
    "item",
    "condition",
    "ending",
    "offset",
]


class Patch(NamedTuple):
    """Rows count from 1 within the chunk, and columns from 0. The text may hold line ends."""

    row: int
    start: int
    end: int
    text: str


class Declaration(NamedTuple):
    """A line for above the first heading, since the book lacks that name."""

    name: str
    line: str


class Answer(NamedTuple):
    key: str
    """The same for the like answer of another proposal."""
    title: Message
    patches: tuple[Patch, ...]
    declarations: tuple[Declaration, ...] = ()


class Proposal(NamedTuple):
    """One decision. Settling it may bring up others that depend on it."""

    span: Span
    kind: Kind
    likeness: str
    """Equal for the proposals that one answer can settle together."""
    doubt: Message | None
    """With none, an import takes the first answer."""
    answers: tuple[Answer, ...]
    """The best first. There are none if it only looks like a mechanic."""
    needs: frozenset[str] = frozenset()
    """The keys of what its first answer asks for, or has the reader pay."""
    gives: frozenset[str] = frozenset()


def patched(lines: list[str], patches: Iterable[Patch]) -> list[str]:
    """Insertions at one place keep their order."""
    lines = lines.copy()
    for row, start, end, text in sorted(patches, key=lambda each: each[:3])[::-1]:
        lines[row - 1] = lines[row - 1][:start] + text + lines[row - 1][end:]
    return "\n".join(lines).split("\n")
