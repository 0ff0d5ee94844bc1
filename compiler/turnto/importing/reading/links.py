"""Which numbers are links. The words around each are weighed against the book's habits."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from turnto.checks.hidden_links import hidden_link_in
from turnto.importing.reading.cues import LARGEST_AMOUNT, NUMBER, Cue, cues, is_offer
from turnto.importing.reading.flow import Passage, slice_runs
from turnto.importing.reading.sections import Outline, Section
from turnto.importing.reading.words import YEARS

_NEAR = 20
_HABIT = 0.1
"""The share of a book's links that makes a form one of its own."""
_FEWEST_FOR_A_HABIT = 3


class Link(NamedTuple):
    start: int
    end: int
    target: int
    has_words: bool = False
    """It is a hyperlink on words, and not on a number."""


class Doubt(NamedTuple):
    phrase: str
    start: int
    end: int
    target: int | None = None


@dataclass
class Reading:
    """Of one passage."""

    links: list[Link] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)


class _Found(NamedTuple):
    section: Section
    passage: Passage
    cue: Cue


def read_links(outline: Outline) -> dict[Passage, Reading]:
    readings: dict[Passage, Reading] = {}
    found: list[_Found] = []
    for section in outline.sections:
        for passage in section.passages:
            readings[passage] = reading = Reading()
            if passage.first.is_comment:
                continue
            _follow_hyperlinks(passage, outline.targets, reading)
            taken = {at for each in reading.links for at in range(each.start, each.end)}
            found += (
                _Found(section, passage, cue)
                for cue in _one_each([*cues(passage.text), *_bold_numbers(passage)])
                if cue.start not in taken
            )
            if hidden := hidden_link_in(passage.text):
                reading.doubts.append(Doubt("hidden", *hidden.span()))
    found = list(_with_counts_doubted(found))
    habits = _Habits(outline, found, readings)
    for each in found:
        is_link, doubt = habits.judge(each)
        start, end, number, *_ = each.cue
        readings[each.passage].links += [Link(start, end, number)] if is_link else []
        readings[each.passage].doubts += [Doubt(doubt, start, end, number)] if doubt else []
    for reading in readings.values():
        reading.links.sort()
    return readings


def _follow_hyperlinks(passage: Passage, targets: dict[str, int], reading: Reading) -> None:
    if not any(run.anchor in targets for run in passage.runs):
        return
    numbers = list(NUMBER.finditer(passage.text))
    cued = {each.start for each in cues(passage.text)}
    end = 0
    for anchor, runs in groupby(passage.runs, key=lambda run: run.anchor):
        text = "".join(run.text for run in runs)
        start, end = end, end + len(text)
        target = targets.get(anchor or "")
        if not target or not text.strip() or (reading.links and reading.links[-1].end > start):
            continue
        first = bisect_right(numbers, start, key=re.Match.end)
        last = bisect_left(numbers, end, key=re.Match.start)
        has_words = any(map(str.isalpha, text))
        printed = [each for each in numbers[first:last] if int(each[0]) == target] or [
            each for each in numbers[first:last] if each.start() in cued or not has_words
        ]
        # In "hide (45)" the number that follows is the link, and must not be printed twice.
        is_numbered = any(
            each.start() in cued and each.start() < end + _NEAR and int(each[0]) == target
            for each in numbers[last : last + 1]
        )
        if printed:
            reading.links.append(Link(*printed[-1].span(), target))
            if int(printed[-1][0]) != target:
                reading.doubts.append(Doubt("mismatch", *printed[-1].span(), target))
        elif not is_numbered:
            start += len(text) - len(text.lstrip())
            reading.links.append(Link(start, start + len(text.strip()), target, has_words=True))


def _bold_numbers(passage: Passage) -> Iterator[Cue]:
    start = 0
    for is_bold, runs in groupby(passage.runs, key=lambda run: run.strong):
        text = "".join(run.text for run in runs)
        digits = text.strip(" .,;()")
        if is_bold and start and NUMBER.fullmatch(digits) and int(digits):
            at = start + text.index(digits)
            if (
                NUMBER.match(passage.text, at)
                and not passage.text[at + len(digits) :][:1].isalnum()
            ):
                yield Cue(at, at + len(digits), int(digits), "bold", "possible")
        start += len(text)


def _one_each(found: list[Cue]) -> list[Cue]:
    """One cue to a number: the first, which is that of its words."""
    return sorted({each.start: each for each in reversed(found)}.values())


def _with_counts_doubted(found: list[_Found]) -> Iterator[_Found]:
    """A small "(2)" that offers nothing, where other links look different, may be a count."""
    for _, group in groupby(found, key=lambda each: each.section):
        own = list(group)
        firm = [each for each in own if each.cue.strength in ("sure", "likely")]
        forms = {each.cue.form for each in firm if not _may_count(each)}
        for each in own:
            if forms and each.cue.form not in forms and _may_count(each):
                each = each._replace(cue=each.cue._replace(form="counted", strength="possible"))
            yield each


def _may_count(found: _Found) -> bool:
    start, end, number, form, _ = found.cue
    if number > LARGEST_AMOUNT or form not in ("brackets", "dash", "onto"):
        return False
    text = found.passage.text
    before, after = re.split("[.!?]", text[max(start - 200, 0) : start])[-1], text[end : end + 200]
    return not is_offer(before) and not re.match(r"[^.!]*\?|\)?,?\s+(?:if|если)\b", after)


class _Habits:
    def __init__(
        self, outline: Outline, found: list[_Found], readings: dict[Passage, Reading]
    ) -> None:
        self._numbers = {each.number for each in outline.sections if each.number}
        self._highest = max(self._numbers, default=0)
        inside = [
            each for each in found if each.section.number and each.cue.number in self._numbers
        ]
        firm = [each for each in inside if each.cue.strength in ("sure", "likely")]
        hyperlinks = [link for each in readings.values() for link in each.links]
        self._forms = Counter(each.cue.form for each in found if each.cue.strength != "mention")
        self._total = len(firm) + len(hyperlinks)
        self._linked = (
            {each.cue.number for each in firm} | {each.target for each in hyperlinks} | {1}
        )
        self._with_exits = {each.section for each in firm}
        self._with_exits |= {
            section
            for section in outline.sections
            if any(readings[each].links for each in section.passages)
        }
        self._links_are_bold = sum(map(_is_bold, firm)) > len(firm) * 0.7
        self._has_hyperlinks = len(hyperlinks) > 9 * len(firm)
        self._in_lists = _list_labels(found)
        # A form that finds the paragraphs which nothing else leads to is how this author links.
        weak = [each.cue for each in inside if each.cue.strength == "possible"]
        self._rescuing_here = {
            (section, cue.form)
            for section, _, cue in inside
            if cue.strength == "possible" and cue.number not in self._linked
        }
        rescued = Counter(
            form for form, _ in {(c.form, c.number) for c in weak if c.number not in self._linked}
        )
        self._rescuing = {
            form
            for form, count in rescued.items()
            if count >= max(_FEWEST_FOR_A_HABIT, self._forms[form] / 3)
        }

    def judge(self, found: _Found) -> tuple[bool, str | None]:
        """Whether it is a link, and the phrase of any doubt about that."""
        section, passage, cue = found
        exists = cue.number in self._numbers
        if not section.number or passage.first.is_aside:
            # The rules' own examples lead nowhere, and must not become errors.
            is_named = cue.strength == "sure" or (cue.strength == "likely" and cue.number == 1)
            return exists and is_named and found not in self._in_lists, None
        if cue.strength == "sure":
            return True, None
        if cue.strength == "mention":
            return False, "mention" if exists else None
        if found in self._in_lists:
            return False, None
        is_habit = self._forms[cue.form] >= max(1, _HABIT * self._total)
        if cue.strength == "likely":
            if exists:
                is_odd = self._links_are_bold and not _is_bold(found)
                is_odd |= self._has_hyperlinks and cue.number <= LARGEST_AMOUNT
                return (False, "unlinked") if is_odd and not is_habit else (True, None)
            is_year = cue.number in YEARS and cue.number > self._highest * 1.2
            is_near = cue.number <= self._highest * 1.2
            return (True, None) if (is_habit or is_near) and not is_year else (False, "unlinked")
        if not exists or cue.number == section.number:
            return False, None
        if cue.form == "counted":
            return (False, "unlinked") if cue.number in self._linked else (True, "linked")
        if cue.form in self._rescuing or (
            self._links_are_bold and _is_bold(found) and cue.form != "bold"
        ):
            return True, None
        if cue.form == "bold" and not self._links_are_bold:
            return False, None
        is_needed = cue.number not in self._linked or (section, cue.form) in self._rescuing_here
        is_large = cue.number > LARGEST_AMOUNT and cue.form in ("go", "to")
        is_only_exit = section not in self._with_exits and passage.text[cue.end :] in ("", ".")
        return (True, "linked") if is_needed or is_large or is_only_exit else (False, "unlinked")


def _is_bold(found: _Found) -> bool:
    return all(run.strong for run in slice_runs(found.passage.runs, found.cue.start, found.cue.end))


def _list_labels(found: list[_Found]) -> set[_Found]:
    """In "you may (1) fight or (2) flee", the numbers stand before their words and count from 1."""
    labels: set[_Found] = set()
    for _, own in groupby(found, key=lambda each: each.passage):
        brackets = [each for each in own if each.cue.form == "brackets"]
        run: list[_Found] = []
        for each in brackets:
            following = each.passage.text[each.cue.end + 1 :].lstrip()[:1]
            if each.cue.number == len(run) + 1 and following.isalpha():
                run.append(each)
        labels.update(run if len(run) > 1 else ())
    return labels
