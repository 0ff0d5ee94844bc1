"""Random play through plain paragraphs, with none of a runner's frames and menus.

Most paragraphs are plain: text, perhaps a change to a number, and choices that only lead on.
"""

from collections.abc import Callable
from functools import partial
from itertools import groupby
from typing import Any

from turnto.analysis.engine.runner import FAULTS, Runner
from turnto.analysis.engine.translation import plain_menus
from turnto.bundle.expressions import HAVING, Expression, forms
from turnto.bundle.format import Paragraph
from turnto.bundle.operations import Code, Operation, shown, traits, used
from turnto.limits import MOST_STEPS
from turnto.runtime.state import Frame

_Ways = tuple["Node", ...]


class Node:
    """A paragraph that a choice leads to."""

    __slots__ = ("id", "paragraph", "steps", "visit", "ways")

    def __init__(self, paragraph: Paragraph, prepare: Callable[..., _Ways | None]) -> None:
        self.paragraph = paragraph
        self.id: str = paragraph["id"]
        self.steps = 0
        """As the runner would count them."""
        self.ways: _Ways = ()
        """Where its choices lead, if a visit changes nothing and they are always open."""
        self.visit: Callable[[Runner, Any], _Ways | None] = partial(prepare, self)
        """Makes its changes and gives the open ways, or none if it is not plain."""


class FastPath:
    """For a runner that traces, watches and stops at nothing."""

    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._nodes = {
            key: Node(each, self._prepare) for key, each in runner.story.paragraphs.items()
        }

    def node_after(self, option: Any) -> Node | None:
        """If that option of the runner's is a choice that only leads on."""
        if self._runner.status != "choice" or option < 0:
            return None
        code = self._runner.state.frames[-1].paragraph["code"]
        target = _leads_to(code, option)
        return None if target is None else self._nodes[target]

    def play_from(self, node: Node, random: Callable[[], float], most: int) -> int:
        """Enters `node`, and goes on for as long as the paragraphs are plain.

        Returns how many more choices it made, which is at most `most`.
        """
        runner = self._runner
        values, note, steps, made = runner.state.values, runner.entered.append, 0, 0
        fault = None
        try:
            while (ways := node.ways or node.visit(runner, values)) and made < most:
                note(node.id)
                steps += node.steps
                made += 1
                node = ways[int(random() * len(ways))]
        except FAULTS as error:
            ways, fault = (), error
        if ways is None:
            runner.enter(node.paragraph, 1)
        else:
            runner.state.frames[-1] = Frame(node.paragraph)
            runner.steps = node.steps
            note(node.id)
            runner.give_up(fault or ("stop" if ways else "stuck"))
        runner.steps += steps
        return made

    def _prepare(self, node: Node, runner: Runner, values: Any) -> _Ways | None:
        """The first visit. Most of a long book may never have one."""
        code = node.paragraph["code"]
        first, menu = next(iter(plain_menus(code).items()), (0, []))
        if not menu or not self._is_plain(node.paragraph, first, menu):
            node.visit = _not_plain
            return None
        node.steps = 1 + first + len(menu)
        changes = [each for each in code[:first] if each["op"] == "set"]
        choices = [
            (next(iter(used(code[each])), None), self._nodes[target])
            for each in menu[:-1]
            if (target := _leads_to(code, each))
        ]
        if not changes and all(condition is None for condition, _ in choices):
            node.ways = tuple(way for _, way in choices)
            return node.ways
        grouped = groupby(choices, lambda choice: choice[0])
        offers = [(condition, tuple(way for _, way in its)) for condition, its in grouped]
        node.visit = runner.translator.plain_visit(changes, offers)
        ways: _Ways = node.visit(runner, values)
        return ways

    def _is_plain(self, paragraph: Paragraph, first: int, menu: list[int]) -> bool:
        code, runner = paragraph["code"], self._runner
        return (
            paragraph.get("chapter") not in runner.translator.chapters_with_values
            and len(code) < MOST_STEPS
            and "readOn" not in code[menu[-1]]
            and all("silent" in traits(x) or self._is_plain_change(x) for x in code[:first])
            and all(code[each]["op"] == "text" or _leads_to(code, each) for each in menu[:-1])
            and all(self._needs_no_frame(code[each]) for each in (*range(first), *menu))
        )

    def _is_plain_change(self, operation: Operation) -> bool:
        if operation["op"] != "set":
            return False
        variable = self._runner.story.variables[operation["variable"]]
        return (
            self._is_number(variable["id"])
            and self._runner.translator.changes_alone(variable)
            and self._are_plain([variable["min"], variable.get("max")])
        )

    def _needs_no_frame(self, operation: Operation) -> bool:
        return not shown(operation) and self._are_plain(used(operation))

    def _are_plain(self, expressions: list[Expression]) -> bool:
        numeric = HAVING["numeric"]
        return all(
            self._is_number(form[1]) if form[0] in ("get", "start") else form[0] in numeric
            for form in forms(*expressions)
        )

    def _is_number(self, name: str) -> bool:
        variable = self._runner.story.variables[name]
        return variable["kind"] != "memory" and "formula" not in variable


def _leads_to(code: Code, position: int) -> str | None:
    """The paragraph, if a choice there does nothing but go to it."""
    after = code[position + 1]
    return after["to"] if after["op"] == "goto" and code[position]["op"] == "choice" else None


def _not_plain(*_: object) -> None:
    return None
