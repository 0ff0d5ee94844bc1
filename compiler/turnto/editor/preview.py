"""The paragraph or page at a line, as it will print."""

from bisect import bisect_right
from dataclasses import dataclass, replace
from pathlib import Path

from turnto.diagnostics import Diagnostic
from turnto.errors import FileError
from turnto.export.pdf.browser_preview import ScreenPage
from turnto.messages import Message
from turnto.model.design import Design
from turnto.paper.excerpt import Excerpt, make_excerpt
from turnto.syntax import ast
from turnto.syntax.gc import collector_paused
from turnto.workspace.buffer import Range
from turnto.workspace.snapshot import Snapshot


@dataclass
class Preview:
    part: ast.Paragraph | ast.Page | ast.Hero
    lines: range
    """Those of its file that have this preview."""
    excerpt: Excerpt
    design: Design
    page: ScreenPage
    errors: list[tuple[Range, Diagnostic]]
    """Those on its own lines."""
    template_fault: Message | None
    """Why it is set with our templates and not the author's."""


@collector_paused()
def preview_at(
    snapshot: Snapshot, path: Path, line: int, theme: str | None = None
) -> Preview | None:
    """Above a file's first heading or hero it is that of the first. None if it has neither."""
    story = snapshot.files.get(path)
    if not isinstance(story, ast.StoryFile):
        return None
    heroes = (each for each in snapshot.book.heroes if each.span.file == story.path)
    parts: list[ast.Paragraph | ast.Page | ast.Hero] = [*heroes, *story.sections]
    if not parts:
        return None
    index = max(bisect_right(parts, line, key=snapshot.line_of) - 1, 0)
    part = parts[index]
    own_lines = range(snapshot.line_of(part), snapshot.last_line_of(part) + 1)
    excerpt = make_excerpt(snapshot.book, snapshot.numbers, part)
    design = snapshot.book.volume_at(part.span).design
    design = replace(design, theme=theme or design.theme)
    try:
        page, fault = ScreenPage(excerpt.document, design), None
    except FileError as error:
        page, fault = ScreenPage(excerpt.document, replace(design, templates={})), error.message
    errors = [
        (place, each)
        for place, each in snapshot.problems[path]
        if each.severity == "error" and place.line in own_lines
    ]
    stop = snapshot.line_of(parts[index + 1]) if parts[index + 1 :] else own_lines.stop
    lines = range(own_lines.start if index else 0, stop)
    return Preview(part, lines, excerpt, design, page, errors, fault)
