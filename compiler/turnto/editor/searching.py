"""Finding words in all of a book's files, and replacing them."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from turnto.editor.colouring import colours
from turnto.editor.places import Edit, Stretch
from turnto.editor.project import Project
from turnto.files.rules import built_in_file

_READ_AS_WORDS = ("string", "chapter", "comment")
_PICTURE_FILE = re.compile(r"(?<=\])\([^)]*\)")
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


def matches(project: Project, search: Search) -> Iterator[Stretch]:
    if not search.words:
        return
    pattern = _pattern(search)
    for path, file in project.files.items():
        buffer = project.buffer(path)
        if built_in_file(file.path) or not pattern.search(buffer.text):
            continue
        code = _code(project, path) if search.prose_only else {}
        for number, line in enumerate(buffer.lines):
            for found in pattern.finditer(line):
                start, end = found.span()
                if not any(start < last and first < end for first, last in code.get(number, ())):
                    yield Stretch(path, number, start, end)


def replacement(project: Project, search: Search, place: Stretch, words: str) -> Edit:
    """Unless case is matched, a word that began a sentence keeps its capital."""
    old = project.buffer(place.path).lines[place.line][place.start : place.end]
    if not search.match_case and search.words.islower():
        if old.isupper() and len(old) > 1:
            words = words.upper()
        elif old[0].isupper():
            words = words[:1].upper() + words[1:]
    return Edit(place, words)


def _pattern(search: Search) -> re.Pattern[str]:
    def spellings(letter: str) -> str:
        is_exact = search.match_case and letter.isalpha()
        alike = letter if is_exact else _ALIKE.get(letter, letter)
        forms = [*(unicodedata.normalize("NFD", each) for each in alike), *alike]
        return f"(?:{'|'.join(map(re.escape, sorted(set(forms), key=len, reverse=True)))})"

    words = "".join(map(spellings, unicodedata.normalize("NFC", search.words)))
    words += "(?![\u0300-\u036f])"
    return re.compile(
        rf"(?<![\w\u0300-\u036f]){words}(?!\w)" if search.whole_words else words,
        0 if search.match_case else re.IGNORECASE,
    )


def _code(project: Project, path: Path) -> dict[int, list[tuple[int, int]]]:
    buffer, found = project.buffer(path), defaultdict(list)
    places = [place for place, colour in colours(project, path) if colour not in _READ_AS_WORDS]
    places += (buffer.stretch(each.span) for each in project.occurrences_of_file(path))
    for place in places:
        found[place.line].append((place.start, place.end))
    for number, line in enumerate(buffer.lines):
        if "![" in line:
            found[number] += (each.span() for each in _PICTURE_FILE.finditer(line))
    return found
