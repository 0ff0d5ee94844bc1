"""The map of a book: its paragraphs and the links between them."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from turnto.model.book import Book
from turnto.model.numbering.shuffle import Numbers
from turnto.syntax import ast
from turnto.syntax.traversal import statements

_COLOURS = {"victory": "palegreen", "death": "lightpink", "end": "lightgrey"}


class Part(NamedTuple):
    """A book of a series, or a chapter."""

    place: int
    title: str


@dataclass(frozen=True)
class Graph:
    title: str
    numbers: dict[str, int]
    """By name as declared, in source order."""
    links: list[tuple[str, str]]
    endings: dict[str, str]
    start: str | None
    other_starts: list[str] = field(default_factory=list)
    """The other ways into a series."""
    planned: dict[str, int | None] = field(default_factory=dict)
    """The places in planned books that links lead to, each with its number if it has one yet."""
    parts: dict[str, tuple[Part, ...]] = field(default_factory=dict)
    """For each name, its book and then its chapter, where there is more than one to tell apart."""

    @property
    def starts(self) -> list[str]:
        return [self.start, *self.other_starts] if self.start else []

    def to_json(self) -> dict[str, Any]:
        written = [{"name": name, "number": each} for name, each in self.numbers.items()]
        planned = [
            {"name": name, "number": each, "planned": True} for name, each in self.planned.items()
        ]
        return {
            "paragraphs": [*written, *planned],
            "links": [{"from": source, "to": target} for source, target in self.links],
        }

    def to_dot(self) -> str:
        lines = [f"digraph {_quoted(self.title)} {{", "  node [shape=box];"]
        for name, number in self.numbers.items():
            style = ", penwidth=3" if name == self.start or name in self.other_starts else ""
            if name in self.endings:
                style += f", style=filled, fillcolor={_COLOURS[self.endings[name]]}"
            lines.append(f"  {_quoted(name)} [label={_quoted(f'{number}. {name}')}{style}];")
        lines += [f"  {_quoted(name)} [style=dashed];" for name in self.planned]
        lines += [f"  {_quoted(source)} -> {_quoted(target)};" for source, target in self.links]
        return "\n".join([*lines, "}"])

    def to_text(self) -> str:
        onward: dict[str, list[str]] = {name: [] for name in self.numbers}
        for source, target in self.links:
            number = self.numbers.get(target) or self.planned[target]
            onward[source].append(f"{target} ({number})" if number else target)
        width = len(str(max(self.numbers.values(), default=0)))
        return "\n".join(
            f"{number:>{width}}  {name}"
            + (" -> " if onward[name] else "")
            + ", ".join(onward[name])
            for name, number in self.numbers.items()
        )


def make_graph(book: Book, numbers: Numbers, links: list[tuple[str, str]]) -> Graph:
    names = {key: each.name.full for key, each in (book.paragraphs | book.stubs).items()}
    starts = [each.start.name.full for each in book.volumes if each.entry and each.start]
    return Graph(
        title=book.title,
        numbers={names[key]: numbers[key] for key in book.paragraphs},
        links=[(names[source], names[target]) for source, target in links],
        endings={
            names[key]: statement.ending
            for key, paragraph in book.paragraphs.items()
            for statement in statements(paragraph.body)
            if isinstance(statement, ast.End)
        },
        start=starts[0] if starts else None,
        other_starts=starts[1:],
        planned={names[key]: numbers.get(key) for key in book.stubs},
        parts={names[key]: each for key, each in parts_of(book).items() if key in names},
    )


def parts_of(book: Book) -> dict[str, tuple[Part, ...]]:
    parts: dict[str, tuple[Part, ...]] = {}
    for number, volume in enumerate(book.volumes):
        outer = (Part(number, volume.title),) if book.is_series else ()
        parts |= {key: outer for key in book.stubs if book.volume_of(key) is volume}
        chapters = [each for each in volume.chapters if each.paragraphs]
        for place, chapter in enumerate(chapters):
            title = chapter.pages[0].title if chapter.pages else ""
            inner = (Part(place, title),) if len(chapters) > 1 else ()
            for paragraph in chapter.paragraphs:
                parts.setdefault(paragraph.name.key, outer + inner)
    return parts


def _quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'
