"""What either reader takes down as it goes through a document, and the manuscript made of it."""

from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from turnto.importing.formats.picture_files import picture_of
from turnto.importing.formats.typography import flattened
from turnto.importing.manuscript import Loss, Manuscript, Picture, Run
from turnto.importing.office import names
from turnto.importing.office.paragraphs import (
    BlockSplitter,
    Bookmark,
    Paragraph,
    Place,
    Reference,
    TextStyle,
    one_line,
)
from turnto.importing.office.symbols import deciphered
from turnto.messages import Message

_DRAWINGS = ("|frame", "|graphic", "|ole", "|drawingobject")
"""How Writer ends a link to something that is no place in the text."""
_LONGEST_QUOTE = 200
"""Of a bookmark's text, in runs and in letters, that a reference may repeat."""


class ManuscriptBuilder:
    def __init__(self, path: Path) -> None:
        self.line = 0
        self.references: set[str] = set()
        self._path = path
        self._losses: list[Loss] = []
        self._words: list[str] = []
        self._starts: dict[str, tuple[Paragraph, int]] = {}
        self._ends: dict[str, int] = {}
        self._pictures: dict[bytes, Picture | None] = {}

    def paragraph(self, place: Place) -> Paragraph:
        self.line += place.line is None
        return Paragraph(place.line or self.line, place)

    def write(self, paragraph: Paragraph, text: str, look: TextStyle, anchor: str | None) -> None:
        text = deciphered(text, look.font) if look.font else text
        self._words.append(text)
        if look.hidden:
            paragraph.hidden.append(text)
        elif text:
            paragraph.pieces.append(look.run(text, anchor))

    def open_bookmark(self, paragraph: Paragraph, name: str) -> None:
        paragraph.pieces.append(Bookmark(name))
        self._starts.setdefault(name, (paragraph, len(self._words)))

    def close_bookmark(self, name: str) -> None:
        self._ends.setdefault(name, len(self._words))

    @property
    def position(self) -> int:
        return len(self._words)

    def quoted(self, start: int, end: int) -> str:
        """The words between two positions."""
        end = min(end, start + _LONGEST_QUOTE)
        return "".join(each[:_LONGEST_QUOTE] for each in self._words[start:end]).strip()

    def anchor_of(self, paragraph: Paragraph, address: str, fragment: str = "") -> str | None:
        """Word may name the file itself in a link within it. Any other address is a loss."""
        address, _, own_fragment = address.partition("#")
        file = unquote(address).replace("\\", "/").rpartition("/")[2]
        if not address or file.lower() == self._path.name.lower():
            name = fragment or unquote(own_fragment)
            return None if name.endswith(_DRAWINGS) else name or None
        self.lose(paragraph, "address", address=one_line(address))
        return None

    def add_picture(self, paragraph: Paragraph, versions: list[bytes], description: str) -> None:
        """Takes the first version that a book can hold."""
        for data in versions:
            if data not in self._pictures:
                self._pictures[data] = picture_of(data)
            if picture := self._pictures[data]:
                paragraph.pieces.append(picture._replace(description=one_line(description).strip()))
                return
        self.lose(paragraph, "picture")

    def lose(self, paragraph: Paragraph, what: str, **values: str) -> None:
        self._losses.append(Loss(paragraph.line, Message(f"office.lost-{what}", **values)))

    def manuscript(self, paragraphs: list[Paragraph], title: str, author: str) -> Manuscript:
        """`title` and `author` are the document's properties."""
        for paragraph in _with_their_notes(paragraphs):
            paragraph.pieces = [
                self._resolved(paragraph, piece) if isinstance(piece, Reference) else piece
                for piece in paragraph.pieces
            ]
        splitter = BlockSplitter()
        for paragraph in paragraphs:
            splitter.add(paragraph)
        splitter.finish()
        manuscript = Manuscript(
            splitter.blocks,
            title=_styled_title(paragraphs) or names.chosen_title(one_line(title).strip()),
            author=names.chosen_author(one_line(author).strip()),
            losses=self._losses,
            references=self.references,
        )
        return flattened(manuscript)

    def _resolved(self, paragraph: Paragraph, reference: Reference) -> Run:
        name = reference.name
        if name not in self._starts:
            return reference.look.run("?", name)
        target, start = self._starts[name]
        quoted = self.quoted(start, self._ends.get(name, start))
        label = target.label.text.rstrip(".") if target.label else ""
        text = label if label and (reference.wants_number or not quoted) else quoted
        if not text:
            self.lose(paragraph, "reference", name=one_line(name))
        return reference.look.run(text[:_LONGEST_QUOTE], name)


def _with_their_notes(paragraphs: list[Paragraph]) -> Iterator[Paragraph]:
    for paragraph in paragraphs:
        yield paragraph
        if paragraph.before or paragraph.after:
            yield from _with_their_notes(paragraph.before + paragraph.after)


def _styled_title(paragraphs: list[Paragraph]) -> str:
    """Some authors give the Title style to their paragraphs' numbers."""
    for paragraph in _with_their_notes(paragraphs):
        if paragraph.is_title and any(map(str.isalpha, paragraph.text)):
            splitter = BlockSplitter()
            splitter.add(Paragraph(paragraph.line, Place(), pieces=paragraph.pieces))
            return " ".join(block.text for block in splitter.blocks if block.text)
    return ""
