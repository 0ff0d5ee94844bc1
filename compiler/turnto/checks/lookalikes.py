"""Latin letters in Cyrillic names, and the reverse."""

import re
from collections.abc import Iterable, Iterator

from turnto.checks.finding import about, say
from turnto.diagnostics import Finding
from turnto.messages import Message
from turnto.names import fold, skeleton
from turnto.syntax import ast

_LATIN = re.compile("[A-Za-zÀ-ÖØ-öø-ɏ]")
_CYRILLIC = re.compile("[Ѐ-ԯ]")


def mixed_alphabets(names: Iterable[ast.Name | ast.Target]) -> Iterator[Finding]:
    for name in (each for each in names if not each.text.isascii()):
        latin, cyrillic = _LATIN.findall(name.text), _CYRILLIC.findall(name.text)
        if latin and cyrillic:
            # A letter with no lookalike shows which alphabet was meant; failing that, most do.
            is_russian = _CYRILLIC.search(skeleton(fold(name.text))) or len(cyrillic) > len(latin)
            stray = "latin" if is_russian and len(latin) <= 2 * len(cyrillic) else "cyrillic"
            letter = (latin if stray == "latin" else cyrillic)[0]
            hint = say(f"stray-{stray}", letter=letter)
            yield about("lookalike-letters", name, "mixed-alphabets", hint)


def mixes_alphabets(name: str) -> bool:
    return bool(_LATIN.search(name) and _CYRILLIC.search(name))


def did_you_mean(typed: str, meant: str, place: str = "in-declaration") -> Message:
    """Where the two look the same, says which letter differs. `place` is where `meant` stands."""
    if skeleton(fold(typed)) == skeleton(fold(meant)):
        for letter, other in zip(typed, meant, strict=False):
            if fold(letter) != fold(other):
                alphabet = "cyrillic" if _CYRILLIC.match(letter) else "latin"
                return say(f"typed-{alphabet}", letter=letter, name=meant, place=say(place))
    return say("did-you-mean", name=meant)
