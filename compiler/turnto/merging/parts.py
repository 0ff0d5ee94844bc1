"""A text as it was sent or as it came back, cut into its paragraphs and pages."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from turnto.importing.manuscript import Block
from turnto.merging.tokens import PICTURE, Passage, Stream
from turnto.wording.phrases import Run

_DEPTH = re.compile(r"Passage (\d+)")
"""In the name of a style: how many side rules it has."""


@dataclass(eq=False)
class Part:
    number: int | None
    """As that file prints it. A page has none, and its title is its first block."""
    blocks: list[Block]
    """Without the number's own line. A link's number is a run that has an `anchor`."""
    name: str | None = None
    """The `name_digest` of its paragraph's key, where that is known."""
    source: list[str] = field(default_factory=list)
    """The lines to add to the book if it is new. By default they are made of its words."""


class Remark(NamedTuple):
    """A comment or a footnote."""

    block: Block
    passage: Passage
    line: range
    """The tokens of the line that it is tied to. One on a paragraph's number has none."""


@dataclass
class Version(Stream):
    parts: dict[Passage, Part] = field(default_factory=dict)
    remarks: list[Remark] = field(default_factory=list)


def read_parts(parts: list[Part]) -> Version:
    version = Version()
    for part in parts:
        line, remarks = range(0), []
        for block in part.blocks:
            if block.is_comment or block.is_aside:
                remarks.append((block, line))
                continue
            start = len(version.tokens)
            runs = [Run(x.text, x.em, x.strong, 0 if x.anchor else None) for x in block.runs]
            frame = _DEPTH.findall(block.style), block.cell
            version.add_line([Run(PICTURE)] if block.picture else runs, frame)
            line = range(start, len(version.tokens))
        passage = version.end_passage(part.number, part.name)
        version.parts[passage] = part
        version.remarks += (Remark(block, passage, line) for block, line in remarks)
    return version
