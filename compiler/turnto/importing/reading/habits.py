"""Whether a number is a link, by what the whole book shows of how its author writes one.

A link's number may be any paragraph's, and is often the only way there. Counts and scores are
small, and come back after the same few words.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from turnto.importing.reading.amounts import LARGEST_AMOUNT, LARGEST_SCORE, is_offer
from turnto.importing.reading.cues import Cue, Strength
from turnto.importing.reading.flow import Passage, slice_runs
from turnto.importing.reading.sections import Section
from turnto.importing.reading.words import DASH, NEXT_CLAUSE, STAT, UNIT, YEARS, pattern

_HABIT = 0.1
"""The share of a book's links that makes a form one of its own."""
_FEWEST_FOR_A_HABIT = 3
_FEWEST_FOR_A_LABEL = 4
_BY_CHANCE = 0.15
"""The share of ordinary numbers that may happen to name a paragraph with no other way in."""
_SENTENCE = 200
_WORD_BEFORE = re.compile(r"([^\W\d]+)\W*$")
_NAME_AFTER = re.compile(rf" (?!(?i:{NEXT_CLAUSE})\b)[A-ZА-ЯЁ]")
_THROW = pattern(rf"[0-9]\s*{DASH}\s*[0-9]")
_COLUMN_OF_SCORES = pattern(rf"[|\t]\s*(?:{STAT}|{UNIT})\W*$")
_ROW_OF_SCORES = re.compile(r"[|\t]\s*[0-9]+\s*[|\t]")
_SIGNS = ("brackets", "dash", "onto")


class Found(NamedTuple):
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
    def ends_line(self) -> bool:
        return not self.rest.strip(' .!;)]}>/»”"') or self.is_at_line_end

    @property
    def is_at_line_end(self) -> bool:
        """With no full stop after it. A wrapped text's next line may have been joined to it."""
        return not self.rest or (self.is_at_joint and not self.is_small)

    @property
    def is_at_joint(self) -> bool:
        is_joined = any(start == self.cue.end + 1 for start, *_ in self.passage.pieces)
        return is_joined and self.rest[1:2].isupper()

    @property
    def is_before_name(self) -> bool:
        return bool(_NAME_AFTER.match(self.rest)) and not self.is_at_line_end

    @property
    def is_bold(self) -> bool:
        runs = slice_runs(self.passage.runs, self.cue.start, self.cue.end)
        return all(run.strong for run in runs)

    def read_as(self, strength: Strength) -> "Found":
        return self._replace(cue=self.cue._replace(strength=strength))


class Verdict(NamedTuple):
    is_link: bool
    doubt: str | None = None
    """Its phrase."""


_LINK, _NO_LINK = Verdict(True), Verdict(False)
_PROBABLY, _PERHAPS = Verdict(True, "linked"), Verdict(False, "unlinked")


def judged(
    found: list[Found], numbers: set[int], hyperlinks: list[tuple[Section, int]]
) -> Iterator[tuple[Found, Verdict]]:
    """`numbers` are the paragraphs', and each hyperlink comes with its target."""
    found = list(_in_their_paragraphs(found))
    own_forms = _Habits(found, numbers, hyperlinks).rescuing_forms()
    found = [
        each.read_as("likely") if each.cue.form in own_forms and _is_typical(each) else each
        for each in found
    ]
    habits = _Habits(found, numbers, hyperlinks)
    return ((each, habits.judge(each)) for each in found)


def _is_typical(found: Found) -> bool:
    if found.cue.strength == "faint":
        is_bare = found.cue.form in ("last", "loose", "comma", "cell", "page")
        is_placed = found.ends_line or not (found.is_small or found.is_before_name)
        return found.cue.form == "bold" or (is_bare and is_placed)
    return found.cue.strength == "possible"


def _in_their_paragraphs(found: list[Found]) -> Iterator[Found]:
    """Each as it seems beside the other numbers of its paragraph."""
    for section, group in groupby(found, key=lambda each: each.section):
        own = list(group)
        labels = _list_labels(own)
        forms = {each.cue.form for each in own if each.cue.is_firm and not _may_count(each)}
        has_scores = any(_COLUMN_OF_SCORES.search(each.text) for each in section.passages)
        last: Found | None = None
        for each in own:
            if each in labels:
                continue
            if not each.cue.start and each.cue.form == "cell" and each.ends_line:
                each = _on_its_own_line(each)
            if each.cue.form == "cell" and each.cue.strength != "amount":
                if not each.ends_line or has_scores or _ROW_OF_SCORES.search(each.lead):
                    continue
                each = each.read_as(
                    "possible" if each.is_offered or _THROW.search(each.lead) else "faint"
                )
            elif _may_count(each) and (
                (forms and each.cue.form not in forms) or _goes_on_counting(last, each)
            ):
                # A small "(2)" that offers nothing, where other links look different.
                each = each.read_as("counted")
            yield (last := each)


def _on_its_own_line(found: Found) -> Found:
    """Under a sentence it stands alone, and under a score's name or another number it is a cell."""
    lines = [each for each in found.section.passages if each.text and not each.first.is_comment]
    above = lines[place - 1].text if (place := lines.index(found.passage)) else ""
    if _COLUMN_OF_SCORES.search(f"|{above}") or above.isdigit():
        return found.read_as("amount")
    is_alone = above.endswith((*".!?…»”",)) and found.passage.first.row is None
    return found._replace(cue=found.cue._replace(form="alone")) if is_alone else found


def _goes_on_counting(last: Found | None, found: Found) -> bool:
    return (
        last is not None
        and last.passage is found.passage
        and (last.cue.form, last.is_small) == (found.cue.form, True)
        and last.cue.strength in ("counted", "amount")
        and found.cue.start - last.cue.end < len(found.lead)
    )


def _may_count(found: Found) -> bool:
    cue = found.cue
    return cue.is_firm and found.is_small and cue.form in _SIGNS and not found.is_offered


def _list_labels(found: list[Found]) -> set[Found]:
    """In "you may (1) fight or (2) flee", the numbers stand before their words and count from 1."""
    labels: set[Found] = set()
    for _, own in groupby(found, key=lambda each: each.passage):
        run: list[Found] = []
        for each in (each for each in own if each.cue.form == "brackets"):
            if each.cue.number == len(run) + 1 and each.rest[1:].lstrip()[:1].isalpha():
                run.append(each)
        labels.update(run if len(run) > 1 else ())
    return labels


def _word_before(found: Found) -> str:
    start = found.cue.start
    word = _WORD_BEFORE.search(found.passage.text, max(start - 30, 0), start)
    return word[1].lower() if word else ""


class _Habits:
    def __init__(
        self, found: list[Found], numbers: set[int], hyperlinks: list[tuple[Section, int]]
    ) -> None:
        self._numbers, self._highest = numbers, max(numbers, default=0)
        inside = [each for each in found if each.section.number and each.cue.number in numbers]
        firm = [each for each in inside if each.cue.is_firm]
        self._weak = [each for each in inside if each.cue.strength in ("possible", "faint")]
        self._forms = Counter(each.cue.form for each in found if each.cue.is_firm)
        self._forms_in: dict[Section, set[str]] = defaultdict(set)
        for section, _, cue in firm:
            self._forms_in[section].add(cue.form)
        self._total = len(firm) + len(hyperlinks)
        exits = [*hyperlinks, *((each.section, each.cue.number) for each in firm)]
        self._ways_in = Counter([1, *(target for _, target in exits)])
        self._linked = set(self._ways_in)
        self._with_exits = {section for section, _ in exits}
        self._links_are_bold = sum(each.is_bold for each in firm) > len(firm) * 0.7
        self._has_hyperlinks = len(hyperlinks) > 9 * len(firm)
        self._rescuing_here = {
            (section, cue.form) for section, _, cue in self._weak if cue.number not in self._linked
        }
        self._labels = self._find_labels([each for each in inside if not each.cue.is_firm])

    def rescuing_forms(self) -> set[str]:
        """A form that finds the paragraphs which nothing else leads to is how this author links."""
        forms: dict[str, list[Found]] = defaultdict(list)
        for each in self._weak:
            if _is_typical(each):
                forms[each.cue.form].append(each)
        return {
            form
            for form, own in forms.items()
            if self._rescued(own) >= max(_FEWEST_FOR_A_HABIT, len(own) / 3)
        }

    def _rescued(self, found: Iterable[Found]) -> int:
        return len({each.cue.number for each in found} - self._linked)

    def _find_labels(self, found: list[Found]) -> set[Found]:
        """The numbers after a word that often has one and leads nowhere new, as a score's name."""
        groups: dict[tuple[str, str], list[Found]] = defaultdict(list)
        for each in found:
            form = each.cue.form
            is_foreign = each.cue.strength == "counted" and not self._is_habit(form)
            may_measure = each.is_small or each.cue.strength == "amount"
            if may_measure and not (self._is_habit(form) and each.is_at_line_end):
                groups[form, "" if is_foreign else _word_before(each)].append(each)
        return {each for own in groups.values() if self._are_labelled(own) for each in own}

    def _are_labelled(self, found: list[Found]) -> bool:
        is_idle = self._rescued(found) <= _BY_CHANCE * len(found)
        return len(found) >= _FEWEST_FOR_A_LABEL and is_idle

    def judge(self, found: Found) -> Verdict:
        section, passage, cue = found
        exists = cue.number in self._numbers
        if not section.number or passage.first.is_aside:
            return self._judge_on_page(found) if exists else _NO_LINK
        if cue.strength == "sure":
            return _LINK
        if cue.strength == "likely":
            return self._judge_likely(found)
        if not exists:
            return _PERHAPS if cue.form == "run-on" else _NO_LINK
        if cue.strength == "mention":
            return Verdict(False, "mention")
        if found in self._labels:
            is_exit = section not in self._with_exits and _is_last(found)
            return _PERHAPS if is_exit and cue.strength != "amount" else _NO_LINK
        if cue.strength == "amount":
            return self._judge_amount(found)
        return self._judge_weak(found)

    def _is_habit(self, form: str) -> bool:
        return self._forms[form] >= max(1, _HABIT * self._total)

    def _judge_on_page(self, found: Found) -> Verdict:
        """The rules' own examples lead nowhere, and must not become errors."""
        cue = found.cue
        if cue.strength == "sure" or (cue.strength == "likely" and cue.number == 1):
            return _LINK
        is_like_links = cue.strength == "likely" and self._is_habit(cue.form) and found.is_offered
        return _PERHAPS if is_like_links else _NO_LINK

    def _judge_likely(self, found: Found) -> Verdict:
        number, is_habit = found.cue.number, self._is_habit(found.cue.form)
        if number in self._numbers:
            is_odd = self._links_are_bold and not found.is_bold
            is_odd |= self._has_hyperlinks and found.is_small
            if is_odd and not is_habit:
                return _PERHAPS
            is_rare = found.cue.form in _SIGNS and not is_habit
            is_rare &= found.is_small or not (found.is_offered or found.ends_line)
            is_rare &= len(self._forms_in[found.section]) > 1 and self._ways_in[number] > 1
            return _PROBABLY if is_rare else _LINK
        is_near = number <= self._highest * 1.2
        return _LINK if is_near or (is_habit and number not in YEARS) else _PERHAPS

    def _judge_amount(self, found: Found) -> Verdict:
        section, _, cue = found
        is_signed, is_habit = cue.form in _SIGNS, self._is_habit(cue.form)
        is_orphan, is_large = cue.number not in self._linked, cue.number > LARGEST_SCORE
        is_only_exit = section not in self._with_exits and _is_last(found)
        if is_habit and (is_signed or found.is_at_line_end):
            if (is_large and is_orphan) or not (is_signed or found.is_small):
                return _LINK
            if is_only_exit or not is_signed or (is_orphan and found.is_offered):
                return _PROBABLY
        if found.is_small or cue.form == "cell":
            is_like_link = is_habit and found.is_offered and found.ends_line
            is_like_link |= is_only_exit and cue.form == "quoted"
        else:
            is_like_link = (
                is_only_exit or found.is_at_line_end or (is_signed and (is_large or is_habit))
            )
        return _PERHAPS if is_like_link else _NO_LINK

    def _judge_weak(self, found: Found) -> Verdict:
        section, _, cue = found
        if self._links_are_bold and found.is_bold and cue.form != "cell":
            return _LINK if cue.strength == "possible" else _PROBABLY
        if cue.number == section.number:
            return _NO_LINK if found.is_small and not found.is_offered else _PERHAPS
        is_ending, is_orphan = section not in self._with_exits, cue.number not in self._linked
        is_needed = is_orphan or (section, cue.form) in self._rescuing_here
        if cue.strength == "faint":
            return self._judge_faint(found, is_ending, is_needed)
        if cue.strength == "counted":
            is_exit = is_ending and found.is_offered and _is_last(found)
            return _PROBABLY if is_orphan or is_exit else _PERHAPS
        is_sent = not found.is_small and cue.form in ("go", "to", "alone", "arrow")
        is_exit = is_ending and (found.ends_line or found.is_offered)
        return _PROBABLY if is_needed or is_sent or is_exit else _PERHAPS

    def _judge_faint(self, found: Found, is_ending: bool, is_needed: bool) -> Verdict:
        form = found.cue.form
        if found.is_small and found.is_before_name:
            is_like_link = self._is_habit(form) and (found.is_at_joint or is_needed)
            return _PERHAPS if is_like_link else _NO_LINK
        if is_ending:
            is_exit = is_needed and (found.is_offered or found.ends_line)
            is_exit |= found.is_at_line_end and not found.is_small
            return _PROBABLY if is_exit and form != "cell" else _PERHAPS
        if found.is_before_name or (form == "cell" and not is_needed):
            return _NO_LINK
        is_choice = form in ("last", "comma") and (found.is_offered or found.ends_line)
        return _PERHAPS if not found.is_small or is_choice or form in ("go", "aside") else _NO_LINK


def _is_last(found: Found) -> bool:
    """In its paragraph."""
    passages = reversed(found.section.passages)
    last = next(each for each in passages if each.text and not each.first.is_comment)
    return found.passage is last and found.ends_line
