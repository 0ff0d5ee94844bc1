"""A whole book: the trees of its files, with its names and paragraphs gathered."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from typing import Literal, Protocol

from turnto.diagnostics import Chunk, Diagnostic, Finding, Span
from turnto.messages import Message
from turnto.model.declarations import Declarations
from turnto.model.design import Design
from turnto.model.image import Image
from turnto.model.index import Index
from turnto.model.numbering.settings import Entry, Numbering
from turnto.model.rules.system import RuleSystem
from turnto.model.style.house import HouseStyle
from turnto.model.summary import Summary
from turnto.names import fold
from turnto.syntax import ast
from turnto.syntax.rules import tree

Level = Literal["off", "note", "warning", "error"]
_OF_A_REVIEW = ("unenforced", "unsettled")


class Origin(Protocol):
    """The manuscript that a book's source was made from, and that its findings must speak of."""

    assumed: list[Message]
    """What reading it with rules has taken for granted."""

    def reworded(self, finding: Finding) -> Finding: ...

    def placed(self, diagnostic: Diagnostic) -> Diagnostic: ...

    def place(self, line: int) -> tuple[str, int]: ...


@dataclass(eq=False)
class Chapter:
    """A run of unnumbered pages and the paragraphs after them. Either may be empty."""

    pages: list[ast.Page] = field(default_factory=list)
    paragraphs: list[ast.Paragraph] = field(default_factory=list)
    key: str | None = None
    """Made of its first page's title."""

    @property
    def data(self) -> list[ast.DataLine]:
        return [each for page in self.pages for each in page.body if isinstance(each, ast.DataLine)]


@dataclass(eq=False, repr=False)
class Volume:
    """What is numbered and printed on its own: one book of a series, or all of a lone book."""

    folder: str
    """As `series.toml` spells it. A lone book has none."""
    title: str
    files: list[ast.StoryFile] = field(default_factory=list)
    places: range = range(0)
    """Of its chunks, in the book's index."""
    author: str | None = None
    open_world: bool = False
    planned: bool = False
    entry: bool = True
    """It is a way in."""
    start: ast.Paragraph | None = None
    chapters: list[Chapter] = field(default_factory=list)
    levels: dict[str, Level] = field(default_factory=dict)
    """From a `book.toml` in its own folder, which wins over that of the series."""
    path: Path | None = None
    """In a series, its folder on disk."""
    numbering: Numbering = field(default_factory=Numbering)
    design: Design = field(default_factory=Design)
    numbers_file: Path | None = None
    """Where its numbers are frozen, or would be."""
    frozen_entries: list[Entry] = field(default_factory=list)
    """As that file has them."""
    frozen: dict[str, int] = field(default_factory=dict)
    """By the key of a paragraph or an aside."""

    @property
    def unwritten(self) -> bool:
        """A planned book of a series. Any paragraphs in it are drafts, and are never played."""
        return self.planned and bool(self.folder)

    @property
    def paragraphs(self) -> list[ast.Paragraph]:
        return [paragraph for chapter in self.chapters for paragraph in chapter.paragraphs]

    def key(self, target: str) -> str:
        """Of a target that is written in this volume."""
        return ast.target_key(target, self.folder)


@dataclass(eq=False, repr=False)
class Book:
    """A lone book, or a whole series."""

    name: str
    """The stem of its file, or the name of its folder."""
    volumes: list[Volume]
    declarations: Declarations
    index: Index
    title: str
    author: str | None = None
    settings: list[ast.Setting] = field(default_factory=list)
    stubs: dict[str, ast.Paragraph] = field(default_factory=dict)
    """By key, the places in planned books that links lead to. They have no body."""
    data_links: dict[ast.Paragraph, list[ast.Target]] = field(default_factory=dict)
    """Where the rules may lead from a paragraph, among the places in its chapter's data."""
    findings: list[Finding] = field(default_factory=list)
    """What reading and gathering found. The checks add the rest."""
    folder: str = ""
    """What goes before a span's file to make the path that the author gave."""
    images: dict[Span, Image | Message] = field(default_factory=dict)
    """For each `Picture`, its image, or why there is none."""
    levels: dict[str, Level] = field(default_factory=dict)
    """The findings whose level `book.toml` changes."""
    origin: Origin | None = None
    names_pin: bool = True
    """A paragraph that is named by a number has that number."""

    def __post_init__(self) -> None:
        files = self.files
        firsts = accumulate((len(each.trees) for each in files), initial=0)
        self._files = {each.path: (each, first) for each, first in zip(files, firsts, strict=False)}
        self._by_folder = {fold(volume.folder): volume for volume in self.volumes}

    @property
    def summaries(self) -> list[Summary]:
        return self.index.summaries

    @cached_property
    def paragraphs(self) -> dict[str, ast.Paragraph]:
        """By key, in source order."""
        written = (each for chapter in self.chapters for each in chapter.paragraphs)
        return dict(zip(self.index.places, written, strict=True))

    @property
    def duplicates(self) -> list[ast.Paragraph]:
        return [each for place in self.index.repeats if (each := self.index.paragraphs[place])]

    def paragraph(self, key: str) -> ast.Paragraph | None:
        """Quicker than `paragraphs` where only a few are wanted."""
        return self.index.paragraphs[self.index.places[key]] if key in self.index.places else None

    @cached_property
    def word_forms(self) -> list[ast.WordForms]:
        return [each for each in self.settings if isinstance(each, ast.WordForms)]

    @property
    def language(self) -> str:
        return self.declarations.language

    @property
    def style(self) -> HouseStyle:
        return self.declarations.style

    @property
    def names(self) -> dict[str, ast.Declaration]:
        return self.declarations.names

    @property
    def rules(self) -> RuleSystem:
        return self.declarations.rules

    @property
    def is_series(self) -> bool:
        return bool(self.volumes[0].folder)

    @property
    def start(self) -> ast.Paragraph | None:
        """That of the first way in."""
        return next((volume.start for volume in self.volumes if volume.entry), None)

    @property
    def open_world(self) -> bool:
        return self.volumes[0].open_world

    @property
    def planned(self) -> bool:
        return all(volume.planned for volume in self.volumes)

    @property
    def review_levels(self) -> set[Level]:
        """Those at which it asks to hear of mechanics that it does not enforce, if it does."""
        tables = (self.levels, *(each.levels for each in self.volumes))
        levels = {each[code] for each in tables for code in _OF_A_REVIEW if code in each} - {"off"}
        return levels | {"note" for each in self.settings if each.name == "review"}

    @property
    def files(self) -> list[ast.StoryFile]:
        return [file for volume in self.volumes for file in volume.files]

    @property
    def chapters(self) -> list[Chapter]:
        return [chapter for volume in self.volumes for chapter in volume.chapters]

    @property
    def sections(self) -> list[ast.Paragraph | ast.Page]:
        return [section for file in self.files for section in file.sections]

    def unpinned(self) -> "Book":
        """To be shuffled afresh. Only the start and secrets keep their numbers."""
        volumes = [
            replace(each, frozen={}, numbering=replace(each.numbering, order="shuffled"))
            for each in self.volumes
        ]
        return replace(self, volumes=volumes, names_pin=False)

    def place(self, file: str, line: int) -> tuple[str, int]:
        """A story's line as its author knows it, which may be in a manuscript."""
        return self.origin.place(line) if self.origin else (str(Path(self.folder, file)), line)

    def volume_at(self, span: Span) -> Volume:
        return self._by_folder.get(fold(span.chunk.home), self.volumes[0])

    def line(self, span: Span) -> int:
        """In its file, from 1."""
        story = self._files.get(span.chunk.file)
        return story[0].line(span) if story else span.row

    def place_of(self, chunk: Chunk) -> int | None:
        """In the index. None for a rules file."""
        story = self._files.get(chunk.file)
        return story[1] + story[0].layout.positions[chunk] if story else None

    def summary_at(self, span: Span) -> Summary | None:
        place = self.place_of(span.chunk)
        return None if place is None else self.summaries[place]

    @cached_property
    def chapters_with_data(self) -> dict[Chunk, Chapter]:
        """By each of their pages and paragraphs."""
        chapters = (each for each in self.chapters if each.data)
        return {
            own.span.chunk: each for each in chapters for own in (*each.pages, *each.paragraphs)
        }

    @cached_property
    def called(self) -> set[tree.Routine]:
        """By its stories."""
        return set[tree.Routine]().union(*self.index.calls)

    @cached_property
    def groups_used(self) -> set[ast.Group]:
        return set[ast.Group]().union(*self.index.groups)

    @cached_property
    def detours_by_rules(self) -> list[str]:
        """The keys of the paragraphs to which a choice of the rules may make a detour."""
        written = (each for each in self.index.unusual.values() if each.key in self.index.places)
        keys = {target.key for each in written for target in each.bindings.detours}
        return sorted(key for key in keys if key in self.index.places or key in self.stubs)

    @cached_property
    def heroes(self) -> list[ast.Hero]:
        above = (each for own in self.index.holding(ast.Hero) for each in own.tree.body)
        return [each for each in above if isinstance(each, ast.Hero)]

    @cached_property
    def offsets(self) -> dict[str, ast.Offset]:
        """The first for each name, by its key."""
        found = [each for own in self.index.holding(ast.Offset) for each in own.each(ast.Offset)]
        return {each.name.key: each for each in reversed(found)}

    @cached_property
    def visited(self) -> set[str]:
        """The keys of the counters that count visits."""
        return {x.name.key for own in self.index.holding(ast.Visit) for x in own.each(ast.Visit)}

    @cached_property
    def sole_visits(self) -> dict[Chunk, ast.Visit]:
        """For each paragraph that marks just one visit, and under no condition."""
        found = ((own, own.each(ast.Visit)) for own in self.index.holding(ast.Visit))
        return {own.chunk: x[0] for own, x in found if len(x) == 1 and x[0] in own.tree.body}

    @cached_property
    def has_external_detours(self) -> bool:
        """Whether a reader can come to a `return` in another book than that of its detour."""
        if self.is_series and self.detours_by_rules:
            return True
        written = (each for each in self.index.holding(ast.Detour) if each.key in self.index.places)
        return any(each.kind == "detour" for own in written for each in own.external)

    def declared_in(self, volume: Volume) -> set[str]:
        """The keys of the names that its own files declare."""
        return self.declarations.by_home.get(volume.folder, set())

    def volume_of(self, key: str) -> Volume | None:
        """The volume that a paragraph's key points into, whether or not it has that paragraph."""
        return self._by_folder.get(key.rpartition("/")[0])

    def is_unwritten(self, key: str) -> bool:
        volume = self.volume_of(key)
        return volume is not None and volume.unwritten

    def __repr__(self) -> str:
        return f"<Book {self.title!r}: {len(self.paragraphs)} paragraphs>"
