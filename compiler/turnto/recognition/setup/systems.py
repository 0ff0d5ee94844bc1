"""Which built-in rules a text seems to be written for, by the `signs` in their phrasebooks."""

import re
from itertools import islice

from turnto.files.rules import built_in_file, built_in_names
from turnto.files.settings import read_toml
from turnto.recognition.words.patterns import Pattern
from turnto.recognition.words.phrasebooks import SUFFIX
from turnto.recognition.words.text import folded
from turnto.syntax.rules.tree import BUILT_IN

_RECURRING = 2


def likely_system(text: str, language: str) -> str | None:
    """One that has all its signs in a story's text. Of several, the one with most that recur."""
    text, fitting = re.sub(r"[\[*\n]", " ", folded(text)), {}
    for name in built_in_names():
        path = built_in_file(BUILT_IN + name + SUFFIX)
        if path and path.is_file():
            signs = read_toml(path).get(language, {}).get("signs", ())
            counts = [_count(each, text) for each in signs]
            if _RECURRING in counts and all(counts):
                fitting[name] = counts.count(_RECURRING), -len(signs)
    return max(fitting, key=fitting.__getitem__, default=None)


def _count(phrase: str, text: str) -> int:
    expression = Pattern([phrase], lambda _: None).expression
    return len([*islice(re.finditer(rf"\b(?=\w){expression}", text), _RECURRING)])
