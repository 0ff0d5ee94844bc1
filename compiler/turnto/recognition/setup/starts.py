"""What a book's unnumbered pages say that the hero starts with."""

import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from turnto.names import fold
from turnto.recognition.prose import Prose
from turnto.recognition.words.patterns import number_in
from turnto.recognition.words.text import Stretch, Text
from turnto.recognition.words.vocabulary import Stat

_FORMULA = re.compile(r"(?<!\w)([1-9]?) ?[dкд] ?([0-9]{1,2})(?!\w)")
_PLUS = re.compile(r" *\+ *([0-9]{1,3})\b")
_HEADING = 30
"""The most letters in a line that only names the stat below it."""


class Start(NamedTuple):
    key: str
    """Of a stat or a setting."""
    amount: int
    dice: str = ""
    """Such as `2d6`, to which the amount is added."""
    is_from_zero: bool = False
    """The die's faces count from 0, as in a table of random numbers."""

    @property
    def value(self) -> str:
        amount = self.amount - self.is_from_zero
        added = f" {'-' if amount < 0 else '+'} {abs(amount)}" * bool(amount)
        return self.dice + added if self.dice else str(amount)


def starts_in(pages: list[Prose]) -> dict[str, Start]:
    """One that is given in two ways is left out, though dice win over a plain number."""
    found: dict[str, set[Start]] = {}
    for read in (_plain, _rolled, _settings):
        own: dict[str, set[Start]] = {}
        for each in (start for page in pages for start in read(page)):
            own.setdefault(each.key, set()).add(each)
        found |= own
    return {key: first for key, (first, *others) in found.items() if not others}


def possessions_in(prose: Prose) -> Iterator[Stretch]:
    """The words after "you begin with" and the like, where nothing makes that uncertain."""
    for sentence in prose.text.sentences:
        if prose.has(
            "start-example", Stretch(prose.text.line_at(sentence.end - 1).start, sentence.end)
        ):
            continue
        if (found := prose.has("start-with", sentence)) and not prose.text.is_speech(
            found.words.end
        ):
            doubt = prose.has("start-unsure", sentence)
            end = doubt.words.start if doubt else sentence.end
            yield from [Stretch(found.words.end, end)] if end > found.words.end else ()


def _plain(prose: Prose) -> Iterator[Start]:
    found = [x for each in possessions_in(prose) for x in prose.all("start-amount", each)]
    for _, slots in (*found, *prose.all("start-score")):
        stat = prose.vocabulary.stat_in(prose.text, slots["stat"])
        if stat and not stat.is_derived:
            yield Start(stat.key, number_in(prose.text, slots["amount"]))


def _settings(prose: Prose) -> Iterator[Start]:
    """Those that the phrasebooks know. A phrase with no amount means 1."""
    vocabulary = prose.vocabulary
    for (table, *names), phrases in vocabulary.entries.items():
        key = vocabulary.rules.spellings.get(fold(names[0])) if table == "start" and names else None
        for _, slots in vocabulary.pattern(phrases).all_in(prose.text) if key else ():
            yield Start(key or "", next((number_in(prose.text, x) for x in slots.values()), 1))


def _rolled(prose: Prose) -> Iterator[Start]:
    """Some dice, then a number to add, with a stat named before them or just after."""
    text, rolls, done = prose.text, sorted(_rolls(prose)), 0
    for (words, dice, is_from_zero), following in zip_longest(rolls, rolls[1:]):
        sentence, line = text.sentence_at(words.start), text.line_at(words.start)
        limit = following[0].start if following else text.whole.end
        add = _added(prose, Stretch(words.end, min(limit, line.end, _next_end(text, words.end))))
        start = max(sentence.start, done)
        if not add or prose.has("start-spoilt", Stretch(start, add.end)):
            continue
        # A later sentence that has dice of its own is about another stat.
        if following and (later := text.sentence_at(limit).start) > add.end:
            limit = later
        after = Stretch(add.end, min(limit, _next_end(text, add.end)))
        above = text.line_at(max(line.start - 1, 0))
        is_headed = done <= above.start < line.start == start and len(range(*above)) < _HEADING
        named = (
            stats_named(prose, Stretch(start, add.start))
            or stats_named(prose, Stretch(after.start, min(after.end, line.end)))[:1]
            or stats_named(prose, above if is_headed else after)[:1]
        )
        done = max([add.end, *(each.end for _, each in named)])
        yield from (Start(x.key, number_in(text, add), dice, is_from_zero) for x, _ in named)


def _next_end(text: Text, position: int) -> int:
    """Of the sentence after the one that is there."""
    return text.sentence_at(text.sentence_at(position - 1).end).end


def _added(prose: Prose, within: Stretch) -> Stretch | None:
    if plus := _PLUS.match(prose.text.plain, *within):
        return Stretch(*plus.span(1))
    found = prose.has("start-add", within)
    return found.slots["amount"] if found else None


def _rolls(prose: Prose) -> Iterator[tuple[Stretch, str, bool]]:
    text, vocabulary = prose.text, prose.vocabulary
    spelt = prose.all("start-dice")
    for words, slots in spelt:
        count = number_in(text, slots["count"]) if slots else 1 + bool(prose.has("two-dice", words))
        yield words, vocabulary.dice(count), False
    for each in _FORMULA.finditer(text.folded):
        if not any(x.words.overlaps(Stretch(*each.span())) for x in spelt):
            yield Stretch(*each.span()), vocabulary.dice(int(each[1] or 1), int(each[2])), False
    for words, _ in vocabulary.pattern(vocabulary.phrases("start-random") or ()).all_in(text):
        yield words, vocabulary.dice(1, 10), True


def stats_named(prose: Prose, words: Stretch) -> list[tuple[Stat, Stretch]]:
    text, vocabulary = prose.text, prose.vocabulary
    found = vocabulary.pattern(["{stat}"], {"stat": vocabulary.any_stat}).all_in(text, words)
    return [(stat, x.words) for x in found if (stat := vocabulary.stat_in(text, x.words))]
