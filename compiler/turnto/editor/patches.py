"""Takes the faulty lines out of a copy of a file, and marks where play has to stop."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from turnto.diagnostics import Chunk, Diagnostic
from turnto.syntax import ast
from turnto.syntax.brackets import Stretch, brackets_in, guards_at
from turnto.syntax.grammar import command_word
from turnto.syntax.keywords import pattern
from turnto.syntax.lines import ARROW, Line, read_lines
from turnto.syntax.recovery import first_word

STOP = "\U0010fffd"
"""A character of no script. With a number, it makes the line of prose that stands for a stop."""
STAND_IN = "turnto_stop_"
"""Begins the name of a paragraph that holds nothing but a stop."""

_HEADINGS = ("heading", "page")
_NOT_WORDS = re.compile(rf"{ARROW}.*|[\[\]{{}}*\\]")
_OUTCOME = re.compile(
    rf"[(,]\s*(\?[^,()]+?(?:,\s*-?[0-9][^,()]*?)*|{pattern('else')})"
    rf"\s*(?:,(?!\s*-?[0-9])|\)|\b{pattern('as')})",
    re.IGNORECASE,
)


@dataclass
class Patch:
    """One file. Every line keeps its number, but for those of pages after the last paragraph."""

    lines: list[str]
    _stand_ins: list[str] = field(default_factory=list)
    _stand_ins_at: int = 0
    _read: list[Line] = field(default_factory=list)

    def text(self) -> str:
        """Stand-ins go before the back pages, which would otherwise cease to be the last."""
        at = len(self.lines)
        for row in reversed(range(at if self._stand_ins else 0)):
            if (kind := self._kind(row)) == "heading":
                break
            at = row if kind == "page" else at
        self._stand_ins_at = at
        return "\n".join([*self.lines[:at], *self._stand_ins, *self.lines[at:]])

    def own_line(self, number: int) -> int | None:
        """Of a line of the last `text`. None for one of a stand-in."""
        beyond = number - self._stand_ins_at
        if beyond <= 0 or not self._stand_ins:
            return number
        return number - len(self._stand_ins) if beyond > len(self._stand_ins) else None

    def begin_round(self, numbers: Iterable[int] | None) -> None:
        """Reads the sections that hold those lines, with the headings after them. None is all."""
        wanted = self.lines if numbers is None else [""] * len(self.lines)
        for number in numbers or ():
            above, below = reversed(range(number)), range(number, len(self.lines))
            first = next((row for row in above if self._kind(row) in _HEADINGS), 0)
            end = next((row + 1 for row in below if self._kind(row) in _HEADINGS), None)
            wanted[first:end] = self.lines[first:end]
        self._read = [*read_lines(Chunk("", wanted))]

    def _kind(self, row: int) -> str:
        return next((each.kind for each in read_lines(Chunk("", [self.lines[row]]))), "")

    def line_at(self, number: int) -> Line | None:
        return next((each for each in reversed(self._read) if _first(each) < number), None)

    def section_of(self, line: Line) -> Line | None:
        above = (each for each in reversed(self._read) if _first(each) <= _first(line))
        return next((each for each in above if each.kind in _HEADINGS), None)

    def parent_of(self, line: Line) -> Line | None:
        for each in (each for each in reversed(self._read) if _first(each) < _first(line)):
            if each.kind in _HEADINGS:
                break
            if each.indent < line.indent and each.kind not in ("prose", "break"):
                return each
        return None

    def stand_in(self, stop: int) -> str:
        self._stand_ins += [f"== {STAND_IN}{stop}", f"{STOP}{stop}", "! end"]
        return f"{STAND_IN}{stop}"

    def redirect(self, fault: Diagnostic, number: int, stop: int) -> None:
        """A link that leads nowhere can still be taken."""
        text, start = self.lines[number - 1], fault.column - 1
        self.lines[number - 1] = text[:start] + self.stand_in(stop) + text[start + fault.length :]

    def stop_gently(self, line: Line, stop: int) -> None:
        """A choice or an `else` stops only the play that takes it.

        Guards that name outcomes stay, or the roll above would be faulty for lack of them.
        """
        if line.kind == "choice":
            guards = guards_at(line.text, line.content, len(line.text))
            words = _NOT_WORDS.sub("", line.text[guards[1] if guards else line.content :]).strip()
            self.replace(line, f"* {_outcome_in(line, guards)} ⚠ {words} -> {self.stand_in(stop)}")
        elif line.kind == "prose":
            kept = (_outcome_in(line, each.guards) for each in brackets_in(line.text))
            self.replace(line, f"{STOP}{stop}" + "".join(f" [[{x} . !]]" for x in kept if x))
        elif is_else(line):
            self.replace(line, f"! else -> {self.stand_in(stop)}")
        else:
            self.stop(line, stop)

    def stop(self, line: Line, stop: int) -> None:
        self.replace(line, f"{STOP}{stop}")

    def redeclare(self, line: Line, declarations: list[ast.Declaration]) -> None:
        """By name alone, which is all that most of them need."""
        names = ", ".join(each.name.text for each in declarations)
        self.replace(line, f"! {declarations[0].kind} {names}")

    def replace(self, line: Line, text: str = "") -> None:
        """With the block under it."""
        takes_block = line.kind not in _HEADINGS and (line.kind != "prose" or not text)
        ends = (
            each
            for each in self._below(line)
            if not takes_block or each.indent <= line.indent or each.kind in _HEADINGS
        )
        self._clear(line, next(ends, None))
        self.lines[_first(line)] = " " * line.indent + text if text else ""

    def remove_section(self, heading: Line) -> None:
        ends = (each for each in self._below(heading) if each.kind in _HEADINGS)
        self._clear(heading, next(ends, None))

    def remove_declaration(self, line: Line) -> Line:
        """All of the rule, function or other declaration of a rules file that the line is in."""
        above = (each for each in reversed(self._read) if _first(each) <= _first(line))
        head = next((each for each in above if not each.indent), self._read[0])
        self._clear(head, next((each for each in self._below(head) if not each.indent), None))
        return head

    def _below(self, line: Line) -> list[Line]:
        return [each for each in self._read if _first(each) > _first(line)]

    def _clear(self, first: Line, following: Line | None) -> None:
        start, end = _first(first), _first(following) if following else len(self.lines)
        self.lines[start:end] = [""] * (end - start)


def _outcome_in(line: Line, guards: Stretch | None) -> str:
    """Those guards with nothing but their outcome, or the `else` that may stand for some."""
    found = _OUTCOME.search(line.text, *guards) if guards else None
    return f"({found[1]})" if found else ""


def is_else(line: Line) -> bool:
    return line.kind == "command" and command_word(first_word(line)) == "else"


def _first(line: Line) -> int:
    return line.number - 1
