"""`! allow`, and the levels that `book.toml` sets."""

from collections import defaultdict
from collections.abc import Iterator

from turnto.checks.finding import about, say
from turnto.checks.sections import Section
from turnto.checks.suggestions import Speller
from turnto.checks.survey import Survey
from turnto.diagnostics import SEVERITIES, SILENCEABLE, Finding
from turnto.model.book import Level, Volume
from turnto.syntax import ast


class Levels:
    def __init__(self, survey: Survey) -> None:
        self._levels = survey.book.levels
        self._allowed: dict[Section | Volume, set[str]] = defaultdict(set)
        for section, code in _allowed_codes(survey):
            scope = section if section.heading else survey.book.volume_at(code.span)
            self._allowed[scope].add(code.key)

    def of(self, code: str, section: Section, volume: Volume) -> Level:
        if code not in SILENCEABLE:
            return SEVERITIES[code]
        if any(code in self._allowed.get(scope, ()) for scope in (section, volume)):
            return "off"
        return volume.levels.get(code) or self._levels.get(code, SEVERITIES[code])


def bad_allowances(survey: Survey) -> Iterator[Finding]:
    speller = Speller(SEVERITIES)
    for _, code in _allowed_codes(survey):
        if code.key not in SEVERITIES:
            meant = speller.meant(code.key)
            codes = ", ".join(sorted(SILENCEABLE))
            hint = say("did-you-mean", name=meant) if meant else say("codes-are", codes=codes)
            yield about("undefined-name", code, "unknown-code", hint)
        elif code.key not in SILENCEABLE:
            yield about("wrong-kind", code, "cannot-silence", say("mend-instead"))


def _allowed_codes(survey: Survey) -> Iterator[tuple[Section, ast.Name]]:
    for section, allow in survey.sections.each(ast.Allow):
        yield from ((section, code) for code in allow.codes)
