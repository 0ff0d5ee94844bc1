"""A chunk of source as characters, each known to be either the author's words or markup."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from turnto.diagnostics import Chunk, Span
from turnto.syntax import ast
from turnto.syntax.brackets import brackets_in
from turnto.syntax.lines import Line, read_lines
from turnto.syntax.story import Commands, parse_chunk
from turnto.syntax.traversal import nodes

Kind = Literal["t", "s", "(", ")", "m", "n", ""]
"""Text, a space in it, what opens and closes a link or a command, other markup, a line's end, and
nothing: a star of emphasis, or the backslash of an escape. As letters they can be searched."""

_CONTINUATION = re.compile(r"[^\S\n]*\\[^\S\n]*\n[^\S\n]*")
_BEFORE_QUOTED = re.compile(r"[^\"«“]*[\"«“]\s*")
_BEFORE_TITLE = re.compile(r"=\s+")
_BEFORE_CAPTION = re.compile(r"!\[")


class Cell(NamedTuple):
    kind: Kind
    sign: str
    source: str
    """How it is typed, perhaps with a backslash."""
    style: int = 0
    at: float = 0
    """Its offset in the chunk as it was. What is new stands between two of those."""
    is_touched: bool = False
    """It is new, or next to a change."""


def markup(source: str) -> list[Cell]:
    return [Cell("n" if sign == "\n" else "m", sign, sign) for sign in source]


def words_of(node: ast.Node) -> ast.Words | None:
    """What the author typed in it, if that is printed: prose, a title, a caption or a label."""
    match node:
        case ast.Words():
            return node
        case ast.Value(on_screen=False):
            return ast.Words(node.span, node.text)
        case ast.Page():
            return _words_after(_BEFORE_TITLE, node.span, node.title)
        case ast.Picture():
            return _words_after(_BEFORE_CAPTION, node.span, node.caption)
        case ast.Paragraph(title=text) | ast.Hero(title=text) | ast.Outcome(label=text):
            return _words_after(_BEFORE_QUOTED, node.span, text)
        case ast.Setting(name="title" | "author"):
            return _words_after(_BEFORE_QUOTED, node.span, node.value)
    return None


def _words_after(opening: re.Pattern[str], span: Span, text: str | None) -> ast.Words | None:
    found = opening.match(span.source_line, span.column - 1)
    return ast.Words(span._replace(column=found.end() + 1), text) if found and text else None


class Cells:
    """One for each character of a chunk, which is given a last line end."""

    def __init__(self, chunk: Chunk, commands: Commands) -> None:
        self.chunk, self.commands = chunk, commands
        self.text = text = "\n".join([*chunk.lines, ""])
        self._rows = [0, *(each.end() for each in re.finditer("\n", text))]
        self.lines = [*read_lines(chunk)]
        tree = parse_chunk(chunk, commands)
        held = [*nodes([tree.heading or tree.body, tree.settings])]
        self.faults = len(tree.findings)
        self.worded = sum(map(_has_words, held))
        """How many links, commands and choices have the author's words in place of Turnto's."""
        self.prose_rows = {each.line.number for each in held if type(each) is ast.Prose}
        self._kinds: list[Kind] = ["n" if sign == "\n" else "m" for sign in text]
        self._sources, self._signs = [*text], [*text]
        typed = filter(None, map(words_of, held))
        self._places = {self.offset(each.span): [*self._mark_words(each)] for each in typed}
        self.brackets = dict(self._mark_brackets())
        """From where each link or command in a sentence begins, to where it ends."""
        styles, offsets = self._mark_stars(), range(len(text))
        self.cells = [*map(Cell, self._kinds, self._signs, self._sources, styles, offsets)]

    def offset(self, span: Span) -> int:
        return self._rows[span.row - 1] + span.column - 1

    def places(self, words: ast.Node) -> list[int]:
        """The cell of each of its characters."""
        return self._places.get(self.offset(words.span), [])

    def line_at(self, offset: float) -> Line | None:
        return next((x for x in reversed(self.lines) if self._rows[x.number - 1] <= offset), None)

    def extent(self, line: Line) -> range:
        """With its indent, any lines that a backslash adds, and its end."""
        return range(self._rows[line.number - 1], self._rows[line.pieces[-1][1]])

    def indent(self, line: Line) -> str:
        return self.chunk.lines[line.number - 1][: line.column - 1]

    def _mark_words(self, words: ast.Words) -> Iterator[int]:
        text, at = self.text, self.offset(words.span)
        if "\\" not in text[at : at + len(words.text) + 1] and text.startswith(words.text, at):
            self._kinds[at : at + len(words.text)] = (
                "s" if sign.isspace() else "t" for sign in words.text
            )
            yield from range(at, at + len(words.text))
            return
        for sign in words.text:
            if sign == " " and (joined := _CONTINUATION.match(text, at)):
                end = joined.end()
            elif text.startswith(f"\\{sign}", at):
                end = at + 2
            elif text.startswith(sign, at):
                end = at + 1
            else:
                return
            self._kinds[at:end] = [""] * (end - at)
            self._kinds[at] = "s" if sign.isspace() else "t"
            self._sources[at], self._signs[at] = text[at:end], sign
            yield at
            at = end

    def _mark_brackets(self) -> Iterator[tuple[int, int]]:
        for line in (each for each in self.lines if "[[" in each.text):
            own = self.extent(line)
            joined = self.text[own.start : own.stop].replace("\n", " ")
            for (start, end), _, (first, last), _ in brackets_in(joined):
                for at in (each for each in own[start:end] if self._kinds[each] in ("m", "n")):
                    if not first <= at - own.start < last:
                        self._kinds[at] = "(" if at - own.start < first else ")"
                yield own.start + start, own.start + end

    def _mark_stars(self) -> list[int]:
        """A star that touches words, and is not one of them, turns a style on or off."""
        kinds, styles, style = self._kinds, [0] * len(self.text), 0
        stars = "".join(x if kind == "m" else " " for x, kind in zip(self.text, kinds, strict=True))
        for start, end in (each.span() for each in re.finditer(r"\*{1,3}", stars)):
            if {kinds[start - 1], kinds[end]} & {"t", "s", "(", ")", ""}:
                kinds[start:end] = [""] * (end - start)
                style ^= end - start
                styles[end:] = [style] * (len(styles) - end)
        return styles


def _has_words(node: ast.Node) -> bool:
    match node:
        case ast.Link(words=words) | ast.Mechanic(words=words) | ast.Choice(parts=words):
            return bool(words)
    return isinstance(node, ast.StatementBase | ast.Branch) and bool(node.wording)
