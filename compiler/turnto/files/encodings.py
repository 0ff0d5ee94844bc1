"""Which encoding a file is in: what chardet finds, unless the author has named another."""

import codecs
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from itertools import count
from pathlib import Path
from typing import NamedTuple

from turnto.errors import FileError
from turnto.files.guard import Folder
from turnto.files.toml import MOST_STUDIED, SETTINGS_FILE, statements
from turnto.messages import Message

NAMES = {
    "utf-8": "UTF-8",
    "cp1251": "Windows-1251",
    "cp1252": "Windows-1252",
    "koi8-r": "KOI8-R",
    "cp866": "CP866",
    "mac-cyrillic": "MacCyrillic",
    "iso8859-5": "ISO-8859-5",
}
"""Those that an author may name, by Python's names for them."""
_UNICODE = ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_LONG_ASCII = re.compile(rb"([\t-~][\t-~]{19})[\t-~]++(?<=([\t-~]{20}))")
_PUNCTUATION = re.compile(rb"[\x85\x91-\x97](?<![\x80-\xff].)[\x85\x91-\x97]*+(?![\x80-\xff])")
"""Curly quotes and dashes among ASCII. They are the same bytes in Windows-1251 and 1252."""
_CONTROLS_AS_SPACES = bytes.maketrans(bytes(range(0x0E, 0x20)), b" " * 18)
_ENOUGH_TO_DOUBT = 200
"""Bytes beyond ASCII. With so many, chardet is hardly ever wrong."""


class EncodingNote(NamedTuple):
    """A file that is not in Unicode, and may have been misread."""

    path: Path
    taken: str
    detected: str
    """It differs from `taken` if the author has named an encoding that looks wrong."""

    def message(self, remedy: str = "name-in-settings") -> Message:
        phrase = "encoding-guessed" if self.taken == self.detected else "encoding-doubted"
        names = {"taken": NAMES[self.taken], "detected": NAMES[self.detected]}
        advice = Message(f"files.{remedy}", **names, known=", ".join(NAMES.values()))
        return Message(f"files.{phrase}", path=self.path, remedy=advice, **names)


def notes_json(notes: Iterable[EncodingNote]) -> dict[str, object]:
    """The field `encodings`, unless it would be empty."""
    listed = [{"file": str(each.path), "encoding": NAMES[each.taken]} for each in notes]
    return {"encodings": listed} if listed else {}


Notes = dict[Path, EncodingNote]
_reading: ContextVar[tuple[str | None, Notes]] = ContextVar("reading")


@contextmanager
def noting_encodings(name: str | None = None) -> Iterator[Notes]:
    """Gathers the notes on all that is read meanwhile. `name` wins over that in a `book.toml`."""
    codec = None if name is None else codec_named(name)
    if name is not None and codec is None:
        known = ", ".join(NAMES.values())
        raise FileError(Message("files.unknown-encoding", name=name, known=known))
    notes: Notes = {}
    token = _reading.set((codec, notes))
    try:
        yield notes
    finally:
        _reading.reset(token)


def encoding_of(data: bytes, path: Path, declared: str | None = None) -> str:
    """A name holds only for what is not Unicode, so one book may have files of both sorts.

    What a file has `declared` of itself tells which Latin alphabet it is in, and no more.
    """
    detected = detect(data)
    if detected.startswith("utf"):
        return detected
    given, notes = _reading.get((None, {}))
    named = given or named_encoding(path)
    if named is None and declared and detected == "cp1252":
        return declared
    if named is None or (named != detected and _beyond_ascii(data) >= _ENOUGH_TO_DOUBT):
        notes[path] = EncodingNote(path, named or detected, detected)
    return named or detected


def detect(data: bytes) -> str:
    """It is `utf-8` too for ASCII and for what is no text, which decoding will then refuse."""
    import chardet

    sample = _sample(data)
    found = chardet.detect(
        sample,
        max_bytes=len(sample) + 1,
        include_encodings=("ascii", *_UNICODE, *NAMES),
        no_match_encoding="utf-8",
        compat_names=False,
    )["encoding"]
    is_legacy = found in NAMES and found != "utf-8"
    if found in (None, "ascii") or (is_legacy and _is_damaged_utf8(data)):
        return "utf-8"
    return str(found)


def _sample(data: bytes) -> bytes:
    """chardet weighs only the start, and the one Russian line of an English book may come late.

    So what says nothing of the encoding is left out: long runs of ASCII, and repeated punctuation.
    """
    seen = count()
    data = _PUNCTUATION.sub(lambda mark: b" " if next(seen) else mark[0], data)
    return _LONG_ASCII.sub(rb"\1\2", data.translate(_CONTROLS_AS_SPACES))


def _is_damaged_utf8(data: bytes) -> bool:
    """One bad byte must give an error with its line, and not turn every letter into another."""
    text = data.decode("utf-8", "replace")
    faults = text.count("\ufffd") - data.count("\ufffd".encode())
    return 2 * faults <= len(text) - len(text.encode("ascii", "ignore"))


def _beyond_ascii(data: bytes) -> int:
    return len(data) - len(data.decode("ascii", "ignore"))


def codec_named(name: object) -> str | None:
    """By any of its usual spellings. None unless it is among `NAMES`."""
    with suppress(LookupError, ValueError):
        if isinstance(name, str) and (codec := codecs.lookup(name.strip()).name) in NAMES:
            return codec
    return None


def named_encoding(path: Path) -> str | None:
    """In the nearest `book.toml` above a file that names one. Faults are left to `read_tables`."""
    for folder in path.absolute().parents:
        with suppress(OSError, FileError):
            if (settings := Folder(folder).follow(folder / SETTINGS_FILE)).is_file():
                with settings.open("rb") as file:
                    data = file.read(MOST_STUDIED)
                text = data.decode(detect(data), "replace")
                for each in statements("\n".join(text.splitlines())):
                    if codec := codec_named(each.values.get(("files", "encoding"))):
                        return codec
    return None
