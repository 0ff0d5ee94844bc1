"""The numbers that some words give, in figures or spelt out, in English or Russian."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from turnto.names import fold

_ENGLISH = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety"
)
_SOFT = "(?:ь|и|ью)"
_TEENS = ("один", "две", "три", "четыр", "пят", "шест", "сем", "восем", "девят")
_FIVES = ("пят", "шест", "сем", "вос[еь]м", "девят")
_RUSSIAN = (
    "н[оу]л(?:ь|я|ю|ем)",
    "один|одн(?:а|о|у|ой|ого|ому|им|ом)",
    "дв(?:а|е|ух|ум|умя|ое|оих)",
    "тр(?:и|ех|ем|емя|ое|оих)",
    "четыр(?:е|ех|ем|ьмя)",
    *(f"{each}{_SOFT}" for each in (*_FIVES, "десят")),
    *(f"{each}надцат{_SOFT}" for each in _TEENS),
    *(f"двадцат{_SOFT}", f"тридцат{_SOFT}", "сорока?"),
    *(f"{each}{_SOFT}десят(?:и|ью)?" for each in _FIVES[:4]),
    "девяност[оа]",
    *("ст[оа]", "двести|двух?сот", "триста|трехсот", "четыреста|четырехсот"),
    *(f"{each}{_SOFT}сот" for each in _FIVES),
)
_VALUES = (*range(20), *range(20, 100, 10), *range(100, 1000, 100))
_SPELT = [
    *zip(_ENGLISH.split(), _VALUES, strict=False),
    *zip(_RUSSIAN, _VALUES, strict=True),
    ("dozen|дюжин(?:а|у|ы|е|ой)", 12),
]
_MULTIPLIERS = [("hundred", 100), ("thousand|тысяч(?:а|у|и|е|ей)?", 1000)]
NUMBER_WORD = f"(?:{'|'.join(each for each, _ in (*_SPELT, *_MULTIPLIERS))})"
_TOKEN = re.compile(r"[0-9]{1,3}(?:[,\s][0-9]{3})+(?![0-9])|\w+(?:\.[0-9]+)?|[^\w\s]")
_PRONOUN_AFTER = {"no", "the", "any", "each", "every", "this", "that", "which", "some", "ни"}
_PRONOUN_BEFORE = {"of", "by", "at", "another", "who", "that", "из", "за", "на", ""}
_NOT_AMOUNTS = {"%", "per", "percent", "times", "раз", "раза"}


class Given(NamedTuple):
    value: int
    text: str
    after: str
    """The next word, folded."""


def numbers_in(text: str) -> Iterator[Given]:
    """Not those within a word, such as "two-handed" and "3rd", nor "one" as a pronoun."""
    tokens = [*_TOKEN.finditer(text)]
    words = [*(fold(each[0]) for each in tokens), "", ""]
    index = 0
    while index < len(tokens):
        value, end = _number_at(words, index)
        if end == index:
            index += 1
            continue
        after = words[end]
        is_pronoun = value == 1 and words[index].isalpha()
        is_pronoun &= words[index - 1] in _PRONOUN_AFTER or after in _PRONOUN_BEFORE
        is_joined = after == "-" and words[end + 1].isalpha()
        is_joined = is_joined and tokens[end - 1].end() == tokens[end].start()
        if not (is_pronoun or is_joined or after in _NOT_AMOUNTS):
            yield Given(value, text[tokens[index].start() : tokens[end - 1].end()], after)
        index = end


def _number_at(words: list[str], index: int) -> tuple[int, int]:
    """Its value and where it ends, which is at `index` if there is none."""
    if re.fullmatch(r"[0-9][0-9,\s]{0,20}", words[index]):
        return int(re.sub(r"\D", "", words[index])), index + 1
    total, part, room, end = 0, 0, 1000, index
    while True:
        # "twenty-five" and "a hundred and five" are one number, but "two and three" are not.
        skips = end > index and (words[end] == "-" or (words[end] == "and" and room >= 100))
        word = words[end + skips]
        value, times = _meaning(word)
        if times:
            total, part = (
                (total + (part or 1) * times, 0) if times == 1000 else (total, (part or 1) * times)
            )
            room = times
        elif value is not None and value < room:
            part += value
            room = 100 if value >= 100 else 10 if value >= 20 else 0
        else:
            return total + part, end
        end += skips + 1


@lru_cache(maxsize=1 << 12)
def _meaning(word: str) -> tuple[int | None, int | None]:
    """As a number, and as a multiplier. Each word is tried against some seventy patterns."""
    return _value(word, _SPELT), _value(word, _MULTIPLIERS)


def _value(word: str, table: list[tuple[str, int]]) -> int | None:
    return next((value for pattern, value in table if re.fullmatch(pattern, word)), None)
