"""Whether one number is a link, judged by the words just before and after it."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from turnto.importing.structure import words
from turnto.importing.structure.amounts import (
    LARGEST_AMOUNT,
    LARGEST_SCORE,
    STAT_SUBJECT,
    as_amount,
    has_condition,
    is_no_link,
    is_offer,
)
from turnto.importing.structure.words import ARROW, DASH, LESSER_PLACE, PLACE, pattern

Strength = Literal["sure", "likely", "possible", "faint", "counted", "amount", "score", "mention"]
"""A `faint` number has nothing to show what it is. An `amount` stands where a link might, among
words that measure; of `counted` they are less sure, and a `score` follows its name. A `mention`
names a paragraph without sending the reader there."""
AMOUNTS = ("amount", "score")
_Verdict = tuple[str, Strength] | None


class Cue(NamedTuple):
    start: int
    end: int
    number: int
    form: str
    strength: Strength

    @property
    def is_firm(self) -> bool:
        return self.strength in ("sure", "likely")


NUMBER = re.compile(r"(?<![0-9])(?<![0-9][.:/])[0-9]{1,6}(?![0-9]|[.:/][0-9]|,[0-9]{3}\b)")
_REACH = 70
_NAMED = rf"(?:either\s+)?(?:(?:the\s+)?(?:{PLACE}|{LESSER_PLACE})\s*){{0,2}}"
_OPEN = r"[\s:(\[«\"“]*"


def _ending(text: str) -> re.Pattern[str]:
    return pattern(rf"(?:{text}){_OPEN}$")


_TURN_TO = _ending(
    # A table's cells may run together: "a calm seaturn to 45".
    rf"(?:\b{words.TURN}|(?<!re)(?<!sa)turn),?\s*(?:{words.ALONG},?\s+){{0,3}}to\s*{_NAMED}|\bgoto"
)
_GO_TO = _ending(
    rf"\b{words.GO}\s+(?:{words.ALONG}\s+){{0,3}}(?:to|at|onto|with)\s*{_NAMED}"
    r"|\b(?:begin|start|continue|resume)\s+(?:your|the)\s+\w+\s+at"
)
_TO_LEFT_OUT = pattern(
    r"(?:^|[^\w\s]|\b(?:then|and|or|now|otherwise|else|must|should|may|can|please))\s*"
    rf"(?:turn|go)\s+(?:(?:{words.ALONG}|too|ot|t|tp|ti|in|into)\s+){{0,2}}{_NAMED}$"
)
_GOING = _ending(
    rf"\b{words.GOING}\s+(?:(?:(?!{words.BY}\b)\w+\s+){{0,2}}(?:на|к|ко|в|во|с|со)\s*{_NAMED}"
    rf"|{PLACE}|{LESSER_PLACE})|\bсм\.\s*{_NAMED}|\b(?:вам|тебе)\s+(?:на|к|в)\s*{_NAMED}"
    r"|\b(?:see|read|consult)\s+(?:the\s+)?(?:§|section|paragraph)"
    r"|(?<!\byou\s)(?<!\bcan\s)(?<!\bto\s)(?<!\bI\s)\bsee"
)
_VERB_ALONE = pattern(rf"\b(?:{words.GOING}|read|try|visit)\s+$")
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
_TO = _ending(
    rf"(?:[,;:]|{DASH}|\b(?:or|and|otherwise|else|then|not))\s*(?:back\s+)?(?:to|at)\s*{_NAMED}"
)
_ANY_TO = pattern(r"\w\s+to\s*$")
_AT = pattern(r"\bat\s+$")
_OR = _ending(r"[,)]\s+(?:or|или|либо)")
_PAGE = pattern(rf"(?<!\w){words.PAGE}\s*[№#]?\s*$|(?<={DASH}\s)[№#]\s*$")
_LEADER = re.compile(
    r"(?:(?P<colon>:)|(?P<comma>(?<![0-9]),)|(?P<question>\?)|(?P<dots>\.{3,}|…)"
    r"|(?P<cell>^|\t|\||   )|(?P<alone>[.!][\"”’»)]*))\s*$"
)
_LAST = re.compile(r"\s*(?:$|[.;!?|])|\s+[«“]?[A-ZА-ЯЁ•]|\t")
_PLURAL = pattern(
    r"\s+(?:(?!(?:has|this|awaits|thus)\b)\w+[^\Wsiu]s|\w*men|\w{2,}(?:ов|[её]в|ей|ых|их))\b"
)
_SUBJECT = pattern(r"\s+(?:is\s+(?:where|your|next)|awaits|жд[её]т|вас|тебя)\b")
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_LISTED = pattern(r"[)\]]?\s*(?:,|,?\s*(?:or|или|либо))\s*(?:to|на|к)?\s*")
_UNIT = pattern(rf"\)?\s*(?:%|°|{words.UNIT}\b)")
_STOP = re.compile(
    r"\s*(?:$|[.;!?…)\]}>»”\"|]|/(?!\w)|,(?!\s*[-–—]))|\s+(?:[«“•]?[A-ZА-ЯЁ(]|[-–—]\s+\D)"
)
_CLAUSE = pattern(rf"\s+{words.NEXT_CLAUSE}\b")
_ORDINAL = pattern(rf"(?:{DASH}?(?:о?му|[ыио]?й|о?го|ю|ую)\b)?(?P<place>\s+параграф)?")
_RANGE = re.compile(rf"{DASH}[0-9]|\s*{DASH}\s*[0-9]+\s*(?:[,:]|{DASH})")
_NEW_OFFER = pattern(rf"\s*(?:$|[.;!?)]|,\s*[0-9]|,?\s*{words.NEXT_CLAUSE}\b)")

DANGLING = pattern(
    rf"(?:\b(?:{words.TURN}|{words.GO})\s+(?:{words.ALONG}\s+){{0,3}}to|(?<!\w){PLACE}|\({words.PAGE}"
    r"|\b(?:см|п|стр|p)\."
    rf"|\b(?:то|на|к|иначе|to)|[^\s\-‐‑‒–—−―]\s*{DASH}{{1,2}}|{ARROW}|\()\s*$"
)
"""The end of a line whose link has its number on the next."""
AWAITED = pattern(rf"\s*(?:{DASH}{{1,2}}\s*|\(|(?:{PLACE}|[№#])\s*)?[0-9]+(?:[.,;)]|$|\s)")
"""The start of that next line."""


def cues(text: str) -> Iterator[Cue]:
    """One for every number, but those that are plainly something else."""
    last: Cue | None = None
    for match in NUMBER.finditer(text):
        start, end = match.span()
        before = text[max(0, start - _REACH) : start].replace("\u00ad", "")
        after = text[end : end + _REACH].lstrip(_RAISED)
        between = text[last.end : start] if last and start - last.end < _REACH else ""
        is_listed = _LISTED.fullmatch(between) and _NEW_OFFER.match(after)
        is_listed = is_listed if last and last.strength != "faint" else None
        if last and is_listed and not _UNIT.match(after) and not is_no_link("", after, 0):
            judged: _Verdict = last.form, "likely" if last.is_firm else last.strength
        else:
            judged = _judge(before, after, int(match[0]), bool(last and last.is_firm))
        if judged and int(match[0]):
            yield (last := Cue(start, end, int(match[0]), *judged))


def is_plain_amount(text: str, start: int, end: int) -> bool:
    """Whatever type it is set in."""
    before, after = text[max(0, start - _REACH) : start], text[end : end + _REACH]
    is_counting = _UNIT.match(after) or _PLURAL.match(after) or _RANGE.match(after)
    return bool(is_counting) or is_no_link(before, after, int(text[start:end]))


def _judge(before: str, after: str, number: int, follows_link: bool) -> _Verdict:
    ordinal = _ORDINAL.match(after)
    assert ordinal is not None
    after = after[ordinal.end() :]
    if ordinal["place"]:
        return "place", "mention" if _FROM.search(f"{before} параграф") else "sure"
    is_turn = _TURN_TO.search(before)
    # The next sentence may begin with a unit's word, and have no full stop before it.
    is_after_link = is_turn or after[:1] == ")" or (number > LARGEST_SCORE and after[1:2] >= "А")
    is_new_line = is_after_link and after.lstrip(") ")[:2].istitle()
    if _UNIT.match(after) and not is_new_line:
        return ("run-on", "possible") if is_turn and number > LARGEST_AMOUNT else None
    if after[:1].isalpha() or (_RANGE.match(after) and after[0] != " "):
        return ("run-on", "possible") if is_turn or _is_going(before) else None
    is_complete = bool(_STOP.match(after) or _CLAUSE.match(after))
    if is_turn or (is_complete and _TO_LEFT_OUT.search(before)):
        return "turn", "sure"
    if _FROM.search(before):
        return "place", "mention"
    is_plural = not is_complete and _PLURAL.match(after)
    if _is_going(before):
        if is_complete:
            return "go", "sure"
        return None if is_plural else ("go", "possible" if number > LARGEST_AMOUNT else "faint")
    if is_complete and number <= LARGEST_AMOUNT and _VERB_ALONE.search(before):
        return "go", "possible"
    if _PLACE.search(before):
        return "place", "sure" if is_complete else "mention"
    if _ARROW.search(before) and not is_plural and not _RANGE.match(after):
        return "arrow", "sure" if is_complete else "possible"
    if is_plural or ordinal[0] or _RANGE.match(after):
        return None
    return _with_no_verb(before, after, number, follows_link, is_complete)


def _is_going(before: str) -> bool:
    return bool(
        _GOING.search(before) or (_GO_TO.search(before) and not STAT_SUBJECT.search(before))
    )


def _with_no_verb(
    before: str, after: str, number: int, follows_link: bool, is_complete: bool
) -> _Verdict:
    if page := _PAGE.search(before):
        form, strength = _by_sign(before[: page.start()], after, follows_link) or ("", "faint")
        is_choice = is_offer(before) or _LAST.match(after.removeprefix(")"))
        if is_complete and is_choice:
            return (form, strength) if strength == "likely" else ("page", "possible")
        return "page", "possible" if form == "brackets" else "faint"
    if not (sign := _by_sign(before, after, follows_link)):
        return None
    form, strength = sign
    is_counting = not is_complete and not _SUBJECT.match(after)
    is_throw = strength == "amount" and number <= LARGEST_AMOUNT
    if (is_counting and strength == "faint") or is_throw or is_no_link(before, after, number):
        return None
    if amount := as_amount(before, after, number, form):
        return (form, amount) if is_complete else None
    return (form, "faint") if is_counting else sign


def _by_sign(before: str, after: str, follows_link: bool) -> _Verdict:
    opening = before.rstrip().removesuffix("№").removesuffix("#").rstrip()[-1:]
    if closing := {"(": ")", "[": "]", "{": "}", "<": ">", "/": "/"}.get(opening):
        if re.match(rf"\s*\.?{re.escape(closing)}|(?:,| или| or) [0-9]+\)", after):
            return "brackets", "likely"
        if re.match(r",\s*[0-9]\b", after):
            return None  # Throws of the dice.
        return "aside", "possible" if after[:1] in ",;" else "faint"
    if dash := _DASH.search(before):
        return _after_dash(dash, before, after)
    if before[-1:] in tuple("«\"“‘'") and after[:1] in tuple("»\"”’'"):
        return "quoted", "faint"
    if _ONTO.search(before):
        return "onto", "likely"
    if _THEN.search(before) or (follows_link and _OR.search(before)):
        return "then", "likely"
    if _TO.search(before):
        return "to", "likely" if follows_link or has_condition(before) else "possible"
    is_closed = _NEW_OFFER.match(after)
    if _ANY_TO.search(before):
        return "to", "possible" if is_closed else "faint"
    if _AT.search(before):
        return "at", "faint"
    is_last = _LAST.match(after)
    leader = _LEADER.search(before)
    if leader and leader["comma"] and (is_last or after[:1] in ",)"):
        if follows_link and is_closed and has_condition(before):
            return "comma", "likely"
        return "comma", "possible" if is_offer(before) else "faint"
    if leader and leader.lastgroup and not leader["comma"] and (is_last or is_closed):
        return leader.lastgroup, "possible" if is_last or leader["colon"] else "faint"
    return "last" if is_last else "loose", "faint"


def _after_dash(dash: re.Match[str], before: str, after: str) -> _Verdict:
    lead, is_close = dash["lead"], not dash["gap"]
    if lead in ("(", "[", "+", "/") or after.startswith(("...", "…")):
        return None
    if is_close and (lead == ":" or (not lead and after[1:2].isupper())):
        return None  # A minus.
    if lead.isdigit():
        # "1–3" is a range, and "on a 6 — 45." is a link.
        is_last = re.match(r"\s*(?:$|[.;)])|,\s+(?!то\b|turn\b|go\b)|\s+[A-ZА-ЯЁ]", after)
        return ("dash", "likely" if is_last else "amount") if dash["space"] else None
    if not lead or (lead == "?" and re.match(rf"{DASH}\s", before)):
        return "speech", "possible"
    if is_close and re.search("(?<!-)[-−]$", dash[0]):
        # A minus, or a name such as Т-34, unless this is how the author links.
        return ("hyphen", "possible") if dash["space"] or not lead.isupper() else None
    return "dash", "likely"
