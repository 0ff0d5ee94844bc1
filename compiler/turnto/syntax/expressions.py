"""The parser's trees of expressions, conditions and guards as typed nodes."""

import re
from collections.abc import Callable
from typing import Any, TypeVar

from lark import Token

from turnto.diagnostics import Span
from turnto.limits import LARGEST_INTEGER, MOST_DICE, MOST_SIDES
from turnto.messages import Message
from turnto.names import fold
from turnto.syntax import ast
from turnto.syntax.grammar import ParseError, example
from turnto.syntax.keywords import by_spelling
from turnto.syntax.lines import Line, unescape
from turnto.syntax.parse_tree import Tree

_Value = TypeVar("_Value")
_MOST_DIGITS = len(str(LARGEST_INTEGER))
_GROUP_WORDS = by_spelling(("any", "of"))
_CONDITIONS = ("has", "has_group", "negated", "all_of", "any_of", "compare")

OPERATORS = {
    "PLUS": "+",
    "MINUS": "-",
    "TIMES": "*",
    "DIVIDE": "/",
    "EQUAL": "=",
    "UNEQUAL": "!=",
    "LESS": "<",
    "MORE": ">",
    "AT_MOST": "<=",
    "AT_LEAST": ">=",
}


def as_number(test: ast.Condition) -> ast.IfElse:
    return ast.IfElse(test.span, test, ast.Number(test.span, 1), ast.Number(test.span, 0))


class ExpressionReader:
    """Builds the nodes for the code that begins at `offset` in a line."""

    def __init__(self, line: Line, offset: int) -> None:
        self.line = line
        self.offset = offset

    def span(self, part: Token | Tree) -> Span:
        if part.start_pos is None or not part.end_pos:
            return self.line.span()
        return self.line.span(self.offset + part.start_pos, self.offset + part.end_pos)

    def name(self, token: Token) -> ast.Name:
        return ast.Name(self.span(token), str(token))

    def target(self, tree: Tree) -> ast.Target:
        return ast.Target(
            self.span(tree), "/".join(filter(None, tree.children)), self.line.chunk.home
        )

    def integer(self, token: Token, digits: str | None = None) -> int:
        digits = (token if digits is None else digits).lstrip("0") or "0"
        if len(digits) > _MOST_DIGITS or int(digits) > LARGEST_INTEGER:
            raise ParseError(self.span(token), "number-too-large")
        return int(digits)

    def expression(self, tree: Tree, *, dice: bool = True) -> ast.Expression:
        span = self.span(tree)
        parts = tree.children
        match tree.data:
            case "number":
                return ast.Number(span, self.integer(parts[0]))
            case "name":
                return ast.Name(span, str(parts[0]))
            case "dice" if dice:
                return self._dice(parts[0])
            case "dice":
                raise ParseError(span, "no-dice-here", Message("syntax.roll-first"))
            case "arithmetic":
                left = self.expression(parts[0], dice=dice)
                right = self.expression(parts[2], dice=dice)
                return ast.Arithmetic(span, OPERATORS[parts[1].type], left, right)
            case "sign":
                operand = self.expression(parts[1], dice=dice)
                if parts[0].type == "PLUS":
                    return operand
                if isinstance(operand, ast.Number):
                    return ast.Number(span, -operand.value)
                return ast.Arithmetic(span, "-", ast.Number(span, 0), operand)
            case "member" if parts[0].data == "name":
                self.line.has_calls = True
                return ast.Member(span, self.name(parts[0].children[0]), self.name(parts[1]))
            case "call":
                self.line.has_calls = True
                passed = self.arguments(parts[1], lambda each: self.passed(each, dice=dice))
                return ast.Call(span, self.name(parts[0]), passed, may_roll=dice)
            case "if_else":
                then, otherwise = (self.expression(each, dice=dice) for each in parts[::2])
                return ast.IfElse(span, self.condition(parts[1]), then, otherwise)
            case "member" | "quoted" | "listing" | "text" | "index" | "record":
                raise ParseError(span, "not-a-number")
        if tree.data not in _CONDITIONS:
            raise tree.unhandled()
        return as_number(self.condition(tree))

    def passed(self, tree: Tree, *, dice: bool = True) -> ast.Passed:
        parts = tree.children
        if tree.data == "quoted":
            return ast.Quoted(self.span(tree), unescape(parts[0][1:-1]).strip())
        if tree.data == "numbered":
            return ast.Quoted(self.span(tree), str(parts[0]))
        if tree.data == "listing":
            return ast.Listing(self.span(tree), [self.passed(part, dice=dice) for part in parts])
        if tree.data == "any_of" and all(part.data == "name" for part in parts):
            self.line.has_calls = True
            names = (self.name(part.children[0]) for part in parts)
            return ast.Alternatives(self.span(tree), [ast.Handle(own.span, own) for own in names])
        return (
            self.condition(tree) if tree.data in _CONDITIONS else self.expression(tree, dice=dice)
        )

    def arguments(self, tree: Any, read: Callable[[Any], _Value]) -> list[ast.Argument[_Value]]:
        arguments = []
        for argument in tree.children if tree else ():
            name, *_, value = argument.children
            source = self.line.text[self.offset + value.start_pos : self.offset + value.end_pos]
            named = self.name(name) if name else None
            arguments.append(ast.Argument(self.span(argument), named, read(value), source))
        return arguments

    def condition(self, tree: Tree) -> ast.Condition:
        span = self.span(tree)
        parts = tree.children
        match tree.data:
            case "has" if parts[1].data == "name":
                return ast.Has(span, self.name(parts[1].children[0]))
            case "has" if parts[1].data == "call":
                return ast.any_held(self._group(parts[1]))
            case "has_group" if self.names_group(tree):
                return ast.any_held(self._group(parts[2]))
            case "has_group" if parts[2].data == "name":
                group = self._group(Tree("name", [parts[1]]))
                group.arguments.append(ast.word_argument(self.name(parts[2].children[0])))
                return ast.any_held(group)
            case "has_group":
                raise self.surplus(tree, "if")
            case "has":
                raise ParseError(self.span(parts[1]), "name-wanted", example("if"))
            case "negated":
                return ast.Not(span, self.condition(parts[1]))
            case "all_of":
                return ast.Logic(span, "and", [self.condition(part) for part in parts])
            case "any_of":
                return ast.Logic(span, "or", [self.condition(part) for part in parts])
            case "compare":
                left = self.expression(parts[0], dice=False)
                right = self.expression(parts[2], dice=False)
                return ast.Comparison(span, OPERATORS[parts[1].type], left, right)
            case "call":
                call = self.expression(tree, dice=False)
                assert isinstance(call, ast.Call)
                return ast.Holds(span, call)
            case "name":
                hint = Message("syntax.has-or-compare", name=parts[0])
                raise ParseError(span, "condition-wanted", hint)
        raise ParseError(span, "condition-wanted", Message("syntax.compare-it"))

    def amount(self, tree: Tree, *, dice: bool = True) -> ast.Amount:
        parts = tree.children
        if tree.data not in ("amount", "everything"):
            return self._from_group(tree, dice=dice)
        name = self.name(parts[-1])
        if tree.data == "everything":
            return ast.Amount(name.span, name, None)
        if len(parts) == 1:
            return ast.Amount(name.span, name, ast.Number(name.span, 1))
        return ast.Amount(self.span(tree), name, self.expression(parts[0], dice=dice))

    def surplus(self, tree: Tree, usage: str) -> ParseError:
        """For a second name in a row, as in `lose 2 gold pieces`, where no group is meant."""
        found = tree.children[2].children[0]
        return ParseError(self.span(found), "unexpected", example(usage), found=found)

    def names_group(self, tree: Tree) -> bool:
        """Of `has_group` and `picked`, whose middle word tells."""
        wanted = "any" if tree.data == "has_group" else "of"
        return _GROUP_WORDS.get(fold(tree.children[1])) == wanted

    def _from_group(self, tree: Tree, *, dice: bool) -> ast.Amount:
        span, parts = self.span(tree), tree.children
        if tree.data == "picked" and not self.names_group(tree):
            raise self.surplus(tree, "amount")
        group = self._group(parts[2 if tree.data == "picked" else -1])
        if tree.data == "whole_group":
            return ast.Amount(span, group.name, None, group)
        if parts[0] is None:
            return ast.Amount(span, group.name, ast.Number(span, 1), group, "either")
        picker: ast.Picker = "dice" if tree.data == "picked" and parts[3] else "reader"
        return ast.Amount(span, group.name, self.expression(parts[0], dice=dice), group, picker)

    def _group(self, tree: Tree) -> ast.Call:
        self.line.has_calls = True
        name, given = tree.children[0], tree.children[-1] if tree.data != "name" else None
        passed = self.arguments(given, lambda each: self.passed(each, dice=False))
        return ast.Call(self.span(tree), self.name(name), passed, of_group="count")

    def score(self, tree: Tree) -> tuple[int | None, int | None]:
        bounds = [
            self.integer(part.children[1]) * (-1 if part.children[0] else 1)
            for part in tree.children
            if not isinstance(part, Token)
        ]
        low, high = bounds[0], bounds[-1]
        if low > high:
            hint = Message("syntax.write-it-so", example=f"? {high}-{low}")
            raise ParseError(self.span(tree), "backward-range", hint)
        return (None if tree.data == "or_less" else low, None if tree.data == "or_more" else high)

    def _dice(self, token: Token) -> ast.Dice:
        count, sides = re.split(r"\D", token)
        dice = ast.Dice(
            self.span(token), self.integer(token, count or "1"), self.integer(token, sides)
        )
        if not (1 <= dice.count <= MOST_DICE and 1 <= dice.sides <= MOST_SIDES):
            raise ParseError(dice.span, "odd-dice", dice=MOST_DICE, sides=MOST_SIDES)
        return dice
