"""Which numbers are links, and which links have lost their targets.

The words around each number are weighed against the book's style.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from turnto.checks.hidden_links import hidden_link_in
from turnto.importing.manuscript import Manuscript
from turnto.importing.structure.classification import classify
from turnto.importing.structure.cues import NUMBER, Cue, cues, is_plain_amount
from turnto.importing.structure.numbers import Occurrence
from turnto.importing.structure.passages import Passage
from turnto.importing.structure.sections import Outline, Section
from turnto.importing.structure.words import PLACE, TURN

_NEAR = 20
_SILENT = ("faint", "amount", "score")
_NAME = r"[A-Z][\w’'-]*"
_OTHER_BOOK = re.compile(
    r"\s+(?:in|of|в|во|из)\s+(?!(?:Part|Chapter|Act)\b)(?P<title>"
    rf"{_NAME}(?:(?:\s+(?:of|the|and|in|a))*\s+{_NAME})+|(?:[Bb]ook|[Vv]olume)\s+\w+"
    r"|(?:(?!это|наш|данн)\w+(?:ой|ей|ом|ем)\s+(?:книг[еи]|томе)|книг[еи]\s+(?:«[^»]+»|[0-9]+)))"
)
_UNREAD = re.compile(
    rf"(?i:\b(?:{TURN}\s+to|пере(?:ход|йд)и(?:те)?\s+(?:на|к))\s+(?:{PLACE}\s*)?)"
    r"(?:\?+|_{2,}|[XxХх]{2,}\b|TB[DC]\b|TODO\b|[lIOSЗО]+[0-9]\w*|(?i:(?:(?:one|two|three|four|five"
    r"|six|seven|eight|nine|ten|eleven|twelve|\w+teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty"
    r"|hundred(?:\sand)?)[-\s]?)+)(?=[.,;)]|$))"
)
"""A link whose number is spelt out, misread by a scanner, or yet to be filled in."""
_ERROR = (
    "error|erro|errore|erreur|eroare|fehler|fout|fel|feil|fejl|virhe|błąd|chyba|hiba|hata"
    "|ошибка|помилка|памылка|грешка|σφάλμα"
)
_OF_A_LINK = (
    "r[eé]f[eé]r|bookmark|verweis|textmarke|hyperlink|renvoi|signet|marcador|indicador|riferiment"
    "|segnalibro|marcaj|verwijzing|bladwijzer|bokm[äe]rk|bogmærk|henvisning|viitte|kirjanmerk"
    "|odwoła|odsyłacz|zakładk|odkaz|záložk|hivatkoz|könyvjelző|başvuru|yer işareti"
    "|ссылк|закладк|посилан|спасылк|препратк|показалец|αναφορά|σελιδοδείκτ"
)
_ERROR_TEXT = re.compile(
    r"\b(?:error|ошибка):\s(?:reference\ssource\snot\sfound"
    r"|источник\sперекр[её]стной\sссылки\sне\sнайден)"
    rf"|¡?\b(?:{_ERROR})\s?[!:]\s?(?=[^.!?]{{0,50}}(?:{_OF_A_LINK}))"
    r"(?=[^.!?]{0,60}\b(?:no|not|nicht|non|não|nu|niet|inte|ingen|ikke|ei|nie|nem|не|δεν"
    r"|introuvable|недопуст\w+|nenalezen|není|ungültig\w*|bulunamadı|tanımlanmamış)\b)"
    r"(?:[^\W\d]|[\s'’]){5,80}+\.?"
    r"|(?:错误|錯誤|エラー|오류)[!！]\s?(?=.{0,12}(?:引用|参照|參照|书签|書籤|ブックマーク|참조|책갈피))"
    r"[^.。]{2,25}[.。]",
    re.IGNORECASE,
)
"""What Word and LibreOffice show for a lost bookmark, once it is no longer a field but text."""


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
class PassageLinks:
    """Of one passage."""

    links: list[Link] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)


def read_links(outline: Outline) -> dict[Passage, PassageLinks]:
    readings: dict[Passage, PassageLinks] = {}
    found: list[Occurrence] = []
    hyperlinks: list[tuple[Section, int]] = []
    for section in outline.sections:
        for passage in section.passages:
            readings[passage] = reading = PassageLinks()
            if passage.first.is_comment:
                continue
            _follow_hyperlinks(passage, outline.targets, reading)
            hyperlinks += [(section, each.target) for each in reading.links]
            taken = {at for each in reading.links for at in range(each.start, each.end)}
            if hidden := hidden_link_in(passage.text):
                reading.doubts.append(Doubt("hidden", *hidden.span()))
            if section.number and (unread := _UNREAD.search(passage.text)):
                reading.doubts.append(Doubt("unread", *unread.span()))
            found += (
                Occurrence(section, passage, cue)
                for cue in _cues(passage)
                if cue.start not in taken and not _is_added(cue, hidden)
            )
    numbers = {each.number for each in outline.sections if each.number}
    found = list(_of_this_book(found, outline, readings))
    for (_, passage, cue), (is_link, doubt) in classify(found, numbers, hyperlinks):
        start, end, number, *_ = cue
        readings[passage].links += [Link(start, end, number)] if is_link else []
        readings[passage].doubts += [Doubt(doubt, start, end, number)] if doubt else []
    for reading in readings.values():
        reading.links.sort()
    return readings


def _is_added(cue: Cue, hidden: re.Match[str] | None) -> bool:
    """As the 30 is in "прибавьте к номеру параграфа 30"."""
    return hidden is not None and (cue.start, cue.form) == (hidden.end() + 1, "place")


def _of_this_book(
    found: list[Occurrence], outline: Outline, readings: dict[Passage, PassageLinks]
) -> Iterator[Occurrence]:
    """Without those that lead into another book of a series. Each such book is told once."""
    front = outline.sections[0]
    own = outline.title or front.title or next((each.text for each in front.lines), "")
    told: set[str] = set()
    for each in found:
        title = _OTHER_BOOK.match(each.rest) if each.cue.is_firm else None
        if " " in own and not each.cue.is_firm and each.lead.rstrip().endswith(own):
            yield each.read_as("mention")
        elif not title or title["title"].casefold() in own.casefold():
            yield each
        elif title["title"] not in told:
            told.add(title["title"])
            start, end = (each.cue.end + at for at in title.span("title"))
            readings[each.passage].doubts.append(Doubt("other-book", start, end, each.cue.number))


def _follow_hyperlinks(passage: Passage, targets: dict[str, int], reading: PassageLinks) -> None:
    if not any(run.anchor in targets for run in passage.runs):
        return
    numbers = list(NUMBER.finditer(passage.text))
    cued = {each.start for each in cues(passage.text) if each.strength not in _SILENT}
    for anchor, start, text in passage.stretches(lambda run: run.anchor):
        end, target = start + len(text), targets.get(anchor or "")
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
    for is_bold, start, text in passage.stretches(lambda run: run.strong):
        digits = text.strip(" .,;()")
        if is_bold and start and NUMBER.fullmatch(digits) and int(digits):
            at = start + text.index(digits)
            end = at + len(digits)
            is_whole = NUMBER.match(passage.text, at) and not passage.text[end:][:1].isalnum()
            if is_whole and not is_plain_amount(passage.text, at, end):
                yield Cue(at, end, int(digits), "bold", "faint")


def _cues(passage: Passage) -> list[Cue]:
    """One to a number. Bold type counts where the words say little."""
    found = {each.start: each for each in cues(passage.text)}
    for each in _bold_numbers(passage):
        if each.start not in found or found[each.start].form in ("last", "loose"):
            found[each.start] = each._replace(strength=found.get(each.start, each).strength)
    return sorted(found.values())


class LostLink(NamedTuple):
    start: int
    end: int
    kind: Literal["dead", "numbered", "words"]
    """A hyperlink is not dead if its number is printed, or if it stands outside the story."""
    has_words: bool = False


class LostLinks:
    """Finds the links whose target is no longer in the manuscript."""

    def __init__(self, manuscript: Manuscript) -> None:
        self._references = manuscript.references
        self._known = {anchor for block in manuscript.blocks for anchor in block.anchors}
        self._any_leads = any(
            run.anchor in self._known for block in manuscript.blocks for run in block.runs
        )
        self._has_told = False

    def take_from(self, passage: Passage, reading: PassageLinks, in_story: bool) -> list[LostLink]:
        """Whatever else was read in a dead link's place is taken out of the reading."""
        if passage.first.is_comment:
            return []
        found = list(self._anchored(passage, reading, in_story))
        for error in _ERROR_TEXT.finditer(passage.text):
            lost = LostLink(*error.span(), "dead")
            if not any(each.kind == "dead" and _overlap(each, lost) for each in found):
                found = [each for each in found if not _overlap(each, lost)] + [lost]
        dead = [each for each in found if each.kind == "dead"]
        if dead:
            reading.links = [it for it in reading.links if not any(_overlap(it, d) for d in dead)]
            reading.doubts = [it for it in reading.doubts if not any(_overlap(it, d) for d in dead)]
        return sorted(found)

    def _anchored(
        self, passage: Passage, reading: PassageLinks, in_story: bool
    ) -> Iterator[LostLink]:
        for anchor, start, text in passage.stretches(lambda run: run.anchor):
            if anchor is None or anchor in self._known or not text.strip():
                continue
            first = start + len(text) - len(text.lstrip())
            place, near = (first, first + len(text.strip())), start + len(text) + _NEAR
            if anchor in self._references:
                yield LostLink(*place, "dead")
            elif passage.first.is_aside:
                continue  # A table of contents is often left stale, and no reader follows it.
            elif any(start < link.end and link.start < near for link in reading.links):
                # Where a converter has lost every target, it is enough to say so once.
                if self._any_leads or not self._has_told:
                    yield LostLink(*place, "numbered")
                self._has_told = True
            elif in_story:
                yield LostLink(*place, "dead", has_words=any(map(str.isalpha, text)))
            else:
                yield LostLink(*place, "words")


def _overlap(one: Link | LostLink | Doubt, other: LostLink) -> bool:
    return one.start < other.end and other.start < one.end
