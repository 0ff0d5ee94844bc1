"""Latin and Cyrillic letters that look the same."""

# Names are compared without case, so a pair that is alike only in capitals (В and B) counts too.
_AS_LATIN = str.maketrans("авекмнорстухіјѕ", "abekmhopctyxijs")


def skeleton(key: str) -> str:
    """The same for any two folded names that differ only in lookalike letters."""
    return key.translate(_AS_LATIN)
