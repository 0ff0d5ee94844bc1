"""What is added to a roll, as in "If you have a rope, add 2 to the number"."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from turnto.messages import Message
from turnto.recognition.guards.conditions import TestReader, negated, test_in
from turnto.recognition.proposals import Declaration
from turnto.recognition.prose import Prose
from turnto.recognition.words.patterns import Found, number_in
from turnto.recognition.words.text import Stretch

_FIGURE = re.compile("[0-9]")
_HIGHEST_STAT = 60
_UNREAD = 12
"""The most that a sum which was not understood is taken to be."""


class Term(NamedTuple):
    sign: int
    text: str
    """Empty if it was not understood."""
    bounds: tuple[int, int]
    """Without the sign."""
    declarations: tuple[Declaration, ...] = ()
    reads: frozenset[str] = frozenset()


class Modifiers(NamedTuple):
    terms: list[Term]
    covers: tuple[Stretch, ...]
    doubt: Message | None

    def written(self, sign: int = 1) -> str:
        """To follow what is rolled."""
        return "".join(f" {'+' if x.sign == sign else '-'} {x.text}" for x in self.terms if x.text)

    def applied(self, scores: range) -> range:
        ends = [sorted(each.sign * x for x in each.bounds) for each in self.terms]
        return range(scores.start + sum(x for x, _ in ends), scores.stop + sum(x for _, x in ends))

    @property
    def reads(self) -> frozenset[str]:
        return frozenset(x for each in self.terms for x in each.reads)

    @property
    def declarations(self) -> tuple[Declaration, ...]:
        return tuple(x for each in self.terms for x in each.declarations)


def modifiers_of(prose: Prose, roll: Stretch, end: int, readers: Sequence[TestReader]) -> Modifiers:
    """They stand between the roll and `end`, where its outcomes begin."""
    text = prose.text
    terms, covers, unread = [], [], []
    for sentence in (x for x in text.sentences if x.overlaps(Stretch(roll.end, end))):
        within = Stretch(max(sentence.start, roll.end), min(sentence.end, end))
        found = [*_sums_in(prose, within)]
        if not found:
            unread += _alterations_in(prose, within)
            if sentence.holds(roll.start) and _has_terms(prose, within):
                unread.append(within)
            continue
        covers.append(within)
        edges = [within.start, *(x for _, each in found for x in each.words), within.end]
        gaps = [*map(Stretch, edges[::2], edges[1::2])]
        # The conditions of a sentence all stand before their sums, or all after them.
        is_leading = bool(prose.has("if", gaps[0]) or prose.has("unless", gaps[0]))
        spare = gaps.pop(-1 if is_leading else 0)
        is_joined = len(found) > 1 and not all(prose.has("if", each) for each in gaps)
        is_odd = _alterations_in(prose, spare) or prose.has("if", spare)
        if is_odd or (is_joined and is_leading) or (is_leading and not _is_idle(prose, spare)):
            unread.append(within)
        for (sign, each), gap in zip(found, gaps, strict=True):
            term = _term(prose, sign, each, gap, readers)
            terms.append(term or Term(sign, "", (0, _UNREAD)))
            unread += [] if term else [within]
    for outside in (Stretch(0, roll.start), Stretch(end, text.whole.end)):
        sums = (each.words for _, each in _sums_in(prose, outside))
        unread += (x for x in sums if _may_bear_on(prose, x, roll))
    unread += (each.words for each in prose.all("again", Stretch(roll.end, text.whole.end)))
    words = text.words(unread[0]).strip(" ,.:;") if unread else ""
    doubt = Message("recognition.unread-modifier", words=words) if unread else None
    return Modifiers(terms, tuple(covers), doubt)


def _has_terms(prose: Prose, rest: Stretch) -> bool:
    """As in "at -2" and "without losing any Luck"."""
    own = [x.words for cue in ("compare", "any-dice") for x in prose.all(cue, rest)]
    figures = (Stretch(*x.span()) for x in _FIGURE.finditer(prose.text.plain, *rest))
    terms = (*figures, *(each.words for each in prose.all("a-stat", rest)))
    return any(not any(map(each.overlaps, own)) for each in terms)


def _may_bear_on(prose: Prose, words: Stretch, roll: Stretch) -> bool:
    """Unless it follows a later roll."""
    between = Stretch(roll.end, max(roll.end, words.start))
    return bool(prose.has("to-the-roll", words)) and not prose.has("any-roll", between)


def _alterations_in(prose: Prose, within: Stretch) -> list[Stretch]:
    harmless = [each.words for each in prose.all("roll-summed", within)]
    found = (each.words for each in prose.all("roll-altered", within))
    return [each for each in found if not any(map(each.overlaps, harmless))]


def _sums_in(prose: Prose, within: Stretch) -> Iterator[tuple[int, Found]]:
    found = [
        (sign, each)
        for sign, cue in ((1, "roll-add"), (-1, "roll-subtract"))
        for each in prose.all(cue, within)
    ]
    for sign, each in sorted(found, key=lambda pair: pair[1].words):
        rest = Stretch(each.words.end, within.end)
        if prose.text.plain[rest.start : rest.end].startswith((".", ",")) or not prose.begins(
            "of-a-stat", rest
        ):
            yield sign, each


def _term(
    prose: Prose, sign: int, found: Found, gap: Stretch, readers: Sequence[TestReader]
) -> Term | None:
    """`gap` is the words that may hold its condition."""
    text, word = prose.text, prose.vocabulary.keyword
    if "amount" in found.slots:
        amount = number_in(text, found.slots["amount"])
        term = Term(sign, str(amount), (amount, amount))
    elif stat := prose.vocabulary.stat_in(text, found.slots["stat"]):
        term = Term(sign, stat.name, (0, _HIGHEST_STAT), stat.declarations)
    else:
        return None
    denial = prose.has("unless", gap)
    opener = denial or prose.has("if", gap)
    if _alterations_in(prose, gap) or prose.has("otherwise", gap):
        return None
    if not opener:
        return term if _is_idle(prose, gap) else None
    words = text.trimmed(Stretch(opener.words.end, gap.end))
    if joint := prose.ends("joining", words):
        words = text.trimmed(Stretch(words.start, joint.words.start))
    test = test_in(prose, words, readers)
    if not (test and test.condition and test.is_enough) or test.doubt:
        return None
    condition = (negated(prose.vocabulary, test) if denial else test).condition
    written = f"({term.text} {word('if')} {condition} {word('else')} 0)"
    declarations = term.declarations + test.declarations
    return Term(sign, written, (0, term.bounds[1]), declarations, test.subjects)


def _is_idle(prose: Prose, gap: Stretch) -> bool:
    start, end = prose.text.trimmed(gap)
    is_aside = prose.begins("because", gap) or prose.begins("compare", gap)
    return start == end or bool(is_aside or prose.is_just("joining", gap))
