"""The lines that might be a paragraph's heading, and what the lines around them say of that."""

import re
from dataclasses import dataclass
from typing import Literal

from turnto.importing.manuscript import Block
from turnto.importing.structure.cues import AMOUNTS, DANGLING, cues
from turnto.importing.structure.words import DASH, STAT, THE_END, UNIT, pattern

Before = Literal["nothing", "link", "stop", "number", "label", "score", "open", "dangling"]
After = Literal["nothing", "capital", "small", "number"]

_SIGN = r"(?:§|\#|№|section|paragraph|entry|параграф|эпизод|пункт|секция)"
_ORNAMENT = rf"(?:[\s*=~_•·◆♦❖|]|{DASH})"
_HEADING = pattern(
    rf"""(?x) \s*(?: (?P<ornament>{_ORNAMENT}++)
    | (?P<bracket>[\[({{<])\s* )?
    (?: (?P<sign>{_SIGN})\s*№?\s* | (?P<word>page|стр\.?|страница|глава|chapter)\s* )?
    (?P<number>[0-9]{{1,6}})(?![0-9])
    (?: \s*(?P<stop>[.:)\]}}>]{{0,2}}){_ORNAMENT}*+$
      | (?P<mark>\s*[.:)\]]{{1,2}}(?![0-9])\s*|\s+{DASH}+\s+|\s+)(?=\S) )"""
)
_SENTENCE_END = re.compile(r"[.!?…][\"'”’»)\]*_]*$|^[\W_]+$")
_ENDS_IN_NUMBER = re.compile(r"[0-9][\s.;!)\]»”\"]*$")
_ENDS_IN_SCORE = pattern(rf"\b{STAT}\W*$")
_BEGINS_WITH_UNIT = pattern(rf"{UNIT}\b")
_LONGEST_LABEL = 32
_TAIL = 90


@dataclass(slots=True, eq=False)
class Candidate:
    index: int
    """Of its block."""
    number: int
    form: str
    """How it is written, with `N` for the number and `…` for text on the same line."""
    rest: int | None
    """Where any text on the same line begins."""
    position: int
    """How many letters come before it."""
    before: Before = "nothing"
    after: After = "nothing"
    is_in_table: bool = False
    is_at_form_feed: bool = False

    @property
    def is_signed(self) -> bool:
        return "§" in self.form

    @property
    def may_be_page(self) -> bool:
        return self.form in ("N", "-N", "[N]", "page N")


def find_candidates(blocks: list[Block]) -> list[Candidate]:
    found: dict[int, Candidate] = {}
    position = 0
    for index, block in enumerate(blocks):
        if not block.is_aside and not block.is_comment and (match := _HEADING.match(block.text)):
            rest = match.end() if match["mark"] is not None else None
            if form := _form(match, block):
                found[index] = Candidate(index, int(match["number"]), form, rest, position)
        position += len(block.text)
    for candidate in found.values():
        _look_around(candidate, blocks, found)
    return list(found.values())


def _form(match: re.Match[str], block: Block) -> str | None:
    lead = "§" if match["sign"] else "page " if match["word"] else ""
    lead = ("-" if match["ornament"] else match["bracket"] or "") + lead
    if match["mark"] is None:
        return f"{lead}N{match['stop']}"
    rest, mark = block.text[match.end() :], match["mark"].strip()
    if match["ornament"] or (not block.heading and (rest[0].islower() or match["word"])):
        return None
    if not mark and not lead and not block.heading:
        is_sentence = rest[0].isupper() or rest[0] in "«“\"'‘—–"
        if not is_sentence or _BEGINS_WITH_UNIT.match(rest):
            return None
    return f"{lead}N{mark[:1]}…"


def _look_around(candidate: Candidate, blocks: list[Block], found: dict[int, Candidate]) -> None:
    index, block = candidate.index, blocks[candidate.index]
    earlier, later = _neighbour(blocks, index, -1), _neighbour(blocks, index, 1)
    previous = found.get(earlier) if earlier is not None else None
    if previous and previous.rest is None:
        candidate.before = "link" if previous.before == "dangling" else "number"
        candidate.is_in_table = previous.is_in_table and previous.form == candidate.form
    elif earlier is not None:
        candidate.before = "stop" if blocks[earlier].heading else _ending(blocks[earlier].text)
        candidate.is_in_table = candidate.before in ("label", "score") and candidate.form == "N"
    following = found.get(later) if later is not None else None
    if candidate.rest is not None:
        candidate.after = "capital"
    elif following and following.rest is None:
        candidate.after = "number"
    elif later is not None:
        text = blocks[later].text.lstrip()
        goes_on = text[:1].islower() or (text[:1] in ",;.)" and not text.startswith("..."))
        candidate.after = "small" if goes_on else "capital"
    is_last_on_page = later is not None and blocks[later].after_form_feed
    candidate.is_at_form_feed = block.after_form_feed or is_last_on_page


def _neighbour(blocks: list[Block], index: int, step: int) -> int | None:
    index += step
    while 0 <= index < len(blocks):
        block = blocks[index]
        if block.runs and not block.is_comment and not block.is_aside:
            return index
        index += step
    return None


def _ending(text: str) -> Before:
    text = text.strip()
    tail = text[-_TAIL:]
    if _ENDS_IN_NUMBER.search(tail):
        is_link = any(
            _ENDS_IN_NUMBER.match(tail, each.end - 1) and each.strength not in AMOUNTS
            for each in cues(tail)
            if each.start
        )
        return "link" if is_link else "stop"
    if (
        _SENTENCE_END.search(tail)
        or THE_END.match(tail)
        or (len(text) > _LONGEST_LABEL and tail[-3:].isupper())
    ):
        return "stop"
    if len(text) <= _LONGEST_LABEL and _ENDS_IN_SCORE.search(tail):
        return "score"
    if DANGLING.search(tail):
        return "dangling"
    return "label" if len(text) <= _LONGEST_LABEL and not text[:1].islower() else "open"
