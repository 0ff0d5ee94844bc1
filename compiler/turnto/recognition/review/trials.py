"""Answers tried out before they are offered: what each would do, and what it would break.

All are tried in one scratch copy of the book, to which each adds its own copy of its paragraph.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from copy import copy
from functools import cached_property
from typing import NamedTuple

from turnto.cache import Cache
from turnto.checks.exits import may_strand
from turnto.checks.finding import about
from turnto.checks.levels import Levels
from turnto.checks.lookups import BookLookups
from turnto.checks.sections import check_section
from turnto.codegen.paper_text import BookWording
from turnto.diagnostics import SILENCEABLE, Chunk, Finding, Span
from turnto.errors import PlayError
from turnto.messages import Message
from turnto.model.assembly import Stories, assemble
from turnto.model.book import Book
from turnto.model.summary import Summary
from turnto.names import fold
from turnto.paper.dry_run import unnumbered
from turnto.recognition.proposals import Declaration, Patch, patched
from turnto.recognition.review.effects import Effect, effects_of
from turnto.syntax.chunks import Chunker, split_story
from turnto.syntax.gc import collector_paused

_SCRATCH_FILE = "(trial)"


class Change(NamedTuple):
    """To one chunk, with the declarations that the book lacks for it."""

    chunk: Chunk
    patches: tuple[Patch, ...]
    declarations: tuple[Declaration, ...] = ()


class Trial(NamedTuple):
    effects: list[Effect]
    errors: list[Message]
    """This and `warnings` have only what the paragraph does not have already."""
    warnings: list[Message]


@collector_paused()
def try_changes(book: Book, cache: Cache, changes: Sequence[Change]) -> list[Trial]:
    trials: dict[Change, Trial] = {}
    for batch in _batches(changes):
        trials |= _Scratch(book, cache.last(Cache), batch).trials()
    return [trials[each] for each in changes]


def edits_of(book: Book, changes: Sequence[Change]) -> list[tuple[Span, str]]:
    """A span that goes past the end of its line takes the line's end too."""
    texts: dict[Span, str] = defaultdict(str)  # Editors do not agree on the order of insertions.
    for chunk, patches, _ in changes:
        for row, start, end, text in patches:
            texts[Span(chunk, row, start + 1, end - start)] += text
    edits = [*texts.items()]
    for home, lines in _declared(changes).items():
        own = (each for each in book.summaries if each.chunk.home == home)
        first = next(own)
        above = [x.chunk for x in (first, *own) if x.tree.declarations or x.tree.settings]
        if above:
            row = max(row for row, line in enumerate(above[-1].lines, 1) if line.strip())
            below = Span(above[-1], row, len(above[-1].lines[row - 1]) + 1, 0)
            edits.append((below, "".join(f"\n{each}" for each in lines)))
        else:
            edits.append((Span(first.chunk, 1, 1, 0), "".join(f"{each}\n" for each in lines)))
    return edits


def _declared(changes: Sequence[Change]) -> dict[str, list[str]]:
    """The lines for each book of a series. The first that declares a name wins."""
    names: dict[str, tuple[str, str]] = {}
    for chunk, _, declarations in changes:
        for name, line in declarations:
            names.setdefault(fold(name), (chunk.home, line))
    found: dict[str, list[str]] = {}
    for home, line in dict.fromkeys(names.values()):
        found.setdefault(home, []).append(line)
    return found


def _batches(changes: Sequence[Change]) -> list[list[Change]]:
    """Changes that declare one name in two ways cannot be tried in one book."""
    batches: list[tuple[dict[str, str], list[Change]]] = []
    for change in dict.fromkeys(changes):
        own = {fold(name): line for name, line in change.declarations}
        fitting = (x for x in batches if all(x[0].get(key, own[key]) == own[key] for key in own))
        if (batch := next(fitting, None)) is None:
            batches.append(batch := ({}, []))
        batch[0].update(own)
        batch[1].append(change)
    return [each for _, each in batches]


class _Scratch:
    """It has a cache of its own, so that the real book's results outlast it."""

    def __init__(self, real: Book, cache: Cache, changes: list[Change]) -> None:
        self._changes: dict[Change, list[Chunk]] = {}
        self._lines: dict[str, Chunk] = {}
        stories: Stories = {each: [file.layout for file in each.files] for each in real.volumes}
        files = [(f"{each.folder}/{_SCRATCH_FILE}", each.folder) for each in real.volumes]
        for volume, chunker in zip(real.volumes, cache.each(Chunker, files), strict=True):
            own = [each for each in changes if each.chunk.home == volume.folder]
            lines = _declared(changes).get(volume.folder, [])
            # A patch may begin a new paragraph.
            texts = [split_story("\n".join(patched(x.chunk.lines, x.patches))) for x in own]
            layout = chunker.layout(["", *lines, *(text for each in texts for text in each)])
            stories[volume].append(layout)
            chunks = iter(layout.chunks[1:])
            self._lines |= {line: next(chunks) for line in lines}
            for change, pieces in zip(own, texts, strict=True):
                self._changes[change] = [next(chunks) for _ in pieces]
        rules = copy(real.rules)
        rules.is_taken = True  # Binding must then leave the real book's rules alone.
        rules = cache.first_with([(each.path, each.lines) for each in rules.files], rules)
        self._book = assemble(real.name, stories, rules, lambda _: real.style, cache)
        self._book.levels = real.levels
        self._lookups, self._levels = BookLookups(self._book, cache), Levels(self._book)

    def trials(self) -> dict[Change, Trial]:
        return {each: self._trial(each) for each in self._changes}

    def _trial(self, change: Change) -> Trial:
        old, new = self._summary(change.chunk), [*map(self._summary, self._changes[change])]
        known, found = Counter(each.code for each in self._findings(old)), list[Finding]()
        for finding in (each for own in new for each in self._findings(own)):
            known[finding.code] -= 1
            found += [finding] if known[finding.code] < 0 else []
        # Its own heading comes again in its copy, but no other may.
        added = {each.chunk for each in new[1:] if each.key in self._taken}
        added.update(self._lines[line] for _, line in change.declarations if line in self._lines)
        found += (each for each in self._book.findings if each.span.chunk in added)
        errors, warnings = (
            [self._message(each) for each in found if self._levels.of(each) == level]
            for level in ("error", "warning")
        )
        if errors or not self._is_sound(new[0]):
            return Trial([*effects_of(old, new[0], None)], errors, warnings)
        if may_strand(new[0], self._lookups) and not may_strand(old, self._lookups):
            warnings.append(Message("review.may-strand"))
        try:
            return Trial([*effects_of(old, new[0], self._wording)], [], warnings)
        except PlayError as error:
            refusal = error.rejected and Message("rules.rejected", why=error.rejected)
            return Trial([*effects_of(old, new[0], None)], [refusal or error.message], warnings)

    def _summary(self, chunk: Chunk) -> Summary:
        summary = self._book.summary_at(Span(chunk, 1, 1, 0))
        assert summary
        return summary

    def _findings(self, section: Summary) -> Iterator[Finding]:
        checked = check_section(section, self._lookups)
        yield from (*section.tree.findings, *section.bindings.findings, *checked.findings)
        yield from checked.flow
        for target, _, _ in section.references:
            if not (target.is_external or self._lookups.has_paragraph(target.key)):
                yield about("unknown-paragraph", target, "unknown-paragraph", None)

    def _is_sound(self, section: Summary) -> bool:
        """The wording takes for granted that all the names are known."""
        own = (x for x in self._findings(section) if x.code != "unknown-paragraph")
        return all(each.code in SILENCEABLE for each in own)

    def _message(self, finding: Finding) -> Message:
        message = finding.message
        if isinstance(other := message.values.get("line"), Span):
            return Message(message.key, **message.values | {"line": self._book.line(other)})
        return message

    @cached_property
    def _taken(self) -> set[str]:
        real = (each for each in self._book.summaries if _SCRATCH_FILE not in each.chunk.file)
        return {each.key for each in real if each.key}

    @cached_property
    def _wording(self) -> BookWording:
        return unnumbered(self._book).book_and_wording()[1]
