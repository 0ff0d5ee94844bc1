"""Renames something wherever it is named: in stories, rules, walks and frozen numbers."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from turnto.diagnostics import Span
from turnto.editor.occurrences import Occurrence, Symbol
from turnto.editor.places import Edit, Stretch
from turnto.editor.project import Project
from turnto.errors import TurntoError
from turnto.files.rules import built_in_file
from turnto.files.text import tidy
from turnto.messages import Message
from turnto.names import fold, paragraph_key
from turnto.syntax import ast
from turnto.syntax.rules import tree
from turnto.syntax.traversal import nodes
from turnto.syntax.walk import parse_walk
from turnto.walks.discovery import find_walks

PARAGRAPH_NAME = re.compile(r"\w[-\w]*")
NAME = re.compile(r"(?![dкд][0-9]+$)[^\W\d]\w*", re.IGNORECASE)
_FROZEN_KEY = re.compile(r"""\s*["']?([^"'#=\s]+)(?:#[0-9]+)?["']?\s*=\s*[\[0-9]""")


class CannotRename(TurntoError):
    def __init__(self, phrase: str, **values: object) -> None:
        super().__init__(Message(f"editor.{phrase}", **values))


def renameable(project: Project, path: Path, line: int, column: int) -> Occurrence:
    found = project.occurrence_at(path, line, column)
    if found is None:
        raise CannotRename("nothing-to-rename")
    if any(built_in_file(each.span.file) for each in project.occurrences[found.symbol]):
        raise CannotRename("built-in", name=found.text)
    owner = found.symbol.owner
    if (
        isinstance(owner, tree.Routine)
        and owner.kind in ("data", "kind")
        and found.symbol.kind == "parameter"
    ):
        raise CannotRename("is-a-field", name=found.text)
    return found


def rename(project: Project, path: Path, line: int, column: int, new_name: str) -> list[Edit]:
    """Of something with several names, only the one at the cursor changes."""
    old, new_name = renameable(project, path, line, column), tidy(new_name).strip()
    is_paragraph = old.symbol.kind == "paragraph"
    if not (PARAGRAPH_NAME if is_paragraph else NAME).fullmatch(new_name):
        raise CannotRename("bad-paragraph-name" if is_paragraph else "bad-name", name=new_name)
    _refuse_clash(project, old, new_name)
    repeats = _repeats(project, old)
    if old in repeats:
        return [Edit(project.stretch(old.span), new_name)]
    _refuse_unreadable(project, old)
    same = (
        each
        for each in project.occurrences[old.symbol]
        if each not in repeats and (is_paragraph or fold(each.text) == fold(old.text))
    )
    places = [
        *(project.stretch(each.span) for each in same),
        *_in_walks(project, old),
        *_in_frozen(project, old),
    ]
    edits = [Edit(place, new_name) for place in dict.fromkeys(places)]
    if not repeats:  # A repeat's own errors come to light once it has the name to itself.
        _refuse_new_errors(project, edits)
    return edits


def _repeats(project: Project, old: Occurrence) -> list[Occurrence]:
    """Definitions that come after the name is taken. Every use means the first one."""
    refused = {
        (Path(each.file), each.line, each.column)
        for each in project.diagnostics
        if each.code in ("duplicate-paragraph", "duplicate-name")
    }
    defined = [each for each in project.occurrences[old.symbol] if each.use == "defined"]
    return [
        each
        for each in defined
        if len(defined) > 1 and (project.path_of(each.span.file), *each.span[1:3]) in refused
    ]


def _refuse_clash(project: Project, old: Occurrence, new_name: str) -> None:
    symbol = old.symbol
    key = fold(new_name)
    if symbol.kind == "paragraph":
        key = ast.target_key(new_name, symbol.key.rpartition("/")[0])
    rivals = [symbol._replace(key=key), symbol._replace(key=new_name)]
    rivals += [Symbol("name", key)] if symbol.kind == "local" else []
    for rival in rivals:
        if rival != symbol and any(
            each.use == "defined" for each in project.occurrences.get(rival, ())
        ):
            raise CannotRename("name-taken", name=new_name)


def _refuse_unreadable(project: Project, old: Occurrence) -> None:
    """A line that cannot be read may hold the name, and would be left behind."""
    for each in project.diagnostics:
        words = map(fold, re.findall(r"\w[-\w]*", each.source_line))
        if each.code == "syntax" and fold(old.text) in words:
            raise CannotRename("mend-line", file=Path(each.file).name, line=each.line)


def _refuse_new_errors(project: Project, edits: list[Edit]) -> None:
    known = Counter(each.code for each in project.diagnostics)
    for each in project.edited(edits).diagnostics:
        known[each.code] -= 1
        if each.severity == "error" and known[each.code] < 0:
            raise CannotRename("would-break", cause=each.summary)


def _in_walks(project: Project, old: Occurrence) -> Iterator[Stretch]:
    for path in find_walks(project.home) if old.symbol.kind in ("paragraph", "name") else ():
        buffer = project.buffer(path)
        for step in parse_walk(str(path), tidy(buffer.text)).steps:
            if old.symbol.kind == "name":
                parts = nodes([step.condition, step.name])
                named = (each for each in parts if isinstance(each, ast.Name))
                yield from (
                    buffer.stretch(each.span) for each in named if fold(each.text) == fold(old.text)
                )
            elif step.kind in ("paragraph", "visited", "start") and _means(
                project, step.words, old.symbol.key
            ):
                length = len(step.words.rpartition("/")[2])
                end = step.span.column + step.span.length
                yield buffer.stretch(Span("", step.span.line, end - length, length))


def _means(project: Project, written: str, key: str) -> bool:
    """In a series a walk may leave the folder out, and then means that name in any book."""
    folder, _, name = key.rpartition("/")
    if ast.target_key(written, folder) != key:
        return False
    namesakes = [each for each in project.book.paragraphs if each.rpartition("/")[2] == name]
    return "/" in written or len(namesakes) <= 1


def _in_frozen(project: Project, old: Occurrence) -> Iterator[Stretch]:
    paragraph = (
        project.book.paragraphs.get(old.symbol.key) if old.symbol.kind == "paragraph" else None
    )
    path = paragraph and project.book.volume_at(paragraph.span).numbers_file
    lines = project.buffer(path).lines if path and path.exists() else []
    is_in_table = False
    for number, line in enumerate(lines):
        is_in_table |= line.strip() == "[paragraphs]"
        if (
            path
            and is_in_table
            and (key := _FROZEN_KEY.match(line))
            and paragraph_key(tidy(key[1])) == paragraph_key(old.text)
        ):
            yield Stretch(path, number, *key.span(1))
