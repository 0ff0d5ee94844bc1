"""Finds the open choices that a step means, by their words or their cell."""

from turnto.names import is_number
from turnto.runtime.offers import READ_ON, Choice
from turnto.runtime.view import View
from turnto.syntax.walk import Step
from turnto.walks.failure import Failed, listing
from turnto.walks.matching import loosely

_READ_ON = ("read on", "читать дальше")


def choice_number(game: View, step: Step) -> int:
    if not step.cell and is_number(step.words):
        return int(step.words[:15])
    found = _matching(game, step)
    if not found:
        raise _no_such_choice(game, step)
    if len(found) > 1:
        choices = listing(choice.text for choice in found)
        if step.cell:
            raise Failed("several-on-cell", cell=_name(*step.cell), choices=choices)
        raise Failed("several-choices", words=step.words, choices=choices)
    return game.choices.index(found[0]) + 1


def expect_choice(game: View, step: Step) -> None:
    found = _matching(game, step)
    if found and step.negated:
        raise Failed("choice-open", choice=found[0].text)
    if not found and not step.negated:
        raise _no_such_choice(game, step)


def _matching(game: View, step: Step) -> list[Choice]:
    choices = game.choices_on(*step.cell) if step.cell else game.choices
    wanted = loosely(step.words)
    exact = [
        choice
        for choice in choices
        if wanted == loosely(choice.text) or (choice.key == READ_ON and wanted in _READ_ON)
    ]
    partial = [choice for choice in choices if wanted in loosely(choice.text)]
    return (exact or partial) if wanted else choices


def _no_such_choice(game: View, step: Step) -> Failed:
    if not game.choices:
        return Failed("no-choices", paragraph=game.paragraph)
    if step.cell and (there := game.choices_on(*step.cell)):
        choices = listing(choice.text for choice in there)
        return Failed("other-on-cell", cell=_name(*step.cell), words=step.words, choices=choices)
    # Plain choices and marked cells say the most, so they are the last to be cut from the list.
    ordered = sorted(game.choices, key=lambda choice: (bool(choice.cell), not choice.mark))
    choices = listing(
        f"{choice.text} ({_name(**choice.cell)})" if choice.cell else choice.text
        for choice in ordered
    )
    if step.cell:
        return Failed("none-on-cell", cell=_name(*step.cell), choices=choices)
    return Failed("no-such-choice", words=step.words, paragraph=game.paragraph, choices=choices)


def _name(x: int, y: int) -> str:
    return f"{x}:{y}"
