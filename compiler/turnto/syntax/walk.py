"""A `.walk` file as a list of steps."""

from dataclasses import dataclass, field
from typing import Any

from turnto.diagnostics import Finding, Span
from turnto.syntax import ast
from turnto.syntax.expressions import Fragment
from turnto.syntax.grammar import Unreadable, example, parse
from turnto.syntax.lines import Line, read_lines


@dataclass(frozen=True)
class Step:
    kind: str
    """The name of its rule in `walk.lark`."""
    span: Span
    words: str = ""
    numbers: tuple[int, ...] = ()
    condition: ast.Condition | None = None


@dataclass
class Walk:
    steps: list[Step] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)


def parse_walk(path: str, text: str) -> Walk:
    walk = Walk()
    for line in read_lines(path, text.split("\n")):
        try:
            walk.steps.append(_step(line))
        except Unreadable as error:
            walk.findings.append(error.finding)
    return walk


def _step(line: Line) -> Step:
    tree: Any = parse(line, 0, len(line.text), "step", example("step"), grammar="walk")
    fragment = Fragment(line, 0)
    if tree.data == "step":
        tree = tree.children[0]
    kind, parts, span = str(tree.data), tree.children, line.span()
    if kind in ("seed", "throws"):
        return Step(kind, span, numbers=tuple(map(fragment.integer, parts)))
    if kind == "type":
        sign = "" if parts[0] is None else "-" if parts[0].type == "MINUS" else "+"
        return Step(kind, span, sign, (fragment.integer(parts[1]),))
    if kind == "condition":
        return Step(kind, span, condition=fragment.condition(parts[0]))
    return Step(kind, span, parts[0].type.lower() if kind == "ending" else str(parts[0]))
