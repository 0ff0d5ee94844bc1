"""A whole book: the trees of its files, with its names and paragraphs gathered."""

from dataclasses import dataclass, field
from typing import Literal

from turnto.diagnostics import Finding, Span
from turnto.messages import Message
from turnto.syntax import ast

Level = Literal["off", "warning", "error"]


@dataclass(frozen=True)
class Image:
    name: str
    """Its path from the book's folder."""
    media_type: str
    data: bytes


@dataclass(eq=False)
class Chapter:
    """A run of unnumbered pages and the paragraphs after them. Either may be empty."""

    pages: list[ast.Page] = field(default_factory=list)
    paragraphs: list[ast.Paragraph] = field(default_factory=list)


@dataclass(eq=False, repr=False)
class Book:
    name: str
    """The stem of its file, or the name of its folder."""
    files: list[ast.StoryFile]
    title: str
    author: str | None = None
    language: str = "en"
    open_world: bool = False
    planned: bool = False
    start: ast.Paragraph | None = None
    names: dict[str, ast.Declaration] = field(default_factory=dict)
    paragraphs: dict[str, ast.Paragraph] = field(default_factory=dict)
    """By key, in source order."""
    duplicates: list[ast.Paragraph] = field(default_factory=list)
    chapters: list[Chapter] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    """What reading and gathering found. The checks add the rest."""
    folder: str = ""
    """What goes before a span's file to make the path that the author gave."""
    images: dict[Span, Image | Message] = field(default_factory=dict)
    """For each `Picture`, its image, or why there is none."""
    levels: dict[str, Level] = field(default_factory=dict)
    """The findings whose level `book.toml` changes."""

    @property
    def sections(self) -> list[ast.Paragraph | ast.Page]:
        return [section for file in self.files for section in file.sections]

    def __repr__(self) -> str:
        return f"<Book {self.title!r}: {len(self.paragraphs)} paragraphs>"
