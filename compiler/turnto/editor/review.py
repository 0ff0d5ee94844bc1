"""Going through a book's open questions one by one, and answering many at once."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from turnto.diagnostics import Chunk, Span
from turnto.recognition.dismissals import printed_pieces, unmarked
from turnto.recognition.proposals import Patch
from turnto.recognition.review.questions import (
    Option,
    Question,
    answers_to,
    options_for,
    questions_of,
)
from turnto.recognition.review.trials import Change, edits_of, try_changes
from turnto.syntax.lines import read_lines
from turnto.workspace.buffer import Edit, Range
from turnto.workspace.snapshot import Snapshot


class Stretch(NamedTuple):
    text: str
    role: str
    is_marked: bool


def place_of(snapshot: Snapshot, question: Question) -> Range:
    return snapshot.range_of(question.finding.span)


def index_from(
    snapshot: Snapshot, questions: list[Question], cursor: tuple[Path, int, int], step: int
) -> int:
    """Of the first that begins at the cursor or later, or of the next or the last before it.

    Past either end it goes round, so that what was skipped comes again.
    """
    order = {path: nth for nth, path in enumerate(snapshot.files)}

    def key(question: Question) -> tuple[int, int, int]:
        path, line, start, _ = place_of(snapshot, question)
        return order[path], line, start

    search = bisect_right if step > 0 else bisect_left
    found = search(questions, (order.get(cursor[0], 0), *cursor[1:]), key=key)
    return (found + min(step, 0)) % len(questions)


def ready_answers(snapshot: Snapshot, place: Range, kind: str) -> Iterator[tuple[str, list[Edit]]]:
    """To the question at that place, each with a title that says what it writes."""
    book, cache = snapshot.book, snapshot.cache
    alike = (each for each in questions_of(book, cache) if each.finding.kind == kind)
    for options in options_for(book, cache, [x for x in alike if place_of(snapshot, x) == place]):
        for each in (each for each in options if not each.trial.errors):
            written = " … ".join(effect.source for effect in each.trial.effects)
            title = ": ".join(filter(None, [each.title.render(snapshot.language), written]))
            yield title, as_edits(snapshot, [each.change])


def as_edits(snapshot: Snapshot, changes: Sequence[Change]) -> list[Edit]:
    edits = []
    for span, text in edits_of(snapshot.book, changes):
        place = snapshot.range_of(span)
        buffer = snapshot.buffer(place.path)
        if span.length > len(span.source_line) and place.line + 1 < len(buffer.lines):
            place = place._replace(end=len(buffer.lines[place.line]) + 1)
        edits.append(Edit(place, text.replace("\n", buffer.line_end)))
    return edits


def answered_alike(
    snapshot: Snapshot, questions: Sequence[Question], key: str
) -> list[tuple[Question, Option]]:
    """Those to which the answer with that key can be given, all at once and with no error.

    Each is tried together with those before it in its paragraph, and with their declarations.
    """
    book, declared = snapshot.book, dict[str, str]()
    earlier: dict[Chunk, Change] = {}
    found, together = [], []
    for question in questions:
        if answer := answers_to(question, book.language).get(key):
            title, change = answer
            chunk, patches, declarations = earlier.get(change.chunk, Change(change.chunk, ()))
            if any(declared.setdefault(name, line) != line for name, line in change.declarations):
                continue
            if any(_overlap(one, other) for one in patches for other in change.patches):
                continue
            both = Change(chunk, patches + change.patches, declarations + change.declarations)
            earlier[chunk] = both
            found.append((question, title, change))
            together += [change, both]
    trials = try_changes(book, snapshot.cache, together)
    return [
        (question, Option(key, title, change, alone))
        for (question, title, change), alone, joint in zip(
            found, trials[::2], trials[1::2], strict=True
        )
        if not (alone.errors or joint.errors)
    ]


def _overlap(one: Patch, other: Patch) -> bool:
    return one.row == other.row and one.start < other.end and other.start < one.end


def paragraph_around(question: Question) -> Iterator[tuple[str, list[Stretch]]]:
    """Each line's kind and its words as a reader sees them. Comments are left out."""
    chunk = question.about.chunk
    kinds = {row: line.kind for line in read_lines(chunk) for _, row, _ in line.pieces}
    for row, line in enumerate(chunk.lines, 1):
        if kinds.get(row) in ("prose", "choice"):
            yield (
                kinds[row],
                [*_stretches(line, question.about if row == question.about.row else None)],
            )
        elif kinds.get(row) not in (None, "heading", "page"):
            yield "code", [Stretch(line.strip(), "words", row == question.about.row)]


def _stretches(line: str, marked: Span | None) -> Iterator[Stretch]:
    first = marked.column - 1 if marked else 0
    last = first + marked.length if marked else 0
    for start, end, role in printed_pieces(line):
        cuts = [start, *(min(max(each, start), end) for each in (first, last)), end]
        for nth in range(3):
            if text := unmarked(line[cuts[nth] : cuts[nth + 1]]):
                yield Stretch(text, role, nth == 1)
