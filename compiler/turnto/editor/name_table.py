"""Every codeword, item, flag, counter and stat of a book, with the lines that use it."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from turnto.checks.book import roles_of_names
from turnto.files.rules import built_in_file, built_in_system
from turnto.model.operands import Role
from turnto.syntax import ast
from turnto.workspace.buffer import Range
from turnto.workspace.occurrences import Occurrence, Use
from turnto.workspace.snapshot import Snapshot

Doubt = Literal["undeclared", "unused", "never-gained", "never-tested"]
_ONLY_TAKING = {"has", "number", "amount", "lose", "pay", "listed"}
_ONLY_CHANGING = {"gain", "visit", "set", "lose"}
_LONGEST_LINE = 120


class Line(NamedTuple):
    use: Use
    place: Range
    text: str
    paragraph: str | None


class Entry(NamedTuple):
    key: str
    name: str
    kind: str | None
    """One of the language's own, unless it is undeclared."""
    own_kind: str | None
    """The rules' own kind that it is of."""
    label: str | None
    built_in: str | None
    """The built-in rules that declare it."""
    doubt: Doubt | None
    lines: list[Line]


def register(snapshot: Snapshot) -> list[Entry]:
    """In the order of declaration, and then those that are not declared."""
    if snapshot.failure:
        return []
    found, roles = snapshot.index.of_all_names(), roles_of_names(snapshot.book, snapshot.cache)
    doubts = {key: _doubt(snapshot.book.names[key], own) for key, own in roles.items()}
    entries = []
    for key, declaration in snapshot.book.names.items():
        lines = list(_lines(snapshot, found.get(key, [])))
        origin = declaration.origin
        # The workings of built-in rules are not the author's business until the story names them.
        if lines or not origin or origin.kind == declaration.kind:
            entries.append(_declared(snapshot, key, declaration, doubts.get(key), lines))
    groups = snapshot.book.declarations.groups
    listed = {x.name.key: x for x in snapshot.book.declarations.written if x.kind == "group"}
    for key, declaration in listed.items():
        lines = list(_lines(snapshot, found.get(key, [])))
        entries.append(_declared(snapshot, key, declaration, None, lines))
    for key, its in found.items():
        if (
            key not in snapshot.book.names
            and not ("#" in key and key in groups)
            and all(each.use != "defined" for each in its)
        ):
            lines = list(_lines(snapshot, its))
            entries.append(Entry(key, its[0].text, None, None, None, None, "undeclared", lines))
    return entries


def _declared(
    snapshot: Snapshot,
    key: str,
    declaration: ast.Declaration,
    doubt: Doubt | None,
    lines: list[Line],
) -> Entry:
    language, origin, group = snapshot.book.language, declaration.origin, declaration.group
    return Entry(
        key,
        origin.spelling(language) if origin else declaration.name.text,
        declaration.kind,
        group.spelling(language) if group else None,
        declaration.label,
        built_in_system(origin.span.file) if origin else None,
        doubt,
        lines,
    )


def _doubt(declaration: ast.Declaration, roles: set[Role]) -> Doubt | None:
    if not roles:
        return "unused"
    if roles <= _ONLY_TAKING and declaration.start is None:
        return "never-gained"
    # A sword's bonus tells in a fight, though no line asks for the sword.
    is_read_by_rules = declaration.attributes or declaration.group
    return "never-tested" if roles <= _ONLY_CHANGING and not is_read_by_rules else None


def _lines(snapshot: Snapshot, occurrences: list[Occurrence]) -> Iterator[Line]:
    for span, _, _, use in occurrences:
        if built_in_file(span.file):
            continue
        place = snapshot.range_of(span)
        text = snapshot.buffer(place.path).lines[place.line]
        paragraph = section.paragraph if (section := snapshot.book.summary_at(span)) else None
        yield Line(use, place, _around(text, place), paragraph.name.full if paragraph else None)


def _around(text: str, place: Range) -> str:
    """A guard may stand deep in a long line of prose."""
    start = 0 if place.end <= _LONGEST_LINE else max(0, place.start - _LONGEST_LINE // 3)
    end = start + _LONGEST_LINE
    return "…" * bool(start) + text[start:end].strip() + "…" * (end < len(text))
