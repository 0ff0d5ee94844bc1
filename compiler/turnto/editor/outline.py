"""The outline of a file, and the stretches of it that can be folded."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from turnto.syntax import ast
from turnto.syntax.rules import tree
from turnto.workspace.buffer import Buffer, Range
from turnto.workspace.snapshot import Snapshot


@dataclass
class Heading:
    name: str
    kind: Literal["chapter", "paragraph", "name", "routine"]
    place: Range
    last_line: int
    detail: str = ""
    children: list["Heading"] = field(default_factory=list)


def outline(snapshot: Snapshot, path: Path) -> list[Heading]:
    file, buffer = snapshot.files.get(path), snapshot.buffer(path)
    if isinstance(file, tree.RulesFile):
        ends = dict(_indented_blocks(buffer))
        places = (
            (each, snapshot.range_of(each.name.span))
            for each in file.declarations
            if isinstance(each, tree.Named)
        )
        return [
            Heading(
                each.name.text,
                "routine" if isinstance(each, tree.Routine) else "name",
                place,
                ends.get(place.line, place.line),
            )
            for each, place in places
        ]
    if file is None:
        return []
    declared = ((each, snapshot.range_of(each.name.span)) for each in file.declarations)
    found = [
        Heading(each.name.text, "name", place, place.line, each.label or "")
        for each, place in declared
    ]
    chapter = None
    for section in file.sections:
        last = snapshot.last_line_of(section)
        while last and not buffer.lines[last].strip():
            last -= 1
        if isinstance(section, ast.Page):
            found.append(
                chapter := Heading(section.title, "chapter", snapshot.range_of(section.span), last)
            )
            continue
        heading = Heading(
            section.name.text,
            "paragraph",
            snapshot.range_of(section.name.span),
            last,
            section.title or "",
        )
        (chapter.children if chapter else found).append(heading)
        if chapter:
            chapter.last_line = last
    return found


def folds(snapshot: Snapshot, path: Path) -> list[tuple[int, int]]:
    """The first and last line of each chapter, paragraph and block."""
    headings = [each for top in outline(snapshot, path) for each in (top, *top.children)]
    found = {(each.place.line, each.last_line) for each in headings}
    found.update(_indented_blocks(snapshot.buffer(path)))
    return sorted((first, last) for first, last in found if first < last)


def _indented_blocks(buffer: Buffer) -> list[tuple[int, int]]:
    found, last = [], 0
    opened: list[tuple[int, int]] = []
    for number, line in enumerate([*buffer.lines, "."]):
        if text := line.lstrip():
            indent = len(line[: -len(text)].expandtabs(4))
            while opened and opened[-1][1] >= indent:
                found.append((opened.pop()[0], last))
            opened.append((number, indent))
            last = number
    return found
