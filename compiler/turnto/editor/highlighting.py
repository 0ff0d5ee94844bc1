"""Which stretches of a file are what. Prose is left plain."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from turnto.editor.stretches import code_by_line
from turnto.syntax.grammar import keywords
from turnto.workspace.buffer import Range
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


def colours(snapshot: Snapshot, path: Path) -> Iterator[tuple[Range, Colour]]:
    """In order, and never overlapping."""
    places = ((snapshot.range_of(each.span), each) for each in snapshot.occurrences_in(path))
    named, is_rules = next(places, None), path.suffix.lower() == ".rules"
    buffer = snapshot.buffer(path)
    for number, (line, code) in enumerate(zip(buffer.lines, code_by_line(buffer), strict=True)):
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
            own = own + [
                (Range(path, number, *span), colour)
                for part in code
                for span, colour in _tokens(line, *part, is_rules)
            ]
        end = 0
        # A name is told by what it means, before it is guessed from how it looks.
        for place, colour in sorted(own, key=lambda each: each[0].start):
            if end <= place.start < place.end:
                yield place, colour
                end = place.end


def _tokens(
    line: str, start: int, end: int, is_rules: bool
) -> Iterator[tuple[tuple[int, int], Colour]]:
    if not is_rules:
        edges = (start, "[["), (end - 2, "]]")
        yield from (((at, at + 2), "operator") for at, mark in edges if line.startswith(mark, at))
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
