"""What the whole book shows of how its author writes a link.

A link's number may be any paragraph's, and is often the only way there. Counts and scores are
small, and come back beside the same few words.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from functools import cached_property

from turnto.importing.structure.numbers import Occurrence
from turnto.importing.structure.sections import Section

_COMMON_SHARE = 0.1
"""The share of a book's links that makes a form one of its own."""
_FEWEST_TO_BE_COMMON = 3
_FEWEST_FOR_A_LABEL = 4
_BY_CHANCE = 0.15
"""The share of ordinary numbers that may happen to name a paragraph with no other way in."""
_OPENING_WORD = re.compile(r"(?:^|[.!?]\s)\W*(\w+)")


class LinkStyle:
    def __init__(
        self, found: list[Occurrence], numbers: set[int], hyperlinks: list[tuple[Section, int]]
    ) -> None:
        self.numbers, self.highest = numbers, max(numbers, default=0)
        self._found = found
        self._inside = [
            each for each in found if each.section.number and each.cue.number in numbers
        ]
        firm = [each for each in self._inside if each.cue.is_firm]
        self._forms = Counter(each.cue.form for each in found if each.cue.is_firm)
        self._total = len(firm) + len(hyperlinks)
        self.forms_in: dict[Section, set[str]] = defaultdict(set)
        for section, _, cue in firm:
            self.forms_in[section].add(cue.form)
        exits = [*hyperlinks, *((each.section, each.cue.number) for each in firm)]
        self.ways_in = Counter([1, *(target for _, target in exits)])
        self.linked = set(self.ways_in)
        self.with_exits = {section for section, _ in exits}
        self.links_are_bold = sum(each.is_bold for each in firm) > len(firm) * 0.7
        self.has_hyperlinks = len(hyperlinks) > 9 * len(firm)
        self.forms_to_orphans = {
            (section, cue.form)
            for section, _, cue in self._inside
            if cue.strength in ("possible", "faint") and cue.number not in self.linked
        }

    def is_common(self, form: str) -> bool:
        return self._forms[form] >= max(1, _COMMON_SHARE * self._total)

    def without_units(self) -> list[Occurrence]:
        units = self._units()
        return [
            c
            for c in self._found
            if c.cue.strength == "sure" or c.is_at_line_end or c.name_after not in units
        ]

    def _units(self) -> set[str]:
        """The names that follow numbers, but begin neither sentences nor choices."""
        groups = _grouped((each for each in self._found if each.name_after), lambda c: c.name_after)
        sections = {each.section for each in self._found} if groups else ()
        openings = Counter(
            word
            for each in sections
            for line in each.lines
            for word in _OPENING_WORD.findall(line.text)
        )
        return {
            own[0].name_after
            for own in groups
            if len(own) > 1 + 2 * openings[own[0].name_after] and self._leads_nowhere_new(own)
        }

    def in_own_form(self) -> set[Occurrence]:
        """A form that finds the paragraphs which nothing else leads to is how this author links,
        and so is one that gives many of them their only way on.

        Only the best is given: until it is known, every small count seems to find one too.
        """
        typical = (each for each in self._found if each.section.number and _is_typical(each))
        forms = _grouped(typical, lambda each: each.cue.form)
        for own in sorted(forms, key=self._orphans_reached, reverse=True):
            living = [each for each in own if each.cue.number in self.numbers]
            ways_in = self._orphans_reached(living)
            ways_on = sum(
                each.ends_paragraph and not each.is_small and each.section not in self.with_exits
                for each in living
            )
            is_way_in = ways_in >= max(_FEWEST_TO_BE_COMMON, len(living) / 3)
            if is_way_in or ways_on >= max(_FEWEST_TO_BE_COMMON, _COMMON_SHARE * self._total):
                if len(living) >= _COMMON_SHARE * self._total:
                    return {*living, *(each for each in own if each.ends_line)}
                if links := {each for each in living if each.ends_line}:
                    return links
        return set()

    @cached_property
    def labels(self) -> set[Occurrence]:
        """The numbers after a word that often has one, as the name of a score does."""
        amounts = (
            each
            for each in self._inside
            if not each.cue.is_firm and (each.is_small or each.cue.strength in ("amount", "score"))
            if not (self.is_common(each.cue.form) and each.is_at_line_end)
        )
        return {
            each
            for own in _grouped(amounts, self._label_of)
            if len(own) >= _FEWEST_FOR_A_LABEL and self._leads_nowhere_new(own)
            for each in own
        }

    def _label_of(self, found: Occurrence) -> tuple[str, str]:
        """In a book that never links by brackets, "knife (2)" and "club (3)" are of one kind."""
        is_foreign = found.cue.strength == "counted" and not self.is_common(found.cue.form)
        return found.cue.form, "" if is_foreign else found.word_before

    def _leads_nowhere_new(self, found: list[Occurrence]) -> bool:
        return self._orphans_reached(found) <= _BY_CHANCE * len(found)

    def _orphans_reached(self, found: list[Occurrence]) -> int:
        """How many paragraphs have no other way in."""
        own = Counter(each.cue.number for each in found if each.cue.is_firm)
        named = {each.cue.number for each in found} & self.numbers
        return sum(self.ways_in[each] <= own[each] for each in named)


def _is_typical(found: Occurrence) -> bool:
    if found.cue.strength == "faint":
        is_bare = found.cue.form in ("last", "loose", "comma", "cell", "page")
        is_placed = found.ends_line or not (found.is_small or found.is_before_name)
        return found.cue.form == "bold" or (is_bare and is_placed)
    return found.cue.strength == "possible"


def _grouped(
    found: Iterable[Occurrence], key: Callable[[Occurrence], Hashable]
) -> list[list[Occurrence]]:
    groups: dict[Hashable, list[Occurrence]] = defaultdict(list)
    for each in found:
        groups[key(each)].append(each)
    return list(groups.values())
