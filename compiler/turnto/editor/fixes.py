"""Quick fixes: correct or join a name, create the paragraph, declare the name, add a command."""

import re
from collections.abc import Iterator
from itertools import starmap
from typing import NamedTuple

from turnto.diagnostics import Diagnostic
from turnto.editor.insert.answers import CannotInsert
from turnto.editor.insert.insertion import first_answers, insert
from turnto.editor.insert.placement import section_to_follow
from turnto.messages import Message
from turnto.names import fold
from turnto.syntax import ast
from turnto.syntax.keywords import spelling
from turnto.syntax.lines import ARROW
from turnto.workspace.buffer import Edit, Range
from turnto.workspace.snapshot import Snapshot

_DECLARED_AS = {
    "undefined-codeword": ("codeword", "item", "flag"),
    "undefined-name": ("stat", "counter"),
}
_SPACED_NAME = re.compile(
    rf"(?:^\s*==|{ARROW})\s*(?P<name>\w[-\w/]*(?P<rest>(?: +\w[-\w]*)+))\s*(?:$|\]\]|\")"
)


class Fix(NamedTuple):
    title: str
    edits: list[Edit]


def fixes(snapshot: Snapshot, place: Range, diagnostic: Diagnostic) -> Iterator[Fix]:
    def say(phrase: str, **values: object) -> str:
        return Message(f"editor.{phrase}", **values).render(snapshot.language)

    if diagnostic.kind:
        from turnto.editor.review import ready_answers  # Only a book that asks has these.

        yield from starmap(Fix, ready_answers(snapshot, place, diagnostic.kind))
    if meant := diagnostic.suggestion:
        yield Fix(say("fix-spelling", name=meant), [Edit(place, meant)])
    for spaced in _SPACED_NAME.finditer(snapshot.buffer(place.path).lines[place.line]):
        if spaced.start("rest") <= place.start < spaced.end("rest"):
            joined = "_".join(spaced["name"].split())
            whole = place._replace(start=spaced.start("name"), end=spaced.end("name"))
            yield Fix(say("fix-spelling", name=joined), [Edit(whole, joined)])
    file, name = snapshot.files.get(place.path), diagnostic.name
    for line in diagnostic.remedies:
        story = file if isinstance(file, ast.StoryFile) else snapshot.book.volumes[0].files[0]
        yield Fix(say("fix-line", text=line), [_declaring(snapshot, story, line)])
    if not name or not isinstance(file, ast.StoryFile):
        return
    if diagnostic.code == "unknown-paragraph" and (
        edit := _new_paragraph(snapshot, file, diagnostic.line, name)
    ):
        yield Fix(say("fix-paragraph", name=name), [edit])
    found = snapshot.occurrence_at(place.path, place.line, place.start)
    for kind in (
        _DECLARED_AS.get(diagnostic.code, ()) if found and found.symbol.kind == "name" else ()
    ):
        line = Message(f"editor.declare-{kind}", name=name).render(snapshot.book.language)
        yield Fix(say(f"fix-{kind}", name=name), [_declaring(snapshot, file, line)])


def as_mechanic(snapshot: Snapshot, selection: Range) -> Fix | None:
    """The selected words with the command that they state, if the book has all its names."""
    words = snapshot.buffer(selection.path).lines[selection.line][selection.start : selection.end]
    start = selection.start + len(words) - len(words.lstrip())
    selection = selection._replace(start=start, end=start + len(words.strip()))
    try:
        answers, is_there = first_answers(snapshot, selection)
        edit, *others = insert(snapshot, selection, "mechanic", answers).edits
    except CannotInsert:
        return None
    if is_there or others or not words.strip():
        return None
    return Fix(
        Message("editor.make-mechanic", text=edit.text.strip()).render(snapshot.language), [edit]
    )


def asking_for_review(snapshot: Snapshot) -> Edit:
    book = snapshot.book
    return _declaring(snapshot, book.files[0], f"! {spelling('review', book.language)}")


def _new_paragraph(snapshot: Snapshot, file: ast.StoryFile, line: int, name: str) -> Edit | None:
    """After the paragraph that leads to it, or at the end of the other book that it is in."""
    folder, _, name = name.rpartition("/")
    if above := [each for each in file.sections if file.line(each.span) <= line]:
        line = file.line(section_to_follow(file, above[-1], line).span)
    following = next(
        (file.line(each.span) for each in file.sections if file.line(each.span) > line), None
    )
    if folder:
        volume = next(
            (each for each in snapshot.book.volumes if fold(each.folder) == fold(folder)), None
        )
        if volume is None:
            return None
        file, following = (file, following) if file in volume.files else (volume.files[-1], None)
    buffer = snapshot.buffer(snapshot.path_of(file.path))
    lines = [f"== {name}", Message("editor.new-paragraph").render(snapshot.book.language)]
    if following is None:
        return buffer.insertion(len(buffer.lines), ["", *lines])
    return buffer.insertion(buffer.line_of(following), [*lines, ""])


def _declaring(snapshot: Snapshot, file: ast.StoryFile, line: str) -> Edit:
    buffer = snapshot.buffer(snapshot.path_of(file.path))
    return buffer.insertion(_after_declarations(file, buffer.lines), [line])


def _after_declarations(file: ast.StoryFile, lines: list[str]) -> int:
    line = min(file.line(file.sections[0].span) - 1, len(lines)) if file.sections else len(lines)
    while line and not lines[line - 1].strip():
        line -= 1
    return line
