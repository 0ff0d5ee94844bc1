"""Writes an imported book, and never over anything."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import Any

from turnto.checks.book import check_book
from turnto.diagnostics import Diagnostic
from turnto.errors import FileError
from turnto.files.encodings import EncodingNote, notes_json, noting_encodings
from turnto.files.folders import files_below
from turnto.files.output import write_files
from turnto.files.rules import built_in_file
from turnto.files.text import read_text
from turnto.importing.convert import book_name
from turnto.importing.enforcement import Enforcement
from turnto.importing.kept import Kept, kept_path
from turnto.importing.loading import book_of
from turnto.importing.output import STORY, Output
from turnto.importing.source import source_of
from turnto.importing.systems import Rules
from turnto.messages import Message
from turnto.model.book import Book
from turnto.model.links import written_links
from turnto.recognition.setup.systems import likely_system


@dataclass(frozen=True)
class Imported:
    files: list[Path]
    """The story comes first."""
    language: str
    paragraphs: int
    links: int
    """Distinct pairs of paragraphs, as in `graph`."""
    counts: dict[str, int]
    """Of whatever else the report tells, by the key of its phrase."""
    diagnostics: list[Diagnostic]
    """The doubtful readings and the findings of `check`, at their places in the original."""
    doubts: list[tuple[int, str]]
    """The doubtful readings again, each with its line in the story."""
    encodings: tuple[EncodingNote, ...] = ()
    """Of the originals that are not in Unicode."""
    enforcement: Enforcement | None = None
    likely_rules: str | None = None
    """The built-in system that it seems to use, if it was read with none."""

    def summary(self, language: str) -> list[str]:
        found = Message("importing.found", paragraphs=self.paragraphs, links=self.links)
        others = (Message(key, count=count) for key, count in self.counts.items() if count)
        notes = (each.message("name-in-import") for each in self.encodings)
        lines = [each.render(language) for each in (found, *others, *notes)]
        if self.likely_rules:
            lines.append(Message("importing.seems-to-use", name=self.likely_rules).render(language))
        return lines + (self.enforcement.report(language) if self.enforcement else [])

    def to_json(self) -> dict[str, Any]:
        return {
            "files": list(map(str, self.files)),
            "paragraphs": self.paragraphs,
            "links": self.links,
            "counts": {key.partition("count-")[2]: count for key, count in self.counts.items()},
            "diagnostics": [each.to_json() for each in self.diagnostics],
            **notes_json(self.encodings),
            **({"likely_rules": self.likely_rules} if self.likely_rules else {}),
            **(self.enforcement.to_json(self.language) if self.enforcement else {}),
        }


def import_book(
    path: Path,
    folder: Path,
    language: str | None,
    story: str | None,
    encoding: str | None,
    rules: Rules | None,
) -> Imported:
    """Into a new folder, or one that holds nothing but the original and its rules."""
    if os.path.lexists(folder) and not _holds_only(folder, path, rules):
        raise FileError(Message("importing.not-empty", path=folder))
    with noting_encodings(encoding) as notes:
        script = source_of(path, rules, story)
    return replace(_write(script, path, folder, STORY, language), encodings=tuple(notes.values()))


def add_story(
    output: Output, path: Path, folder: Path, language: str | None, joins_book: bool
) -> Imported:
    """Under names that are free. If it joins a book, that keeps its own title and start."""
    stem = book_name(path).lstrip(".~") or "story" if joins_book else "story"
    if joins_book:
        output.comment_out_settings()
    place_pictures(output, folder)
    return _write(output, path, folder, next(_free_names(folder, stem, ".turn")), language)


def add_beside(
    output: Output, path: Path, folder: Path, story: str, language: str | None
) -> Imported:
    """All but its text, which the caller then writes over that story's."""
    place_pictures(output, folder)
    return _write(output, path, folder, story, language)


def place_pictures(output: Output, folder: Path) -> None:
    """Under names that are free, unless the book has the same picture already."""
    for name in list(output.pictures):
        if os.path.lexists(folder / name):
            taken = Path(name)
            free = _free_names(folder / taken.parent, taken.stem, taken.suffix)
            names = (f"{taken.parent}/{each}" for each in free)
            output.move_picture(name, next(each for each in names if each not in output.pictures))
    there = {each.relative_to(folder).as_posix(): each for each in files_below(folder, "")}
    plain = (name for name in there if re.fullmatch(r"[-\w./ ]+", name))
    sizes = {name: there[name].lstat().st_size for name in plain if not there[name].is_symlink()}
    for name, data in list(output.pictures.items()):
        same = (old for old in sizes if sizes[old] == len(data) and there[old].read_bytes() == data)
        if old := next(same, None):
            output.move_picture(name, old)


def _write(output: Output, path: Path, folder: Path, name: str, language: str | None) -> Imported:
    book = book_of(output, path)
    diagnostics = check_book(book, language)
    contents = {folder / name: output.text.encode(errors="replace")}
    contents |= {folder / each: data for each, data in output.pictures.items()}
    if output.enforcement:
        contents |= {folder / each: data for each, data in _own_rules(book)}
    new = {path: data for path, data in contents.items() if not os.path.lexists(path)}
    write_files(
        new | {kept_path(folder, name): Kept(output.as_read, bool(output.enforcement)).encoded()}
    )
    counts = len(book.paragraphs), len(written_links(book)), dict(output.counts)
    doubts = [
        (line, each.message.render(language or book.language)) for line, each in output.doubts
    ]
    made = Imported(list(contents), book.language, *counts, diagnostics, doubts)
    if output.is_manuscript and not output.enforcement:
        return replace(made, likely_rules=likely_system(output.text, book.language))
    return replace(made, enforcement=output.enforcement)


def _own_rules(book: Book) -> Iterator[tuple[str, bytes]]:
    """The author's rules files that it uses, and their phrasebooks, in Unicode."""
    for name in (each.path for each in book.rules.files if not built_in_file(each.path)):
        for each in (name, name.removesuffix(".rules") + ".prose.toml"):
            if (path := Path(book.folder, each)).is_file():
                yield each, read_text(path).encode()


def _holds_only(folder: Path, original: Path, rules: Rules | None) -> bool:
    with suppress(OSError):
        has_rules = bool(rules and rules.folder and rules.folder.samefile(folder))
        return all(
            each.name.startswith(".")
            or each.samefile(original)
            or (has_rules and each.name.endswith((".rules", ".prose.toml")))
            for each in folder.iterdir()
        )
    return False


def _free_names(folder: Path, stem: str, suffix: str) -> Iterator[str]:
    names = (f"{stem}-{number}{suffix}" if number > 1 else stem + suffix for number in count(1))
    return (name for name in names if not os.path.lexists(folder / name))
