"""XML from a stranger: no entities of its own, and no more of it than memory can hold."""

import re
from codecs import BOM_UTF8
from contextlib import suppress
from pathlib import Path
from typing import NoReturn
from xml.etree.ElementTree import Element, ParseError, XMLParser

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from turnto.errors import FileError
from turnto.files.encodings import detect
from turnto.importing.manuscript import refusal
from turnto.limits import DEEPEST_XML, LARGEST_ARCHIVE_FILE, MOST_LINES, MOST_XML_NODES
from turnto.messages import Message

_DECLARED = re.compile(rb"""<\?xml[^<>]{0,80}?encoding\s*=\s*["']([-\w. ]{1,40})["']""")
_PARAGRAPH_END = re.compile(rb"</(?:w:|text:)?p>")
"""Each paragraph would be a line of the story."""
_LONG_NAMESPACE = re.compile(rb"""xmlns(?::[^\s=:]+)?\s*=\s*(?:"[^"]{300}|'[^']{300})""")
"""It would be copied into every name that uses it."""


def parse_xml(data: bytes, path: Path) -> Element:
    check_size(data, path)
    data = _as_utf8(data, path)
    try:
        if _is_unsafe(data):
            raise refusal("xml-entities", path)
        parser = XMLParser(encoding="utf-8")
        parser.feed(data)
        root: Element = parser.close()
    except ParseError as error:
        raise IllFormed(
            Message("manuscripts.xml-damaged", path=path, line=error.position[0])
        ) from None
    level = [root]
    for _ in range(DEEPEST_XML):
        level = [child for element in level for child in element]
    if level:
        raise refusal("xml-deep", path, limit=DEEPEST_XML)
    return root


class IllFormed(FileError):
    """A fault of syntax, which a reader may try to mend."""


def check_size(data: bytes, path: Path) -> None:
    nodes = data.count(b"<") - data.count(b"</") + data.count(b"=")
    is_too_large = len(data) > LARGEST_ARCHIVE_FILE or nodes > MOST_XML_NODES
    if is_too_large or len(_PARAGRAPH_END.findall(data)) > MOST_LINES:
        raise refusal("too-long", path)


def declared_encoding(data: bytes) -> str | None:
    """None too if the bytes show that it is wrong, or if there is no such encoding."""
    found = _DECLARED.search(data[:2000])
    if found and not data.startswith(BOM_UTF8):
        with suppress(LookupError, ValueError):
            name = found[1].decode()
            if found[0].decode(name) == found[0].decode():
                return name
    return None


def _as_utf8(data: bytes, path: Path) -> bytes:
    """Expat knows few encodings."""
    encoding = declared_encoding(data) or detect(data)
    if encoding.lower() == "utf-8":
        return data
    try:
        return data.decode(encoding).encode()
    except ValueError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise IllFormed(Message("manuscripts.xml-damaged", path=path, line=line)) from None


class _RootReached(Exception):
    pass


class _Prolog:
    def start(self, *_: object) -> NoReturn:
        raise _RootReached


def _is_unsafe(data: bytes) -> bool:
    """Only the prolog can declare anything, so the rest is left to the far faster C parser."""
    try:
        DefusedXMLParser(target=_Prolog(), encoding="utf-8").feed(data)
    except DefusedXmlException:
        return True
    except _RootReached:
        pass
    # Default attributes multiply as entities do.
    return b"<!ATTLIST" in data or bool(_LONG_NAMESPACE.search(data))
