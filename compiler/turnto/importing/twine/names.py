"""Names that Turnto can read, made of those that Twine allows."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from turnto.limits import LARGEST_PARAGRAPH_NUMBER
from turnto.names import fold, is_number, paragraph_key
from turnto.syntax.grammar import keywords

_LONGEST = 48


class Names:
    """Twine tells `Cave` from `cave`, so those that fold alike are numbered."""

    def __init__(self) -> None:
        self._given: dict[str, str] = {}
        self._taken: set[str] = set()
        self._tries: Counter[str] = Counter()

    def fresh(self, stem: str) -> str:
        name = stem
        while paragraph_key(name) in self._taken:
            self._tries[fold(stem)] += 1
            name = f"{stem}_{self._tries[fold(stem)] + 1}"
        self._taken.add(paragraph_key(name))
        return name

    def __getitem__(self, original: str) -> str:
        if original not in self._given:
            self._given[original] = self.fresh(self.stem(original))
        return self._given[original]

    def stem(self, original: str) -> str:
        words = re.findall(r"[^\W_]+", re.sub("['’]", "", original))
        if not words:
            described = (unicodedata.name(sign, "") for sign in original.strip()[:3])
            words = re.findall(
                r"\w+", " ".join(e for e in described if "SELECTOR" not in e).lower()
            )
        return "_".join(words)[:_LONGEST].rstrip("_") or "_"


class ParagraphNames(Names):
    def __init__(self, passages: Iterable[str]) -> None:
        super().__init__()
        # A name that needs no change has the first claim to itself.
        for each in sorted(passages, key=lambda each: self.stem(each) != each):
            self[each]

    def stem(self, original: str) -> str:
        stem = original if re.fullmatch(r"\w[-\w]*", original) else super().stem(original)
        if not is_number(stem):
            return stem
        fits = len(stem) < 20 and 1 <= int(stem) <= LARGEST_PARAGRAPH_NUMBER
        return str(int(stem)) if fits else f"_{stem}"


class VariableNames(Names):
    def stem(self, original: str) -> str:
        stem = super().stem(original)
        if fold(stem) in keywords("story") or re.fullmatch(r"[dкд][0-9]+", fold(stem)):
            return f"{stem}_"
        return f"_{stem}" if stem[0].isdigit() else stem
