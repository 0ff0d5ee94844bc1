"""The parts of a Word document, and how they refer to each other."""

import posixpath
import re
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from turnto.importing.formats.archives import Archive
from turnto.importing.formats.xml import parse_xml
from turnto.importing.office.trees import NOTHING, shortened


class Relation(NamedTuple):
    kind: str
    target: str
    """The name of a part, or else an address."""
    is_outside: bool


class Part(NamedTuple):
    root: Element
    """Word's own names are bare. Others begin with `r-`, `m-` (formulas) or `x-`."""
    relations: dict[str, Relation]


class Package:
    def __init__(self, path: Path, data: bytes | None = None) -> None:
        self._path = path
        self._archive = Archive(path, data)
        self._names = {name.replace("\\", "/").lower(): name for name in self._archive.names}
        self._read: dict[str, bytes] = {}
        self.top = Part(NOTHING, self._relations(""))

    def data(self, name: str) -> bytes:
        """Empty if there is no such part."""
        if name not in self._read:
            stored = self._names.get(name.lower()) or self._names.get(unquote(name).lower())
            self._read[name] = self._archive.read(stored) if stored else b""
        return self._read[name]

    def part(self, owner: Part, kind: str, usual_name: str) -> Part:
        related = (each for each in owner.relations.values() if not each.is_outside)
        name = next((each.target for each in related if each.kind == kind), usual_name)
        return Part(self._tree(name), self._relations(name))

    def trees(self, pattern: str) -> list[Element]:
        """Of the parts whose names, in small letters, match."""
        return [self._tree(name) for name in sorted(self._names) if re.fullmatch(pattern, name)]

    def _tree(self, name: str) -> Element:
        data = self.data(name)
        return shortened(parse_xml(data, self._path), _prefix_of) if data else NOTHING

    def _relations(self, name: str) -> dict[str, Relation]:
        folder, file = posixpath.split(name)
        relations = {}
        for each in self._tree(posixpath.join(folder, "_rels", f"{file}.rels")):
            target, kind = each.get("Target", ""), each.get("Type", "").rpartition("/")[2]
            is_outside = each.get("TargetMode") == "External" or kind == "hyperlink"
            if not is_outside:
                target = posixpath.normpath(posixpath.join(folder, target)).lstrip("/")
            relations[each.get("Id", "")] = Relation(kind, target, is_outside)
        return relations


def _prefix_of(namespace: str) -> str:
    """Strict and transitional documents differ only in how their namespaces begin."""
    if "/wordprocessingml/" in namespace and namespace.endswith("/main"):
        return ""
    return {"relationships": "r-", "math": "m-"}.get(namespace.rpartition("/")[2], "x-")
