"""The keywords in both languages, from `grammar/keywords.toml`. Code names each by its English."""

import re
import tomllib
from collections import ChainMap
from collections.abc import Iterable
from typing import TypeVar

from turnto.names import fold
from turnto.resources import grammar_text

_Keyword = TypeVar("_Keyword", bound=str)

TABLE: dict[str, dict[str, str]] = tomllib.loads(grammar_text("keywords.toml"))
COMMANDS = [*TABLE["commands"], *TABLE["unreserved"]]
_RUSSIAN = ChainMap(*TABLE.values())


def spellings(keyword: str, grammar: str = "story") -> list[str]:
    """The English first."""
    return [keyword, *TABLE[grammar].get(keyword, _RUSSIAN[keyword]).split("|")]


def spelling(keyword: str, language: str) -> str:
    return spellings(keyword)[1] if language == "ru" else keyword


def by_spelling(keywords: Iterable[_Keyword]) -> dict[str, _Keyword]:
    """Each keyword under all its spellings, folded."""
    return {fold(word): keyword for keyword in keywords for word in spellings(keyword)}


def pattern(*keywords: str, grammar: str = "story") -> str:
    """Matches any spelling of any of them, given `re.IGNORECASE`."""
    words = "|".join(word for keyword in keywords for word in spellings(keyword, grammar))
    return "(?:" + words.replace("ё", "[её]").replace(",", ",?").replace(" ", r"\s+") + r")\b"


def terminals(source: str, grammar: str) -> str:
    """Lark's definitions of the keywords that a grammar's source uses and does not define."""
    code = re.sub(r"(?m)^//.*", "", source)
    names = set(re.findall(r"\b[A-Z_]+\b", code)) - set(re.findall(r"(?m)^[A-Z_]+", code))
    lines = []
    for name in sorted(names):
        if (keyword := name.lower().replace("_", " ").strip()) in _RUSSIAN:
            # A keyword wins over a name, and a phrase wins over its first word.
            priority = 3 if " " in keyword else 2
            lines.append(f"{name}.{priority}: /{pattern(keyword, grammar=grammar)}/i\n")
    return "".join(lines)
