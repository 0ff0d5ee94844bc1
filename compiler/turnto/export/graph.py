"""The map of a book: its paragraphs and the links between them."""

from dataclasses import dataclass
from typing import Any

from turnto.export.numbering import Numbers
from turnto.model.book import Book
from turnto.syntax import ast
from turnto.syntax.traversal import statements

_COLOURS = {"victory": "palegreen", "death": "lightpink", "end": "lightgrey"}


@dataclass(frozen=True)
class Graph:
    title: str
    numbers: dict[str, int]
    """By name as declared, in source order."""
    links: list[tuple[str, str]]
    endings: dict[str, str]
    start: str | None

    def to_json(self) -> dict[str, Any]:
        return {
            "paragraphs": [{"name": name, "number": each} for name, each in self.numbers.items()],
            "links": [{"from": source, "to": target} for source, target in self.links],
        }

    def to_dot(self) -> str:
        lines = [f"digraph {_quoted(self.title)} {{", "  node [shape=box];"]
        for name, number in self.numbers.items():
            style = ", penwidth=3" if name == self.start else ""
            if name in self.endings:
                style += f", style=filled, fillcolor={_COLOURS[self.endings[name]]}"
            lines.append(f"  {_quoted(name)} [label={_quoted(f'{number}. {name}')}{style}];")
        lines += [f"  {_quoted(source)} -> {_quoted(target)};" for source, target in self.links]
        return "\n".join([*lines, "}"])

    def to_text(self) -> str:
        onward: dict[str, list[str]] = {name: [] for name in self.numbers}
        for source, target in self.links:
            onward[source].append(f"{target} ({self.numbers[target]})")
        width = len(str(max(self.numbers.values(), default=0)))
        return "\n".join(
            f"{number:>{width}}  {name}"
            + (" -> " if onward[name] else "")
            + ", ".join(onward[name])
            for name, number in self.numbers.items()
        )


def make_graph(book: Book, numbers: Numbers, links: list[tuple[str, str]]) -> Graph:
    names = {key: paragraph.name.text for key, paragraph in book.paragraphs.items()}
    return Graph(
        title=book.title,
        numbers={name: numbers[key] for key, name in names.items()},
        links=[(names[source], names[target]) for source, target in links],
        endings={
            names[key]: statement.ending
            for key, paragraph in book.paragraphs.items()
            for statement in statements(paragraph.body)
            if isinstance(statement, ast.End)
        },
        start=book.start.name.text if book.start else None,
    )


def _quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'
