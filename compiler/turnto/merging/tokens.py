"""Printed text as a row of words and marks, in which form all three texts are compared."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

from turnto.names import fold
from turnto.syntax import ast
from turnto.wording.phrases import Run, Text

EM, STRONG = 1, 2
"""The bits of a style. Each is also the number of stars that mark it."""
PICTURE = "\N{FRAME WITH PICTURE}"
BULLET, BOX = "•", "\N{BALLOT BOX}"
OPENING = "\f"
"""The key of the line end that stands before each passage."""

_TOKEN = re.compile(r"[\w\xad\u0300-\u036f]+|-{2,3}|\.{2,3}|\S")
_ALIKE = {
    **dict.fromkeys("\"'“”‘’«»„", '"'),
    **dict.fromkeys(("--", "---", *"‑–—−"), "-"),
    **dict.fromkeys(("..", "..."), "…"),
    **dict.fromkeys("▸☞", BULLET),
}
_STOPS, _CLOSERS = ".!?…", '")'


class Piece(NamedTuple):
    run: Run
    start: int
    end: int


@dataclass(slots=True, eq=False)
class Token:
    """A word, a number, a mark or the end of a line."""

    text: str
    key: str
    """What is left of it after any typography, and any change of paragraphs' numbers."""
    is_spaced: bool = False
    """A space comes before it."""
    opens_sentence: bool = False
    style: int = 0
    pieces: Sequence[Piece] = ()
    frame: object = None
    """What the lines of one table cell, or of one depth of side rules, have in common."""

    @property
    def run(self) -> Run:
        return self.pieces[0].run if self.pieces else Run("")

    @property
    def is_word(self) -> bool:
        return self.text[0].isalnum()

    @property
    def ends_line(self) -> bool:
        return self.text == "\n"

    @property
    def is_link(self) -> bool:
        return self.key == "0" and self.run.number is not None

    @property
    def is_typed(self) -> bool:
        """In the book as it is now: the author wrote it, and Turnto did not."""
        return bool(self.pieces) and all(type(x.run.origin) is ast.Words for x in self.pieces)


@dataclass(eq=False)
class Passage:
    """A paragraph or a page."""

    tokens: list[Token]
    """Those of the whole text, of which it has its `places`."""
    places: range
    number: int | None
    name: str | None

    @property
    def own(self) -> list[Token]:
        return self.tokens[self.places.start : self.places.stop]


@dataclass
class Stream:
    """A whole book. It ends as a passage begins, so every word has a token on either side."""

    tokens: list[Token] = field(default_factory=lambda: [_opening()])
    passages: list[Passage] = field(default_factory=list)

    def add_line(self, runs: Text, frame: object = None) -> None:
        if line := [*_tokens(runs, frame)]:
            self.tokens += [*line, Token("\n", "\n", frame=frame)]

    def end_passage(self, number: int | None, name: str | None) -> Passage:
        start = self.passages[-1].places.stop if self.passages else 0
        self.passages.append(Passage(self.tokens, range(start, len(self.tokens)), number, name))
        self.tokens.append(_opening())
        return self.passages[-1]


def _opening() -> Token:
    return Token("\n", OPENING, opens_sentence=True)


@lru_cache(maxsize=1 << 16)
def _key(text: str) -> str:
    return "0" if text.isdecimal() else _ALIKE.get(text) or text.replace("\xad", "")


def _tokens(runs: Text, frame: object) -> Iterator[Token]:
    runs = [each for each in runs if each.text]
    index = offset = position = 0
    has_stopped = False
    for found in _TOKEN.finditer("".join(each.text for each in runs)):
        (start, end), text, pieces, style = found.span(), found[0], [], 0
        while offset < end:
            run = runs[index]
            following = offset + len(run.text)
            if following > start:
                pieces.append(Piece(run, max(start - offset, 0), min(end, following) - offset))
                style |= EM * run.em | STRONG * run.strong
            if following > end:
                break
            index, offset = index + 1, following
        key, is_spaced = _key(text), 0 < position < start
        opens = not position or (has_stopped and is_spaced and not text[0].islower())
        has_stopped = key in _STOPS or (has_stopped and key in _CLOSERS and not is_spaced)
        position = end
        yield Token(text, key, is_spaced, opens, style, pieces, frame)


def is_boundary(token: Token) -> bool:
    """Whether no sentence runs across the place before it."""
    return token.opens_sentence or token.ends_line


def sentences(tokens: list[Token], places: range) -> list[range]:
    """The last of a line has the line's end."""
    return _cut(places, (at for at in places[1:] if tokens[at].opens_sentence))


def lines(tokens: list[Token], places: range) -> list[range]:
    return _cut(places, (at for at in places[1:] if tokens[at - 1].ends_line))


def _cut(places: range, cuts: Iterable[int]) -> list[range]:
    edges = [places.start, *cuts, places.stop] if places else []
    return [range(*each) for each in pairwise(edges)]


def phrases_of(tokens: Iterable[Token]) -> set[tuple[str, str]]:
    """Each pair of neighbouring words, by which texts are known again."""
    return set(pairwise(["", *(fold(each.key) for each in tokens if each.is_word), ""]))


def starred(tokens: Iterable[Token]) -> str:
    """With its italics and bold shown as the source shows them."""
    text = ""
    for style, group in groupby(tokens, lambda each: 0 if each.is_link else each.style):
        first, *rest = group
        words = first.text + "".join(" " * each.is_spaced + each.text for each in rest)
        text += " " * first.is_spaced + "*" * style + words + "*" * style
    return text.strip()


def spelt(tokens: Iterable[Token]) -> str:
    text = "".join(" " * each.is_spaced + each.text for each in tokens)
    return text.strip()
