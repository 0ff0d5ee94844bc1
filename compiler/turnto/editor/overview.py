"""Every paragraph in a line or two, for lists, maps and word counts."""

import re
from dataclasses import dataclass

from turnto.editor.hover import opening_words
from turnto.editor.places import Stretch
from turnto.editor.project import Project
from turnto.graphs.graph import make_graph
from turnto.model.links import written_links
from turnto.syntax import ast
from turnto.syntax.traversal import inlines, statements

_WORD = re.compile(r"\w\S*")


@dataclass(frozen=True)
class Entry:
    key: str
    name: str
    number: int
    title: str | None
    opening: str
    place: Stretch
    """Of its name, in its heading."""
    last_line: int
    words: int
    ending: str | None
    is_start: bool
    is_unreachable: bool
    part: str
    """Its book and chapter, where there is more than one."""
    leads_to: list[str]


def entries(project: Project) -> list[Entry]:
    book, links = project.book, written_links(project.book)
    graph = make_graph(book, project.numbers, links)
    onward: dict[str, list[str]] = {key: [] for key in book.paragraphs}
    for source, target in links:
        onward[source] += [target] if target in onward else []
    starts, last_lines = set(graph.starts), _last_lines(project)
    lost = {each.paragraph for each in project.diagnostics if each.code == "unreachable-paragraph"}
    return [
        Entry(
            key=key,
            name=(name := paragraph.name.full),
            number=project.numbers[key],
            title=paragraph.title,
            opening=opening_words(paragraph),
            place=project.stretch(paragraph.name.span),
            last_line=last_lines[paragraph],
            words=count_words(paragraph.body),
            ending=graph.endings.get(name),
            is_start=name in starts,
            is_unreachable=name in lost,
            part=" · ".join(each.title for each in graph.parts.get(name, ()) if each.title),
            leads_to=onward[key],
        )
        for key, paragraph in book.paragraphs.items()
    ]


def count_words(block: ast.Block) -> int:
    """Those of prose and choices, which the author wrote for the reader."""
    texts = (each.parts for each in statements(block) if isinstance(each, ast.Prose | ast.Choice))
    lines = (
        "".join(each.text for each in inlines(parts) if isinstance(each, ast.Words))
        for parts in texts
    )
    return len(_WORD.findall("\n".join(lines)))


def _last_lines(project: Project) -> dict[ast.Paragraph | ast.Page, int]:
    found = {}
    for file in project.book.files:
        buffer = project.buffer(project.path_of(file.path))
        starts = [buffer.line_of(each.span.line) for each in file.sections]
        for section, end in zip(file.sections, [*starts[1:], len(buffer.lines)], strict=False):
            found[section] = end - 1
    return found
