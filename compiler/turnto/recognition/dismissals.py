"""The comments by which an author says that some words are no mechanic.

Such a comment quotes printed words, so it outlasts other edits and any markup around them.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from turnto.diagnostics import Chunk, Span
from turnto.messages import Message
from turnto.names import fold
from turnto.recognition.proposals import Patch, Proposal
from turnto.resources import LANGUAGES
from turnto.syntax.brackets import brackets_in, trim
from turnto.syntax.lines import read_lines

_WORD = re.compile(r"[^\W_]+")
_MARKS = re.compile(r"\\(?=\W|$)|(?<!\\)\*")


class Piece(NamedTuple):
    start: int
    end: int
    role: Literal["words", "link", "mechanic"]


def printed_pieces(line: str) -> Iterator[Piece]:
    """A source line without its brackets, guards and commands."""
    at = 0
    for each in brackets_in(line):
        yield Piece(at, each.whole[0], "words")
        (start, end), at = each.words, each.whole[1]
        if each.commands:
            yield Piece(start, end, "mechanic")
        else:
            yield Piece(*((start, end) if start < end else trim(line, start, at - 2)), "link")
    yield Piece(at, len(line), "words")


def unmarked(source: str) -> str:
    """Without the stars of emphasis and the backslashes of escapes."""
    return _MARKS.sub("", source)


def printed_words(span: Span) -> str:
    line, first = span.source_line, span.column - 1
    pieces = printed_pieces(line)
    parts = (line[max(start, first) : min(end, first + span.length)] for start, end, _ in pieces)
    return " ".join(unmarked("".join(parts)).split())


def dismissal(span: Span, language: str) -> Patch:
    """The comment, above the line of those words."""
    chunk = span.chunk
    row = max((each.number for each in read_lines(chunk) if each.number <= span.row), default=1)
    quoted = printed_words(span)
    nth = 1 + sum((row, 0) < each[1:3] < span[1:3] for each in _runs(_words(chunk), quoted))
    comment = Message("review.dismissed", words=quoted).render(language) + f" ({nth})" * (nth > 1)
    line = chunk.lines[row - 1]
    return Patch(row, 0, 0, f"{line[: len(line) - len(line.lstrip())]}// {comment}\n")


def undismissed(proposals: Iterable[Proposal]) -> list[Proposal]:
    """Most of the words will do, since what is read as one mechanic can change with its context."""

    def is_dismissed(span: Span) -> bool:
        others = [_starts(each) for each in dismissed_in(span.chunk) if each.row == span.row]
        own = _starts(span) if others else set()
        return any(2 * len(own & each) > max(len(own), len(each)) for each in others)

    return [each for each in proposals if not is_dismissed(each.span)]


def _starts(span: Span) -> set[int]:
    """Of its printed words."""
    line, within = span.source_line, range(span.column - 1, span.column - 1 + span.length)
    words = (x for start, end, _ in printed_pieces(line) for x in _WORD.finditer(line, start, end))
    return {each.start() for each in words if each.start() in within}


@lru_cache(maxsize=1 << 12)
def dismissed_in(chunk: Chunk) -> list[Span]:
    lines = enumerate(chunk.lines, 1)
    comments = [(row, x) for row, line in lines if "//" in line and (x := _comment().match(line))]
    words, found = _words(chunk) if comments else [], []
    for row, comment in comments:
        runs = _runs(words, comment["words"])
        # If the words are no longer below the comment, they have been moved within the paragraph.
        runs = [each for each in runs if each.row > row] or runs
        found += runs[int(comment["nth"] or 1) - 1 :][:1] or runs[-1:]
    return found


@cache
def _comment() -> re.Pattern[str]:
    phrases = (Message("review.dismissed", words="").render(each) for each in LANGUAGES)
    openings = "|".join(re.escape(each.partition(":")[0]) for each in phrases)
    return re.compile(rf"(?i)\s*//\s*(?:{openings}):(?P<words>.*?)(?:\((?P<nth>\d{{1,4}})\))?\s*$")


def _words(chunk: Chunk) -> list[Span]:
    return [
        Span(chunk, row, each.start() + 1, len(each[0]))
        for row, line in enumerate(chunk.lines, 1)
        if not line.lstrip().startswith("//")
        for start, end, _ in printed_pieces(line)
        for each in _WORD.finditer(line, start, end)
    ]


def _runs(words: list[Span], quoted: str) -> list[Span]:
    """Each place where those words stand within one line."""
    keys, wanted = [fold(each.text) for each in words], _WORD.findall(fold(quoted))
    return [
        first._replace(length=last.column + last.length - first.column)
        for at, (first, last) in enumerate(zip(words, words[len(wanted) - 1 :], strict=False))
        if wanted and first.row == last.row and keys[at : at + len(wanted)] == wanted
    ]
