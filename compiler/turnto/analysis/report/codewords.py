"""Where the text gives, takes and tests each codeword."""

from dataclasses import dataclass, field

from turnto.model.book import Book
from turnto.syntax import ast


@dataclass
class Codeword:
    """Each list has paragraphs' names, or the title of a page whose data does it."""

    name: str
    gained: list[str] = field(default_factory=list)
    lost: list[str] = field(default_factory=list)
    tested: list[str] = field(default_factory=list)
    passed: list[str] = field(default_factory=list)
    """Handed to a rule, which may do any of the three."""


def find_codewords(book: Book) -> list[Codeword]:
    words = {
        key: Codeword((each.origin or each).name.text)
        for key, each in book.names.items()
        if each.kind == "codeword"
    }
    for section in book.summaries:
        if section.heading is None:
            continue
        heading = section.heading
        place = heading.name.full if isinstance(heading, ast.Paragraph) else heading.title
        for name, role, _ in section.uses:
            if name.key in words:
                _note(words[name.key], "has" if role in ("number", "amount") else role, place)
    return list(words.values())


def _note(word: Codeword, role: str, place: str) -> None:
    lists = {
        "gain": [word.gained],
        "lose": [word.lost],
        "pay": [word.tested, word.lost],
        "has": [word.tested],
        "passed": [word.passed],
    }
    for places in lists.get(role, ()):
        if place not in places[-1:]:
            places.append(place)
