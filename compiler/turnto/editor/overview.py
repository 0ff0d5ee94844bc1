"""Every paragraph in a line or two, for lists, maps and word counts."""

import re
from dataclasses import dataclass

from turnto.editor.hover import opening_words
from turnto.graphs.graph import make_graph
from turnto.model.links import written_links
from turnto.syntax import ast
from turnto.syntax.traversal import inlines, statements
from turnto.workspace.buffer import Range
from turnto.workspace.snapshot import Snapshot

_WORD = re.compile(r"\w\S*")


@dataclass(frozen=True)
class Entry:
    key: str
    name: str
    number: int
    title: str | None
    opening: str
    place: Range
    """Of its name, in its heading."""
    last_line: int
    words: int
    ending: str | None
    is_start: bool
    is_unreachable: bool
    part: str
    """Its book and chapter, where there is more than one."""
    leads_to: list[str]


def entries(snapshot: Snapshot) -> list[Entry]:
    book, links = snapshot.book, written_links(snapshot.book)
    graph = make_graph(book, snapshot.numbers, links)
    onward: dict[str, list[str]] = {key: [] for key in book.paragraphs}
    for source, target in links:
        onward[source] += [target] if target in onward else []
    starts, last_lines = set(graph.starts), _last_lines(snapshot)
    lost = {each.paragraph for each in snapshot.diagnostics if each.code == "unreachable-paragraph"}
    paragraphs = [*book.paragraphs.values()]
    openings, words = (
        snapshot.cache.each(opening_words, paragraphs),
        snapshot.cache.each(count_words, paragraphs),
    )
    return [
        Entry(
            key=(key := paragraph.name.key),
            name=(name := paragraph.name.full),
            number=snapshot.numbers[key],
            title=paragraph.title,
            opening=opening,
            place=snapshot.range_of(paragraph.name.span),
            last_line=last_lines[paragraph],
            words=count,
            ending=graph.endings.get(name),
            is_start=name in starts,
            is_unreachable=name in lost,
            part=" · ".join(each.title for each in graph.parts.get(name, ()) if each.title),
            leads_to=onward[key],
        )
        for paragraph, opening, count in zip(paragraphs, openings, words, strict=True)
    ]


def count_words(paragraph: ast.Paragraph) -> int:
    """Those of prose and choices, which the author wrote for the reader."""
    texts = (
        each.parts
        for each in statements(paragraph.body)
        if isinstance(each, ast.Prose | ast.Choice)
    )
    lines = (
        "".join(each.text for each in inlines(parts) if isinstance(each, ast.Words))
        for parts in texts
    )
    return len(_WORD.findall("\n".join(lines)))


def _last_lines(snapshot: Snapshot) -> dict[ast.Paragraph | ast.Page, int]:
    found = {}
    for file in snapshot.book.files:
        buffer = snapshot.buffer(snapshot.path_of(file.path))
        starts = [buffer.line_of(file.line(each.span)) for each in file.sections]
        for section, end in zip(file.sections, [*starts[1:], len(buffer.lines)], strict=False):
            found[section] = end - 1
    return found
