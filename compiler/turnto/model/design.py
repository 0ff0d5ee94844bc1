"""What `book.toml` says about the printed page."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Design:
    width: float = 148
    height: float = 210
    """In millimetres, after trimming."""
    columns: int = 1
