"""The lines that only `! hero` has: ready-made heroes, rolled ones, and what points can buy."""

import re

from lark import Token

from turnto.messages import Message
from turnto.names import fold
from turnto.syntax import ast
from turnto.syntax.brackets import trim
from turnto.syntax.commands import CommandReader
from turnto.syntax.grammar import ParseError, example
from turnto.syntax.keywords import by_spelling
from turnto.syntax.lines import Line
from turnto.syntax.parse_tree import Tree
from turnto.syntax.prose import read_text

_TERMS = by_spelling(("cost", "times"))
_MARKS = re.compile(r"\\.|(?P<colon>:)")


def read_ready_hero(line: Line) -> ast.ReadyHero:
    """`* Priest: COMBAT = 2, mace`. Its name may have colons, since what it gives has none."""
    colons = [each.start() for each in _MARKS.finditer(line.text, line.content) if each["colon"]]
    name = read_text(line, *trim(line.text, line.content, colons[-1])) if colons else []
    if not name:
        raise ParseError(line.span(), "not-a-hero", example("ready-hero"))
    reader = CommandReader(line)
    reader.offset = colons[-1] + 1
    given = reader.parse("gifts", "ready-hero").children
    return ast.ReadyHero(line.span(), _gifts(reader, given), parts=name)


def read_rolled_hero(line: Line) -> ast.RolledHero:
    """`? 2-6: SKILL = 8, STAMINA = 22`."""
    reader = CommandReader(line)
    scores, gifts = reader.parse("rolled", "rolled-hero").children
    return ast.RolledHero(line.span(), reader.scores(scores), None, _gifts(reader, gifts.children))


def _gifts(reader: CommandReader, parts: list[Tree]) -> ast.Block:
    given: ast.Block = []
    for part in parts:
        if part.data == "attribute":
            token, _, value = part.children
            name = reader.name(token)
            if any(isinstance(each, ast.Set) and each.name.key == name.key for each in given):
                raise ParseError(name.span, "limit-twice", found=name.text)
            given.append(ast.Set(reader.span(part), name, reader.expression(value)))
        else:
            given.append(ast.Change(reader.span(part), "gain", [reader.amount(part)]))
    return given


def read_spend(line: Line) -> ast.Spend:
    reader = CommandReader(line)
    points, gifts = reader.parse("command", "spend").children
    wares = _wares(reader, gifts.children) if gifts else []
    return ast.Spend(line.span(), points=reader.expression(points), wares=wares)


def read_wares(line: Line) -> list[ast.Ware]:
    """A line under `! spend`."""
    reader = CommandReader(line)
    return _wares(reader, reader.parse("gifts", "wares").children)


def _wares(reader: CommandReader, parts: list[Tree]) -> list[ast.Ware]:
    terms: dict[str, int] = {}
    for token, _, value in (each.children for each in parts if each.data == "attribute"):
        term, number = _TERMS.get(fold(token)), value.children[0]
        if term is None:
            raise ParseError(reader.span(token), "unexpected", example("wares"), found=token)
        if term in terms:
            raise ParseError(reader.span(token), "limit-twice", found=token)
        is_number = value.data == "number" and isinstance(number, Token)
        terms[term] = reader.integer(number) if is_number else 0
        if not terms[term]:
            raise ParseError(reader.span(value), "not-above-zero", found=token)
    amounts = [reader.amount(each) for each in parts if each.data != "attribute"]
    if not amounts:
        raise ParseError(reader.line.span(), "nothing-to-buy", Message("syntax.terms-go"))
    return [ast.Ware(each.span, each, terms.get("cost", 1), terms.get("times")) for each in amounts]
