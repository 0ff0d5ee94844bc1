"""Commands, outcomes, rules files and pictures that do not exist."""

from collections.abc import Iterator

from turnto.checks.finding import about, say
from turnto.checks.lookalikes import did_you_mean
from turnto.checks.lookups import BookLookups
from turnto.checks.suggestions import Speller
from turnto.diagnostics import Finding
from turnto.messages import Message
from turnto.model.rules.system import RuleSystem
from turnto.model.summary import Summary
from turnto.syntax import ast
from turnto.syntax.grammar import nearest_command

_JUMP_WORDS = ("goto", "go", "jump", "turn", "перейти", "переход", "идти")
_PICTURE_HINTS = {
    "files.picture-missing": "picture-path",
    "files.picture-outside": "picture-inside",
    "files.picture-damaged": "picture-again",
}


def unknown_commands(section: Summary, book: BookLookups) -> Iterator[Finding]:
    for name in (each.name for each in section.each(ast.UnknownCommand)):
        rules = book.rules()
        if name.key not in rules.unclear:
            meant = Speller(rules.commands).meant(name.key) or nearest_command(name.text)
            hint = did_you_mean(name.text, meant, "in-command") if meant else say("plain-mark")
            if name.key in _JUMP_WORDS:
                hint = say("jump-with-arrow")
            yield about("undefined-name", name, "unknown-command", hint)


def unknown_rules(rules: RuleSystem) -> Iterator[Finding]:
    for setting, meant in rules.missing:
        name = ast.Name(setting.span, setting.value)
        names = ", ".join(rules.available)
        hint = say("did-you-mean", name=meant) if meant else say("rules-are", names=names)
        yield about("undefined-name", name, "unknown-rules", hint)


def named_outcomes(section: Summary) -> Iterator[Finding]:
    for outcome in (each for roll in section.each(ast.Roll) for each in roll.outcomes):
        if outcome.name:
            hint = Message("syntax.write-it-so", example=Message("syntax.example-outcome"))
            yield about("undefined-name", outcome.name, "named-outcome", hint)


def bad_pictures(section: Summary, book: BookLookups) -> Iterator[Finding]:
    for picture in section.each(ast.Picture):
        if fault := book.picture_fault(picture.span):
            hint = say(_PICTURE_HINTS[fault.key]) if fault.key in _PICTURE_HINTS else None
            yield Finding("bad-picture", picture.span, fault, hint, name=picture.path)
