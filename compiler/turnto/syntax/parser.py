"""Runs Lark's tables over one piece of code, and gives the tree that Lark would."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from turnto.syntax.tables import Child, load_tables

_END = "$END"


class Token(str):
    __slots__ = ("end", "start", "type")
    type: str
    start: int
    end: int


class Tree:
    """`start` and `end` are those of the tokens that it keeps. With none, both are 0."""

    __slots__ = ("children", "data", "end", "start")

    def __init__(self, data: str, children: list[Any]) -> None:
        self.data = data
        self.children = children
        self.start = self.end = 0
        for child in children:
            if child is not None and child.end:
                self.start = child.start
                break
        for child in reversed(children):
            if child is not None and child.end:
                self.end = child.end
                break

    def subtrees(self) -> Iterator["Tree"]:
        """Itself and all under it, in source order."""
        yield self
        for child in self.children:
            if isinstance(child, Tree):
                yield from child.subtrees()


class Stumble(Exception):
    def __init__(self, position: int) -> None:
        self.position = position


class Parser:
    def __init__(self, grammar: str) -> None:
        self._tables = load_tables(grammar)
        self._lexers: dict[int, re.Pattern[str]] = {}

    def parse(self, code: str, start: str) -> Tree:
        _, actions, rules, starts = self._tables
        state, last_state = starts[start]
        states, position, length = [state], 0, len(code.rstrip())
        values: list[Any] = []
        while True:
            kind, match = _END, None
            if position < length:
                match = (self._lexers.get(state) or self._lexer(state)).match(code, position)
                if match is None or match.lastgroup is None:
                    raise Stumble(len(code) - len(code[position:].lstrip()))
                kind = match.lastgroup
            while (action := actions[state].get(kind)) is not None and action < 0:
                made, size, name, plan, collapses = rules[~action]
                if plan is None:
                    state = states[-1] = actions[states[-2]][made]
                else:
                    first = len(values) - size
                    children = _children(plan, values, first)
                    del values[first:], states[first + 1 :]
                    is_lone = collapses and len(children) == 1
                    values.append(children[0] if is_lone else Tree(name, children))
                    state = actions[states[-1]][made]
                    states.append(state)
                if state == last_state and match is None:
                    tree: Tree = values[-1]
                    return tree
            if action is None or match is None:
                raise Stumble(match.start(kind) if match else len(code))
            token = Token(match[kind])
            token.type = kind
            token.start, token.end = match.span(kind)
            state, position = action, token.end
            states.append(state)
            values.append(token)

    def _lexer(self, state: int) -> re.Pattern[str]:
        """It tries only what the parser could take next, so keywords are reserved only there."""
        wanted = self._tables.states[state]
        terminals = self._tables.terminals.items()
        either = "|".join(f"(?P<{name}>{pattern})" for name, pattern in terminals if name in wanted)
        self._lexers[state] = re.compile(rf"\s*+(?:{either})")
        return self._lexers[state]


def _children(plan: list[Child], values: list[Any], first: int) -> list[Any]:
    children: list[Any] = []
    for place, is_spliced in plan:
        if place is None:
            children.append(None)
        elif not is_spliced:
            children.append(values[first + place])
        elif children:
            children += values[first + place].children
        else:
            # A list grows at its end, so copying it each time would be quadratic.
            children = values[first + place].children
    return children


@cache
def parser(grammar: str) -> Parser:
    return Parser(grammar)
