"""The form of a command in a sentence: its answers as text, and such text as its answers."""

import re
from collections.abc import Iterator
from itertools import groupby

from turnto.editor.insert.answers import Answers, CannotInsert, Fields
from turnto.editor.insert.forms import call_line, change_line, ending_line, guards_of, routine_of
from turnto.editor.insert.reading import read_command, read_guards
from turnto.editor.insert.source_text import Writer
from turnto.syntax.brackets import BANG, Brackets
from turnto.syntax.lines import ARROW

_CHANGES = ("gain", "lose", "lose-all")
_ACTIONS = (*_CHANGES, "roll", "set", "visit", "tick", "ending", "rule", "typed")
_MARKS = re.compile(rf"\\[^\w\s]|(?P<mark>^\(|[\[\]]|\\$|{BANG}|{ARROW})")


def read_mechanic(writer: Writer, text: str, found: Brackets) -> Fields:
    commands = (text[start + 1 : end].strip() for start, end in found.commands)
    return {
        "words": text[slice(*found.words)],
        "actions": [each for code in commands if code for each in read_command(writer, code)],
        **(read_guards(writer, text[slice(*found.guards)]) if found.guards else {}),
    }


def write_mechanic(writer: Writer, answers: Answers, text: str, old: Brackets | None) -> str:
    """What the writer has not changed in `old` stays as it was spelt in `text`."""
    words = _MARKS.sub(_escaped, answers.text("words"))
    guards, commands = guards_of(writer, answers), [*_commands(writer, answers.parts("actions"))]
    if old:
        was = Answers(read_mechanic(writer, text, old))
        if old.guards and guards == guards_of(writer, was):
            guards = f"{text[slice(*old.guards)]} "
        commands = _as_spelt(writer, commands, [text[slice(*each)] for each in old.commands])
    if not (commands or guards) and old and words:
        return words
    if not (commands or (guards and words)):
        raise CannotInsert("need-command")
    return f"[[{guards}{words}{' ' * bool(words)}{' '.join(commands) or '!'}]]"


def _as_spelt(writer: Writer, commands: list[str], written: list[str]) -> list[str]:
    actions = {
        each: [*map(Answers, read_command(writer, each[1:].strip()))]
        for each in written
        if each != "!"
    }
    if commands == [*_commands(writer, [each for own in written for each in actions.get(own, ())])]:
        return [each for each in written if each in actions]
    spelt = {" ".join(_commands(writer, own)): each for each, own in actions.items()}
    return [spelt.get(each, each) for each in commands]


def _escaped(found: re.Match[str]) -> str:
    """The words are source text, so their own backslashes and stars stay."""
    return f"{found[0][:-1]}\\{found[0][-1]}" if found["mark"] else found[0]


def _commands(writer: Writer, actions: list[Answers]) -> Iterator[str]:
    """Neighbouring gains make one command, and so do losses."""
    for kind, alike in groupby(actions, lambda each: each.one_of("action", *_ACTIONS)):
        if kind in _CHANGES:
            yield change_line(writer, kind, [each.part("thing") for each in alike])
        else:
            yield from (_command(writer, kind, each) for each in alike)


def _command(writer: Writer, kind: str, answers: Answers) -> str:
    if kind == "roll":
        return writer.command("roll", answers.needed("dice", "need-dice"))
    if kind == "set":
        name = writer.name(answers.part("thing"), "stat")
        return writer.command("set", name, "=", answers.needed("value", "need-number"))
    if kind == "visit":
        return writer.command("visit", writer.name(answers.part("thing"), "counter"))
    if kind == "tick":
        return writer.command("tick", answers.text("boxes"))
    if kind == "ending":
        return ending_line(writer, answers)
    if kind == "rule":
        line = call_line(writer, routine_of(writer, answers), answers)
        return re.sub(r"\\\n *", "", line)
    return f"! {answers.needed('code', 'need-command').lstrip('! ')}"
