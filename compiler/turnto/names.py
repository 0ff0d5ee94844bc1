"""When two spellings are the same name, and the keys that are made of words."""

import unicodedata
from functools import lru_cache

_KEY_LENGTH = 60
# Names are compared without case, so a pair that is alike only in capitals (В and B) counts too.
_AS_LATIN = str.maketrans("авекмнорстухіјѕ", "abekmhopctyxijs")


@lru_cache(maxsize=1 << 17)
def fold(name: str) -> str:
    """The form in which names are compared: no letter case, one normal form, ё as е."""
    folded = unicodedata.normalize("NFC", name.casefold()).replace("ё", "е")
    return name if folded == name else folded  # One string serves as both.


@lru_cache(maxsize=1 << 17)
def paragraph_key(name: str) -> str:
    """Like `fold`, and `007` is paragraph `7`."""
    return name.lstrip("0") or "0" if is_number(name) else fold.__wrapped__(name)


def skeleton(key: str) -> str:
    """The same for any two folded names that differ only in lookalike letters."""
    return key.translate(_AS_LATIN)


def is_number(name: str) -> bool:
    return name.isascii() and name.isdigit()


def unique_key(key: str, used: dict[str, int]) -> str:
    """Saves hold keys, so they are made of the author's words and not of positions."""
    key = " ".join(key.split())[:_KEY_LENGTH].replace("#", "")
    used[key] = used.get(key, 0) + 1
    return key if used[key] == 1 else f"{key} #{used[key]}"
