"""Cuts a story into the chunks that are parsed, and cached, one by one."""

import re
from collections import Counter

from turnto.cache import Cache
from turnto.diagnostics import Chunk
from turnto.syntax.keywords import pattern

_HEADING = r"[^\S\n]*+(?:==[^\S\n]*+\w|=[^\S\n]++\S)"
_BEFORE_A_HEADING = re.compile(rf"\n(?={_HEADING})")
# The line above must not be one that a backslash continues.
_BEFORE_A_COMMAND = re.compile(
    rf"(?<!\\|[^\S\n])\n(?=![^\S\n]*+(?!{pattern('else')})\w)", re.IGNORECASE
)


def split_story(text: str) -> list[str]:
    """Joined with line feeds, they are the text again. It must have no other line ends."""
    texts = _BEFORE_A_HEADING.split(text)
    if not re.match(_HEADING, texts[0]):
        texts[:1] = _BEFORE_A_COMMAND.split(texts[0])
    return texts


def chunks_of(file: str, text: str) -> list[Chunk]:
    return [Chunk(file, each.split("\n")) for each in split_story(text)]


class Chunker:
    """Gives the same chunk of a file for the same text, version after version."""

    def __init__(self, file_and_home: tuple[str, str]) -> None:
        self._file, self._home = file_and_home
        self._cache = Cache()

    def chunks(self, texts: list[str]) -> list[Chunk]:
        if len(set(texts)) == len(texts):
            return self._cache.each(self._chunk, texts)
        # A chunk has one place, so each copy of a text is made different.
        copies: Counter[str] = Counter()
        keys = []
        for text in texts:
            keys.append(f"{text}\0{copies[text]}" if text in copies else text)
            copies[text] += 1
        return self._cache.each(self._chunk, keys)

    def _chunk(self, key: str) -> Chunk:
        return Chunk(self._file, key.partition("\0")[0].split("\n"), self._home)
