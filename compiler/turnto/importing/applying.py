"""Takes every sure proposal for a story, except those that the checks then show to be wrong."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from itertools import zip_longest
from typing import NamedTuple

from turnto.cache import Cache
from turnto.checks.exits import may_strand
from turnto.checks.lookups import BookLookups
from turnto.diagnostics import Diagnostic
from turnto.importing.output import Edits, Mark, edited
from turnto.model.book import Book
from turnto.model.summary import Summary
from turnto.names import fold
from turnto.recognition.book import proposals_of
from turnto.recognition.proposals import Proposal
from turnto.recognition.words.text import Text
from turnto.workspace.findings import findings_of

Loader = Callable[[list[str], Cache], Book]
"""The book, with these lines as the story's. Its findings must point into those lines."""

_HARMLESS = {
    *("codeword-never-tested", "codeword-letter", "unused-declaration", "same-label"),
    *("lookalike-letters", "doubtful-reading"),
}
"""The warnings that a rightly read mechanic can bring."""


class _Fault(NamedTuple):
    code: str
    paragraph: str | None
    name: str | None = None
    declaration: str = ""
    """Its line, if it is not in a paragraph."""


class Applier:
    def __init__(self, file: str, lines: list[str], load: Loader, cache: Cache) -> None:
        """`file` is the story's path in the book."""
        self._file, self._load, self._cache = file, load, cache
        self.lines, self.book = lines, load(lines, cache)
        self.history: list[Edits] = []
        self._faults = self._faults_of(self.book)

    def take_sure(self, is_wanted: Callable[[Proposal], bool] = bool) -> list[Proposal]:
        """In rounds, since settling one may bring up others. `lines` and `book` follow along."""
        every: list[Proposal] = []
        while taken := self._sound([each for each in self._sure() if is_wanted(each)]):
            self.take(self._edits(taken), is_forced=True)
            every += taken
        return every

    def tried(self, edits: Edits) -> Book:
        return self._load(edited(self.lines, edits), self._cache)

    def take(self, edits: Edits, is_forced: bool = False) -> bool:
        """Unless they bring a fault."""
        faults = self._faults_of(book := self.tried(edits))
        if faults - self._faults and not is_forced:
            return False
        self.lines, self.book, self._faults = edited(self.lines, edits), book, faults
        self.history.append(edits)
        return True

    def at_top(self, lines: Iterable[str]) -> Edits:
        """Puts them last above the first heading."""
        first = next(each.span for each in self.book.sections if each.span.file == self._file)
        top = self.book.line(first) - 1
        top -= top > 0 and not self.lines[top - 1]
        return {top: [Mark(0, 0, "".join(f"{each}\n" for each in lines))]}

    def _sure(self) -> list[Proposal]:
        found = proposals_of(self.book, self._cache)
        return [x for x in found if not x.doubt and x.answers and x.span.file == self._file]

    def _sound(self, sure: list[Proposal]) -> list[Proposal]:
        """Where several meet in a faulty paragraph, they are tried again one by one."""
        kept = self._without_faulty(sure)
        dropped: dict[str | None, list[Proposal]] = defaultdict(list)
        taken = set(map(id, kept))
        for each in (each for each in sure if id(each) not in taken):
            dropped[self._paragraph_of(each)].append(each)
        for step in zip_longest(*(each for each in dropped.values() if each[1:])):
            kept = self._without_faulty([*filter(None, step)], kept)
        return kept

    def _without_faulty(
        self, tried: list[Proposal], kept: list[Proposal] | None = None
    ) -> list[Proposal]:
        """`kept` are known to bring no fault by themselves."""
        kept = kept or []
        while tried:
            faults = self._faults_of(self.tried(self._edits(kept + tried))) - self._faults
            blamed = {id(each) for fault in faults for each in self._blamed(fault, tried)}
            if not blamed:
                break
            tried = [each for each in tried if id(each) not in blamed]
        return kept + tried

    def _blamed(self, fault: _Fault, tried: list[Proposal]) -> list[Proposal]:
        if fault.code.endswith("never-gained"):
            # It is told only at the first place that asks for it.
            return [x for x in tried if fold(fault.name or "") in _words_in(x)]
        own = [
            each
            for each in tried
            if self._paragraph_of(each) == fault.paragraph
            or any(fault.declaration in x.line.split("\n") for x in each.answers[0].declarations)
        ]
        return own or ([] if fault.code == "no-way-out" else tried)

    def _paragraph_of(self, proposal: Proposal) -> str | None:
        section = self.book.summary_at(proposal.span)
        return section.paragraph.name.full if section and section.paragraph else ""

    def _faults_of(self, book: Book) -> Counter[_Fault]:
        found = Counter(
            map(_fault, filter(_is_telling, findings_of(book, None, self._cache, review=False)))
        )
        stranding = self._cache.each_in(BookLookups(book, self._cache), may_strand, book.summaries)
        printed = self._cache.each(_printed, book.summaries)
        for section, strands, words in zip(book.summaries, stranding, printed, strict=True):
            if section.paragraph:
                found[_Fault("stuck", section.paragraph.name.full)] = int(strands)
                found[_Fault("reworded", section.paragraph.name.full, words)] = 1
        return found

    def _edits(self, taken: list[Proposal]) -> Edits:
        book, edits = self.book, defaultdict[int, list[Mark]](list)
        declared: dict[str, str] = {}
        for each in taken:
            for row, start, end, text in each.answers[0].patches:
                edits[book.line(each.span._replace(row=row)) - 1].append(Mark(start, end, text))
            for name, line in each.answers[0].declarations:
                declared.setdefault(fold(name), line)
        lines = (line for key, line in declared.items() if key not in book.names)
        for index, marks in self.at_top(lines).items():
            edits[index][:0] = marks
        return {index: sorted(marks, key=lambda each: each[:2]) for index, marks in edits.items()}


def _printed(section: Summary) -> str:
    """Brackets that are put within others would be printed, and no check would mind."""
    return "".join(Text(section).plain.split())


def _is_telling(found: Diagnostic) -> bool:
    return found.severity != "note" and found.code not in _HARMLESS


def _fault(found: Diagnostic) -> _Fault:
    declaration = "" if found.paragraph else found.source_line
    return _Fault(found.code, found.paragraph, found.name, declaration)


def _words_in(proposal: Proposal) -> list[str]:
    written = " ".join(each.text for each in proposal.answers[0].patches)
    return re.findall(r"\w+", fold(written))
