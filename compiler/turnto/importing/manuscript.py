"""A manuscript as every kind of file gives it: lines of styled text, not yet understood."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from turnto.errors import FileError
from turnto.messages import Message

Shift = Literal["", "raised", "lowered"]
MOST_COLUMNS = 64
"""Of a table. Word allows no more."""


class Run(NamedTuple):
    text: str
    """Tidied, and with no line end in it."""
    em: bool = False
    strong: bool = False
    anchor: str | None = None
    """The bookmark that a hyperlink or a cross-reference within the file leads to."""
    struck: bool = False
    shift: Shift = ""
    """These two serve while a file is read: `formats/typography.py` leaves neither."""


class Picture(NamedTuple):
    suffix: str
    """Such as `.png`. The data is of a kind that a book can hold."""
    data: bytes
    caption: str = ""
    description: str = ""
    """Its alternative text, which the page does not show."""


class Cell(NamedTuple):
    grid: "Grid"
    row: int
    column: int
    """Of a merged cell, the first that it takes."""


class Grid:
    """Gives each cell of one table its place, as the file lists them."""

    def __init__(self) -> None:
        self.heads: set[int] = set()
        """The rows that the file marks as its header."""
        self.row = self._column = 0
        self._taken_until: dict[int, int] = {}

    def begin_row(self, is_head: bool = False) -> None:
        self.row, self._column = self.row + 1, 0
        self.heads.update([self.row] * is_head)

    def cell(self, columns: int = 1, rows: int = 1) -> Cell:
        """`rows` is for a format that leaves out the cells which a merged one covers."""
        while self._taken_until.get(self._column, 0) > self.row:
            self._column += 1
        first, self._column = self._column, self._column + min(columns, MOST_COLUMNS)
        self._taken_until |= dict.fromkeys(range(first, self._column), self.row + rows)
        return Cell(self, self.row, first)

    def html_cell(self, attributes: Mapping[str, str], is_head: bool) -> Cell:
        """A row is a header if all its cells are."""
        if not is_head:
            self.heads.discard(self.row)
        spans = (attributes.get(each, "").strip() for each in ("colspan", "rowspan"))
        return self.cell(*(max(int(each[:4]), 1) if each.isdecimal() else 1 for each in spans))


@dataclass(slots=True, eq=False)
class Block:
    """A line of a text file, or of a document's paragraph up to a break that the author typed."""

    runs: list[Run]
    """An automatic number or bullet comes first, as it is shown, followed by a space."""
    line: int
    """From 1: the line of a text file, or else which of the document's paragraphs it is."""
    heading: int = 0
    """The level of its heading style, if it has one."""
    centred: bool = False
    anchors: tuple[str, ...] = ()
    """The bookmarks that stand in it, or in the empty space before it."""
    picture: Picture | None = None
    """A picture is a block of its own, with no runs."""
    cell: Cell | None = None
    after_gap: bool = False
    """An empty line comes before it."""
    after_form_feed: bool = False
    is_aside: bool = False
    """A footnote or a table of contents: kept, but never taken for a heading."""
    is_comment: bool = False
    """Not for the reader, like a note in the margin. It becomes a comment."""
    author: str = ""
    about: str = ""
    """Who wrote a comment in Word's margin, and the words that it is tied to."""
    style: str = ""
    """The name of its paragraph's style in Word."""
    text: str = field(init=False)

    def __post_init__(self) -> None:
        self.text = "".join(run.text for run in self.runs)

    @property
    def row(self) -> tuple[Grid, int] | None:
        """In a table, something that the blocks of one row share."""
        return (self.cell.grid, self.cell.row) if self.cell else None


class Loss(NamedTuple):
    """Something in the file that a book cannot hold, such as a chart or a damaged picture."""

    line: int
    message: Message


@dataclass
class Manuscript:
    blocks: list[Block]
    """In reading order, and none of them empty."""
    title: str = ""
    author: str = ""
    may_be_wrapped: bool = False
    """The end of a line need not be the end of a paragraph, as in a text file."""
    losses: list[Loss] = field(default_factory=list)
    references: set[str] = field(default_factory=set)
    """The bookmarks of its cross-references, whose text is not typed but taken from them."""


def refusal(phrase: str, path: Path, **values: object) -> FileError:
    return FileError(Message(f"manuscripts.{phrase}", path=path, **values))
