"""What is worth knowing of the name under the cursor, in Markdown."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from pathlib import Path
from textwrap import shorten

from turnto.diagnostics import Span
from turnto.editor.occurrences import Occurrence, Use
from turnto.editor.project import Project
from turnto.messages import Message
from turnto.syntax import ast
from turnto.syntax.rules import tree
from turnto.syntax.traversal import inlines, statements

_OPENING_LETTERS = 160
_MOST_PLACES = 12
_USES: tuple[Use, ...] = ("gained", "lost", "set", "tested")


def hover(project: Project, path: Path, line: int, column: int) -> str | None:
    found = project.occurrence_at(path, line, column)
    parts = list(_about(project, found)) if found else []
    if not found or found.symbol.kind == "routine":
        parts += _odds(project, path, project.buffer(path).source_line(line))
    return "\n\n".join(parts) or None


def opening_words(paragraph: ast.Paragraph) -> str:
    prose = next((each for each in statements(paragraph.body) if isinstance(each, ast.Prose)), None)
    words = (
        each.text for each in inlines(prose.parts if prose else []) if isinstance(each, ast.Words)
    )
    return shorten("".join(words), _OPENING_LETTERS, placeholder="…")


def _plain(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>&#])", r"\\\1", text)


def _about(project: Project, found: Occurrence) -> Iterator[str]:
    book, (kind, key, _) = project.book, found.symbol
    if kind == "paragraph" and key in book.paragraphs:
        paragraph = book.paragraphs[key]
        title = f" · {_plain(paragraph.title)}" if paragraph.title else ""
        yield f"**{project.numbers.get(key, '?')}** · {_plain(paragraph.name.full)}{title}"
        yield from filter(None, [_plain(opening_words(paragraph))])
        yield from _places(project, found, "named", "links-from")
    elif kind == "name" and key in book.names:
        declaration = book.names[key]
        label = f" · {_plain(declaration.label)}" if declaration.label else ""
        what = (
            declaration.group.spelling(project.language)
            if declaration.group
            else _say(project, f"kind-{declaration.kind}")
        )
        yield f"**{_plain(found.text)}** · {what}{label}"
        for use in _USES:
            yield from _places(project, found, use, use)
    elif kind == "routine":
        yield _signature(book.rules.routines[key], project.language)


def _signature(routine: tree.Routine, language: str) -> str:
    parameters = [
        each.spelling(language) + "?" * (each.default is not None) for each in routine.parameters
    ]
    outcomes = "".join(f"\n    ? {each.spelling(language)}" for each in routine.results)
    return f"```\n{routine.spelling(language)} {', '.join(parameters)}{outcomes}\n```"


def _places(project: Project, found: Occurrence, use: Use, phrase: str) -> Iterator[str]:
    spans = (each.span for each in project.occurrences[found.symbol] if each.use == use)
    names = list(dict.fromkeys(section_at(project, span) for span in spans))
    if names:
        listed = ", ".join(map(_plain, names[:_MOST_PLACES])) + ", …" * (len(names) > _MOST_PLACES)
        yield _say(project, phrase, places=listed)


def section_at(project: Project, span: Span) -> str:
    file = project.files.get(project.path_of(span.file))
    sections = file.sections if isinstance(file, ast.StoryFile) else []
    above = sections[: bisect_right(sections, span.line, key=lambda each: each.span.line)]
    if not above:
        return span.file
    return above[-1].name.full if isinstance(above[-1], ast.Paragraph) else above[-1].title


def _odds(project: Project, path: Path, line: int) -> Iterator[str]:
    file = project.files.get(path)
    sections = file.sections if isinstance(file, ast.StoryFile) else []
    above = sections[: bisect_right(sections, line, key=lambda each: each.span.line)]
    body = above[-1].body if above and isinstance(above[-1], ast.Paragraph) else []
    if not any(
        isinstance(each, ast.Branching) and each.span.line == line for each in statements(body)
    ):
        return
    for roll in project.odds:
        if (Path(roll.file), roll.line) == (path, line) and roll.outcomes:
            names = roll.spellings.get(project.language, {})
            yield _say(project, f"odds-{roll.hero}")
            yield "\n".join(
                f"- {_plain(names.get(name, name))}: {chance:.1%}"
                for name, chance in roll.outcomes.items()
            )
            losses = (
                f"{_plain(name)} {loss:.1f}" for name, loss in (roll.expected_loss or {}).items()
            )
            if listed := ", ".join(losses):
                yield _say(project, "odds-loss", losses=listed)


def _say(project: Project, phrase: str, **values: object) -> str:
    return Message(f"editor.{phrase}", **values).render(project.language)
