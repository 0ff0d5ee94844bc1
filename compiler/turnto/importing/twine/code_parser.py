"""The simple part of Harlowe's and SugarCube's code. Their spellings hardly ever conflict."""

import re

from turnto.importing.twine.story import unescaped
from turnto.importing.twine.terms import (
    FALSE,
    OPPOSITES,
    TRUE,
    UNKNOWN,
    Term,
    Untranslatable,
    between,
    name,
    negated,
    number,
)
from turnto.limits import MOST_SIDES

VISITS = "@"
"""Before a passage's name, it names the count of visits there."""
HERE = "\0"
"""Stands for the passage being shown, which is not the one that it includes."""
STRING = r""""(?:[^"\\]|\\.)*+"|(?<![\w)\]"])'(?:[^'\\]|\\.)*+'"""

_TOKEN = re.compile(
    rf"{STRING}|\([\w-]++:|[$\w][\w.]*+|[=!]==?|[-+*/<>]=|&&|\|\||\+\+|--|\\.|\S", re.S
)
_SEPARATOR = re.compile(rf"{STRING}|\\.|[][(){{}},;]", re.S)
_OBJECT = re.compile(r"(\$\w++)\s*+(?:to|=)\s*+\{(.*)\}", re.S)
_FIELD = re.compile(r"""["']?(\w++)["']?\s*+:(.*)""", re.S)
_COMPARISONS = {
    **dict.fromkeys(("is", "eq", "==", "==="), "="),
    **dict.fromkeys(("isnot", "neq", "!=", "!=="), "!="),
    **{"gt": ">", "gte": ">=", "lt": "<", "lte": "<=", ">": ">", ">=": ">=", "<": "<", "<=": "<="},
}
_JOINS = {"and": "and", "&&": "and", "or": "or", "||": "or"}
_MOST_TOKENS = 100
_DEEPEST = 12


def arguments(code: str) -> list[str]:
    """Split at the commas and semicolons that are in no bracket."""
    pieces, start, depth = [], 0, 0
    for mark in _SEPARATOR.finditer(code):
        depth += (mark[0] in "([{") - (mark[0] in ")]}")
        if mark[0] in ",;" and not depth:
            pieces.append(code[start : mark.start()])
            start = mark.end()
    return [each.strip() for each in (*pieces, code[start:]) if each.strip()]


def fields(assignment: str) -> list[str]:
    """`$hero to {luck: 7}` sets `$hero.luck`."""
    whole = _OBJECT.fullmatch(assignment)
    found = [_FIELD.fullmatch(each) for each in arguments(whole[2])] if whole else []
    if not whole or not found or not all(found):
        return [assignment]
    return [f"{whole[1]}.{each[1]} to {each[2]}" for each in found if each]


def read_term(code: str, is_harlowe: bool) -> Term:
    try:
        return _Reader(_TOKEN.findall(code), is_harlowe).whole()
    except Untranslatable:
        return UNKNOWN


def read_assignment(code: str, is_harlowe: bool) -> tuple[str, Term]:
    """The variable, which is empty if there is no plain one, and its new value."""
    tokens = _TOKEN.findall(code)
    if tokens[-2:-1] == ["into"]:
        tokens = [tokens[-1], "to", *tokens[:-2]]
    elif tokens[:1] in (["++"], ["--"]):
        tokens.reverse()
    if len(tokens) < 2 or not _is_variable(tokens[0]):
        return "", UNKNOWN
    variable, sign, *rest = tokens
    if sign in ("++", "--", "+=", "-=", "*="):
        rest = [variable, sign[0], "(", *(rest if "=" in sign else ["1", *rest]), ")"]
    elif sign not in ("to", "="):
        return variable, UNKNOWN
    try:
        return variable, _Reader(rest, is_harlowe, name(variable)).whole()
    except Untranslatable:
        return variable, UNKNOWN


def _is_variable(token: str) -> bool:
    return bool(re.fullmatch(r"[$_]\w+(?:\.\w+)*", token)) and not token.endswith(".length")


def _in_history(passage: Term) -> Term:
    """Harlowe's history leaves out the present visit."""
    if passage.kind != "text":
        raise Untranslatable
    return Term(">", (name(VISITS + passage.text), Term("here", text=passage.text)))


class _Reader:
    def __init__(self, tokens: list[str], is_harlowe: bool, it: Term | None = None) -> None:
        if len(tokens) > _MOST_TOKENS:
            raise Untranslatable
        self._tokens = ["", *reversed(tokens)]
        self._is_harlowe, self._it = is_harlowe, it
        self._last_sign = ""
        self._depth = 0

    def whole(self) -> Term:
        term = self._logic()
        if self._tokens[-1]:
            raise Untranslatable
        return term

    def _take(self, *wanted: str) -> str:
        return self._tokens.pop() if self._tokens[-1] in wanted else ""

    def _take_all(self, *wanted: str) -> bool:
        is_next = self._tokens[-len(wanted) :] == [*reversed(wanted)]
        if is_next:
            del self._tokens[-len(wanted) :]
        return is_next

    def _logic(self, tight: bool = False) -> Term:
        """In Harlowe `and` binds no tighter than `or`."""
        is_last = tight or self._is_harlowe
        signs = _JOINS if self._is_harlowe else ("and", "&&") if tight else ("or", "||")
        left = self._comparison() if is_last else self._logic(tight=True)
        while sign := self._take(*signs):
            right = self._comparison() if is_last else self._logic(tight=True)
            if (
                self._is_harlowe
                and self._it
                and self._last_sign
                and right.kind in ("number", "text")
            ):
                right = Term(self._last_sign, (self._it, right))
            left = Term(_JOINS[sign], (left, right))
        return left

    def _comparison(self) -> Term:
        left = self._it if self._it and self._tokens[-1] in _COMPARISONS else self._sum()
        if self._take_all("is", "in", "(history:", ")"):
            return _in_history(left)
        if self._take_all("is", "not", "in", "(history:", ")"):
            return negated(_in_history(left))
        if not (sign := _COMPARISONS.get(self._take(*_COMPARISONS))):
            return left
        if sign == "=":
            is_denied = self._take("not")
            sign = _COMPARISONS.get(self._take("<", "<=", ">", ">="), sign)
            sign = OPPOSITES[sign] if is_denied else sign
        self._it, self._last_sign = left, sign
        return Term(sign, (left, self._sum()))

    def _sum(self) -> Term:
        left = self._product()
        while sign := self._take("+", "-"):
            left = Term(sign, (left, self._product()))
        return left

    def _product(self) -> Term:
        left = self._signed()
        while sign := self._take("*", "/"):
            # Twine's division is exact, and a book has it only where it is rounded down.
            left = Term("*" if sign == "*" else "fraction", (left, self._signed()))
        return left

    def _signed(self) -> Term:
        self._depth += 1
        if self._depth > _DEEPEST or not self._tokens[-1]:
            raise Untranslatable
        if self._take("not", "!"):
            term = negated(self._signed())
        elif self._take("-"):
            term = self._signed()
            term = number(-term.number) if term.kind == "number" else Term("-", (number(0), term))
        else:
            term = self._signed() if self._take("+") else self._atom(self._tokens.pop())
        self._depth -= 1
        return term

    def _atom(self, token: str) -> Term:
        if re.fullmatch("[0-9]{1,15}", token):
            return number(int(token))
        if token[0] in "\"'" and len(token) > 1:
            return Term("text", text=unescaped(token[1:-1]))
        if _is_variable(token):
            return name(token)
        if token in ("true", "false"):
            return TRUE if token == "true" else FALSE
        if token == "it" and self._it:
            return self._it
        if token in ("visit", "visits"):
            return name(VISITS + HERE)
        if token == "(" or token.startswith("(") or self._take("("):
            return self._call(re.sub(r"[-_(:]|^Math\.", "", token).lower(), self._passed())
        raise Untranslatable

    def _passed(self) -> list[Term]:
        passed = []
        while not self._take(")"):
            passed.append(self._logic())
            if not self._take(",") and self._tokens[-1] != ")":
                raise Untranslatable
        return passed

    def _call(self, function: str, passed: list[Term]) -> Term:
        numbers = sorted(each.number for each in passed if each.kind == "number")
        match function, passed:
            case "", [term]:
                return term
            case "random", [_] | [_, _] if len(numbers) == len(passed):
                low, high = sorted([0, *numbers][-2:])
                if high - low < MOST_SIDES:
                    return between(low, high)
            case "either", [_, *_]:
                return Term("either", tuple(passed))
            case "floor", [Term("fraction", parts)]:
                return Term("/", parts)
            case "max" | "min", [_, _]:
                return Term(function, tuple(passed))
            case "clamp", [value, low, high]:
                return Term("min", (Term("max", (value, low)), high))
            case "previous", []:
                return Term("previous")
            case "visited", []:
                return name(VISITS + HERE)
            case "visited" | "hasvisited", [Term("text", text=passage)]:
                return name(VISITS + passage)
            case "history", [] if self._take_all("'", "s", "last"):
                return Term("previous")
            case "history", [] if self._take("contains"):
                return _in_history(self._signed())
            case "history", [] if self._take_all("does", "not", "contain"):
                return negated(_in_history(self._signed()))
        raise Untranslatable
