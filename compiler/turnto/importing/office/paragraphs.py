"""A document's paragraphs as they are gathered, and the blocks that each comes to."""

import re
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from turnto.files.text import tidy
from turnto.importing.formats.typography import merged, raised
from turnto.importing.manuscript import Block, Cell, Picture, Run, Shift

_SPACES = re.compile("[\t\n\r\x0b\x85\u2028\u2029]")
_GAPS = re.compile("  +")
_MOST_STARS = 3


class TextStyle(NamedTuple):
    em: bool = False
    strong: bool = False
    hidden: bool = False
    shift: Shift = ""
    font: str = ""
    struck: bool = False

    def run(self, text: str, anchor: str | None = None) -> Run:
        return Run(text, self.em, self.strong, anchor, self.struck, self.shift)


class Place(NamedTuple):
    """What a paragraph takes from the table, note or box that holds it."""

    line: int | None = None
    """That of the paragraph to which a note or a box is tied."""
    cell: Cell | None = None
    is_aside: bool = False
    is_comment: bool = False
    author: str = ""
    about: str = ""


class Break(Enum):
    LINE = "line"
    PAGE = "page"


class Bookmark(NamedTuple):
    name: str


class Reference(NamedTuple):
    """A cross-reference that was saved without its text. Its target may come later."""

    name: str
    look: TextStyle
    wants_number: bool


Piece = Run | Break | Bookmark | Picture | Reference


@dataclass(slots=True, eq=False)
class Paragraph:
    line: int
    place: Place
    heading: int = 0
    centred: bool = False
    is_title: bool = False
    style: str = ""
    label: Run | None = None
    """Its automatic number or bullet."""
    pieces: list[Piece] = field(default_factory=list)
    hidden: list[str] = field(default_factory=list)
    before: list["Paragraph"] = field(default_factory=list)
    after: list["Paragraph"] = field(default_factory=list)
    notes: int = 0

    @property
    def text(self) -> str:
        return "".join(each.text for each in self.pieces if isinstance(each, Run))

    @property
    def is_struck(self) -> bool:
        runs = [each for each in self.pieces if isinstance(each, Run) and each.text.strip()]
        return bool(runs) and all(run.struck for run in runs)

    def tied(self, *, is_aside: bool = False, is_comment: bool = False) -> Place:
        """The place of a note or a box that belongs to this paragraph."""
        own = self.place
        return Place(self.line, own.cell, own.is_aside or is_aside, own.is_comment or is_comment)

    def add_note(self, note: list["Paragraph"]) -> None:
        """Stars mark it, since digits would run into a link's number."""
        self.notes += 1
        marker = "*" * self.notes if self.notes <= _MOST_STARS else "*" + raised(str(self.notes))
        self.pieces.append(Run(marker))
        if note:
            note[0].pieces[:0] = [Run(f"{marker} ")]
        self.after += note

    def add_box(self, box: list["Paragraph"]) -> None:
        """A box that holds only a number is the paragraph's heading, set in the margin."""
        is_number = "\n".join(each.text for each in box).strip(" \n.§#№").isdecimal()
        (self.before if is_number else self.after).extend(box)


def one_line(text: str) -> str:
    return tidy(_SPACES.sub(" ", text).replace("\xad", "").replace("\u2011", "-"))


class BlockSplitter:
    """Splits paragraphs into blocks. What stands in empty space passes to the next block."""

    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self._anchors: list[str] = []
        self._gap = self._page = False

    def add(self, paragraph: Paragraph) -> None:
        for each in paragraph.before:
            self.add(each)
        runs = [paragraph.label, paragraph.label._replace(text=" ")] if paragraph.label else []
        pictures: list[Picture] = []
        if runs and paragraph.is_struck:
            runs = [run._replace(struck=True) for run in runs]
        for piece in paragraph.pieces:
            if isinstance(piece, Run):
                runs.append(piece)
            elif isinstance(piece, Bookmark):
                self._anchors.append(piece.name)
            elif isinstance(piece, Picture):
                # A picture in the middle of a sentence waits for the end of the line.
                if runs:
                    pictures.append(piece)
                else:
                    self._add(paragraph, [], piece)
            elif isinstance(piece, Break):
                self._end_line(paragraph, runs, pictures)
                runs, pictures = [], []
                self._page |= piece is Break.PAGE
        self._end_line(paragraph, runs, pictures)
        if hidden := _joined([Run("".join(paragraph.hidden))]):
            self.blocks.append(Block(hidden, paragraph.line, is_comment=True))
        for each in paragraph.after:
            self.add(each)

    def finish(self) -> None:
        """A bookmark after the last words is still in the document."""
        if self.blocks:
            self.blocks[-1].anchors += tuple(self._anchors)

    def _end_line(self, paragraph: Paragraph, runs: list[Run], pictures: list[Picture]) -> None:
        if runs := _joined(runs):
            self._add(paragraph, runs, None)
        elif not paragraph.hidden and paragraph.place.line is None:
            self._gap = True
        for picture in pictures:
            self._add(paragraph, [], picture)

    def _add(self, paragraph: Paragraph, runs: list[Run], picture: Picture | None) -> None:
        place = paragraph.place
        block = Block(
            runs,
            paragraph.line,
            heading=paragraph.heading if runs and not place.is_aside else 0,
            centred=paragraph.centred,
            picture=picture,
            cell=place.cell,
            is_aside=place.is_aside,
            is_comment=place.is_comment,
            author=place.author,
            about=place.about,
            style=paragraph.style,
        )
        self.blocks.append(block)
        if runs and not place.is_comment:
            block.anchors, self._anchors = tuple(self._anchors), []
            block.after_gap, block.after_form_feed = self._gap, self._page
            self._gap = self._page = False


def _joined(runs: list[Run]) -> list[Run]:
    """Word cuts a run wherever it was edited, even inside a number or a composed letter."""
    tidied = (Run(_GAPS.sub(" ", one_line(run.text)), *run[1:]) for run in merged(runs))
    joined = [run for run in tidied if run.text]
    worded = [index for index, run in enumerate(joined) if run.text.strip()]
    if not worded:
        return []
    joined = joined[worded[0] : worded[-1] + 1]
    joined[0] = joined[0]._replace(text=joined[0].text.lstrip())
    joined[-1] = joined[-1]._replace(text=joined[-1].text.rstrip())
    return joined
