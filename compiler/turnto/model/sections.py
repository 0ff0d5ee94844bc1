"""All that is printed under a number: a volume's paragraphs, and their asides."""

from typing import NamedTuple

from turnto.model.asides import asides_of
from turnto.model.book import Volume
from turnto.syntax import ast


class Numbered(NamedTuple):
    key: str
    name: str
    body: ast.Block
    asides: dict[ast.Branch, str]
    """Those of its whole paragraph."""


def numbered_sections(volume: Volume) -> list[Numbered]:
    """In source order."""
    move_spoilers = volume.numbering.move_spoilers
    return [each for own in volume.paragraphs for each in sections_of(own, move_spoilers)]


def sections_of(paragraph: ast.Paragraph, move_spoilers: bool) -> list[Numbered]:
    name, asides = paragraph.name, asides_of(paragraph) if move_spoilers else {}
    found = [Numbered(name.key, name.text, paragraph.body, asides)]
    for branch, key in asides.items():
        found.append(Numbered(key, name.text + key.removeprefix(name.key), branch.body, asides))
    return found
