"""A number in its paragraph, where the lines and the other numbers may show what it is."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from turnto.importing.structure.amounts import LARGEST_AMOUNT, LARGEST_SCORE, is_offer
from turnto.importing.structure.cues import Cue, Strength
from turnto.importing.structure.passages import Passage, slice_runs
from turnto.importing.structure.sections import Section
from turnto.importing.structure.words import DASH, NEXT_CLAUSE, STAT, UNIT, pattern

SIGNS = ("brackets", "dash", "onto")
"""The forms of a link that counts and scores have too."""
_SENTENCE = 200
_WORD_BEFORE = re.compile(r"([^\W\d]+)\W*$")
_NAME_AFTER = re.compile(rf" (?!(?i:{NEXT_CLAUSE})\b)([A-ZА-ЯЁ]\w*)")
_ALTERNATIVE = pattern(r"[,;.]?\s+(?:otherwise|if not|иначе|если нет|в противном случае)\b")
_THROW = pattern(rf"[0-9]\s*{DASH}\s*[0-9]")
_CELL_END = re.compile(r"\s*\|\s*|\t\s*| {3,}")
_NAME_OF_SCORE = pattern(rf"\s*(?:{STAT}|{UNIT})\W*")


class Occurrence(NamedTuple):
    section: Section
    passage: Passage
    cue: Cue

    @property
    def lead(self) -> str:
        """Its sentence, up to it."""
        start = self.cue.start
        return re.split("[.!?]", self.passage.text[max(start - _SENTENCE, 0) : start])[-1]

    @property
    def rest(self) -> str:
        return self.passage.text[self.cue.end : self.cue.end + _SENTENCE]

    @property
    def is_small(self) -> bool:
        return self.cue.number <= LARGEST_AMOUNT

    @property
    def is_offered(self) -> bool:
        is_asked = re.match(r"[^.!]*\?|\)?,?\s+(?:if|если)\b", self.rest)
        return is_offer(self.lead) or bool(is_asked)

    @property
    def is_before_alternative(self) -> bool:
        return bool(_ALTERNATIVE.match(self.rest))

    @property
    def ends_line(self) -> bool:
        return not self.rest.strip(' .!;)]}>/»”"') or self.is_at_line_end

    @property
    def is_at_line_end(self) -> bool:
        """With no full stop after it. A wrapped text's next line may have been joined to it."""
        return not self.rest or (self.is_at_line_join and not self.is_small)

    @property
    def is_at_line_join(self) -> bool:
        return not self.rest[1:2].islower() and self.passage.is_joined_at(self.cue.end + 1)

    @property
    def name_after(self) -> str:
        """The next word, if it has a capital: a unit, or the start of the next choice."""
        name = _NAME_AFTER.match(self.rest)
        return name[1] if name else ""

    @property
    def is_before_name(self) -> bool:
        return bool(self.name_after) and not self.is_at_line_end

    @property
    def is_bold(self) -> bool:
        runs = slice_runs(self.passage.runs, self.cue.start, self.cue.end)
        return all(run.strong for run in runs)

    @property
    def word_before(self) -> str:
        word = _WORD_BEFORE.search(self.passage.text, max(self.cue.start - 30, 0), self.cue.start)
        return word[1].lower() if word else ""

    @property
    def ends_paragraph(self) -> bool:
        return self.ends_line and self.passage is self.section.lines[-1]

    def read_as(self, strength: Strength) -> "Occurrence":
        return self._replace(cue=self.cue._replace(strength=strength))


def in_their_paragraphs(found: list[Occurrence]) -> Iterator[Occurrence]:
    """Without the numbers of lists, tables and enemies."""
    for section, group in groupby(found, key=lambda each: each.section):
        own = list(group)
        labels = _list_labels(own)
        own = list(_with_cells_read([each for each in own if each not in labels], section))
        yield from _with_counts_doubted(_without_scores(own))


def _with_cells_read(found: list[Occurrence], section: Section) -> Iterator[Occurrence]:
    """Only the last cell of a row may be a link, and not in a table of scores or prices."""
    rows = [_CELL_END.split(each.text) for each in section.lines]
    widths = {len(row) for row in rows if row[1:] and _NAME_OF_SCORE.fullmatch(row[-1])}
    above = {line: earlier.text for earlier, line in pairwise(section.lines)}
    for each in found:
        if each.cue.form != "cell" or each.cue.strength == "amount":
            yield each
        elif each.ends_line:
            cells, over = _CELL_END.split(each.passage.text), above.get(each.passage, "")
            if len(cells) > 1:
                is_scores = len(cells) in widths or any(map(_is_number, cells[1:-1]))
            else:
                is_scores = bool(_NAME_OF_SCORE.fullmatch(over)) or _is_number(over)
            if is_scores:
                continue
            if len(cells) == 1 and each.passage.first.row is None and over.endswith((*".!?…»”",)):
                yield each._replace(cue=each.cue._replace(form="alone"))
            else:
                is_choice = each.is_offered or _THROW.search(each.lead)
                yield each.read_as("possible" if is_choice else "faint")


def _is_number(cell: str) -> bool:
    return cell.strip().isdigit()


def _without_scores(found: list[Occurrence]) -> list[Occurrence]:
    """An enemy has a small score, and the choices "Strength — 37, Luck — 45" have none."""
    is_enemy = any(each.cue.strength == "score" and each.is_small for each in found)
    return [
        each
        for each in found
        if not (is_enemy and each.cue.strength == "score" and each.cue.number <= LARGEST_SCORE)
    ]


def _with_counts_doubted(found: list[Occurrence]) -> Iterator[Occurrence]:
    """A small "(2)" that offers nothing may be a count, if the other links look different."""
    forms = {each.cue.form for each in found if each.cue.is_firm and not _may_count(each)}
    last: Occurrence | None = None
    for each in found:
        is_odd = bool(forms) and each.cue.form not in forms
        if _may_count(each) and (is_odd or (last and _goes_on_counting(last, each))):
            each = each.read_as("counted")
        yield (last := each)


def _goes_on_counting(last: Occurrence, found: Occurrence) -> bool:
    is_count = last.is_small and last.cue.strength in ("counted", "amount")
    is_near = last.passage is found.passage and found.cue.start - last.cue.end < len(found.lead)
    return is_count and is_near and last.cue.form == found.cue.form


def _may_count(found: Occurrence) -> bool:
    cue = found.cue
    return cue.is_firm and found.is_small and cue.form in SIGNS and not found.is_offered


def _list_labels(found: list[Occurrence]) -> set[Occurrence]:
    """In "you may (1) fight or (2) flee", the numbers stand before their words and count from 1."""
    labels: set[Occurrence] = set()
    for _, own in groupby(found, key=lambda each: each.passage):
        run: list[Occurrence] = []
        for each in (each for each in own if each.cue.form == "brackets"):
            if each.cue.number == len(run) + 1 and each.rest[1:].lstrip()[:1].isalpha():
                run.append(each)
        labels.update(run if len(run) > 1 else ())
    return labels
