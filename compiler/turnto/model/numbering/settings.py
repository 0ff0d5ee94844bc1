"""What `book.toml` says about numbering."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Numbering:
    order: Literal["shuffled", "source"] = "shuffled"
    move_spoilers: bool = False
    """Whether a conditional passage is printed under a number of its own."""
