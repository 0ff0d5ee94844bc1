"""The page numbers of a manuscript that was once printed, which look just like its headings."""

from bisect import bisect_left, bisect_right
from collections import Counter
from itertools import pairwise, zip_longest
from operator import attrgetter, itemgetter
from statistics import median

from turnto.importing.manuscript import Block
from turnto.importing.structure.candidates import Candidate
from turnto.importing.structure.words import YEARS

_MOST_UNNUMBERED_PAGES = 3
_FEWEST_TO_TRUST = 4
_LEEWAY = 0.3
"""How much of a page a number may be from where it is expected."""
_LONGEST_RUNNING_HEAD = 70
_FEWEST_RUNNING_HEADS = 3
_INDEX, _FIRST = attrgetter("index"), itemgetter(0)


class Pagination:
    def __init__(self, spare: list[Candidate]) -> None:
        """`spare` are the candidates that are no headings."""
        plain = (each for each in spare if each.may_be_page and not _is_explained(each))
        self.run = _longest_run(list(plain))
        self._numbers = [each.number for each in self.run]
        lengths = [(b.position - a.position) / (b.number - a.number) for a, b in pairwise(self.run)]
        self.page_length = median(lengths) if lengths else 0

    def expected(self, candidates: list[Candidate]) -> set[Candidate]:
        """For each number, the one nearest to where the other pages put that page, if near."""
        best: dict[int, tuple[float, Candidate]] = {}
        for each in candidates if self.page_length else ():
            if each.may_be_page and (miss := self._miss(each)) <= _LEEWAY:
                best[each.number] = min(best.get(each.number, (1, each)), (miss, each), key=_FIRST)
        return {each for _, each in best.values()}

    @property
    def is_trusted(self) -> bool:
        return len(self.run) >= _FEWEST_TO_TRUST

    def missing(self, spare: list[Candidate]) -> set[Candidate]:
        """Those that alone can be a page which the run lacks, whatever stands before them."""
        found = set()
        for last, following in zip_longest(self.run, self.run[1:]) if self.is_trusted else ():
            if following is None or following.number == last.number + 2:
                first = bisect_right(spare, last.index, key=_INDEX)
                end = bisect_left(spare, following.index, key=_INDEX) if following else None
                wanted = last.number + 1, last.form
                own = [each for each in spare[first:end] if (each.number, each.form) == wanted]
                found |= set(own) if len(own) == 1 else set()
        return found

    def is_plausible(self, candidate: Candidate) -> bool:
        """Where the pages are known, a number that is far from its page's is something else."""
        if not self.is_trusted:
            return candidate.number not in YEARS or candidate.is_at_form_feed
        place = bisect_left(self.run, candidate.index, key=_INDEX)
        lowest = self.run[place - 1].number if place else 0
        highest = self.run[place].number if place < len(self.run) else lowest + 10
        return lowest < candidate.number < highest or candidate.is_at_form_feed

    def _miss(self, candidate: Candidate) -> float:
        number = candidate.number
        below, above = bisect_left(self._numbers, number), bisect_right(self._numbers, number)
        guesses = [
            each.position + (number - each.number) * self.page_length
            for each in (*self.run[max(below - 1, 0) : below], *self.run[above : above + 1])
            if abs(number - each.number) <= _MOST_UNNUMBERED_PAGES
        ]
        misses = (abs(candidate.position - each) / self.page_length for each in guesses)
        return min(misses, default=1)


def _is_explained(candidate: Candidate) -> bool:
    is_wanted = candidate.is_in_table or candidate.before == "dangling"
    return is_wanted and not candidate.is_at_form_feed


def _longest_run(candidates: list[Candidate]) -> list[Candidate]:
    """Of numbers that count up, nearly one by one."""
    runs: dict[int, tuple[int, Candidate]] = {}
    earlier: dict[Candidate, Candidate] = {}
    for each in candidates:
        steps = range(1, _MOST_UNNUMBERED_PAGES + 1)
        found = [runs[each.number - step] for step in steps if each.number - step in runs]
        length, last = max(found, key=_FIRST, default=(0, None))
        if length + 1 >= runs.get(each.number, (0, None))[0]:
            runs[each.number] = length + 1, each
            earlier |= {each: last} if last else {}
    run = [max(runs.values(), key=_FIRST)[1]] if runs else []
    while run and run[-1] in earlier:
        run.append(earlier[run[-1]])
    return run[::-1] if len(run) > 1 else []


def running_heads(blocks: list[Block], pages: set[int]) -> set[int]:
    """The short lines that come again and again beside page numbers or form feeds."""
    beside = {index + step for index in pages for step in (-1, 1)}
    beside |= {index for index, block in enumerate(blocks) if block.after_form_feed}
    lines = {
        index: text
        for index in beside - pages
        if 0 <= index < len(blocks)
        and len(text := blocks[index].text.strip()) <= _LONGEST_RUNNING_HEAD
        and text[:1].isupper()
        and text[-1].isalpha()
    }
    here, anywhere = Counter(lines.values()), Counter(block.text.strip() for block in blocks)
    return {
        index
        for index, text in lines.items()
        if here[text] >= max(_FEWEST_RUNNING_HEADS, 0.8 * anywhere[text], 0.3 * len(pages))
    }
