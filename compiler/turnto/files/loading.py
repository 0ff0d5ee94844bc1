"""From a path to a book."""

import os
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from turnto.cache import Cache
from turnto.diagnostics import Chunk
from turnto.errors import FileError
from turnto.files.design import PRINT_KEYS, read_design
from turnto.files.faults import Faults
from turnto.files.folders import files_below
from turnto.files.frozen import numbers_path, read_entries
from turnto.files.pictures import load_picture, load_pictures
from turnto.files.rules import load_rules
from turnto.files.series import SERIES_FILE, Series, read_series, refuse_part_of_series, series_file
from turnto.files.settings import read_levels, read_numbering, read_tables
from turnto.files.size_limits import Bulk
from turnto.files.sources import Sources
from turnto.files.style import read_style, refuse_style_of_one_book
from turnto.files.text import printable_name, tidy
from turnto.messages import Message
from turnto.model.assembly import Stories, Styler, assemble, chunks_in
from turnto.model.book import Book, Level, Volume
from turnto.model.design import Design
from turnto.model.numbering.settings import Numbering
from turnto.model.style.house import HouseStyle
from turnto.names import fold
from turnto.syntax import ast
from turnto.syntax.chunks import Chunker, split_story
from turnto.syntax.gc import collector_paused
from turnto.syntax.story import settings_in

NO_FILE = "(no story)"


def load_book(path: Path, faults: Faults | None = None) -> Book:
    """A `.turn` file, a folder of them, or a series: its folder or its `series.toml`."""
    sources = Sources()
    files = BookFiles(path, sources, faults or Faults())
    return files.book(lambda story: split_story(sources.read(story)), Cache())


class BookFiles:
    """Which files make a book, and its settings: all of it but what its stories say."""

    def __init__(self, path: Path, sources: Sources, faults: Faults) -> None:
        is_folder = os.path.isdir(path)  # noqa: PTH112 (unlike Path.is_dir, it never raises)
        self.folder = folder = path if is_folder else path.parent
        self.sources, self.faults = sources, faults
        sources.keep_within(folder, path)
        self._name = printable_name(Path(os.path.abspath(folder)).name)  # noqa: PTH100 (a link keeps its name)
        self._series: Series | None = None
        self._stories: dict[Volume, dict[str, Path]] = {}
        if not is_folder and fold(path.name) == SERIES_FILE:
            self._add_series(path)
        elif is_folder and (listing := series_file(folder)):
            self._add_series(listing)
        elif is_folder:
            refuse_part_of_series(path)
            stories = sources.stories_below(path)
            if not stories:
                for misnamed in files_below(path, ".turn.txt"):
                    raise FileError(Message("files.txt-added", path=misnamed))
                raise FileError(Message("files.no-sources", path=path))
            self._add(Volume("", self._name), stories)
        elif path.suffix.lower() in (".json", ".walk", ".toml", ".html", ".rules", ".pdf"):
            raise FileError(Message("files.not-a-source", path=path))
        else:
            refuse_part_of_series(path)
            self._name = printable_name(path.stem)
            self._add(Volume("", self._name), [path])
        self._levels, self._style = read_settings([*self._stories], path, folder, sources, faults)
        self._picture = cache(partial(load_picture, folder))
        self._faults_of_files = len(faults.found)

    def _add(self, volume: Volume, stories: list[Path]) -> None:
        names = (printable_name(each.relative_to(self.folder).as_posix()) for each in stories)
        self._stories[volume] = dict(zip(names, stories, strict=True))

    def _add_series(self, path: Path) -> None:
        for source in files_below(self.folder, ".turn"):
            if source.parent == self.folder:
                self.faults.add(source, None, Message("files.series-stray", path=source))
        self._series = series = read_series(path, self.sources, self.faults)
        for each in series.listings:
            is_way_in = each.name in series.starts or not series.starts
            self._add(Volume(each.name, each.name, entry=is_way_in, path=each.path), each.stories)

    def book(self, read: Callable[[Path], list[str]], cache: Cache) -> Book:
        """`read` gives a story's text, cut as `split_story` cuts it."""
        files = [(name, each.folder) for each, own in self._stories.items() for name in own]
        chunkers = iter(cache.each(Chunker, files))
        stories = {
            volume: [next(chunkers).layout(read(path)) for path in own.values()]
            for volume, own in self._stories.items()
        }
        del self.faults.found[self._faults_of_files :]
        book = _assembled(self._name, stories, self.folder, self.sources, self._style, cache)
        book.levels = self._levels
        load_pictures(book, self._picture)
        if self._series:
            self._settle_starts(book, self._series)
        return book

    def _settle_starts(self, book: Book, series: Series) -> None:
        book.title = series.title or book.title
        for volume in book.volumes:
            if volume.folder in series.starts and volume.planned:
                with series.file.reading("starts"):
                    phrase = "files.series-planned-start"
                    raise FileError(Message(phrase, path=series.file.path, name=volume.folder))
        if not any(volume.entry for volume in book.volumes):
            for volume in book.volumes:
                volume.entry = not volume.unwritten


class Settings(NamedTuple):
    """Those of a whole book or series."""

    levels: dict[str, Level]
    style: Styler


def read_settings(
    volumes: list[Volume], path: Path, folder: Path, sources: Sources, faults: Faults
) -> Settings:
    """In a series, a book's own `book.toml` wins over the shared."""
    shared = read_tables(folder, PRINT_KEYS, sources, faults)
    levels = read_levels(shared["lint"])
    numbering = read_numbering(shared["numbering"], Numbering())
    design = read_design(shared["print"], Design())
    for volume in volumes:
        volume.numbering, volume.design = numbering, design
        if volume.path:
            own = read_tables(volume.path, PRINT_KEYS, sources, faults)
            refuse_style_of_one_book(own["style"], own["phrases"])
            volume.levels = read_levels(own["lint"])
            volume.numbering = read_numbering(own["numbering"], numbering)
            volume.design = read_design(own["print"], design)
        volume.numbers_file = numbers_path(volume.path or path)
        with faults.reading(volume.numbers_file):
            if sources.has(volume.numbers_file):
                volume.frozen_entries = read_entries(volume.numbers_file, sources)
    return Settings(levels, partial(read_style, shared["style"], shared["phrases"]))


@collector_paused()
def _assembled(
    name: str, stories: Stories, folder: Path | None, sources: Sources, style: Styler, cache: Cache
) -> Book:
    chunks = chunks_in(stories)
    uses = [each for own in filter(None, cache.each(_rules_used, chunks)) for each in own]
    rules = cache.last(load_rules, uses, folder, sources)
    # Rules that were read again and say the same must not make every paragraph seem new.
    said = [(each.path, each.lines) for each in rules.files], rules.missing, rules.available
    book = assemble(name, stories, cache.first_with(said, rules), style, cache)
    book.folder = "" if folder in (None, Path()) else str(folder)
    return book


def _rules_used(chunk: Chunk) -> tuple[ast.Setting, ...]:
    return tuple(settings_in(chunk, "use"))


def book_of_one_story(
    volume: Volume,
    file: str,
    text: str,
    folder: Path | None,
    sources: Sources,
    style: Styler = HouseStyle,
    cache: Cache | None = None,
) -> Book:
    """For a story that is not on disk. It has no pictures yet."""
    cache = cache or Cache()
    stories = {volume: [cache.last(Chunker, (file, "")).layout(split_story(text))]}
    return _assembled(volume.title, stories, folder, sources, style, cache)


def load_rules_alone(path: Path, sources: Sources) -> Book:
    """A rules file that no story uses yet, with an empty story in `NO_FILE`."""
    story = f'! use "{path.stem}"\n! allow unused-declaration\n== 1\n! end'
    sources.keep_within(path.parent)
    return book_of_one_story(Volume("", path.stem), NO_FILE, story, path.parent, sources)


def book_from_text(text: str, name: str) -> Book:
    """A book that has no folder, and so no pictures."""
    text = Bulk().add(tidy(text), Path(name))
    book = book_of_one_story(Volume("", name), f"{name}.turn", text, None, Sources())
    load_pictures(book, partial(load_picture, None))
    return book
