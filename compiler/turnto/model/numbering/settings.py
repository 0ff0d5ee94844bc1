"""What `book.toml` and the file of frozen numbers say about numbering."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

Sketch = frozenset[int]
"""A few hashes of a paragraph's pairs of words. Paragraphs that are alike share most of them."""


@dataclass(frozen=True)
class Numbering:
    order: Literal["shuffled", "source"] = "shuffled"
    move_spoilers: bool = False
    """Whether a conditional passage is printed under a number of its own."""


class Entry(NamedTuple):
    name: str
    number: int
    sketch: Sketch
