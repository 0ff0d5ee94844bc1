"""The bundle of a book that may have errors. Play stops at a faulty line, and nowhere else."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

from turnto.bundle.format import Bundle
from turnto.bundle.operations import Operation
from turnto.checks.report import Report
from turnto.codegen.bundle import make_bundle, with_pictures
from turnto.diagnostics import SEVERITIES, Diagnostic
from turnto.editor.patches import STAND_IN, STOP, Patch
from turnto.files.rules import built_in_file
from turnto.model.asides import sections_of
from turnto.model.numbering.pins import find_pins
from turnto.model.numbering.shuffle import Numbers
from turnto.model.summary import Summary
from turnto.names import fold
from turnto.paper.dry_run import dry_run
from turnto.syntax import ast
from turnto.syntax.lines import Line
from turnto.workspace.snapshot import Snapshot

_MOST_ROUNDS = 12
_MARK = re.compile(f"{STOP}([0-9]+)")


@dataclass
class Draft:
    bundle: Bundle | None
    """None if nothing can be played; `stops` then begins with the reason."""
    stops: list[Diagnostic] = field(default_factory=list)
    """A `reject` whose text is `STOP` and a number stands for the one at that position."""
    left_out: list[Diagnostic] = field(default_factory=list)
    """Errors in declarations, rules, pages and headings, which play goes on without."""
    dead_ends: dict[str, Diagnostic] = field(default_factory=dict)
    """By the paragraph's id. Such a paragraph plays until the reader is stuck."""


def make_draft(snapshot: Snapshot) -> Draft:
    """Taking a line out may break others, so it goes round until the copy is sound."""
    patcher, copy = _Patcher(snapshot), snapshot
    for _ in range(_MOST_ROUNDS):
        if copy.failure or any(each.code == "empty-book" for each in copy.diagnostics):
            break
        if not (errors := _errors(copy)):
            return patcher.finish(copy)
        if not patcher.patch(copy, errors):
            break
        copy = snapshot.with_drafts(patcher.texts())
    return Draft(None, _errors(snapshot))


def _errors(snapshot: Snapshot) -> list[Diagnostic]:
    """Those without which the book has no meaning; `book.toml` may call others errors too."""
    errors = [
        each
        for each in snapshot.diagnostics
        if each.severity == SEVERITIES[each.code] == "error" and each.code != "dead-end"
    ]
    # Any error at all, even one that play can go on with, has kept `check` from the dry run.
    book = snapshot.book
    return errors or Report(book, snapshot.language).add(dry_run(book, snapshot.cache))


class _Patcher:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.draft = Draft(None)
        self._patches: dict[Path, Patch] = {}
        self._attempts: Counter[tuple[Path, int]] = Counter()
        self._removed: list[tuple[str, Diagnostic]] = []
        """The first line of each thing that was taken out, with the reason."""
        self._causes: dict[tuple[Path, int], Diagnostic] = {}

    def texts(self) -> dict[Path, str]:
        return {path: patch.text() for path, patch in self._patches.items()}

    def patch(self, copy: Snapshot, errors: list[Diagnostic]) -> bool:
        """Whether there was anything to be done."""
        by_line: dict[tuple[Path, int], tuple[Line, list[tuple[int, Diagnostic]]]] = {}
        by_file: dict[Path, list[tuple[int, Diagnostic]]] = defaultdict(list)
        for error in errors:
            patch = self._patch(path := Path(error.file))
            if patch and (number := patch.own_line(error.line)):
                by_file[path].append((number, error))
        for path, faults in by_file.items():
            patch, is_story = (
                self._patches[path],
                isinstance(self.snapshot.files[path], ast.StoryFile),
            )
            patch.begin_round({number for number, _ in faults} if is_story else None)
            for fault in faults:
                if line := patch.line_at(fault[0]):
                    by_line.setdefault((path, line.number), (line, []))[1].append(fault)
        # From the foot up, so that what is done to a block outlasts what is done within it.
        for place, (line, faults) in sorted(by_line.items(), reverse=True):
            cause = faults[0][1] if copy is self.snapshot else self._blame(place, faults[0][1])
            self._causes.setdefault(place, cause)
            self._attempts[place] += 1
            self._patch_line(place, line, faults, cause)
        return bool(by_line)

    def _patch(self, path: Path) -> Patch | None:
        file = self.snapshot.files.get(path)
        if file and path not in self._patches and not built_in_file(file.path):
            self._patches[path] = Patch(file.lines.copy())
        return self._patches.get(path)

    def _blame(self, place: tuple[Path, int], error: Diagnostic) -> Diagnostic:
        """The author's own mistake, of which an error in the patched copy is only an effect."""
        if place in self._causes:
            return self._causes[place]
        words = set(_words(error.name or error.source_line))
        related = (cause for text, cause in self._removed if words.intersection(_words(text)))
        own = _errors(self.snapshot)
        nearby = (each for each in own if each.paragraph and each.paragraph == error.paragraph)
        return next(chain(related, nearby, (cause for _, cause in self._removed), own))

    def _patch_line(
        self,
        place: tuple[Path, int],
        line: Line,
        faults: list[tuple[int, Diagnostic]],
        cause: Diagnostic,
    ) -> None:
        patch, attempt = self._patches[place[0]], self._attempts[place]
        file, section = self.snapshot.files[place[0]], patch.section_of(line)
        if not isinstance(file, ast.StoryFile):
            self._leave_out(patch.remove_declaration(line), cause)
        elif section is line:
            self._patch_heading(patch, file, line, cause, attempt == 1)
        elif (declared := self._declared(file, line)) and section is None and attempt == 1:
            patch.redeclare(line, declared)
            self._leave_out(line, cause)
        elif section is None or section.kind == "page":
            patch.replace(line)
            self._leave_out(line, cause)
        elif attempt == 1 and all(each.code == "unknown-paragraph" for _, each in faults):
            for number, each in reversed(faults):
                patch.redirect(each, number, self._stop(each if cause is faults[0][1] else cause))
        elif attempt == 1 and line.kind != "outcome":
            patch.stop_gently(line, self._stop(cause))
        else:
            is_held = line.kind == "outcome" or attempt > 2
            patch.stop((is_held and patch.parent_of(line)) or line, self._stop(cause))
        if section and section.kind == "heading" and (parent := patch.parent_of(line)):
            self._causes.setdefault((place[0], parent.number), cause)

    def _patch_heading(
        self, patch: Patch, file: ast.StoryFile, line: Line, cause: Diagnostic, is_first: bool
    ) -> None:
        found = self.snapshot.book.summary_at(file.layout.span_at(line.number))
        section = found.heading if found else None
        if is_first and isinstance(section, ast.Paragraph) and section.unreadable:
            patch.replace(line, f"== {section.name.text}")
        else:
            patch.remove_section(line)
        self._leave_out(line, cause)

    def _declared(self, file: ast.StoryFile, line: Line) -> list[ast.Declaration]:
        """Those on the line that mean much the same with nothing but a name."""
        return [
            each
            for each in file.declarations
            if file.line(each.span) == line.number
            and self.snapshot.book.names.get(each.name.key) is each
            and each.kind != "stat"
            and not each.details
        ]

    def _leave_out(self, line: Line, cause: Diagnostic) -> None:
        self._removed.append((line.text, cause))
        if cause not in self.draft.left_out:
            self.draft.left_out.append(cause)

    def _stop(self, cause: Diagnostic) -> int:
        self.draft.stops.append(cause)
        return len(self.draft.stops) - 1

    def finish(self, copy: Snapshot) -> Draft:
        draft, snapshot = self.draft, self.snapshot
        draft.left_out.sort(key=lambda each: (each.file, each.line))
        draft.bundle = with_pictures(
            make_bundle(copy.book, self._numbers(copy), copy.cache), copy.book
        )
        dead_ends = {
            each.paragraph: each for each in snapshot.diagnostics if each.code == "dead-end"
        }
        stopped = {each.key for each in copy.cache.where(_has_stop, copy.book.summaries)}
        for paragraph in draft.bundle["paragraphs"]:
            if paragraph["name"] in dead_ends:
                draft.dead_ends[paragraph["id"]] = dead_ends[paragraph["name"]]
            if draft.stops and paragraph["id"] in stopped:
                paragraph["code"] = [*map(_as_stop, paragraph["code"])]
            if STAND_IN in paragraph["id"]:
                paragraph.pop("chapter", None)
        return draft

    def _numbers(self, copy: Snapshot) -> Numbers:
        """Those of the book as it is written, so that the play agrees with the other panes."""
        if copy is self.snapshot:
            return copy.numbers
        numbers = self.snapshot.numbers
        written = set(self.snapshot.book.index.paragraphs)
        patched = (each for each in copy.book.paragraphs.values() if each not in written)
        moves = {each.folder: each.numbering.move_spoilers for each in copy.book.volumes}
        keys = (own.key for each in patched for own in sections_of(each, moves[each.name.home]))
        unknown = dict.fromkeys(keys, max(numbers.values(), default=0) + 1)
        return find_pins(copy.book, copy.cache).fixed | unknown | numbers


def _has_stop(section: Summary) -> bool:
    return any(STOP in line for line in section.chunk.lines)


def _as_stop(operation: Operation) -> Operation:
    text = operation["text"] if operation["op"] == "text" else []
    mark = _MARK.match(text[0]) if text and isinstance(text[0], str) else None
    return {"op": "reject", "text": [mark[0]]} if mark else operation


def _words(text: str) -> list[str]:
    return re.findall(r"\w[-\w]*", fold(text))
