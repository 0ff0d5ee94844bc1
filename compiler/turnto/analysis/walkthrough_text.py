"""A walkthrough in words."""

from collections import Counter
from collections.abc import Iterator
from textwrap import shorten
from typing import NamedTuple

from turnto.analysis.walkthroughs import Step, Walkthrough
from turnto.messages import Message

_MOST_DICE_SHOWN = 12
_LONGEST_CHOICE = 70


class WordedStep(NamedTuple):
    move: str
    entered: list[str]
    """The names of the paragraphs that it passes through."""
    notes: str
    """Its dice, and what it changes."""


def worded_steps(play: Walkthrough, language: str) -> Iterator[WordedStep]:
    for step in play.steps:
        if step.move is None:
            move = Message("proof.route-start").render(language)
        elif step.words:
            words = shorten(step.words, _LONGEST_CHOICE, placeholder="…")
            move = Message("proof.route-choose", words=words).render(language)
        else:
            move = Message("proof.route-type", number=step.move[1:]).render(language)
        notes = "; ".join(filter(None, (_dice(step, language), _changes(step, play))))
        yield WordedStep(move, entered(play, step), notes)


def entered(play: Walkthrough, step: Step) -> list[str]:
    paragraphs = play.game.machine.story.paragraphs if play.game else {}
    return [
        paragraphs[each["paragraph"]]["name"] for each in step.events if each["type"] == "enter"
    ]


def _dice(step: Step, language: str) -> str:
    shown = " ".join(map(str, step.dice[:_MOST_DICE_SHOWN]))
    shown += "…" if len(step.dice) > _MOST_DICE_SHOWN else ""
    return shown and Message("proof.route-dice", dice=shown).render(language)


def _changes(step: Step, play: Walkthrough) -> str:
    net: Counter[str] = Counter()
    for event in step.events:
        if event["type"] == "change":
            net[event["variable"]] += event["to"] - event["from"]
    variables = play.game.machine.story.variables if play.game else {}
    parts = []
    for key, change in net.items():
        is_counted = variables[key]["kind"] not in ("codeword", "flag")
        if change:
            amount = f"{abs(change)} " if is_counted else ""
            parts.append(f"{'+' if change > 0 else '−'}{amount}{variables[key]['name']}")
    return ", ".join(parts)
