"""Commands, outcomes, rules files and pictures that do not exist."""

from collections.abc import Iterator

from turnto.checks.finding import about, say
from turnto.checks.lookalikes import did_you_mean
from turnto.checks.suggestions import Speller
from turnto.checks.survey import Survey
from turnto.diagnostics import Finding
from turnto.messages import Message
from turnto.syntax import ast
from turnto.syntax.grammar import nearest_command

_JUMP_WORDS = ("goto", "go", "jump", "turn", "перейти", "переход", "идти")
_PICTURE_HINTS = {
    "files.picture-missing": "picture-path",
    "files.picture-outside": "picture-inside",
    "files.picture-damaged": "picture-again",
}


def unknown_commands(survey: Survey) -> Iterator[Finding]:
    for section in survey.sections:
        for command in section.broken:
            if isinstance(command, ast.UnknownCommand):
                name = command.name
                if name.key in survey.book.rules.unclear:
                    continue
                meant = Speller(survey.book.rules.commands).meant(name.key) or nearest_command(
                    name.text
                )
                hint = did_you_mean(name.text, meant, "in-command") if meant else say("plain-mark")
                if name.key in _JUMP_WORDS:
                    hint = say("jump-with-arrow")
                yield about("undefined-name", name, "unknown-command", hint)


def unknown_rules(survey: Survey) -> Iterator[Finding]:
    rules = survey.book.rules
    for setting, meant in rules.missing:
        name = ast.Name(setting.span, setting.value)
        names = ", ".join(rules.available)
        hint = say("did-you-mean", name=meant) if meant else say("rules-are", names=names)
        yield about("undefined-name", name, "unknown-rules", hint)


def named_outcomes(survey: Survey) -> Iterator[Finding]:
    for outcome in (each for _, roll in survey.sections.each(ast.Roll) for each in roll.outcomes):
        if outcome.name:
            hint = Message("syntax.write-it-so", example=Message("syntax.example-outcome"))
            yield about("undefined-name", outcome.name, "named-outcome", hint)


def bad_pictures(survey: Survey) -> Iterator[Finding]:
    for _, picture in survey.sections.each(ast.Picture):
        image = survey.book.images.get(picture.span)
        if isinstance(image, Message):
            hint = say(_PICTURE_HINTS[image.key]) if image.key in _PICTURE_HINTS else None
            yield Finding("bad-picture", picture.span, image, hint, name=picture.path)
