"""A paragraph's prose as one string, with its markup blanked out so that positions still hold."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from turnto.diagnostics import Span
from turnto.model.summary import Summary
from turnto.recognition.dismissals import dismissed_in
from turnto.syntax import ast
from turnto.syntax.brackets import brackets_in
from turnto.syntax.lines import Line

LINK = "\ue000"
"""Stands where a link prints its number."""

_MARKUP = re.compile(r"!\[[^\[\]]*\]\([^()]*\)|\\(?=\W)|\*")
_SENTENCE_END = re.compile(rf"[.!?…]+[ '\"”»)]*(?= [^\w\n{LINK}]*[A-ZА-ЯЁ0-9]|$)|;|\n", re.M)
_SPEECH = re.compile(
    r"(?<!\w)(?:[“\"][^\n“”\"]{25,}[”\"]|«[^\n«»]{25,}»|['‘]\w[^\n]{25,}?[.,!?…]['’](?!\w))"
)


class Stretch(NamedTuple):
    start: int
    end: int

    def holds(self, position: int) -> bool:
        return self.start <= position < self.end

    def overlaps(self, other: "Stretch") -> bool:
        return self.start < other.end and other.start < self.end


class Link(NamedTuple):
    """A link or a choice."""

    at: int
    """Where its `LINK` is."""
    opening: int
    """Where its guards begin, or would."""
    guards: ast.Guards


class Text:
    """Each line of prose, row of a table and choice is a line of it."""

    def __init__(self, section: Summary) -> None:
        self.section = section
        self.lines = [
            each
            for each in section.clauses
            if isinstance(each, ast.Prose | ast.Choice) and not each.said
        ]
        self.lines = [*{id(each.line): each for each in self.lines}.values()]
        self.links: list[Link] = []
        self.enforced: list[Stretch] = []
        """The words that have commands."""
        self.dismissed: list[Stretch] = []
        """The words that the author has said are no mechanic."""
        self.starts = [0]
        """Of each line, and then of the one that would follow."""
        blanked = []
        for each in self.lines:
            blanked.append(self._blanked(each, self.starts[-1]))
            self.starts.append(self.starts[-1] + len(each.line.text) + 1)
        self.source = "\n".join(each.line.text for each in self.lines)
        self.plain = "\n".join(blanked)
        self.folded = folded(self.plain)
        self.whole = Stretch(0, len(self.plain))
        self.dismissed += filter(None, map(self.stretch_of, dismissed_in(section.chunk)))

    def stretch_of(self, span: Span) -> Stretch | None:
        """None unless it is in a line of prose or a choice."""
        for start, line in zip(self.starts, (each.line for each in self.lines), strict=False):
            if any(row == span.row for _, row, _ in line.pieces):
                return Stretch(*(start + each for each in _within(line, span)))
        return None

    def _blanked(self, statement: ast.Prose | ast.Choice, start: int) -> str:
        line = statement.line
        kept = [*_MARKUP.sub(lambda each: " " * len(each[0]), line.text)]
        if isinstance(statement, ast.Choice):
            words = [_within(line, each.span) for each in statement.parts] or [Stretch(2, 2)]
            _keep_only(kept, Stretch(0, len(kept)), Stretch(words[0].start, words[-1].end))
            kept[-1] = LINK
            self.links.append(Link(start + len(kept) - 1, start + line.content, statement.guards))
            return "".join(kept)
        marks = {_within(line, each.span).start: each for each in statement.shown}
        for (begin, end), _, words_at, _ in brackets_in(line.text):
            _keep_only(kept, Stretch(begin, end), Stretch(*words_at))
            if isinstance(mark := marks.get(begin), ast.Link):
                kept[end - 1] = LINK
                self.links.append(Link(start + end - 1, start + begin + 2, mark.guards))
            elif isinstance(mark, ast.Mechanic):
                settled = self.enforced if mark.effect.lines else self.dismissed
                settled.append(Stretch(start + begin, start + end))
        return "".join(kept)

    def words(self, stretch: Stretch) -> str:
        """As they are printed."""
        return " ".join(self.plain[stretch.start : stretch.end].split())

    def trimmed(self, stretch: Stretch) -> Stretch:
        """From its first letter or figure to its last."""
        found = re.search(r"(?s)\w(?:.*\w)?", self.plain[stretch.start : stretch.end])
        start, end = found.span() if found else (0, 0)
        return Stretch(stretch.start + start, stretch.start + end)

    def index_at(self, position: int) -> int:
        """Of the line."""
        return bisect_right(self.starts, position) - 1

    def line_at(self, position: int) -> Stretch:
        index = self.index_at(position)
        return Stretch(self.starts[index], self.starts[index + 1] - 1)

    def span(self, stretch: Stretch) -> Span:
        """Of as much of it as stands on one line of the source."""
        index = self.index_at(stretch.start)
        line, start = self.lines[index].line, self.starts[index]
        return line.span(stretch.start - start, min(stretch.end - start, len(line.text)))

    @cached_property
    def sentences(self) -> list[Stretch]:
        """A semicolon or the end of a line also ends one."""
        ends = [*(each.end() for each in _SENTENCE_END.finditer(self.plain)), len(self.plain)]
        found = (Stretch(*each) for each in zip([0, *ends], ends, strict=False))
        return [each for each in found if self.plain[each.start : each.end].strip()]

    def sentence_at(self, position: int) -> Stretch:
        return self.sentences[bisect_right(self.sentences, position, key=lambda x: x.start) - 1]

    def is_speech(self, position: int) -> bool:
        return any(each.holds(position) for each in self._speeches)

    @cached_property
    def _speeches(self) -> list[Stretch]:
        return [Stretch(*each.span()) for each in _SPEECH.finditer(self.plain)]

    @cached_property
    def commands(self) -> set[tuple[str, str]]:
        """What the paragraph does outside its sentences, each as a `Command` says it."""
        prices = (each.name.key for link in self.links for each in link.guards.payments)
        own = (found for each in self.section.clauses for found in _commands(each))
        return {*own, *(("lose", key) for key in prices)}


def folded(text: str) -> str:
    """For matching. Unlike `names.fold`, it keeps the length."""
    return text.replace("İ", "I").lower().replace("ё", "е").replace("’", "'")


def _within(line: Line, span: Span) -> Stretch:
    offset, _, column = next(each for each in line.pieces if each[1] == span.row)
    return Stretch(start := offset + span.column - column, start + span.length)


def _keep_only(letters: list[str], whole: Stretch, words: Stretch) -> None:
    for start, end in ((whole.start, words.start), (words.end, whole.end)):
        letters[start:end] = " " * (end - start)


def _commands(clause: object) -> Iterator[tuple[str, str]]:
    if not isinstance(clause, ast.StatementBase) or clause.said:
        return
    if isinstance(clause, ast.Change):
        yield from ((clause.verb, each.name.key) for each in clause.amounts)
    elif isinstance(clause, ast.Set):
        yield from ((verb, clause.name.key) for verb in ("set", "gain", "lose"))
    elif isinstance(clause, ast.RuleCall) and clause.call.routine:
        yield clause.call.routine.name.key, ""
    elif isinstance(clause, ast.Let) and isinstance(clause.value, ast.Number):
        yield "let", clause.name.key
    elif isinstance(clause, ast.Roll | ast.Let):
        yield from (("roll", ""), ("let", ""))
    elif isinstance(clause, ast.End):
        yield "end", clause.ending
