"""Whether one number is a link, judged by the words just before and after it."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from turnto.importing.reading import words
from turnto.importing.reading.words import ARROW, DASH, LESSER_PLACE, PLACE, pattern

Strength = Literal["sure", "likely", "possible", "mention"]
"""A `mention` names a paragraph without sending the reader there."""


class Cue(NamedTuple):
    start: int
    end: int
    number: int
    form: str
    strength: Strength


NUMBER = re.compile(r"(?<![0-9])(?<![0-9][.:/])[0-9]{1,6}(?![0-9]|[.:/][0-9]|,[0-9]{3}\b)")
_REACH = 70
_NAMED = rf"(?:either\s+)?(?:(?:the\s+)?(?:{PLACE}|{LESSER_PLACE})\s*){{0,2}}"
_OPEN = r"[\s:(\[«\"“]*"


def _ending(text: str) -> re.Pattern[str]:
    return pattern(rf"(?:{text}){_OPEN}$")


_TURN_TO = _ending(rf"\b{words.TURN},?\s*(?:{words.ALONG},?\s+){{0,3}}to\s*{_NAMED}|\bgoto")
_GO_TO = _ending(rf"\b{words.GO}\s+(?:{words.ALONG}\s+){{0,3}}(?:to|at|onto)\s*{_NAMED}")
_GOING = _ending(
    rf"\b{words.GOING}\s+(?:(?:(?!{words.BY}\b)\w+\s+){{0,2}}(?:на|к|ко|в|во|с|со)\s*{_NAMED}"
    rf"|{PLACE}|{LESSER_PLACE})|\bсм\.\s*{_NAMED}|\b(?:вам|тебе)\s+(?:на|к|в)\s*{_NAMED}"
    r"|\b(?:see|read|consult)\s+(?:the\s+)?(?:§|section|paragraph)"
    r"|(?<!\byou\s)(?<!\bcan\s)(?<!\bto\s)(?<!\bI\s)\bsee"
)
_PLACE = _ending(rf"(?<!\w){PLACE}\s*(?:№|#|no\.|number|номер)?")
_FROM = pattern(
    r"\b(?:(?:came|come|arrived?|got|sent|been|were|was|found|learn\w*|read|visited)\s+(?:\w+\s+){0,3}"
    r"(?:from|in|at)|from|(?:пришл|приш[её]л|попал|был|побывал|узнал|нашл|наш[её]л)\w*\s+(?:\w+\s+){0,3}"
    rf"(?:из|с|со|в|на)|из|со?)\s+{PLACE}\s*$"
)
_ARROW = _ending(rf"{ARROW}\s*{_NAMED}")
_DASH = pattern(rf"(?P<lead>.?)(?P<space>\s*){DASH}{{1,3}}(?P<gap>\s*)$")
_THEN = _ending(rf"\b(?:то|тогда|иначе|then|otherwise|else)\s*,?\s*{_NAMED}")
_ONTO = _ending(rf"\b(?:на|к|ко)\s*{_NAMED}")
_NOW_ONE_NOW_ANOTHER = pattern(r"\bто\s+(?:#,\s+то\s+[0-9]|[0-9]+,\s+то\s+#)")
_OR = _ending(r",\s+(?:or|или|либо)")
_TO = _ending(
    rf"(?:[,;:]|{DASH}|\b(?:or|and|otherwise|else|then|not))\s*(?:back\s+)?(?:to|at)\s*{_NAMED}"
)
_ANY_TO = pattern(r"[a-z]\s+to\s*$")
_COUNTING = pattern(rf"\b{words.COUNTING}\b(?:\s+\w+){{0,3}}\s+to\s*$")
_GETTING = pattern(rf"\b{words.GETTING}\b[^.;!?]*$")
_CHOOSING = pattern(
    r"\b(?:may|can|will|want|wish|to|мож\w+|хо[тч]\w+|\w{2,}[аеиоуыя]ть(?:ся)?|\w+ти)\b"
)
_PRICED = pattern(
    rf"(?:{DASH}|сто[ия]т|costs?|\bпо)\s*[0-9]+\s*{words.UNIT}\b[^.;!?]*,(?P<item>[^.;!?,]*)$"
)
_SHOUTED = re.compile(rf"\b[A-ZА-ЯЁ]{{3,}}\s*{DASH}+\s*$")
_LISTED = pattern(r"[)\]]?\s*(?:,|,?\s*(?:or|или|либо))\s*(?:to|на|к)?\s*")
_LEADER = re.compile(r"(?:(?P<colon>:)|(?P<comma>,)|(?P<question>\?)|(?P<dots>\.{3,}|…|\t|\|))\s*$")
_STAT = pattern(rf"\b{words.STAT}\s*(?:{DASH}+|[:=(\[|])?\s*$")
_HAS_STAT = pattern(
    r"\b(?:есть|нет|закляти\w+|заклинани\w+|use|cast|have|test\w*(?:\s+your)?)\s+\S+\W*$"
)
_STAT_SUBJECT = pattern(
    rf"\b{words.STAT}(?:\s+score)?\s+(?:(?:will|now|then|must|to|should)\s+)*\w+\s+(?:back\s+)?to\s*$"
)
_LAST_WORD = re.compile(r"(\w*)\s*\($")
_BY = pattern(rf"\b{words.BY}\b(?:(?!\b(?:то|и|тогда|иначе)\b|{DASH}\s)[^.;!?])*$")
_CONDITION = pattern(rf"\b{words.CONDITION}\b[^.!?]*$")
_UNIT = pattern(rf"\)?\s*(?:%|°|{words.UNIT}\b)")
_STOP = re.compile(r"\s*(?:$|[.;!?…)\]»”\"|]|,(?!\s*[-–—]))|\s+(?:[A-ZА-ЯЁ(]|[-–—]\s+\D)")
_CLAUSE = pattern(rf"\s+{words.NEXT_CLAUSE}\b")
_ORDINAL = pattern(rf"(?:{DASH}?(?:о?му|[ыио]?й|о?го|ю|ую)\b)?(?P<place>\s+параграф)?")
_RANGE = re.compile(rf"{DASH}[0-9]|\s*{DASH}\s*[0-9]+\s*(?:[,:]|{DASH})")
_NEW_OFFER = pattern(rf"\s*(?:$|[.;!?)]|,\s*[0-9]|,?\s*{words.NEXT_CLAUSE}\b)")
LARGEST_AMOUNT = 12
"""A number up to this is as likely to count something as to be a link."""

DANGLING = pattern(
    rf"(?:\b(?:{words.TURN}|{words.GO})\s+(?:{words.ALONG}\s+){{0,3}}to|(?<!\w){PLACE}"
    rf"|\b(?:то|на|к|иначе|to)|[^\s\-‐‑‒–—−―]\s*{DASH}{{1,2}}|{ARROW}|\()\s*$"
)
"""The end of a line whose link has its number on the next."""
AWAITED = pattern(rf"\s*(?:{DASH}{{1,2}}\s*|\(|(?:{PLACE}|[№#])\s*)?[0-9]+(?:[.,;)]|$|\s)")
"""The start of that next line."""


def cues(text: str) -> Iterator[Cue]:
    last: Cue | None = None
    for match in NUMBER.finditer(text):
        start, end = match.span()
        before = text[max(0, start - _REACH) : start].replace("\u00ad", "")
        after = text[end : end + _REACH]
        between = text[last.end : start] if last and start - last.end < _REACH else ""
        is_listed = _LISTED.fullmatch(between) and _NEW_OFFER.match(after)
        if last and is_listed and last.strength != "possible" and not _UNIT.match(after):
            judged: tuple[str, Strength] | None = last.form, _weaker(last.strength)
        else:
            judged = _judge(before, after, int(match[0]), last is not None)
        if judged and int(match[0]):
            yield (last := Cue(start, end, int(match[0]), *judged))


def _weaker(strength: Strength) -> Strength:
    return "likely" if strength == "sure" else strength


def _judge(before: str, after: str, number: int, follows_link: bool) -> tuple[str, Strength] | None:
    ordinal = _ORDINAL.match(after)
    assert ordinal is not None
    after = after[ordinal.end() :]
    if ordinal["place"]:
        return "place", "mention" if _FROM.search(f"{before} параграф") else "sure"
    if after[:1].isalnum() or (_RANGE.match(after) and after[0] != " "):
        return None
    is_turn = _TURN_TO.search(before)
    # The next sentence may begin with a unit's word, and have no full stop before it.
    is_new_line = (is_turn or after[:1] == ")") and after.lstrip(") ")[:2].istitle()
    if _UNIT.match(after) and not is_new_line:
        return None
    if is_turn:
        return "turn", "sure"
    is_complete = bool(_STOP.match(after) or _CLAUSE.match(after))
    if _FROM.search(before):
        return "place", "mention"
    if _GOING.search(before) or (_GO_TO.search(before) and not _STAT_SUBJECT.search(before)):
        return (
            ("go", "sure")
            if is_complete
            else ("go", "possible")
            if number > LARGEST_AMOUNT
            else None
        )
    if _PLACE.search(before):
        return "place", "sure" if is_complete else "mention"
    if ordinal[0] or before[-1:].isalnum():
        return None
    if bracket := _in_brackets(before, after, number):
        return bracket if bracket[0] else None
    return _with_no_verb(before, after, number, follows_link) if is_complete else None


def _in_brackets(before: str, after: str, number: int) -> tuple[str, Strength] | None:
    """With no form if it is in brackets and no link."""
    opening = before.rstrip().removesuffix("№").removesuffix("#")[-1:]
    closing = {"(": ")", "[": "]", "{": "}", "<": ">"}.get(opening)
    if not closing or not re.match(rf"\s*\.?{re.escape(closing)}|(?:,| или| or) [0-9]+\)", after):
        return None
    is_score = _STAT.search(before) and not _HAS_STAT.search(before)
    # "(1) take the sword" numbers the items of a list.
    is_label = not before.strip(" \t([") and after.strip(" ).]")
    word = _LAST_WORD.search(before[-15:])
    is_spelt = word and words.NUMBERS_IN_WORDS.get(word[1].lower()) == number
    is_footnote = number <= LARGEST_AMOUNT and re.search(r"\S\[$", before)
    if is_score or is_label or is_spelt or is_footnote:
        return "", "possible"
    got = number <= LARGEST_AMOUNT and _GETTING.search(before)
    is_count = (
        got and not is_offer(got[0]) and not _CONDITION.search(before) and "?" not in after[:3]
    )
    return ("counted", "possible") if is_count else ("brackets", "likely")


def is_offer(text: str) -> bool:
    return bool(_CHOOSING.search(text) or _CONDITION.search(text))


def _with_no_verb(
    before: str, after: str, number: int, follows_link: bool
) -> tuple[str, Strength] | None:
    if _RANGE.match(after):
        return None
    if _ARROW.search(before):
        return "arrow", "sure"
    if _STAT.search(before) and not _HAS_STAT.search(before):
        return None
    if dash := _DASH.search(before):
        return _after_dash(dash, before, after, number)
    if _ONTO.search(before):
        return None if _BY.search(before) else ("onto", "likely")
    if _NOW_ONE_NOW_ANOTHER.search(f"{before}#{after[:12]}"):
        return None
    if _THEN.search(before) or (follows_link and _OR.search(before)):
        return "then", "likely"
    if _TO.search(before) and not re.search(r"[0-9]\W*to\s*$", before):
        return "to", "likely" if follows_link or _CONDITION.search(before) else "possible"
    if _ANY_TO.search(before):
        is_amount = _COUNTING.search(before) or _STAT_SUBJECT.search(before)
        return ("to", "possible") if not is_amount and _NEW_OFFER.match(after) else None
    leader = _LEADER.search(before)
    if not leader or not leader.lastgroup or not _NEW_OFFER.match(after):
        return None
    if leader.lastgroup == "comma" and (
        not _CONDITION.search(before) or before[: leader.start()][-1:].isdigit()
    ):
        return None
    return leader.lastgroup, "likely" if follows_link and leader["comma"] else "possible"


def _after_dash(
    dash: re.Match[str], before: str, after: str, number: int
) -> tuple[str, Strength] | None:
    lead, is_close = dash["lead"], not dash["gap"]
    if lead in ("(", "[", "+", "/") or after.startswith(("...", "…")):
        return None
    if lead.isdigit():
        # "1–3" is a range, and "on a 6 — 45." is a link.
        is_last = re.match(r"\s*(?:$|[.;)])|,\s+(?!то\b|turn\b|go\b)", after)
        return ("dash", "likely") if dash["space"] and is_last else None
    if not lead or (lead == "?" and re.match(rf"{DASH}\s", before)):
        return "speech", "possible"
    if is_close and "-" in dash[0] and "--" not in dash[0]:
        # A minus, or a name such as Т-34, unless this is how the author links.
        return ("hyphen", "possible") if dash["space"] or not lead.isupper() else None
    # In "bread — 3 coins, a lamp — 5", the unit is understood.
    priced = _PRICED.search(before)
    is_amount = (priced and not is_offer(priced["item"])) or after.startswith(" и ")
    is_amount = is_amount or (number <= 2 * LARGEST_AMOUNT and bool(_SHOUTED.search(before)))
    return (
        ("counted", "possible")
        if is_amount and not _CONDITION.search(before)
        else ("dash", "likely")
    )
