"""Renames something wherever it is named: in stories, rules, walks and frozen numbers."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from turnto.errors import TurntoError
from turnto.files.rules import built_in_file
from turnto.files.text import tidy
from turnto.messages import Message
from turnto.model.groups import ITEMS
from turnto.names import fold, paragraph_key
from turnto.syntax import ast
from turnto.syntax.rules import tree
from turnto.syntax.traversal import nodes
from turnto.syntax.walk import parse_walk
from turnto.walks.discovery import find_walks
from turnto.workspace.buffer import Edit, Range
from turnto.workspace.occurrences import Occurrence, Symbol, group_symbol
from turnto.workspace.snapshot import Snapshot

PARAGRAPH_NAME = re.compile(r"\w[-\w]*")
NAME = re.compile(r"(?![dкд][0-9]+$)[^\W\d]\w*", re.IGNORECASE)
_FROZEN_KEY = re.compile(r"""\s*["']?([^"'#=\s]+)(?:#[0-9]+)?["']?\s*=\s*[\[0-9]""")


class CannotRename(TurntoError):
    def __init__(self, phrase: str, **values: object) -> None:
        super().__init__(Message(f"editor.{phrase}", **values))


def renameable(snapshot: Snapshot, path: Path, line: int, column: int) -> Occurrence:
    found = snapshot.occurrence_at(path, line, column)
    if found is None:
        raise CannotRename("nothing-to-rename")
    if any(built_in_file(each.span.file) for each in snapshot.index.of(found.symbol)):
        raise CannotRename("built-in", name=found.text)
    if found.symbol == group_symbol(ast.Group(ITEMS, "items", None, ())):
        raise CannotRename("built-in", name=found.text)
    owner = found.symbol.owner
    if (
        isinstance(owner, tree.Routine)
        and owner.kind in ("data", "kind")
        and found.symbol.kind == "parameter"
    ):
        raise CannotRename("is-a-field", name=found.text)
    return found


def rename(snapshot: Snapshot, path: Path, line: int, column: int, new_name: str) -> list[Edit]:
    """Of something with several names, only the one at the cursor changes."""
    old, new_name = renameable(snapshot, path, line, column), tidy(new_name).strip()
    is_paragraph = old.symbol.kind == "paragraph"
    if not (PARAGRAPH_NAME if is_paragraph else NAME).fullmatch(new_name):
        raise CannotRename("bad-paragraph-name" if is_paragraph else "bad-name", name=new_name)
    _refuse_clash(snapshot, old, new_name)
    repeats = _repeats(snapshot, old)
    if old in repeats:
        return [Edit(snapshot.range_of(old.span), new_name)]
    _refuse_unreadable(snapshot, old)
    same = (
        each
        for each in snapshot.index.of(old.symbol)
        if each not in repeats and (is_paragraph or fold(each.text) == fold(old.text))
    )
    places = [
        *(snapshot.range_of(each.span) for each in same),
        *_in_walks(snapshot, old),
        *_in_frozen(snapshot, old),
    ]
    edits = [Edit(place, new_name) for place in dict.fromkeys(places)]
    if not repeats:  # A repeat's own errors come to light once it has the name to itself.
        _refuse_new_errors(snapshot, edits)
    return edits


def _repeats(snapshot: Snapshot, old: Occurrence) -> list[Occurrence]:
    """Definitions that come after the name is taken. Every use means the first one."""
    refused = {
        (Path(each.file), each.line, each.column)
        for each in snapshot.diagnostics
        if each.code in ("duplicate-paragraph", "duplicate-name")
    }
    defined = [each for each in snapshot.index.of(old.symbol) if each.use == "defined"]
    return [
        each
        for each in defined
        if len(defined) > 1
        and (snapshot.path_of(each.span.file), snapshot.book.line(each.span), each.span.column)
        in refused
    ]


def _refuse_clash(snapshot: Snapshot, old: Occurrence, new_name: str) -> None:
    symbol = old.symbol
    key = fold(new_name)
    if symbol.kind == "paragraph":
        key = ast.target_key(new_name, symbol.key.rpartition("/")[0])
    rivals = [symbol._replace(key=key), symbol._replace(key=new_name)]
    rivals += [Symbol("name", key)] if symbol.kind == "local" else []
    for rival in rivals:
        if rival != symbol and any(each.use == "defined" for each in snapshot.index.of(rival)):
            raise CannotRename("name-taken", name=new_name)


def _refuse_unreadable(snapshot: Snapshot, old: Occurrence) -> None:
    """A line that cannot be read may hold the name, and would be left behind."""
    for each in snapshot.diagnostics:
        words = map(fold, re.findall(r"\w[-\w]*", each.source_line))
        if each.code == "syntax" and fold(old.text) in words:
            raise CannotRename("mend-line", file=Path(each.file).name, line=each.line)


def _refuse_new_errors(snapshot: Snapshot, edits: list[Edit]) -> None:
    known = Counter(each.code for each in snapshot.diagnostics)
    for each in snapshot.edited(edits).diagnostics:
        known[each.code] -= 1
        if each.severity == "error" and known[each.code] < 0:
            raise CannotRename("would-break", cause=each.summary)


def _in_walks(snapshot: Snapshot, old: Occurrence) -> Iterator[Range]:
    for path in find_walks(snapshot.home) if old.symbol.kind in ("paragraph", "name") else ():
        buffer = snapshot.buffer(path)
        for step in parse_walk(str(path), tidy(buffer.text)).steps:
            if old.symbol.kind == "name":
                parts = nodes([step.condition, step.name])
                named = (each for each in parts if isinstance(each, ast.Name))
                yield from (
                    buffer.range_at(*each.span[1:])
                    for each in named
                    if fold(each.text) == fold(old.text)
                )
            elif step.kind in ("paragraph", "visited", "start") and _means(
                snapshot, step.words, old.symbol.key
            ):
                length = len(step.words.rpartition("/")[2])
                end = step.span.column + step.span.length
                yield buffer.range_at(step.span.row, end - length, length)


def _means(snapshot: Snapshot, written: str, key: str) -> bool:
    """In a series a walk may leave the folder out, and then means that name in any book."""
    folder, _, name = key.rpartition("/")
    if ast.target_key(written, folder) != key:
        return False
    namesakes = [each for each in snapshot.book.paragraphs if each.rpartition("/")[2] == name]
    return "/" in written or len(namesakes) <= 1


def _in_frozen(snapshot: Snapshot, old: Occurrence) -> Iterator[Range]:
    paragraph = (
        snapshot.book.paragraphs.get(old.symbol.key) if old.symbol.kind == "paragraph" else None
    )
    path = paragraph and snapshot.book.volume_at(paragraph.span).numbers_file
    lines = snapshot.buffer(path).lines if path and path.exists() else []
    is_in_table = False
    for number, line in enumerate(lines):
        is_in_table |= line.strip() == "[paragraphs]"
        if (
            path
            and is_in_table
            and (key := _FROZEN_KEY.match(line))
            and paragraph_key(tidy(key[1])) == paragraph_key(old.text)
        ):
            yield Range(path, number, *key.span(1))
