"""Text from a file, however its editor saved it."""

import codecs
import json
import os
import re
import unicodedata
from pathlib import Path

from turnto.errors import FileError
from turnto.limits import LARGEST_BUNDLE, LARGEST_FILE, LARGEST_TEXT, MOST_JSON_SIGNS
from turnto.messages import Message

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKED = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF8, "utf-8"),
)
_DOCUMENTS = (b"PK\x03\x04", b"%PDF", b"{\\rtf", b"\xd0\xcf\x11\xe0")
LINE_END = re.compile("\r\r\n|\r\n?|[\x85\u2028\u2029]")
_INVISIBLE = "\ufeff\u200b\x0c\x1a"
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
_CYRILLIC = ("cp1251", "koi8-r", "cp866", "mac-cyrillic", "iso8859-5")
_ENOUGH_LETTERS = 12
_SAMPLE = 200_000
_COMMON = re.compile("(?i)[оеаинтсрвл]")
_MAC_LETTERS = re.compile(rb"[\x80-\x9f][\xdf-\xfe]|[\xe0-\xfe]\xdf")
"""A capital or a `я`. The other letters are as in Windows-1251, which is far likelier."""
_CONTROLS = "".join(map(chr, [*range(0x09), *range(0x0E, 0x1A), *range(0x1B, 0x20)]))
_JSON_ESCAPE = re.compile(r"(?i)\\(?:\\|ud[89ab]..\\ud[c-f]..|(?P<half>ud[89a-f]..))")
"""Half of a surrogate pair is valid JSON, but could never be written out again."""
_WESTERN_WORDS = {letter.encode("cp1252") for letter in "àáåèéíôöøÀÁÅÈÉÍÔÖØ×÷"}
"""Letters and signs that stand alone in Western text."""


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
    encoding = encoding_of(data)
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        if any(map(data.decode(encoding, "replace").__contains__, _CONTROLS)):
            raise FileError(Message("files.binary", path=path)) from None
        line = tidy(data[: error.start].decode(encoding, "replace")).count("\n") + 1
        name = encoding.removesuffix("-le").removesuffix("-be")
        raise FileError(Message("files.damaged", path=path, line=line, encoding=name)) from None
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


def byte_order_mark(data: bytes) -> bytes:
    return next((mark for mark, _ in _MARKED if data.startswith(mark)), b"")


def encoding_of(data: bytes) -> str:
    if mark := byte_order_mark(data):
        return dict(_MARKED)[mark]
    if b"\x00" in data:
        # In UTF-16, every other byte of English or Russian text is one of these.
        for encoding, high in (("utf-16-le", data[1::2]), ("utf-16-be", data[::2])):
            if sum(map(high.count, b"\x00\x04\x20")) > 0.8 * len(high):
                return encoding
    as_utf8 = data.decode("utf-8", "replace")
    if "\ufffd" not in as_utf8:
        return "utf-8"
    faults = as_utf8.count("\ufffd") - data.count("\ufffd".encode())
    beyond_ascii = len(as_utf8) - len(as_utf8.encode("ascii", "ignore"))
    # Legacy text is almost never valid UTF-8, so a few faults among sound letters are damage.
    return "utf-8" if faults * 2 <= beyond_ascii else _legacy_encoding(data)


def _legacy_encoding(data: bytes) -> str:
    """Russian words are made wholly of high bytes; a Western accent stands among Latin letters.

    This is surer than a statistical detector on the few words of a short file, so the detector
    only chooses among the Russian encodings.
    """
    sample = b"\n".join(line for line in data.splitlines() if not line.isascii())[:_SAMPLE]
    words = re.findall(rb"[A-Za-z\xc0-\xff]+", sample)
    high = [word for word in words if not word.isascii()]
    russian = sum(len(word) for word in high if min(word) >= 0xC0 and word not in _WESTERN_WORDS)
    western = sum(1 for word in high if min(word) < 0xC0)
    if russian <= western:
        return "cp1252"
    if len(sample) - len(sample.decode("ascii", "ignore")) < _ENOUGH_LETTERS:
        return "cp1251"

    import chardet

    guess = chardet.detect(sample, include_encodings=_CYRILLIC, no_match_encoding="cp1251")
    name = codecs.lookup(guess["encoding"] or "cp1251").name
    if name == "koi8-r":
        # To the detector, Windows-1251 in capitals looks like KOI8-R in small letters.
        return max(
            ("cp1251", name), key=lambda each: len(_COMMON.findall(sample.decode(each, "replace")))
        )
    if name == "mac-cyrillic" and not _MAC_LETTERS.search(sample):
        return "cp1251"
    return name if name in _CYRILLIC else "cp1251"


def printable_name(name: str) -> str:
    """A file's name may be decomposed, or in no encoding at all."""
    return tidy(os.fsencode(name).decode("utf-8", "replace"))
