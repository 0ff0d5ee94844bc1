"""What a book's unnumbered pages say that the hero starts with."""

import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from turnto.names import fold
from turnto.recognition.patterns import number_in
from turnto.recognition.prose import Prose
from turnto.recognition.text import Stretch
from turnto.recognition.vocabulary import Stat

_FORMULA = re.compile(r"(?<!\w)([1-9]?) ?[dкд] ?([0-9]{1,2})(?!\w)")
_LONGEST_HEADING = 30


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
        if (found := prose.has("start-with", sentence)) and not prose.text.is_speech(
            found.words.end
        ):
            doubt = prose.has("start-unsure", sentence)
            end = doubt.words.start if doubt else sentence.end
            yield from [Stretch(found.words.end, end)] if end > found.words.end else ()


def _plain(prose: Prose) -> Iterator[Start]:
    found = [x for each in possessions_in(prose) for x in prose.all("start-amount", each)]
    for _, slots in (*found, *prose.all("start-score")):
        if stat := prose.vocabulary.stat_in(prose.text, slots["stat"]):
            yield Start(stat.key, number_in(prose.text, slots["amount"]))


def _settings(prose: Prose) -> Iterator[Start]:
    """Those that the phrasebooks know. A phrase with no amount means 1."""
    vocabulary = prose.vocabulary
    for (table, *names), phrases in vocabulary.entries.items():
        key = vocabulary.rules.spellings.get(fold(names[0])) if table == "start" and names else None
        for _, slots in vocabulary.pattern(phrases).all_in(prose.text) if key else ():
            yield Start(key or "", number_in(prose.text, slots["amount"]) if slots else 1)


def _rolled(prose: Prose) -> Iterator[Start]:
    """Some dice, then a number to add, with a stat named before them or just after."""
    text, rolls = prose.text, sorted(_rolls(prose))
    for (words, dice, is_from_zero), following in zip_longest(rolls, rolls[1:]):
        sentence = text.sentence_at(words.start)
        limit = min(
            text.line_at(words.start).end, following[0].start if following else len(text.plain)
        )
        end = min(limit, text.sentence_at(sentence.end).end)
        add = prose.has("start-add", Stretch(words.end, max(end, words.end)))
        if not add or prose.has("start-spoilt", Stretch(sentence.start, add.words.end)):
            continue
        # The next roll's sentence is about the next stat.
        after = min(text.sentence_at(text.sentence_at(add.words.end).end).end, len(text.plain))
        after = min(after, text.sentence_at(following[0].start).start) if following else after
        above = text.line_at(max(sentence.start - 1, 0))
        is_headed = above.end < sentence.start and above.end - above.start < _LONGEST_HEADING
        stats = (
            stats_named(prose, Stretch(sentence.start, add.words.start))
            or stats_named(prose, Stretch(add.words.end, max(min(after, limit), add.words.end)))[:1]
            or stats_named(prose, above)[: int(is_headed)]
            or stats_named(prose, Stretch(add.words.end, max(after, add.words.end)))[:1]
        )
        for stat in stats:
            yield Start(stat.key, number_in(text, add.slots["amount"]), dice, is_from_zero)


def _rolls(prose: Prose) -> Iterator[tuple[Stretch, str, bool]]:
    text, vocabulary = prose.text, prose.vocabulary
    letter = "к" if vocabulary.language == "ru" else "d"
    spelt = prose.all("start-dice")
    for words, slots in spelt:
        yield words, f"{number_in(text, slots['count']) if slots else 1}{letter}6", False
    for each in _FORMULA.finditer(text.folded):
        if not any(x.words.overlaps(Stretch(*each.span())) for x in spelt):
            yield Stretch(*each.span()), f"{each[1] or 1}{letter}{each[2]}", False
    for words, _ in vocabulary.pattern(vocabulary.phrases("start-random") or ()).all_in(text):
        yield words, f"1{letter}10", True


def stats_named(prose: Prose, words: Stretch) -> list[Stat]:
    pattern = prose.vocabulary.pattern(["{stat}"], {"stat": prose.vocabulary.any_stat})
    named = (
        prose.vocabulary.stat_in(prose.text, x.words) for x in pattern.all_in(prose.text, words)
    )
    return [*filter(None, named)]
