"""The scores that the words of a condition name, as in "3–5", "odd" and "more than your Skill"."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from turnto.checks.spelt_numbers import NUMBER_WORD
from turnto.recognition.prose import Prose
from turnto.recognition.words.patterns import Found, number_in
from turnto.recognition.words.text import Stretch
from turnto.recognition.words.vocabulary import Stat

_FIGURES = re.compile(
    r"(?:(?<!\w)(?P<minus>[-−]))?(?P<low>[0-9]{1,3})"
    r"(?: ?[-–—−]+? ?(?P<high>[-−+]?[0-9]{1,3})|(?P<plus> ?\+))?(?!\w)"
)
_SPELT = re.compile(rf"{NUMBER_WORD}\b")
_HIGHEST = 999
_SIGNS = {"lower": {-1}, "same": {0}, "higher": {1}, "no-lower": {0, 1}, "no-higher": {-1, 0}}

_Covers = Callable[[int], bool]


class Scores(NamedTuple):
    covers: _Covers
    about: str = "total"
    """Or "parity"; or "double" or "stat", where `covers` is asked about a difference."""
    stat: Stat | None = None
    """None where the words only look back to it."""

    def among(self, possible: Iterable[int]) -> frozenset[int]:
        return frozenset(filter(self.covers, possible))


def scores_in(prose: Prose, words: Stretch, has_if: bool) -> Scores | None:
    """It answers only if it accounts for all the words."""
    opening = prose.begins("score-is", words)
    if opening and (found := _Reader(prose, Stretch(opening.words.end, words.end)).whole()):
        return found
    if has_if:
        return _Reader(prose, words).whole()
    is_heading = heads_a_case(prose, words) and not _SPELT.match(prose.text.folded, words.start)
    found = _Reader(prose, words).whole() if is_heading else None
    return found if found and (found.stat or found.about != "stat") else None


def heads_a_case(prose: Prose, words: Stretch) -> bool:
    """Words with no "if" before them are a condition only if the sentence pauses after them."""
    rest = Stretch(words.end, prose.text.line_at(words.start).end)
    following = prose.text.plain[rest.start : rest.end].lstrip()[:1]
    return not following.isalnum() or bool(prose.begins("then", rest))


class _Reader:
    def __init__(self, prose: Prose, words: Stretch) -> None:
        self._prose, self._left = prose, words

    def whole(self) -> Scores | None:
        """Several may be listed, if they are all numbers."""
        found: list[Scores] = []
        while not self._is_done():
            if found:
                self._take("score-or")
            if not (one := self._one()):
                return None
            found.append(one)
        if len(found) > 1 and all(each.about == "total" for each in found):
            return Scores(lambda score: any(each.covers(score) for each in found))
        return found[0] if len(found) == 1 else None

    def _one(self) -> Scores | None:
        is_denied = bool(self._take("not"))
        found = self._named() or self._between() or self._compared()
        return (
            found._replace(covers=lambda x: not found.covers(x)) if found and is_denied else found
        )

    def _named(self) -> Scores | None:
        if self._take("double"):
            return Scores(lambda difference: difference == 0, "double")
        if self._take("even"):
            return Scores(lambda score: score % 2 == 0, "parity")
        return Scores(lambda score: score % 2 == 1, "parity") if self._take("odd") else None

    def _between(self) -> Scores | None:
        before, is_marked = self._left, self._take("score-from")
        low, high = self._numbers() or (None, None)
        if low is not None and high == low:
            is_joined = self._take("score-to") or (is_marked and self._take("and"))
            high = (self._numbers() or (None, None))[1] if is_joined else None
        if low is None or high is None:
            self._left = before
            return None
        return Scores(range(low, high + 1).__contains__)

    def _compared(self) -> Scores | None:
        signs = self._signs()
        if numbers := self._numbers():
            signs, bound = signs or {0} | self._signs_after(), numbers[0]
            return Scores(lambda score: _sign(score - bound) in signs)
        stat = None
        if found := self._take("compared-stat") if signs else None:
            stat = self._prose.vocabulary.stat_in(self._prose.text, found.slots["stat"])
            signs |= self._signs_after()
        elif signs:
            self._take("compared-again")
        return Scores(lambda x: _sign(x) in signs, "stat", stat) if signs else None

    def _signs(self) -> set[int]:
        own = next((signs for cue, signs in _SIGNS.items() if self._take(cue)), set())
        return own | self._signs_after() if own else set()

    def _signs_after(self) -> set[int]:
        before = self._left
        if self._take("score-or") and (signs := self._signs()):
            return signs
        self._left = before
        return set()

    def _numbers(self) -> tuple[int, int] | None:
        """The ends of a range in figures, or one number twice."""
        text = self._prose.text
        start = text.trimmed(self._left).start
        if self._is_done():
            return None
        # A sign and a "+" lie outside words that have been trimmed.
        if figures := _FIGURES.match(text.plain, start - (text.plain[start - 1 : start] == "−")):
            self._left = Stretch(min(figures.end(), self._left.end), self._left.end)
            low = -int(figures["low"]) if figures["minus"] else int(figures["low"])
            high = int(figures["high"].replace("−", "-")) if figures["high"] else low
            return low, _HIGHEST if figures["plus"] else high
        if spelt := _SPELT.match(text.folded, start):
            self._left = Stretch(spelt.end(), self._left.end)
            return (number_in(text, Stretch(*spelt.span())),) * 2
        for face, word in enumerate(self._prose.vocabulary.phrases("faces") or (), 1):
            if found := self._prose.vocabulary.pattern([word]).opening(text, self._left):
                self._left = Stretch(found.words.end, self._left.end)
                return face, face
        return None

    def _take(self, cue: str) -> Found | None:
        if found := None if self._is_done() else self._prose.begins(cue, self._left):
            self._left = Stretch(found.words.end, self._left.end)
        return found

    def _is_done(self) -> bool:
        start, end = self._prose.text.trimmed(self._left)
        return start == end


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)
