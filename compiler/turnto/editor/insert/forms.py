"""The lines that each form of the Insert menu writes within a paragraph or a page."""

import re
from collections.abc import Callable
from itertools import zip_longest
from typing import NamedTuple

from turnto.editor.insert.answers import Answers, CannotInsert
from turnto.editor.insert.dice import share_scores
from turnto.editor.insert.options import needed_with, table_words
from turnto.editor.insert.placement import Nature
from turnto.editor.insert.source_text import Writer, as_words, indented, quoted
from turnto.model.rules.blocks import offered_blocks
from turnto.names import fold
from turnto.syntax.rules import tree
from turnto.syntax.rules.traversal import always_ends

_LEAVES = Nature(interrupts=True, leaves=True, leads_on=True)


class Piece(NamedTuple):
    lines: list[str]
    nature: Nature
    scores: tuple[str, ...] = ()
    """Of each outcome or row."""


def _interruption(leaves: bool) -> Nature:
    return _LEAVES if leaves else Nature(interrupts=True)


def guards_of(writer: Writer, answers: Answers) -> str:
    """With a space after them, if there are any."""
    follows = answers.one_of("follows", "always", "else", "then")
    guards = [writer.word(follows)] if follows != "always" else []
    guards += (writer.word(each) for each in ("may", "must") if answers.is_on(each))
    if outcome := answers.text("outcome").lstrip("? "):
        guards.append(f"? {outcome}")
    if condition := writer.condition(answers.part("condition")):
        worded = answers.text("conditionWords")
        wording = f" {writer.word('as')} {quoted(worded)}" if worded else ""
        guards.append(f"{writer.word('if')} {condition}{wording}")
    guards += (f"{writer.word('pay')} {writer.amount(each)}" for each in answers.parts("prices"))
    guards += (writer.word(each) for each in ("once", "repeat") if answers.is_on(each))
    guards += filter(None, [answers.text("others")])
    return f"({', '.join(guards)}) " if guards else ""


def _choice(writer: Writer, answers: Answers) -> Piece:
    words = as_words(answers.needed("words", "need-words"))
    opening = f"* {guards_of(writer, answers)}{words}"
    result = Answers({"words": answers.text("result"), "target": answers.text("target")})
    if not (result.text("words") or result.text("target")):
        raise CannotInsert("need-result")
    nature = Nature(offers=True, leads_on=bool(answers.text("target")))
    return Piece(writer.branch(opening, result), nature)


def _link(writer: Writer, answers: Answers) -> Piece:
    target, words = writer.target(answers.needed("target", "need-target")), answers.text("words")
    inside = f"{as_words(words)} -> {target}" if words else target
    return Piece([f"[[{guards_of(writer, answers)}{inside}]]"], Nature(offers=True, leads_on=True))


def _jump(writer: Writer, answers: Answers) -> Piece:
    target = writer.target(answers.needed("target", "need-target"))
    return Piece([f"-> {target}"], _LEAVES)


def ending_line(writer: Writer, answers: Answers) -> str:
    ending = answers.one_of("ending", "victory", "death", "final", "end")
    words = {"end": [], "final": ["death", "final"]}.get(ending, [ending])
    return writer.command("end", *map(writer.word, words))


def _ending(writer: Writer, answers: Answers) -> Piece:
    return Piece([ending_line(writer, answers)], _LEAVES)


def change_line(writer: Writer, verb: str, things: list[Answers]) -> str:
    if not things:
        raise CannotInsert("need-name")
    if verb == "lose-all":
        names = (writer.group(each) or writer.name(each) for each in things)
        return writer.command("lose", ", ".join(f"{writer.word('all')} {each}" for each in names))
    return writer.command(verb, ", ".join(map(writer.amount, things)))


def _change(writer: Writer, answers: Answers) -> Piece:
    verb, things = answers.one_of("verb", "gain", "lose", "lose-all"), answers.parts("things")
    return Piece([change_line(writer, verb, things)], Nature(interrupts=True))


def _condition(writer: Writer, answers: Answers) -> Piece:
    is_once = answers.is_on("once")
    test = "" if is_once else writer.condition(answers.part("condition"))
    if not (test or is_once):
        raise CannotInsert("need-name")
    then, otherwise = answers.part("then"), answers.part("otherwise")
    if not (then.text("words") or then.text("target")):
        raise CannotInsert("need-result")
    lines = writer.branch(writer.command("once" if is_once else "if", test), then)
    if otherwise.text("words") or otherwise.text("target"):
        lines += writer.branch(writer.command("else"), otherwise)
    return Piece(lines, _interruption(bool(then.text("target") and otherwise.text("target"))))


def _roll(writer: Writer, answers: Answers) -> Piece:
    dice, rows = answers.text("dice"), answers.parts("rows")
    if len(rows) < 2:
        raise CannotInsert("need-outcomes")
    if bonus := answers.text("bonus"):
        is_name = not re.search(r"[-+*/]|^[0-9]", bonus)
        bonus = writer.name(Answers({"name": bonus}), "stat") if is_name else bonus
        dice += f" - {bonus[1:].strip()}" if bonus[0] == "-" else f" + {bonus.lstrip('+ ')}"
    scores = share_scores(writer, dice, rows)
    lines = [writer.command("roll", dice)]
    for share, row in zip(scores, rows, strict=True):
        lines += indented(writer.branch(f"? {share}", row))
    return Piece(lines, _interruption(all(each.text("target") for each in rows)), tuple(scores))


def _picture(writer: Writer, answers: Answers) -> Piece:
    caption = answers.text("caption").translate(str.maketrans("[]", "()"))
    return Piece([f"![{caption}]({answers.needed('file', 'need-picture')})"], Nature())


def _plain_table(writer: Writer, answers: Answers) -> Piece:
    """Its cells are source text, so they may hold links and italics."""
    rows = [
        [re.sub(r"(?<!\\)\|", r"\\|", cell.text("text")) for cell in row.parts("cells")]
        for row in answers.parts("rows")
    ]
    columns = [each for each in zip_longest(*filter(any, rows), fillvalue="") if any(each)]
    if not columns:
        raise CannotInsert("need-cells")
    filled = [*zip(*columns, strict=True)]
    if answers.is_on("hasHeader"):
        filled.insert(1, ("---",) * len(columns))
    # Outer bars keep an empty cell at either end, and a first cell from looking like a mark.
    lines = [f"| {' | '.join(each)} |" for each in filled]
    return Piece([writer.command("table"), *indented(lines)], Nature())


def _secret(writer: Writer, answers: Answers) -> Piece:
    """By its own number, by a number to add, or by a thing that has such a number."""
    target = writer.target(answers.needed("target", "need-target"))
    thing, way = answers.part("thing"), answers.one_of("way", "number", "added", "thing")
    name = writer.name(thing, "item") if way == "thing" else ""
    declared = writer.declared(name)
    if not (declared and declared.name.key in writer.book.offsets):
        number = answers.text("number").replace(" ", "").replace("−", "-")
        if not re.fullmatch("[0-9]+" if way == "number" else "[-+]?[0-9]+", number):
            raise CannotInsert("need-number")
        number = number if way == "number" else f"{int(number):+}"
        if name:
            when = answers.text("where") and quoted(answers.text("where"))
            writer.declarations[f"+{name}"] = writer.command("offset", name, number, when)
        name = name or number
    return Piece([writer.command("secret", name, "->", target)], Nature(offers=True))


def routine_of(writer: Writer, answers: Answers) -> tree.Routine:
    routine = writer.book.rules.commands.get(fold(answers.text("command")))
    if routine is None or routine.kind == "kind":
        raise CannotInsert("no-command", name=answers.text("command"))
    return routine


def call_line(writer: Writer, routine: tree.Routine, answers: Answers) -> str:
    arguments = writer.arguments(routine, answers.part("arguments"), are_named=False)
    return f"! {routine.spelling(writer.book.language)} {', '.join(arguments)}".rstrip()


def _call(writer: Writer, answers: Answers) -> Piece:
    routine, language = routine_of(writer, answers), writer.book.language
    lines = call_line(writer, routine, answers).split("\n")
    if routine.table:
        return _table(writer, routine, lines, answers.parts("rows"))
    if routine.kind == "data":
        return Piece(lines, Nature())
    listed = {
        each: answers.part("outcomes").part(each.name.text)
        for each in routine.results
        if _is_listed(routine, each, answers)
    }
    for block in offered_blocks(writer.book.rules, routine):
        passage = answers.part("blocks").part(block.name.text)
        if passage.is_on("isWanted") and (passage.text("words") or passage.text("target")):
            lines += indented(writer.branch(f"? {block.spelling(language)}", passage))
    for result, outcome in listed.items():
        lines += indented(writer.branch(f"? {result.spelling(language)}", outcome))
    if routine.choices and not routine.body:
        return Piece(lines, Nature(offers=True))
    if routine.results:
        leaves = bool(listed) and all(each.text("target") for each in listed.values())
    else:
        leaves = always_ends(routine.body, (tree.Goto, tree.End))
    return Piece(lines, _interruption(leaves))


def _is_listed(routine: tree.Routine, result: tree.Result, answers: Answers) -> bool:
    given = (
        answers.part("arguments").part(each.name.text) for each in needed_with(routine, result)
    )
    can_happen = not result.needed_with or any(
        each.text("text") not in ("", "0", "no") or each.text("name") or each.parts("tests")
        for each in given
    )
    is_wanted = answers.part("outcomes").part(result.name.text).is_on("isWanted")
    return can_happen and (is_wanted or not result.optional)


def _table(writer: Writer, routine: tree.Routine, lines: list[str], rows: list[Answers]) -> Piece:
    assert routine.table is not None
    if not rows:
        raise CannotInsert("need-outcomes")
    dice, words = routine.table.dice, table_words(writer.book, routine)
    scores = share_scores(writer, f"{dice.count}d{dice.sides}", rows)
    entries = [
        f"? {share}: {row.one_of('word', *words)}" for share, row in zip(scores, rows, strict=True)
    ]
    return Piece([*lines, *indented(entries)], Nature(), tuple(scores))


FORMS: dict[str, Callable[[Writer, Answers], Piece]] = {
    "choice": _choice,
    "link": _link,
    "jump": _jump,
    "ending": _ending,
    "change": _change,
    "condition": _condition,
    "roll": _roll,
    "picture": _picture,
    "table": _plain_table,
    "secret": _secret,
    "command": _call,
}
