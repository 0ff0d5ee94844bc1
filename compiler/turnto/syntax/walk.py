"""A `.walk` file as a list of steps."""

import re
from dataclasses import dataclass, field, replace
from typing import Any

from lark import Token

from turnto.diagnostics import Chunk, Finding, Span
from turnto.messages import Message
from turnto.syntax import ast
from turnto.syntax.expressions import ExpressionReader
from turnto.syntax.grammar import ParseError, example, parse
from turnto.syntax.keywords import pattern
from turnto.syntax.lines import Line, read_lines

_ABOUT_CELLS = re.compile(r"(\w+\s+){0,2}(cell|клетк[аи])\b", re.IGNORECASE)
_ABOUT_SHEET = re.compile(r"(\w+\s+){1,3}(sheet|листе?)\b", re.IGNORECASE)
_SETTING = re.compile(pattern("start", "given", "set"), re.IGNORECASE)


@dataclass(frozen=True)
class Step:
    kind: str
    """The name of its rule in `walk.lark`."""
    span: Span
    words: str = ""
    numbers: tuple[int, ...] = ()
    """Of an `area`: its first and last column, and its first and last row."""
    condition: ast.Condition | None = None
    negated: bool = False
    cell: tuple[int, int] | None = None
    """The column and row of the choice that is meant."""
    entry: tuple[str, ...] = ()
    """The row, the column and the value that are expected on the sheet."""
    name: ast.Name | None = None
    """What is given or set."""


@dataclass
class Walk:
    steps: list[Step] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)


def parse_walk(path: str, text: str) -> Walk:
    walk = Walk()
    for line in read_lines(Chunk(path, text.split("\n"))):
        try:
            walk.steps.append(_step(line))
        except ParseError as error:
            walk.findings.append(error.finding)
    return walk


def _step(line: Line) -> Step:
    tree: Any = parse(line, 0, len(line.text), "step", _hint(line), grammar="walk")
    reader = ExpressionReader(line, 0)
    if tree.data == "step":
        tree = tree.children[0]
    kind, parts, span = str(tree.data), tree.children, line.span()
    if parts and isinstance(parts[0], Token) and parts[0].type.startswith("NO_"):
        return replace(_built(kind, parts[1:], span, reader), negated=True)
    return _built(kind, parts, span, reader)


def _built(kind: str, parts: list[Any], span: Span, reader: ExpressionReader) -> Step:
    if kind in ("seed", "throws"):
        return Step(kind, span, numbers=tuple(map(reader.integer, parts)))
    if kind == "type":
        sign = "" if parts[0] is None else "-" if parts[0].type == "MINUS" else "+"
        return Step(kind, span, sign, (reader.integer(parts[1]),))
    if kind in ("given", "set"):
        value = reader.integer(parts[3]) * (-1 if parts[2] else 1)
        return Step(kind, span, numbers=(value,), name=reader.name(parts[0]))
    if kind == "condition":
        return Step(kind, span, condition=reader.condition(parts[0]))
    if kind in ("choose_cell", "choice_cell"):
        x, _, y, _ = _bounds(parts[0], reader)
        return Step(kind.removesuffix("_cell"), span, str(parts[1] or ""), cell=(x, y))
    if kind == "area":
        return Step(kind, span, str(parts[1]), _bounds(parts[0], reader))
    if kind == "no_dice":
        return Step(kind, span)
    if kind == "sheet" and (entry := _entry(parts[0])):
        return Step("entry", span, str(parts[0]), entry=entry)
    return Step(kind, span, parts[0].type.lower() if kind == "ending" else str(parts[0]))


def _bounds(token: Token, reader: ExpressionReader) -> tuple[int, ...]:
    """The least and the greatest of the columns, and then of the rows."""
    bounds: list[int] = []
    for side in re.split(r"[\s:]+", token):
        ends = [reader.integer(token, digits) for digits in re.findall("[0-9]+", side)]
        bounds += min(ends), max(ends)
    return tuple(bounds)


def _entry(words: str) -> tuple[str, ...]:
    """The three parts of `row, column = value`, or nothing if the words are not so."""
    place, _, value = words.partition("=")
    row, _, column = place.rpartition(",")
    entry = row.strip(), column.strip(), value.strip()
    return entry if all(entry) else ()


def _hint(line: Line) -> Message:
    for name, words in (("cell", _ABOUT_CELLS), ("sheet", _ABOUT_SHEET), ("set", _SETTING)):
        if words.match(line.text):
            return Message("syntax.write-it-so", example=Message(f"walks.example-{name}"))
    return example("step")
