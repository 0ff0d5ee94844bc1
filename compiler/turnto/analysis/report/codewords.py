"""Where the text gives, takes and tests each codeword."""

from dataclasses import dataclass, field

from turnto.checks.sections import Sections
from turnto.model.book import Book
from turnto.syntax import ast
from turnto.syntax.traversal import names_in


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
    for section in Sections(book):
        if section.heading is None:
            continue
        heading = section.heading
        place = heading.name.full if isinstance(heading, ast.Paragraph) else heading.title
        for role, name, expression in section.operands:
            uses = [("has", each) for each in names_in(expression)]
            for how, used in [*uses, (role, name)] if name else uses:
                if used.key in words:
                    _note(words[used.key], how, place)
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
