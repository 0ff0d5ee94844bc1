"""The round bracket that opens a choice, a link or a command in a sentence."""

from collections.abc import Callable

from lark import Token

from turnto.messages import Message
from turnto.syntax import ast
from turnto.syntax.brackets import guards_at
from turnto.syntax.expressions import ExpressionReader
from turnto.syntax.grammar import ParseError, parse
from turnto.syntax.lines import Line
from turnto.syntax.parse_tree import Tree

_GUARDS_ARE = Message("syntax.guards-are")
_WORDS = {
    "guard_once": "once",
    "guard_repeat": "repeat",
    "guard_may": "may",
    "guard_must": "must",
    "guard_else": "otherwise",
    "guard_then": "then",
}


def read_guards(
    line: Line, begin: int, end: int, read_text: Callable[[Line, int, int], list[ast.Inline]]
) -> tuple[ast.Guards, int]:
    """And where they end."""
    if not (found := guards_at(line.text, begin, end)):
        return ast.NO_GUARDS, begin
    begin, close = found
    reader, guards = ExpressionReader(line, begin), ast.Guards()
    for worded in parse(line, begin, close, "guards", _GUARDS_ARE).children:
        guard, wording = worded.children
        key = _add(guards, guard, reader)
        if wording:
            quoted = wording.children[0]
            words = read_text(line, begin + quoted.start_pos + 1, begin + quoted.end_pos - 1)
            guards.wordings[key] = words if quoted[1:-1].strip() else []
    line.has_ties |= guards.looks_back or guards.must
    return guards, close


def _add(guards: ast.Guards, guard: Tree, reader: ExpressionReader) -> ast.Node | str:
    """Gives what its wording is kept under."""
    span = reader.span(guard)
    if word := _WORDS.get(guard.data):
        setattr(guards, word, True)
        return word
    head = guard.children[0]
    match guard.data:
        case "guard_if":
            guards.conditions.append(reader.condition(head))
            return guards.conditions[-1]
        case "guard_pay":
            guards.payments.append(reader.amount(head, dice=False))
            return guards.payments[-1]
        case "guard_outcome" if guards.outcomes:
            raise ParseError(span, "two-outcomes", Message("syntax.list-scores"))
        case "guard_outcome" if isinstance(head, Token):
            names = map(reader.name, guard.children)
            guards.outcomes = [ast.Outcome(each.span, None, each) for each in names]
        case "guard_outcome":
            scores = None if head.data == "otherwise" else [reader.score(head)]
            guards.outcomes = [ast.Outcome(span, scores, None)]
        case "guard_score" if guards.outcomes and (listed := guards.outcomes[0].scores):
            listed.append(reader.score(head))
        case "guard_score":
            raise ParseError(span, "unexpected", _GUARDS_ARE, found=span.text)
        case _:
            raise guard.unhandled()
    return "outcome"
