"""An answer as a plan of guards, and as the patches that write it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from turnto.messages import Message
from turnto.recognition.actions import Action
from turnto.recognition.guards import markup
from turnto.recognition.proposals import Answer, Declaration, Patch
from turnto.recognition.prose import Prose
from turnto.recognition.words.text import Link, Stretch


class Row(NamedTuple):
    words: Stretch
    outcomes: str
    """As a guard names them."""
    actions: list[Action]


@dataclass
class Plan:
    """The guards that one answer gives to each action and link."""

    actions: dict[Action, list[str]] = field(default_factory=dict)
    links: dict[Link, list[str]] = field(default_factory=dict)
    words: dict[Stretch, list[str]] = field(default_factory=dict)
    """Those that only stand for an outcome."""
    declarations: list[Declaration] = field(default_factory=list)
    needs: set[str] = field(default_factory=set)
    rows: list[Row] = field(default_factory=list)
    """Where the outcomes of its one action are a table's rows."""


def answer_of(prose: Prose, key: str, plan: Plan) -> Answer | None:
    """None if some part of it has no room where its words stand."""
    patches = _in_table(prose, plan) if plan.rows else _in_prose(prose, plan)
    if None in patches:
        return None
    flat = tuple(each for own in patches for each in own or ())
    title = Message(f"recognition.answer-{key}")
    return Answer(key, title, flat, tuple(dict.fromkeys(plan.declarations)))


def is_late(prose: Prose, action: Action) -> bool:
    """A reader will have left by then."""
    links = prose.text.links
    return bool(links) and action.kind != "ending" and action.words.start > links[-1].at


def _in_table(prose: Prose, plan: Plan) -> list[list[Patch] | None]:
    (roll,) = plan.actions
    cases = [(row.outcomes, [x for own in row.actions for x in own.commands]) for row in plan.rows]
    return [markup.under_table(prose, plan.rows[0].words, roll.commands, cases)]


def _in_prose(prose: Prose, plan: Plan) -> list[list[Patch] | None]:
    patches = [
        markup.before_links(prose, action.commands)
        if is_late(prose, action) and not guards
        else markup.in_sentence(prose, action.place or action.words, action.commands, guards)
        for action, guards in plan.actions.items()
    ]
    patches += (markup.in_sentence(prose, x, (), guards) for x, guards in plan.words.items())
    patches += (markup.on_link(prose, link, guards) for link, guards in plan.links.items())
    return patches
