"""Makes well-formed XML of an FB2 file that was written by hand or by a careless converter."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from turnto.files.encodings import encoding_of
from turnto.importing.formats.xml import declared_encoding

_ROOT = re.compile(r"(?i)<(?:\w+:)?FictionBook\b")
_MARKUP = re.compile(
    r"<(/?)(?:[\w-]{1,40}:)?([A-Za-z][-A-Za-z0-9]*)"
    r"""((?:\s+[-\w:.]+\s*=\s*(?:"[^"<]*"|'[^'<]*'|[^\s"'<>]+))*)\s*(/?)>"""
    r"|<!--(?:[^<]|<(?!!--))*?-->|<\?[^<>]*>|<!\[CDATA\[((?:[^<]|<(?!!\[))*?)\]\]>"
)
_ATTRIBUTE = re.compile(r"""([-\w:.]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+))""")
_ENTITY = re.compile(r"&#?\w{1,30};")
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_KEPT_ATTRIBUTES = ("id", "name", "href", "type", "alt", "title")
_EMPTY = ("br", "hr", "image", "img", "empty-line", "sequence")
_CLOSES_PARAGRAPH = ("p", "section", "title", "subtitle")


def decoded(data: bytes, path: Path) -> str:
    """The bytes count for more than the declaration, which editors leave as it was."""
    declared = declared_encoding(data)
    is_possible = declared and "\ufffd" not in data.decode(declared, "replace")
    return data.decode(encoding_of(data, path, declared if is_possible else None), "replace")


def repaired(text: str) -> str:
    """Without the prolog and namespaces. Every tag is closed, unless the text is cut short."""
    root = _ROOT.search(text)
    start = root.start() if root else 0
    return "\n" * text.count("\n", 0, start) + _FORBIDDEN.sub("", "".join(_pieces(text, start)))


def _pieces(text: str, done: int) -> Iterator[str]:
    opened = _Opened()
    has_ended = False
    for found in _MARKUP.finditer(text, done):
        if opened.names:
            yield _escaped(text[done : found.start()]) + html.escape(found[5] or "")
        done = found.end()
        if not (name := (found[2] or "").lower()):
            continue
        if found[1]:
            yield from opened.close(name)
            has_ended = name in ("body", "fictionbook") or has_ended
            if not opened.names:
                return
            continue
        if name in _CLOSES_PARAGRAPH:
            yield from opened.close("p")
        has_ended = has_ended and name != "body"
        is_empty = bool(found[4]) or name in _EMPTY
        yield f"<{name}{_attributes(found[3])}{'/' * is_empty}>"
        if not is_empty:
            opened.open(name)
    if has_ended:
        yield from opened.close("fictionbook")


class _Opened:
    def __init__(self) -> None:
        self.names: list[str] = []
        self._counts: Counter[str] = Counter()

    def open(self, name: str) -> None:
        self.names.append(name)
        self._counts[name] += 1

    def close(self, name: str) -> Iterator[str]:
        """With all that was left open inside it."""
        last = None
        while self._counts[name] and last != name:
            last = self.names.pop()
            self._counts[last] -= 1
            yield f"</{last}>"


def _attributes(written: str) -> str:
    values = {
        name.rpartition(":")[2].lower(): "".join(value)
        for name, *value in _ATTRIBUTE.findall(written)
    }
    return "".join(f' {key}="{_escaped(values[key])}"' for key in _KEPT_ATTRIBUTES if key in values)


def _escaped(text: str) -> str:
    return html.escape(_ENTITY.sub(lambda entity: html.unescape(entity[0]), text))
