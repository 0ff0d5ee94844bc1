"""Refuses a text that would fill the memory once it was parsed, before it is."""

import re
from pathlib import Path

from turnto.errors import FileError
from turnto.limits import LARGEST_TEXT, MOST_LINES, MOST_PARAGRAPHS, MOST_SIGNS
from turnto.messages import Message

_SIGNS = b"*_[{|(+-/=<>"
"""Each may become a node of the tree, which takes hundreds of times the room of a letter."""
_HEADING = re.compile(rb"\n[ \t]*+==")


class Bulk:
    """The sum of some texts, such as all the files of a book."""

    def __init__(self) -> None:
        self._bytes = self._lines = self._signs = self._paragraphs = 0

    def add(self, text: str, path: Path) -> str:
        data = text.encode(errors="replace")
        self._bytes += len(data)
        if self._bytes > LARGEST_TEXT:
            raise _refusal("bytes", path, LARGEST_TEXT >> 20)
        self._lines += data.count(b"\n") + (not data.endswith(b"\n"))
        if self._lines > MOST_LINES:
            raise _refusal("lines", path, MOST_LINES)
        self._signs += len(data) - len(data.translate(None, _SIGNS))
        if self._signs > MOST_SIGNS:
            raise _refusal("signs", path, MOST_SIGNS)
        self._paragraphs += len(_HEADING.findall(data)) + data.startswith(b"==")
        if self._paragraphs > MOST_PARAGRAPHS:
            raise _refusal("paragraphs", path, MOST_PARAGRAPHS)
        return text


def _refusal(what: str, path: Path, limit: int) -> FileError:
    return FileError(Message(f"files.too-many-{what}", path=path, limit=limit))
