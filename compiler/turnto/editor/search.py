"""Finding words in all of a book's files, and replacing them."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from turnto.editor.highlighting import QUOTED
from turnto.editor.stretches import code_by_line
from turnto.files.rules import built_in_file
from turnto.syntax.keywords import pattern
from turnto.workspace.buffer import Edit, Range
from turnto.workspace.snapshot import Snapshot

_PICTURE_PATH = re.compile(r"(?<=\])\((?:[^()]|\([^()]*\))+\)")
_WORD = re.compile(r"[^\W\d_][\w\u0300-\u036f]*")
_QUOTED = re.compile(QUOTED)
_NAMES_A_FILE = re.compile(r"\s*!?\s*" + pattern("use"), re.IGNORECASE)
# What a word processor or a hurried hand writes for one another.
_ALIKE = {each: group for group in (" \u00a0\u202f", "'’‘", '"“”„«»', "её", "ЕЁ") for each in group}


@dataclass(frozen=True)
class Search:
    words: str
    match_case: bool = False
    """Then ё is not е either."""
    whole_words: bool = False
    prose_only: bool = False
    """Leave names, keywords and the files of pictures alone."""
    word_starts: bool = False
    """An ending may follow, as in «Иваном», but «диван» is another word."""


def matches(snapshot: Snapshot, search: Search) -> Iterator[Range]:
    if not search.words:
        return
    pattern = _pattern(search)
    for path, file in snapshot.files.items():
        buffer = snapshot.buffer(path)
        if built_in_file(file.path) or not pattern.search(buffer.text):
            continue
        code = _code(snapshot, path) if search.prose_only else {}
        for number, line in enumerate(buffer.lines):
            for found in pattern.finditer(line):
                start, end = found.span()
                if not any(start < last and first < end for first, last in code.get(number, ())):
                    yield Range(path, number, start, end)


def replacement(snapshot: Snapshot, search: Search, place: Range, words: str) -> Edit:
    old = snapshot.buffer(place.path).lines[place.line][place.start : place.end]
    return Edit(place, _in_case_of(old, search.words, words))


def replaced(text: str, search: Search, words: str) -> str:
    if not search.words:
        return text
    return _pattern(search).sub(lambda old: _in_case_of(old[0], search.words, words), text)


def _in_case_of(old: str, sought: str, words: str) -> str:
    """Where a match has other capitals than were sought, the new words get them too."""
    found, asked = ([each.isupper() for each in text if each.isalpha()] for text in (old, sought))
    if found == asked or not any(map(str.isalpha, old)):
        return words
    if all(found) and len(found) > 1:
        return words.upper()
    if sought.isupper() and words.isupper():
        words = words.lower()
    starts = [each[0].isupper() for each in _WORD.findall(old)]
    were = [each[0].isupper() for each in _WORD.findall(sought)]
    changed = iter(zip(starts, were, strict=False))

    def recased(word: re.Match[str]) -> str:
        is_capital, was_capital = next(changed, (False, False))
        if is_capital:
            return word[0][0].upper() + word[0][1:]
        return word[0][0].lower() + word[0][1:] if was_capital else word[0]

    return _WORD.sub(recased, words)


def _pattern(search: Search) -> re.Pattern[str]:
    def spellings(letter: str) -> str:
        is_exact = search.match_case and letter.isalpha()
        alike = letter if is_exact else _ALIKE.get(letter, letter)
        forms = [*(unicodedata.normalize("NFD", each) for each in alike), *alike]
        return f"(?:{'|'.join(map(re.escape, sorted(set(forms), key=len, reverse=True)))})"

    words = "".join(map(spellings, unicodedata.normalize("NFC", search.words)))
    words += "(?![\u0300-\u036f])"
    if search.whole_words or (search.word_starts and search.words[0].isalnum()):
        words = rf"(?<![\w\u0300-\u036f\u00ad]){words}"
    words += r"(?!\w)" if search.whole_words else ""
    return re.compile(words, 0 if search.match_case else re.IGNORECASE)


def _code(snapshot: Snapshot, path: Path) -> dict[int, list[tuple[int, int]]]:
    buffer, found = snapshot.buffer(path), defaultdict(list)
    for each in snapshot.occurrences_in(path):
        place = snapshot.range_of(each.span)
        found[place.line].append((place.start, place.end))
    for number, (line, code) in enumerate(zip(buffer.lines, code_by_line(buffer), strict=True)):
        found[number] += (each.span() for each in _PICTURE_PATH.finditer(line))
        for start, end in code:
            texts = () if _NAMES_A_FILE.match(line) else _QUOTED.finditer(line, start, end)
            edges = [start, *(at for text in texts for at in (text.start() + 1, text.end() - 1))]
            found[number] += zip(edges[::2], [*edges[1::2], end], strict=True)
    return found
