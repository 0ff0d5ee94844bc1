"""Styled text, and the phrases of one language that sentences are made from."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

from turnto.resources import catalogue
from turnto.syntax import ast


class Run(NamedTuple):
    """A stretch of text in one style. It is never markup."""

    text: str
    em: bool = False
    strong: bool = False
    number: int | None = None
    """The paragraph that it leads to."""
    box: bool = False
    """It is a tick box, and has no text."""
    source: ast.Link | ast.Value | ast.Mechanic | None = None
    target: ast.Target | None = None
    """It is part of the words that say where this is: a number, and perhaps a book's title."""


Text = list[Run]

_SLOT = re.compile(r"(\*?)\{(\w+)\}\1")


def plain(text: Text) -> str:
    return "".join([run.text for run in text])


def capitalised(text: Text) -> Text:
    """A declared name is in italics, and keeps its spelling even at the head of a sentence."""
    if not text or text[0].em:
        return text
    first = text[0].text
    return [text[0]._replace(text=first[:1].upper() + first[1:]), *text[1:]]


def uncapitalised(text: Text) -> Text:
    """For a sentence that has to stand within another. A word in capitals stays so."""
    if not text or text[0].em or text[0].text[1:2].isupper():
        return text
    first = text[0].text
    return [text[0]._replace(text=first[:1].lower() + first[1:]), *text[1:]]


def unstopped(text: Text) -> Text:
    if plain(text).endswith((".", ":", ",")) and not plain(text).endswith(".."):
        return [*text[:-1], text[-1]._replace(text=text[-1].text[:-1])]
    return text


def stopped(text: Text, stop: str = ".") -> Text:
    return text if plain(text).endswith(stop) else [*text, Run(stop)]


def sentence(text: Text, stop: str = ".") -> Text:
    return stopped(capitalised(text), stop)


def joined(texts: Iterable[Text], separator: str) -> Text:
    whole: Text = []
    for text in texts:
        if whole and text:
            whole.append(Run(separator))
        whole += text
    return whole


def signed(value: int) -> str:
    return f"+{value}" if value > 0 else numeral(value)


def numeral(value: int) -> str:
    return str(value).replace("-", "−")


class Phrases:
    """`paper.toml`, in which `{slot}` is filled in and `*{slot}*` is filled in in italics."""

    def __init__(self, language: str) -> None:
        self.language = language
        self._phrases = _flattened(language)

    def __contains__(self, key: str) -> bool:
        return key in self._phrases

    def raw(self, key: str) -> Any:
        return self._phrases[key]

    def say(self, key: str, /, **slots: Text | str | int) -> Text:
        return self.fill(self._phrases[key], **slots)

    def fill(self, template: str, /, **slots: Text | str | int) -> Text:
        text: Text = []
        for piece in _pieces(template):
            if isinstance(piece, Run):
                text.append(piece)
            elif isinstance(value := slots[piece.name], list):
                text += value
            else:
                text.append(Run(numeral(value) if isinstance(value, int) else value, piece.em))
        return text

    def listed(self, texts: Sequence[Text]) -> Text:
        """A, B and C."""
        if len(texts) == 1:
            return texts[0]
        return self.say("list.and", head=joined(texts[:-1], ", "), last=texts[-1])

    def plural(self, forms: Sequence[str], count: int) -> str:
        """The form for this count, from `one|other` in English or `one|few|many` in Russian."""
        return forms[min(_plural_index(self.language, abs(count)), len(forms) - 1)]


class _Slot(NamedTuple):
    name: str
    em: bool


@lru_cache(maxsize=1 << 12)
def _pieces(template: str) -> list[Run | _Slot]:
    pieces: list[Run | _Slot] = []
    end = 0
    for slot in _SLOT.finditer(template):
        pieces += [Run(template[end : slot.start()]), _Slot(slot[2], bool(slot[1]))]
        end = slot.end()
    return [each for each in (*pieces, Run(template[end:])) if each[0]]


@cache
def _flattened(language: str) -> dict[str, Any]:
    tables = catalogue(language, "paper")
    return {
        f"{name}.{key}": value for name, table in tables.items() for key, value in table.items()
    }


@cache
def _plural_index(language: str, count: int) -> int:
    if language == "en":
        return 0 if count == 1 else 2
    from babel import Locale

    return {"one": 0, "few": 1}.get(Locale(language).plural_form(count), 2)
