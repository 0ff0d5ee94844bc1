"""`! allow`, and the levels that `book.toml` sets."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

from turnto.checks.finding import about, say
from turnto.checks.suggestions import Speller
from turnto.diagnostics import SEVERITIES, SILENCEABLE, Chunk, Finding
from turnto.model.book import Book, Level
from turnto.model.summary import Summary
from turnto.syntax import ast


class Levels:
    def __init__(self, book: Book) -> None:
        self._book = book

    def of(self, finding: Finding) -> Level:
        code, chunk = finding.code, finding.span.chunk
        if code not in SILENCEABLE:
            return SEVERITIES[code]
        volume = self._book.volume_at(finding.span)
        if code in self._allowed.get(chunk, ()) or code in self._allowed.get(volume.folder, ()):
            return "off"
        return volume.levels.get(code) or self._book.levels.get(code, SEVERITIES[code])

    def faulty(self, findings: Iterable[Finding]) -> set[Chunk]:
        """Those with an error. A warning that `book.toml` calls an error is none here."""
        errors = (each for each in findings if SEVERITIES[each.code] == "error")
        return {each.span.chunk for each in errors if self.of(each) == "error"}

    @cached_property
    def _allowed(self) -> dict[Chunk | str, set[str]]:
        """For a paragraph or a page, or by its folder for a whole book."""
        allowed: dict[Chunk | str, set[str]] = defaultdict(set)
        for section in self._book.index.holding(ast.Allow):
            scope = section.chunk if section.heading else section.chunk.home
            allowed[scope].update(code.key for code in _allowed_codes(section))
        return allowed


def bad_allowances(section: Summary) -> Iterator[Finding]:
    for code in _allowed_codes(section):
        if code.key not in SEVERITIES:
            meant = Speller(SEVERITIES).meant(code.key)
            codes = ", ".join(sorted(SILENCEABLE))
            hint = say("did-you-mean", name=meant) if meant else say("codes-are", codes=codes)
            yield about("undefined-name", code, "unknown-code", hint)
        elif code.key not in SILENCEABLE:
            yield about("wrong-kind", code, "cannot-silence", say("mend-instead"))


def _allowed_codes(section: Summary) -> list[ast.Name]:
    return [code for allow in section.each(ast.Allow) for code in allow.codes]
