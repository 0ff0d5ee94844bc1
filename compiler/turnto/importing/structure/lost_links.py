"""Links whose target is no longer in the manuscript."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from turnto.importing.manuscript import Manuscript
from turnto.importing.structure.links import Doubt, Link, PassageLinks
from turnto.importing.structure.passages import Passage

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
_NEAR = 20


class LostLink(NamedTuple):
    start: int
    end: int
    kind: Literal["dead", "numbered", "words"]
    """A hyperlink is not dead if its number is printed, or if it stands outside the story."""
    has_words: bool = False


class LostLinks:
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
