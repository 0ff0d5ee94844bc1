"""A copy of Java Fabled Lands: its books, their sections and their adventurers."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks.fabled_lands.nodes import Node, parse


@dataclass
class Book:
    """One that the copy only names has no sections."""

    number: str
    title: str
    folder: Path
    codewords: list[str] = field(default_factory=list)
    death: str | None = None
    adventurers: Node | None = None
    sections: dict[str, Node] = field(default_factory=dict)

    @property
    def name(self):
        return f"book{self.number}"


def read_books(copy):
    listed = _properties(copy / "books.ini")
    numbers = listed["Books"].split(",")
    return {n: _book(n, listed[f"{n}.Title"], copy / f"book{n}") for n in numbers}


def _book(number, title, folder):
    book = Book(number, title, folder)
    if not (folder / "book.ini").is_file():
        return book
    settings = _properties(folder / "book.ini")
    book.codewords = [word.strip() for word in settings["Codewords"].split(",") if word.strip()]
    book.death = settings["Death"]
    book.adventurers = parse((folder / "Adventurers.xml").read_bytes())
    # The folders also hold drafts, such as 338temp.xml.
    names = [path.stem for path in folder.glob("*.xml") if re.fullmatch(r"\d+a?", path.stem)]
    for name in sorted(names, key=lambda name: (int(name.rstrip("a")), name)):
        book.sections[name] = parse((folder / f"{name}.xml").read_bytes())
    return book


def _properties(path):
    text = re.sub(r"\\\n\s*", "", path.read_text(encoding="latin-1"))
    text = re.sub(r"\\u([0-9a-fA-F]{4})", lambda code: chr(int(code[1], 16)), text)
    pairs = re.findall(r"^([\w.]+)=(.*)$", text, re.MULTILINE)
    return {key: value.strip() for key, value in pairs}
