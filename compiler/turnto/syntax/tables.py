"""Lark's analysis of a grammar as plain data, kept beside Python's bytecode between runs.

Importing Lark and analysing a grammar take longer than reading and checking a whole book.
"""

import marshal
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from turnto.resources import grammar_text

if TYPE_CHECKING:
    from lark import Lark

STARTS = {
    "story": [
        *("heading", "command", "outcome", "jump", "target", "guards", "shown"),
        *("passed", "given", "detailed", "entry"),
    ],
    "rules": ["declaration", "statement", "slot"],
    "walk": ["step"],
}

Child = tuple[int | None, bool]
"""Which of a rule's symbols it is, and whether that symbol's own children take its place.
None stands for a `[part]` that was left out."""

Rule = tuple[str, int, str, list[Child] | None, bool]
"""What it makes, of how many symbols, the tree's name, its children, and whether an only child
replaces the tree. With None for children, it passes its one symbol on."""


class Tables(NamedTuple):
    terminals: dict[str, str]
    """Their patterns, in the order in which they are tried."""
    states: list[dict[str, int]]
    """For each symbol, the state to go to, or `~n` to reduce by rule `n`."""
    rules: list[Rule]
    starts: dict[str, tuple[int, int]]
    """The first state and the last."""


def source_of(grammar: str) -> str:
    return "".join(grammar_text(f"{name}.lark") for name in ("expressions", "shared", grammar))


def load_tables(grammar: str) -> Tables:
    if not __spec__.cached:
        return analyse(grammar)
    kept = Path(__spec__.cached).with_suffix(f".{grammar}")
    made_from = (source_of(grammar), Path(__file__).stat().st_mtime_ns)
    with suppress(OSError, EOFError, ValueError, TypeError):
        origin, parts = marshal.loads(kept.read_bytes())
        if origin == made_from:
            return Tables(*parts)
    tables = analyse(grammar)
    if not sys.dont_write_bytecode:
        _keep(kept, marshal.dumps((made_from, tuple(tables))))
    return tables


def _keep(path: Path, data: bytes) -> None:
    """Whole or not at all. Where Turnto is installed read-only, every run analyses afresh."""
    draft = path.with_name(f"{path.name}.{os.getpid()}")
    with suppress(OSError):
        try:
            draft.write_bytes(data)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def lark_parser(grammar: str, strict: bool = False) -> "Lark":
    from lark import Lark, lexer

    # Wherever interegular is installed, Lark compares all the terminals, which doubles its time.
    compares, lexer.has_interegular = lexer.has_interegular, lexer.has_interegular and strict
    try:
        return Lark(source_of(grammar), parser="lalr", start=STARTS[grammar], strict=strict)
    finally:
        lexer.has_interegular = compares


def analyse(grammar: str) -> Tables:
    lark = lark_parser(grammar)
    table = lark.parse_interactive("", STARTS[grammar][0]).parser_state.parse_conf.parse_table
    numbers = {rule: number for number, rule in enumerate(lark.rules)}
    terminals = sorted(
        (each for each in lark.terminals if each.name not in lark.ignore_tokens),
        key=lambda each: (
            -each.priority,
            -each.pattern.max_width,
            -len(each.pattern.value),
            each.name,
        ),
    )
    states = [
        {
            str(symbol): step if isinstance(step, int) else ~numbers[step]
            for symbol, (_, step) in table.states[state].items()
        }
        for state in range(len(table.states))
    ]
    return Tables(
        {str(each.name): str(each.pattern.to_regexp()) for each in terminals},
        states,
        [_rule(each) for each in lark.rules],
        {start: (table.start_states[start], table.end_states[start]) for start in STARTS[grammar]},
    )


def _rule(rule: Any) -> Rule:
    children: list[Child] = []
    symbols = enumerate(rule.expansion)
    for is_left_out in rule.options.empty_indices or [False] * len(rule.expansion):
        if is_left_out:
            children.append((None, False))
            continue
        place, symbol = next(symbols)
        if not (symbol.is_term and symbol.filter_out):
            children.append((place, not symbol.is_term and symbol.name.startswith("_")))
    made, size = str(rule.origin.name), len(rule.expansion)
    collapses = bool(rule.options.expand1 and not rule.alias)
    passes_on = collapses and size == 1 and children == [(0, False)]
    return made, size, str(rule.alias or made), None if passes_on else children, collapses
