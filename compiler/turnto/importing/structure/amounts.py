"""The words that show a number to be a score, a count or a throw of the dice."""

import re
from typing import Literal

from turnto.importing.structure import words
from turnto.importing.structure.words import DASH, pattern

LARGEST_AMOUNT = 12
"""A number up to this is as likely to count something as to be a link."""
LARGEST_SCORE = 50
_Amount = Literal["counted", "amount", "score"]

_SIGN = rf"\s*(?:{DASH}+|[:=(\[|])?\s*$"
_STAT = pattern(rf"\b{words.STAT}{_SIGN}")
_HAS_STAT = pattern(
    r"\b(?:есть|нет|закляти\w+|заклинани\w+|use|cast|have|test\w*(?:\s+your)?)\s+\S+\W*$"
    rf"|(?:[-+−–]|\b(?!{words.STAT}\b)(?-i:[a-zа-яё]+|\w+те)\s)[0-9]+\s+\w+\W*$"
)
"""The stat's name is the object of a verb, or the unit of another number."""
STAT_SUBJECT = pattern(
    rf"\b{words.STAT}(?:\s+score)?\s+(?:(?:will|now|then|must|to|should)\s+)*\w+\s+(?:back\s+)?to\s*$"
)
_STAT_CHANGED = pattern(
    rf"\b(?:{words.STAT}|{words.UNIT}|(?-i:[А-ЯЁ]{{3,}}))\s+(?:{DASH}\s+)?на\s*$"
)
_ROUGHLY = pattern(
    rf"(?<![0-9]\s)\b{words.UNIT}\s+(?:(?:на|через)\s+)?$|[0-9]\s+(?:на|к)\s+$|=\s*$"
)
_NEXT_SCORE = re.compile(r"[0-9][,;]?\s+[A-ZА-ЯЁ][A-ZА-ЯЁ\s]{2,}\s$")
_COUNTING = pattern(rf"\b{words.COUNTING}\b(?:\s+\w+){{0,3}}\s+to\s*$|[0-9]\W*to\s*$")
_GETTING = pattern(rf"\b{words.GETTING}\b[^.;!?]*$")
_MEASURING = pattern(
    rf"(?<!\w)(?:{words.MEASURING}|{words.NUMBERED}|обойд\w+(?:\s+\w+)?\s+в)(?<!#)\s*$"
)
_NUMBERED = pattern(rf"\b{words.NUMBERED}{_SIGN}")
_BY = pattern(rf"\b{words.BY}\b(?:(?!\b(?:то|и|тогда|иначе)\b|{DASH}\s)[^.;!?])*$")
_CHOOSING = pattern(
    r"\b(?:may|can|will|want|wish|to|мож\w+|хо[тч]\w+|\w{2,}[аеиоуыя]ть(?:ся)?|\w+ти)\b"
)
_CONDITION = pattern(rf"\b{words.CONDITION}\b[^.!?]*$")
_PRICED = pattern(
    rf"(?P<price>(?:{DASH}|сто[ия]т|costs?|\bпо)\s*)?\b[0-9]+\s+(?!{words.NEXT_CLAUSE}\b)[^\W\d]"
    r"(?:[^.;!?0-9]|\b[0-9]{1,2}\b)*,(?P<item>(?:\s+[^\s.;!?,]+){1,4})\s*$"
)
_STAT_IS = pattern(rf"\b{words.STAT}(?:\s+(?:score|is|are|now|of|теперь|будет|станет)){{1,3}}\s*$")
_CLAUSE_END = re.compile(r"[.,:;!?(|\t0-9]")
_ACTING = pattern(r"\b(?:чем|than|\w+[еийь]те(?:сь)?)\b")
_NAME = re.compile(r"[\w,:]\s+[A-ZА-ЯЁ]\w+\s+$")
_SHOUTED = re.compile(rf"\b[A-ZА-ЯЁ]{{3,}}{_SIGN}")
_SUM = re.compile(r"(?:[+×$£€]\s*|[0-9]\s*=\s*|[A-ZА-ЯЁ]|\b[dдк]|[0-9]\s*[*xх]\s*|\s\.|\bout of )$")
_GOES_ON = pattern(rf"\s*(?:[+×=]|[*xх]\s*[0-9])|\s+(?:or|and|или|и)\s+{words.OR_MORE}\b|[’']s\b")
_MORE = pattern(rf"\s+{words.OR_MORE}\b")
_ONE_OF_SEVERAL = pattern(r"\b[0-9]{1,2}(?:,|,?\s+(?:or|and|или|и))\s*$")
_NOW_ONE_NOW_ANOTHER = pattern(r"\bто\s+(?:#,\s+то\s+[0-9]|[0-9]+,\s+то\s+#)")
_LAST_WORD = re.compile(r"(\w*)\s*\($")


def is_offer(text: str) -> bool:
    return bool(_CHOOSING.search(text) or _CONDITION.search(text))


def has_condition(before: str) -> bool:
    return bool(_CONDITION.search(before))


def is_no_link(before: str, after: str, number: int) -> bool:
    """Whatever the rest of the book may show."""
    if _GOES_ON.match(after) or _SUM.search(before):
        return True
    if _NOW_ONE_NOW_ANOTHER.search(f"{before}#{after[:12]}"):
        return True
    # "(1) take the sword" and "1. Roll" number the items of a list.
    if not before.strip(" \t([") and re.match(r"[.)\]]+\s*\w", after):
        return True
    word = _LAST_WORD.search(before[-15:])
    if word and words.NUMBERS_IN_WORDS.get(word[1].lower()) == number:
        return True
    if number <= LARGEST_AMOUNT and re.search(r"(?:\S\[|[^\W\d])$", before):
        return True  # A footnote, or part of a word.
    if (
        number <= LARGEST_AMOUNT
        and re.search(r"[^\W\d]{4}\s[0-9]{1,2}\s$", before)
        and not has_condition(before)
    ):
        return True  # As in "Miller 8 4".
    if number <= LARGEST_SCORE and _NEXT_SCORE.search(before):
        return True
    return before.rstrip()[-1:].isalpha() and _is_plain_score(before)


def as_amount(before: str, after: str, number: int, form: str) -> _Amount | None:
    """`form` is the sign of a link that stands before it."""
    is_small = number <= LARGEST_AMOUNT
    if (stat := _STAT.search(before)) and not _HAS_STAT.search(before):
        if _is_plain_score(before):
            return "score"
        if form in ("last", "loose") or (is_small and not is_offer(before)):
            return "amount"
        is_object = _CHOOSING.search(_last_clause(before[: stat.start()]))
        if not is_object and (is_small or not is_offer(before)):
            return "counted"
    if _ROUGHLY.search(before):
        return "amount"
    match form:
        case "onto":
            is_amount = _BY.search(before) or (is_small and _STAT_CHANGED.search(before))
            is_amount = is_amount or _MORE.match(after)
        case "to":
            is_amount = _COUNTING.search(before) or STAT_SUBJECT.search(before)
        case "brackets":
            got = _GETTING.search(before) if is_small else None
            is_asked = has_condition(before) or "?" in after[:3]
            is_amount = None if not got or is_offer(got[0]) or is_asked else got
        case "quoted":
            return "amount"
        case "dash":
            return _after_dash(before, after, number)
        case "last" | "loose" | "alone" | "comma":
            is_amount = _MEASURING.search(before) or _ONE_OF_SEVERAL.search(before)
            is_amount = is_amount or _NAME.search(before)
            is_amount = is_amount or (_SHOUTED.search(before) if number <= LARGEST_SCORE else None)
        case _:
            is_amount = None
    return "amount" if is_amount else None


def _after_dash(before: str, after: str, number: int) -> _Amount | None:
    is_small = number <= LARGEST_AMOUNT
    # In "bread — 3 coins, a lamp — 5", the unit is understood.
    priced = _PRICED.search(before) if number <= LARGEST_SCORE else None
    if priced and not _CHOOSING.search(priced["item"]) and (priced["price"] or is_small):
        return "amount" if priced["price"] and not _ACTING.search(priced["item"]) else "counted"
    if is_small and _NUMBERED.search(before):
        return "amount"
    is_shouted = number <= 2 * LARGEST_AMOUNT and _SHOUTED.search(before)
    is_pair = re.match(r" и [0-9]", after)
    return "counted" if (is_shouted or is_pair) and not has_condition(before) else None


def _is_plain_score(before: str) -> bool:
    """As in "Orc: SKILL — 7" and not in "to trust your skill — 7"."""
    if not (stat := _STAT.search(before)) or _HAS_STAT.search(before):
        return bool(_STAT_IS.search(before))
    clause = _last_clause(before[: stat.start()])
    is_short = sum(map(str.islower, clause.split())) <= 2
    return is_short and not is_offer(clause) and not _ACTING.search(clause)


def _last_clause(text: str) -> str:
    return _CLAUSE_END.split(text)[-1]
