"""What could be typed at the cursor. In prose that is nothing."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Literal, NamedTuple

from turnto.diagnostics import SILENCEABLE
from turnto.editor.hover import opening_words
from turnto.files.rules import built_in_names
from turnto.model.rules.built_ins import BUILT_INS
from turnto.names import fold
from turnto.syntax import ast, keywords
from turnto.syntax.grammar import command_word
from turnto.syntax.rules import tree
from turnto.workspace.buffer import Range
from turnto.workspace.snapshot import Snapshot

_WORD = re.compile(r"[-\w/]*$")
_NAME = re.compile(r"\w*$")
_BEFORE_A_TARGET = re.compile(r"([-‐‑–—−]+>|→|\[\[(\([^)]*\))?)\s*$")
_IN_GUARDS = re.compile(r"(^\s*\*\s+|\[\[)\([^)]*$|\{[^}]*$")
_COMMAND = re.compile(r"\s*!\s*(\w*)")
_CONDITION_WORDS = ("has", "not", "and", "or")
_GUARD_WORDS = ("if", "pay", "once", "repeat")
_HELD = {"gain": (), "lose": (), "visit": ("counter",)}


class Completion(NamedTuple):
    text: str
    kind: Literal["paragraph", "name", "routine", "keyword"]
    detail: str = ""


def completions(
    snapshot: Snapshot, path: Path, line: int, column: int
) -> tuple[Range, list[Completion]]:
    """What they would replace, and all that fit there. The editor sifts them by what is typed."""
    lines = snapshot.buffer(path).lines
    before = lines[line][:column] if line < len(lines) else ""
    word, name = (len(before) - len(re.findall(each, before[-200:])[0]) for each in (_WORD, _NAME))
    if (
        before.lstrip().startswith("//")
        or before.count('"') % 2
        or before.count("«") > before.count("»")
    ):
        return Range(path, line, name, column), []
    if path.suffix.lower() == ".rules":
        return Range(path, line, name, column), list(_in_rules(snapshot, path, line))
    command = _COMMAND.match(before)
    keyword = command and command.end() < len(before) and command_word(command[1])
    if _BEFORE_A_TARGET.search(before[:word]) or keyword in ("detour", "start"):
        return Range(path, line, word, column), paragraph_completions(snapshot, path)
    if keyword in ("allow", "use"):
        words = sorted(SILENCEABLE) if keyword == "allow" else built_in_names()
        return Range(path, line, word, column), [Completion(each, "keyword") for each in words]
    found: Iterator[Completion] = iter(())
    if command and command.end() == len(before):
        found = _commands(snapshot)
    elif command:
        found = _after_command(snapshot, command[1])
    elif re.fullmatch(r"\s*\?\s+\w*", before):
        found = _outcomes(snapshot, lines[:line], len(before) - len(before.lstrip()))
    elif _IN_GUARDS.search(before):
        found = iter(
            [
                *_names(snapshot),
                *_words(snapshot, _GUARD_WORDS),
                *_words(snapshot, _CONDITION_WORDS),
            ]
        )
    return Range(path, line, name, column), list(found)


def best_matches(found: list[Completion], typed: str, count: int) -> list[Completion]:
    """Those that begin with what is typed, and then those that have its letters in that order."""
    key = fold(typed)
    best = [*islice((each for each in found if fold(each.text).startswith(key)), count)]
    letters = re.compile("".join(f"[^{each}]*+{each}" for each in map(re.escape, key)))
    others = (each for each in found if letters.match(fold(each.text)) and each not in best)
    return [*best, *islice(others, count - len(best))]


def _words(snapshot: Snapshot, words: Iterable[str]) -> list[Completion]:
    return [
        Completion(keywords.spelling(each, snapshot.book.language), "keyword") for each in words
    ]


def paragraph_completions(snapshot: Snapshot, path: Path) -> list[Completion]:
    file = snapshot.files.get(path)
    home = next((each.folder for each in snapshot.book.volumes if file in each.files), "")
    return snapshot.cache.column(_paragraph, [*snapshot.book.paragraphs.values()], home)


def _paragraph(each: ast.Paragraph, home: str) -> Completion:
    name = each.name.text if each.name.home == home else each.name.full
    return Completion(name, "paragraph", each.title or opening_words(each))


def _commands(snapshot: Snapshot) -> Iterator[Completion]:
    language = snapshot.book.language
    yield from _words(snapshot, keywords.COMMANDS)
    for each in dict.fromkeys(snapshot.book.rules.commands.values()):
        yield Completion(each.spelling(language), "routine")


def _names(snapshot: Snapshot, kinds: tuple[str, ...] = ()) -> Iterator[Completion]:
    for each in snapshot.book.names.values():
        if not kinds or each.kind in kinds:
            spelling = (
                each.origin.spelling(snapshot.book.language) if each.origin else each.name.text
            )
            yield Completion(spelling, "name", each.label or "")


def _after_command(snapshot: Snapshot, word: str) -> Iterator[Completion]:
    keyword, language = command_word(word), snapshot.book.language
    if keyword == "end":
        yield from _words(snapshot, ("victory", "death"))
    elif keyword in _HELD:
        yield from _names(snapshot, _HELD[keyword])
    elif keyword in ("if", "else", "set", "let", "roll", "stat"):
        yield from (*_names(snapshot), *_words(snapshot, _CONDITION_WORDS))
    elif rule := snapshot.book.rules.commands.get(fold(word)):
        yield from (
            Completion(f"{each.spelling(language)} = ", "keyword") for each in rule.parameters
        )
        yield from _names(snapshot)


def _outcomes(snapshot: Snapshot, above: list[str], indent: int) -> Iterator[Completion]:
    owners = (
        each for each in reversed(above) if each.strip() and len(each) - len(each.lstrip()) < indent
    )
    command = _COMMAND.match(next(owners, ""))
    rule = snapshot.book.rules.commands.get(fold(command[1])) if command else None
    language = snapshot.book.language
    yield from (
        Completion(each.spelling(language), "keyword") for each in (rule.results if rule else ())
    )
    yield from _words(snapshot, ["else"])


def _in_rules(snapshot: Snapshot, path: Path, line: int) -> Iterator[Completion]:
    rules, file = snapshot.book.rules, snapshot.files.get(path)
    source_line = snapshot.buffer(path).source_line(line)
    declarations = file.declarations if isinstance(file, tree.RulesFile) else []
    owner: ast.Node | None = next(
        (each for each in reversed(declarations) if each.span.row <= source_line), None
    )
    own = (
        each.text for each in snapshot.occurrences_in(path) if owner and each.symbol.owner is owner
    )
    yield from (Completion(each, "name") for each in dict.fromkeys(own))
    yield from (Completion(each.name.text, "name", each.kind) for each in rules.ids)
    callable_ = (
        each for each in rules.each(tree.Routine) if each.kind in ("function", "procedure", "view")
    )
    yield from (Completion(each.name.text, "routine", each.kind) for each in callable_)
    yield from (Completion(each, "routine") for each in BUILT_INS)
