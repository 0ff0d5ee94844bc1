"""Matches the things that add to a paragraph's number with the paragraphs that nothing leads to.

In a book with few gaps in its numbers, nearly any sum leads somewhere. So the likeliest pair is
chosen by the rare words that the paragraphs share and by where they lead, and is never sure.
"""

import re
from collections import Counter
from collections.abc import Iterator
from math import log
from typing import NamedTuple

from turnto.cache import Cache
from turnto.messages import Message
from turnto.model.book import Book
from turnto.model.summary import Summary
from turnto.names import fold, is_number
from turnto.recognition.proposals import Answer, Declaration, Patch, Proposal
from turnto.recognition.prose import Prose, ProseLookups
from turnto.recognition.words.patterns import number_in
from turnto.recognition.words.text import LINK, Stretch, Text
from turnto.syntax import ast
from turnto.syntax.keywords import spelling

_IN_BRACKETS = re.compile(r"(?<=[^\W\d]) *\( *(?:(\+)|[-‐‑–—−]) *([1-9][0-9]{1,3}) *\)")
_WORD = re.compile(r"[^\W\d]{4,}")
_BEFORE, _AFTER = 250, 120
"""How many letters around an instruction may say what it is for."""
_SAME_WAY_ON, _WAY_BACK = 6, 10
_QUOTED = 90


class _Offset(NamedTuple):
    number: int
    told_in: str
    stems: frozenset[str]
    thing: ast.Name | None
    """What is gained nearest to the instruction, if the instruction names it."""


class _Match(NamedTuple):
    score: float
    source: Summary
    offset: _Offset


def offset_proposals(
    book: Book, lookups: ProseLookups, cache: Cache
) -> dict[Summary, list[Proposal]]:
    """By the paragraph from which the reader would turn."""
    offsets = [x for own in cache.each_in(lookups, _offsets_in, book.summaries) for x in own]
    if not offsets:
        return {}
    found: dict[Summary, list[Proposal]] = {}
    stems = dict(zip(book.summaries, cache.each(_stems_in, book.summaries), strict=True))
    counts = Counter(stem for own in stems.values() for stem in own)
    numbered = {(x.chunk.home, n): x for x in book.summaries if (n := _number_of(x))}
    linked = {key for each in numbered.values() for key in each.targets if key != each.key}
    starts = [each.start for each in book.volumes]

    def shared(one: frozenset[str], other: frozenset[str]) -> float:
        """By the three rarest, so that length alone does not count."""
        return sum(sorted(log(len(stems) / counts[x]) for x in one & other if counts[x])[-3:])

    for (home, number), target in numbered.items():
        if target.key in linked or target.paragraph in starts:
            continue
        matches = [
            _Match(
                shared(stems[target], offset.stems)
                + shared(stems[target], stems[source]) / 2
                + _SAME_WAY_ON * (not set(source.targets).isdisjoint(target.targets))
                + _WAY_BACK * (source.key in target.targets),
                source,
                offset,
            )
            for offset in offsets
            if (source := numbered.get((home, number - offset.number))) and source.key in linked
        ]
        best = max(matches, key=lambda each: each.score, default=None)
        if best and best.score:
            found.setdefault(best.source, []).extend(_proposal(book, best, target, number))
    return found


def _number_of(section: Summary) -> int | None:
    name = section.paragraph.name.local if section.paragraph and not section.broken else ""
    return int(name[:9]) if is_number(name) else None


def _stems(words: str) -> frozenset[str]:
    """Roughly without their endings. A dictionary would take seconds over a whole book."""
    return frozenset(each[: max(len(each) - 2, 3)][:6] for each in _WORD.findall(fold(words)))


def _stems_in(section: Summary) -> frozenset[str]:
    return _stems(Text(section).plain)


def _offsets_in(section: Summary, book: ProseLookups) -> list[_Offset]:
    if not section.paragraph or section.broken:
        return []
    prose = Prose(text := Text(section), book.vocabulary(), book)
    told = [
        (found.words, sign * number_in(text, found.slots["amount"]))
        for cue, sign in (("offset-add", 1), ("offset-subtract", -1))
        for found in prose.all(cue)
    ]
    for each in _IN_BRACKETS.finditer(text.plain):
        told.append((Stretch(*each.span()), int(each[2]) * (1 if each[1] else -1)))
    return [
        _Offset(
            number,
            section.paragraph.name.text,
            _stems(text.plain[max(words.start - _BEFORE, 0) : words.end + _AFTER]),
            _thing_named(section, text.plain[max(words.start - _BEFORE, 0) : words.start], book),
        )
        for words, number in told
        if number
    ]


def _thing_named(section: Summary, before: str, book: ProseLookups) -> ast.Name | None:
    gained = [
        (amount.name, _stems(declared.label or declared.name.text.replace("_", " ")))
        for change in section.each(ast.Change)
        for amount in change.amounts
        if change.verb == "gain" and (declared := book.declaration(amount.name.key))
        if declared.kind in ("item", "flag", "codeword")
    ]
    for word in reversed(_WORD.findall(before)):
        for name in (name for name, stems in gained if stems & _stems(word)):
            return name
    return None


def _proposal(book: Book, match: _Match, target: Summary, number: int) -> Iterator[Proposal]:
    text, (amount, told_in, _, thing) = Text(match.source), match.offset
    if not text.sentences:
        return
    signed, last = f"{amount:+}", match.source.tree.body[-1]
    rows = match.source.chunk.lines
    row = max(at for at, line in enumerate(rows, 1) if line.strip())

    def answer(key: str, by: str, *declarations: Declaration) -> Answer:
        line = f"! {spelling('secret', book.language)} {by} -> {number}"
        is_over = isinstance(last, ast.Exit) and not last.said
        end = len(rows[row - 1])
        patch = (
            Patch(last.span.row, 0, 0, f"{line}\n")
            if is_over
            else Patch(row, end, end, f"\n{line}")
        )
        title = Message(f"offsets.answer-{key}", name=by, number=number)
        return Answer(key, title, (patch,), declarations)

    answers = [answer("anyone", signed)]
    known = book.offsets.get(thing.key) if thing else None
    if thing and (not known or known.number == amount):
        line = f"! {spelling('offset', book.language)} {thing.text} {signed}"
        new = () if known else (Declaration(f"{thing.text} {signed}", line),)
        answers.insert(0, answer("holder", thing.text, *new))
    opening = " ".join(Text(target).plain.replace(LINK, "…").split())
    opening = opening[:_QUOTED] + "…" * (len(opening) > _QUOTED)
    doubt = Message("offsets.guess", number=number, opening=opening, told=told_in, offset=signed)
    span = text.span(text.trimmed(text.sentences[-1]))
    yield Proposal(span, "offset", f"offset {signed}", doubt, tuple(answers))
