"""A picture that a book names."""

from dataclasses import dataclass
from typing import Protocol


class Stored(Protocol):
    """Bytes that are not held in memory. Two are equal if their bytes are."""

    def read(self) -> bytes: ...


@dataclass(frozen=True)
class Image:
    name: str
    """Its path from the book's folder."""
    media_type: str
    content: bytes | Stored

    @property
    def data(self) -> bytes:
        return self.content if isinstance(self.content, bytes) else self.content.read()

    @property
    def is_drawing(self) -> bool:
        return self.media_type == "image/svg+xml"
