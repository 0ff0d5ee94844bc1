"""Text from a file, however its editor saved it."""

import json
import os
import re
import unicodedata
from pathlib import Path

from turnto.errors import FileError
from turnto.files.encodings import NAMES, detect, encoding_of
from turnto.limits import LARGEST_BUNDLE, LARGEST_FILE, LARGEST_TEXT, MOST_JSON_SIGNS
from turnto.messages import Message

_DOCUMENTS = (b"PK\x03\x04", b"%PDF", b"{\\rtf", b"\xd0\xcf\x11\xe0")
LINE_END = re.compile("\r\r\n|\r\n?|[\x85\u2028\u2029]")
_INVISIBLE = "\ufeff\u200b\x0c\x1a"
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
_CONTROLS = "".join(map(chr, [*range(0x09), *range(0x0E, 0x1A), *range(0x1B, 0x20)]))
_JSON_ESCAPE = re.compile(r"(?i)\\(?:\\|ud[89ab]..\\ud[c-f]..|(?P<half>ud[89a-f]..))")
"""Half of a surrogate pair is valid JSON, but could never be written out again."""


def read_bytes(path: Path, largest: int = LARGEST_FILE) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise FileError(Message("files.not-a-file", path=path))
        if path.stat().st_size > largest:
            raise FileError(Message("files.too-large", path=path, limit=largest >> 20))
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        raise FileError(Message("files.missing", path=path)) from None
    except OSError as error:
        raise FileError(Message("files.unreadable", path=path, cause=error.strerror)) from None


def read_text(path: Path) -> str:
    return tidy(read_untidied(path))


def read_untidied(path: Path) -> str:
    """As an editor shows it."""
    return decode(read_bytes(path, LARGEST_TEXT), path)


def decode(data: bytes, path: Path) -> str:
    """Without the byte order mark, which no editor counts as a column."""
    if data.startswith(_DOCUMENTS):
        raise FileError(Message("files.document", path=path))
    encoding = encoding_of(data, path)
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        if any(map(data.decode(encoding, "replace").__contains__, _CONTROLS)):
            raise FileError(Message("files.binary", path=path)) from None
        line = tidy(error.object[: error.start].decode(encoding, "replace")).count("\n") + 1
        phrase = "files.damaged" if encoding == detect(data) else "files.not-as-named"
        name = NAMES.get(encoding) or "-".join(encoding.upper().split("-")[:2])
        raise FileError(Message(phrase, path=path, line=line, encoding=name)) from None
    text = _COLOUR_CODE.sub("", text)
    if len(text) - len(without_controls(text)) > len(text) // 100 + 2:
        raise FileError(Message("files.binary", path=path))
    if "\x00" in text:
        line = tidy(text.partition("\x00")[0]).count("\n") + 1
        raise FileError(Message("files.nul", path=path, line=line))
    return text


def read_json(path: Path, largest: int = LARGEST_BUNDLE) -> object:
    data = read_bytes(path, largest)
    if json_signs(data) > MOST_JSON_SIGNS:
        raise FileError(Message("files.too-many-values", path=path, limit=MOST_JSON_SIGNS))
    text = tidy(decode(data, path))
    del data
    text = _JSON_ESCAPE.sub(lambda each: r"\ufffd" if each["half"] else each[0], text)
    try:
        return json.loads(text, parse_float=_whole_if_possible)
    except (ValueError, RecursionError) as error:
        line, column = getattr(error, "lineno", 1), getattr(error, "colno", 1)
        raise FileError(Message("files.not-json", path=path, line=line, column=column)) from None


def json_signs(data: bytes | bytearray) -> int:
    return sum(map(data.count, b"[{,:"))


def _whole_if_possible(digits: str) -> int | float:
    """A tool that rewrites JSON may turn 3 into 3.0, which a schema still calls an integer."""
    number = float(digits)
    return int(number) if number.is_integer() else number


def tidy(text: str) -> str:
    """One kind of line end, composed letters, and nothing that cannot be seen or printed."""
    if any(sign in text for sign in "\r\x85\u2028\u2029"):
        text = LINE_END.sub("\n", text)
    return unicodedata.normalize("NFC", _without(_INVISIBLE + _CONTROLS, text))


def without_controls(text: str) -> str:
    """Too many of them, or one NUL, and a file is not taken for text."""
    return _without(_CONTROLS, text)


def _without(signs: str, text: str) -> str:
    """To look for each sign by itself is several times quicker than one pattern."""
    for sign in signs:
        if sign in text:
            text = text.replace(sign, "")
    return text


def printable_name(name: str) -> str:
    """A file's name may be decomposed, or in no encoding at all."""
    return tidy(os.fsencode(name).decode("utf-8", "replace"))
