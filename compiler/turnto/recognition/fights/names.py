"""The name that goes with an enemy's scores."""

import re
from typing import NamedTuple

from turnto.morphology import analyser
from turnto.recognition.prose import Prose
from turnto.recognition.words.text import LINK, Stretch

_STOP = re.compile(rf"[.!?…:;{LINK}][)»”\"]*")
_WORD = re.compile(r"\w+(?:[-'’]\w+)*")
_CAPITALS = re.compile(r"\b[A-ZА-ЯЁ][-'’A-ZА-ЯЁ]{2,}(?: [-'’A-ZА-ЯЁ]{2,})*\b")
_MOST_WORDS = 8


class Name(NamedTuple):
    words: Stretch | None
    text: str
    is_heading: bool = False
    """It stands apart with the scores, and is not a part of a sentence."""


def name_before(prose: Prose, scores: Stretch, since: int) -> Name:
    """Failing that, after them. `since` is where the last enemy's words end."""
    text = prose.text
    line, last = text.line_at(scores.start), text.line_at(scores.end)
    before = text.trimmed(Stretch(max(since, line.start), scores.start))
    if text.words(before):
        is_a_sentence = bool(re.search("[.!?]", text.plain[scores.end : last.end]))
        is_aside = "(" in text.plain[before.end : scores.start]
        return _last_in(prose, before, is_inline=is_aside and is_a_sentence)
    after = text.trimmed(Stretch(scores.end, last.end))
    is_prose = re.search(r"[0-9]$|[.!?]", text.plain[after.start : last.end])
    if _is_a_name(prose, after) and not (is_prose or text.words(after).islower()):
        return _heading(prose, after)
    if line.start > since:
        above = text.line_at(line.start - 1)
        above = Stretch(max(since, above.start), above.end)
        if not text.words(above).endswith((".", "!", "?", "…")) or _is_a_name(prose, above, 3):
            return _last_in(prose, text.trimmed(above), is_inline=False)
        if capitals := [*_CAPITALS.finditer(text.plain, *above)]:
            return Name(None, capitals[-1][0], is_heading=True)
    return Name(None, "", is_heading=not text.words(after))


def names_above(prose: Prose, scores: Stretch, since: int, count: int) -> list[Name]:
    """Of enemies whose scores stand in columns: the cells of the row above, or a line for each."""
    text = prose.text
    index = text.index_at(scores.start)
    lines = [text.line_at(each) for each in text.starts[:index] if each >= since][-count:]
    cells = [
        Stretch(*x.span()) for y in lines[-1:] for x in re.compile("[^|]+").finditer(text.plain, *y)
    ]
    for parts in (cells, lines):
        own = [text.trimmed(each) for each in parts if text.words(each)][-count:]
        if len(own) == count and all(_is_a_name(prose, each) for each in own):
            return [_heading(prose, each) for each in own]
    return []


def _last_in(prose: Prose, words: Stretch, is_inline: bool) -> Name:
    """`words` lead up to the scores."""
    text = prose.text
    # "Dr. Fell" and "Guard A" are whole, though they look like more or less than a name.
    if not is_inline and text.words(words).istitle() and _is_a_name(prose, words, 4):
        return _heading(prose, words)
    stops = [each.end() for each in _STOP.finditer(text.plain, *words)]
    own = text.trimmed(Stretch(max(stops, default=words.start), words.end))
    while own.end > own.start and (idle := prose.ends("before-scores", own)):
        own = text.trimmed(Stretch(own.start, idle.words.start))
    is_inline |= own.end < words.end
    if _is_a_name(prose, own) and (not is_inline or text.words(own).isupper()):
        return _heading(prose, own)
    capitals = _CAPITALS.findall(text.plain, *words)
    return Name(None, capitals[-1] if capitals else _noun_in(prose, own))


def _noun_in(prose: Prose, words: Stretch) -> str:
    """The last few words that follow one such as "the"."""
    starts = [words.start, *(each.words.end for each in prose.all("before-a-name", words))]
    for start in reversed(starts):
        rest = Stretch(start, words.end)
        ends = (x.words.start for cue in ("not-a-name", "fighting") for x in prose.all(cue, rest))
        found = _WORD.findall(prose.text.plain, start, min(ends, default=words.end))
        if found:
            name = " ".join(_nominative(found) if len(found) <= 3 else ())
            return name[:1].upper() + name[1:]
    return ""


def _is_a_name(prose: Prose, words: Stretch, most: int = _MOST_WORDS) -> bool:
    written = prose.text.words(words)
    aside = written.find("(")
    own = Stretch(words.start, words.start + aside) if aside > 0 else words
    count = len(_WORD.findall(prose.text.words(own)))
    has_letters = any(map(str.isalpha, written)) and LINK not in written
    is_loud = written.isupper()
    return has_letters and count <= most and (is_loud or not prose.has("not-a-name", own))


def _heading(prose: Prose, words: Stretch) -> Name:
    written = prose.text.words(words)
    if written.count("(") > written.count(")"):
        words, written = Stretch(words.start, words.end + 1), f"{written})"
    return Name(words, " ".join(re.sub(r"[{}\[\]|]", " ", written).split()), is_heading=True)


def _nominative(words: list[str]) -> list[str]:
    """Up to the first noun, with which the words before it agree."""
    parses = [] if words[0].isascii() else [analyser().parse(each)[0] for each in words]
    noun = next((each for each in parses if each.tag.POS == "NOUN"), None)
    if not noun or noun.tag.case == "nomn":
        return words
    is_plural, count = noun.tag.number == "plur", parses.index(noun) + 1
    tags = {"nomn", "plur"} if is_plural else {"nomn", "sing", noun.tag.gender or "masc"}
    return [*(str((each.inflect(tags) or each).word) for each in parses[:count]), *words[count:]]
