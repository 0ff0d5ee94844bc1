"""Which stretches of a file are what. Prose is left plain."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from turnto.syntax.grammar import keywords
from turnto.syntax.keywords import pattern
from turnto.workspace.buffer import Buffer, Range
from turnto.workspace.snapshot import Snapshot

Colour = Literal[
    "comment",
    "keyword",
    "operator",
    "string",
    "number",
    "chapter",
    "paragraph",
    "name",
    "routine",
    "parameter",
    "outcome",
    "local",
]

QUOTED = (
    r'"(?:\\.|[^"\\])*"|«(?:[^«»]|«[^«»]*»)*»'
    r'|[“„”](?:[^“”"]|“[^“”"]*”)*[”“"]|"[^"“”]*”'
)
_TOKEN = re.compile(
    rf"(?P<string>{QUOTED})|(?P<operator>[-–—−]+>|→|[!?*]|[<>]=?|==?)"
    r"|(?P<number>\b[0-9]*[dкд]?[0-9]+\b)|(?P<word>\w+)",
    re.IGNORECASE,
)
_CODE_IN_PROSE = re.compile(
    r"^\s*\*\s+(?:\([^)]*\))?|\[\[(?:\([^)]*\))?|\]\]|(?:[-–—−]+>|→)(?=\s*[-\w/]+\s*(?:$|\]\]))"
)
_CHAPTER = re.compile(rf"(?:{pattern('change')}\s+)?{pattern('chapter')}", re.IGNORECASE)
_CODE_LINE = re.compile(r"\s*(?:!\s*\w|\?\s|==|[-–—−]+>|→)")


def colours(snapshot: Snapshot, path: Path) -> Iterator[tuple[Range, Colour]]:
    """In order, and never overlapping."""
    places = ((snapshot.range_of(each.span), each) for each in snapshot.occurrences_in(path))
    named, is_rules = next(places, None), path.suffix.lower() == ".rules"
    for number, (line, is_code) in enumerate(sorted_lines(snapshot.buffer(path))):
        own: list[tuple[Range, Colour]] = []
        while named and named[0].line == number:
            own.append((named[0], named[1].symbol.kind))
            named = next(places, None)
        start = len(line) - len(line.lstrip())
        if line.startswith("//", start):
            own = [(Range(path, number, start, len(line)), "comment")]
        elif line.startswith("= ", start) and not is_rules:
            own = [(Range(path, number, start, len(line)), "chapter")]
        else:
            parts = (
                [(0, len(line))]
                if is_code
                else []
                if is_rules
                else [each.span() for each in _CODE_IN_PROSE.finditer(line)]
            )
            own = own + [
                (Range(path, number, *span), colour)
                for part in parts
                for span, colour in _tokens(line, *part, is_rules)
            ]
        end = 0
        # A name is told by what it means, before it is guessed from how it looks.
        for place, colour in sorted(own, key=lambda each: each[0].start):
            if end <= place.start < place.end:
                yield place, colour
                end = place.end


def sorted_lines(buffer: Buffer) -> Iterator[tuple[str, bool]]:
    """Each line, and whether it is code, which has words for the reader only in quotes."""
    is_rules = buffer.path.suffix.lower() == ".rules"
    is_continued = is_in_chapter = False
    for line in buffer.lines:
        if is_rules and line[:1].strip():
            is_in_chapter = bool(_CHAPTER.match(line))
        is_code = (
            not (is_in_chapter and line[:1].isspace())
            if is_rules
            else is_continued or bool(_CODE_LINE.match(line))
        )
        is_continued = is_code and line.rstrip().endswith("\\")
        yield line, is_code


def _tokens(
    line: str, start: int, end: int, is_rules: bool
) -> Iterator[tuple[tuple[int, int], Colour]]:
    if line[start : start + 2] in ("[[", "]]"):
        yield (start, start + 2), "operator"
    kinds: dict[str | None, Colour] = {
        "string": "string",
        "operator": "operator",
        "number": "number",
    }
    for token in _TOKEN.finditer(line, start, end):
        if token.lastgroup in kinds:
            yield token.span(), kinds[token.lastgroup]
        elif token[0].lower().replace("ё", "е") in keywords("rules" if is_rules else "story"):
            yield token.span(), "keyword"
