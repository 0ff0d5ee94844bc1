"""Between a file's bytes and the editor's text, whose lines all end in a line feed."""

import codecs
import hashlib
import re
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from turnto.errors import FileError
from turnto.files.encodings import encoding_of
from turnto.files.text import decode, without_controls

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}
"""Python's `utf-16` and `utf-32` would write this machine's byte order, and not the file's."""
_LINE_END = re.compile("(\r\n|\r|\n)")
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


class Encoded(NamedTuple):
    data: bytes
    text: str
    """What the data reads back as, which lacks only what no text file can hold."""
    abandoned: str | None = None
    """The file's old encoding, if that could not hold the text."""


def version_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:20]


def text_of(data: bytes, path: Path) -> str:
    return _with_line_feeds(decode(data, path))


def encode_like(text: str, old: bytes, path: Path) -> Encoded:
    """In the old file's encoding and line ends, provided that it then reads back the same."""
    text = _HALF_CHARACTER.sub("\ufffd", _with_line_feeds(text))
    marked = next((codec for mark, codec in _MARKS.items() if old.startswith(mark)), None)
    encoding, mark = (marked, "\ufeff") if marked else (encoding_of(old, path), "")
    for wanted in dict.fromkeys((text, without_controls(text))):
        for laid_out in _layouts(wanted, old.decode(encoding, "replace").removeprefix(mark)):
            # The mark is the last resort for a text that begins like a PDF or an RTF file.
            for start, codec in ((mark, encoding), ("", "utf-8"), ("\ufeff", "utf-8")):
                with suppress(UnicodeError, FileError):
                    data = (start + laid_out).encode(codec)
                    if text_of(data, path) == wanted:
                        return Encoded(data, wanted, None if codec == encoding else encoding)
    raise AssertionError("Marked UTF-8 holds any text that is free of control characters.")


def _with_line_feeds(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _layouts(text: str, old: str) -> Iterator[str]:
    """Where line ends are mixed, an unchanged line keeps its own and others take the commonest."""
    if "\r" not in old:
        yield text
        return
    pieces = _LINE_END.split(old)
    counts = Counter(pieces[1::2])
    commonest = counts.most_common(1)[0][0]
    if len(counts) > 1:
        ends: dict[str, deque[str]] = defaultdict(deque)
        for line, end in zip(pieces[:-1:2], pieces[1::2], strict=True):
            ends[line].append(end)
        *lines, last = text.split("\n")
        ended = (line + (ends[line].popleft() if ends[line] else commonest) for line in lines)
        yield "".join(ended) + last
    yield text.replace("\n", commonest)
