"""From a path to a book."""

import os
from pathlib import Path

from turnto.errors import FileError
from turnto.files.design import PRINT_KEYS, read_design
from turnto.files.faults import Faults
from turnto.files.folders import files_below
from turnto.files.frozen import numbers_path, read_entries
from turnto.files.pictures import load_pictures
from turnto.files.rules import load_rules
from turnto.files.series import SERIES_FILE, read_series, refuse_part_of_series, series_file
from turnto.files.settings import read_levels, read_numbering, read_tables
from turnto.files.size_limits import Bulk
from turnto.files.sources import Sources
from turnto.files.text import printable_name, tidy
from turnto.messages import Message
from turnto.model.assembly import gather_book, gather_volumes
from turnto.model.book import Book, Volume
from turnto.model.design import Design
from turnto.model.numbering.frozen import frozen_numbers
from turnto.model.numbering.settings import Numbering
from turnto.model.rules.system import RuleSystem
from turnto.model.sections import numbered_sections
from turnto.names import fold
from turnto.syntax import ast
from turnto.syntax.story import parse_story

NO_FILE = "(no story)"


def load_book(path: Path, sources: Sources | None = None, faults: Faults | None = None) -> Book:
    """A `.turn` file, a folder of them, or a series: its folder or its `series.toml`."""
    sources, faults = sources or Sources(), faults or Faults()
    book = load_stories(path, sources, faults)
    folder = Path(book.folder)
    load_pictures(book, folder)
    add_settings(book, path, folder, sources, faults)
    return book


def load_stories(path: Path, sources: Sources, faults: Faults) -> Book:
    """Without its pictures, its `book.toml` or its frozen numbers."""
    is_folder = os.path.isdir(path)  # noqa: PTH112 (unlike Path.is_dir, it never raises)
    folder = path if is_folder else path.parent
    sources.keep_within(folder, path)
    if not is_folder and fold(path.name) == SERIES_FILE:
        book = _series(path, sources, faults)
    elif is_folder and (listing := series_file(folder)):
        book = _series(listing, sources, faults)
    elif is_folder:
        refuse_part_of_series(path)
        stories = sources.stories_below(path)
        if not stories:
            for misnamed in files_below(path, ".turn.txt"):
                raise FileError(Message("files.txt-added", path=misnamed))
            raise FileError(Message("files.no-sources", path=path))
        book = _lone_book(_folder_name(folder), _texts(stories, folder, sources), folder, sources)
    elif path.suffix.lower() in (".json", ".walk", ".toml", ".html", ".rules", ".pdf"):
        raise FileError(Message("files.not-a-source", path=path))
    else:
        texts = _texts([path], folder, sources)
        refuse_part_of_series(path)
        book = _lone_book(printable_name(path.stem), texts, folder, sources)
    book.folder = "" if folder == Path() else str(folder)
    return book


def add_settings(
    book: Book, path: Path, folder: Path, sources: Sources, faults: Faults | None = None
) -> None:
    """In a series, what a book's own `book.toml` says wins over that of the whole."""
    faults = faults or Faults()
    book.folder = "" if folder == Path() else str(folder)
    shared = read_tables(folder, PRINT_KEYS, sources, faults)
    book.levels = read_levels(shared["lint"])
    numbering = read_numbering(shared["numbering"], Numbering())
    design = read_design(shared["print"], Design())
    for volume in book.volumes:
        volume.numbering, volume.design = numbering, design
        if volume.path:
            own = read_tables(volume.path, PRINT_KEYS, sources, faults)
            volume.levels = read_levels(own["lint"])
            volume.numbering = read_numbering(own["numbering"], numbering)
            volume.design = read_design(own["print"], design)
        volume.numbers_file = numbers_path(volume.path or path)
        with faults.reading(volume.numbers_file):
            if sources.has(volume.numbers_file):
                entries = read_entries(volume.numbers_file, sources)
                volume.frozen = frozen_numbers(entries, numbered_sections(volume))


def _series(path: Path, sources: Sources, faults: Faults) -> Book:
    root = path.parent
    for source in files_below(root, ".turn"):
        if source.parent == root:
            faults.add(source, None, Message("files.series-stray", path=source))
    series = read_series(path, sources, faults)
    texts = [_texts(each.stories, root, sources) for each in series.listings]
    rules = load_rules({name: text for own in texts for name, text in own.items()}, root, sources)
    volumes = []
    for each, own in zip(series.listings, texts, strict=True):
        files = _parsed(own, rules, each.name)
        is_way_in = each.name in series.starts or not series.starts
        volumes.append(Volume(each.name, files, each.name, entry=is_way_in, path=each.path))
    book = gather_volumes(_folder_name(root), volumes, series.title, rules)
    for volume in volumes:
        if volume.folder in series.starts and volume.planned:
            with series.file.reading("starts"):
                phrase = "files.series-planned-start"
                raise FileError(Message(phrase, path=path, name=volume.folder))
    if not any(volume.entry for volume in volumes):
        for volume in volumes:
            volume.entry = not volume.unwritten
    return book


def _lone_book(name: str, texts: dict[str, str], folder: Path | None, sources: Sources) -> Book:
    rules = load_rules(texts, folder, sources)
    return gather_book(name, _parsed(texts, rules), rules)


def _texts(stories: list[Path], root: Path, sources: Sources) -> dict[str, str]:
    return {
        printable_name(each.relative_to(root).as_posix()): sources.read(each) for each in stories
    }


def _parsed(texts: dict[str, str], rules: RuleSystem, home: str = "") -> list[ast.StoryFile]:
    return [parse_story(path, text, home, rules.commands) for path, text in texts.items()]


def _folder_name(folder: Path) -> str:
    return printable_name(Path(os.path.abspath(folder)).name)  # noqa: PTH100 (a link keeps its name)


def load_rules_alone(path: Path, sources: Sources) -> Book:
    """A rules file that no story uses yet, with an empty story in `NO_FILE`."""
    story = f'! use "{path.stem}"\n! allow unused-declaration\n== 1\n! end'
    sources.keep_within(path.parent)
    book = _lone_book(path.stem, {NO_FILE: story}, path.parent, sources)
    book.folder = str(path.parent)
    return book


def book_from_text(text: str, name: str) -> Book:
    """A book that has no folder, and so no pictures."""
    text = Bulk().add(tidy(text), Path(name))
    book = _lone_book(name, {f"{name}.turn": text}, None, Sources())
    load_pictures(book, None)
    return book
