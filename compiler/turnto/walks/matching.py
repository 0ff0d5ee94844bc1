"""When a walk's words match those of the book."""

import re
from collections.abc import Iterable

from turnto.names import fold


def loosely(text: str) -> str:
    """Only the words count: not case, punctuation or spacing."""
    return " ".join(re.findall(r"\w+", fold(text))) or text.strip()


def has_words(text: str, words: str) -> bool:
    """As whole words, so that “Goblin 1” is not found in “Goblin 12”."""
    return f" {loosely(words)} " in f" {loosely(text)} "


def best_matches(names: Iterable[str], words: str) -> set[str]:
    """The names that are these words, or else those that have them."""
    known = set(names)
    exact = {name for name in known if loosely(name) == loosely(words)}
    return exact or {name for name in known if has_words(name, words)}
