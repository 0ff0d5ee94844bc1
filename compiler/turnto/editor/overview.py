"""Every paragraph in a line or two, for lists, maps and word counts."""

import re
from dataclasses import dataclass

from turnto.editor.hover import opening_words
from turnto.graphs.graph import make_graph
from turnto.model.links import written_links
from turnto.syntax import ast
from turnto.syntax.traversal import texts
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
    starts = set(graph.starts)
    lost = {each.paragraph for each in snapshot.diagnostics if each.code == "unreachable-paragraph"}
    paragraphs = [*book.paragraphs.values()]
    openings = snapshot.cache.each(opening_words, paragraphs)
    words = snapshot.cache.each(count_words, paragraphs)
    return [
        Entry(
            key=(key := paragraph.name.key),
            name=(name := paragraph.name.full),
            number=snapshot.numbers[key],
            title=paragraph.title,
            opening=opening,
            place=snapshot.range_of(paragraph.name.span),
            last_line=snapshot.last_line_of(paragraph),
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
    return len(_WORD.findall("\n".join(map("".join, texts(paragraph.body)))))
