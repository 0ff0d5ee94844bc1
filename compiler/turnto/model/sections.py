"""All that is printed under a number: a volume's paragraphs, and their asides."""

from typing import NamedTuple

from turnto.model.asides import asides_of
from turnto.model.book import Volume
from turnto.syntax import ast


class Numbered(NamedTuple):
    key: str
    name: str
    body: ast.Block
    chapter: int
    asides: dict[ast.Branch, str]
    """Those of its whole paragraph."""


def numbered_sections(volume: Volume) -> list[Numbered]:
    """In source order."""
    found = []
    for index, chapter in enumerate(volume.chapters):
        for paragraph in chapter.paragraphs:
            name = paragraph.name
            asides = asides_of(paragraph) if volume.numbering.move_spoilers else {}
            found.append(Numbered(name.key, name.text, paragraph.body, index, asides))
            for branch, key in asides.items():
                own_name = name.text + key.removeprefix(name.key)
                found.append(Numbered(key, own_name, branch.body, index, asides))
    return found
