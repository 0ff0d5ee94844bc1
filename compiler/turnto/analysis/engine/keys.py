"""When two plays have the same future: a key that forgets what is never read again."""

import marshal
from collections import defaultdict
from collections.abc import Collection
from typing import Any, NamedTuple

import networkx as nx

from turnto.analysis.engine.closure import closure
from turnto.analysis.engine.effects import Effects
from turnto.analysis.engine.liveness import LiveLocals
from turnto.analysis.engine.runner import Point
from turnto.analysis.engine.slots import box_slot, start_slot
from turnto.bundle import operations as ops
from turnto.bundle.expressions import HAVING, Expression, forms, locals_in, operands
from turnto.bundle.format import Paragraph
from turnto.bundle.operations import traits, used
from turnto.runtime.state import Frame

PLAIN_FORMAT = 2
"""Marshal's later formats give different bytes for equal values that are shared differently."""


class _Remembered(NamedTuple):
    values: list[str]
    capped: list[tuple[str, int]]
    starts: list[str]
    slots: frozenset[str]


class Keys:
    def __init__(self, effects: Effects, kept: Collection[str] = ()) -> None:
        """`kept` variables are never forgotten."""
        self._effects = effects
        self._story = story = effects.story
        self._live_locals = LiveLocals(story, effects.risks)
        self._kept = set(kept)
        self._tests: dict[str, set[str]] = defaultdict(set)
        self._sources: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        """By paragraph and variable: what that is set from there."""
        self._own_locals: dict[str, list[str]] = {}
        self._thresholds: dict[str, int] = defaultdict(int)
        self._uncapped = set(kept)
        for paragraph in story.paragraphs.values():
            self._survey(paragraph)
        self._limit_inputs = {
            each["id"]: effects.reads(each["min"], each.get("max")) for each in story.moving_limits
        }
        for name, inputs in self._limit_inputs.items():
            self._uncapped |= {name, *inputs}
        for each in story.moving_limits:
            if effects.risks.within(None, each["min"], each.get("max")):
                self._kept |= self._limit_inputs[each["id"]]
        if effects.limits.is_tangled:
            self._kept.update(self._limit_inputs)
        self._risky_chapters: set[str] = set()
        """Those whose opening pages may have a fault, when they are first shown."""
        for key, chapter in story.chapters.items():
            if risky := effects.risks.on_pages(chapter):
                self._risky_chapters.add(key)
                self._kept |= (reads := effects.reads(*risky, chapter=key))
                self._uncapped |= reads
        self._ahead = self._read_ahead()
        self._remembered: dict[tuple[str, ...], _Remembered] = {}

    def of(self, point: Point) -> bytes:
        state = point.state
        where = tuple([each.paragraph["id"] for each in state.frames])
        values, capped, starts, slots = self._remembered.get(where) or self._remember(where)
        held = state.values
        parts = (
            self._place(point),
            # One start value may be worked out from another.
            (held, state.starts) if state.is_opening else [held[name] for name in values],
            [min(held[name], cap) for name, cap in capped],
            [state.starts.get(name, 0) for name in starts],
            sorted([tick for tick in state.ticks if box_slot(*tick) in slots]),
        )
        return marshal.dumps(parts, PLAIN_FORMAT)

    def of_place(self, point: Point) -> bytes:
        """The part of its key that says nothing of variables or boxes."""
        return marshal.dumps(self._place(point), PLAIN_FORMAT)

    def live(self, where: tuple[str, ...]) -> frozenset[str]:
        """The variables and slots that matter while the frames are in those paragraphs."""
        return (self._remembered.get(where) or self._remember(where)).slots

    def cap(self, name: str) -> int | None:
        """The value above which that variable's values are all one."""
        return None if name in self._uncapped else self._thresholds[name] + 1

    def _place(self, point: Point) -> tuple[Any, ...]:
        state = point.state
        calls, awaited = [], None
        for call in reversed(state.calls):
            live = self._live_locals.of(call.routine)[call.position]
            known = [call.locals.get(name, 0) for name in live if name != awaited]
            calls.append((call.routine["id"], call.position, known))
            awaited = call.into
        return (
            point.status,
            point.options if point.status == "answer" and isinstance(point.options, list) else None,
            (point.options[0], point.options[-1]) if isinstance(point.options, range) else None,
            point.detail,
            [self._frame(each) for each in state.frames],
            calls,
            sorted(self._risky_chapters.intersection(state.chapters)),
        )

    def _frame(self, frame: Frame) -> tuple[str, object]:
        key = frame.paragraph["id"]
        known = [frame.locals.get(name, 0) for name in self._own_locals.get(key, ())]
        return key, (frame.position, known, frame.waiting, sorted(frame.spent), frame.menus)

    def _remember(self, where: tuple[str, ...]) -> _Remembered:
        live = self._kept.union(*(self._ahead.get(key, ()) for key in where))
        if len(where) > 1:
            # What a detour sets matters to the paragraph that it returns to.
            live = self._with_sources(live, self._sources.keys())
        live = self._with_sources(live, ())
        names = [each["id"] for each in self._story.stored]
        remembered = self._remembered[where] = _Remembered(
            [name for name in names if name in live and name in self._uncapped],
            [
                (name, self._thresholds[name] + 1)
                for name in names
                if name in live and name not in self._uncapped
            ],
            [name for name in names if start_slot(name) in live],
            frozenset(live),
        )
        return remembered

    def _with_sources(self, live: set[str], paragraphs: Collection[str]) -> set[str]:
        feeding = [
            self._limit_inputs,
            *(self._sources[key] for key in paragraphs if key in self._sources),
        ]
        while True:
            more = [
                inputs
                for table in feeding
                for name, inputs in table.items()
                if name in live and not inputs <= live
            ]
            if not more:
                return live
            live = live.union(*more)

    def _read_ahead(self) -> dict[str, set[str]]:
        paragraphs, graph = self._story.paragraphs, self._effects.graph
        groups = nx.condensation(graph)
        # A detour's paragraphs may set what their caller goes on to test.
        detours = {
            key: [each["to"] for each in paragraph["code"] if each["op"] == "detour"]
            for key, paragraph in paragraphs.items()
        }
        detoured = set[str]().union(*detours.values())
        helpers = closure(detoured, graph.successors) if len(detoured) < 50 else set(paragraphs)
        helpers &= self._sources.keys()
        ahead: dict[int, set[str]] = {}
        for group in reversed(list(nx.topological_sort(groups))):
            members = groups.nodes[group]["members"]
            live = self._kept.union(
                *(ahead[each] for each in groups.successors(group)),
                *(self._tests[key] for key in members),
            )
            makes_detours = any(detours[key] for key in members)
            ahead[group] = self._with_sources(live, members | helpers if makes_detours else members)
        return {key: ahead[group] for key, group in groups.graph["mapping"].items()}

    def _survey(self, paragraph: Paragraph) -> None:
        key, chapter = paragraph["id"], paragraph.get("chapter")
        tests, own_locals = self._tests[key], set()
        for operation in paragraph["code"]:
            risky = self._effects.risks.of(operation, paragraph)
            deciding = [*used(operation), *risky]
            if not deciding and "calls" not in traits(operation):
                continue
            own_locals |= locals_in(*deciding)
            tests.update(box_slot(key, form[1]) for form in forms(*deciding) if form[0] == "ticked")
            if risky:
                tests |= (at_risk := self._effects.reads(*risky, chapter=chapter))
                self._uncapped |= at_risk
            reads = self._effects.of(operation, chapter).reads
            if operation["op"] == "set":
                self._survey_change(operation, paragraph, reads)
                continue
            tests |= reads
            if "condition" in operation:
                reads = self._not_just_compared(operation["condition"], chapter)
            self._uncapped |= reads
        # These are read once, straight after they are written.
        self._own_locals[key] = sorted(own_locals - {"#amount", "#outcome"})

    def _survey_change(self, operation: ops.Set, paragraph: Paragraph, reads: set[str]) -> None:
        name, value, key = operation["variable"], operation["value"], paragraph["id"]
        changed = [self._story.variables[name], *self._effects.limits.moved_by(name)]
        if reacting := {each["id"] for each in changed if each.get("reactions")}:
            reacting |= self._effects.of_reactions(name, paragraph.get("chapter")).reads
            self._tests[key] |= reacting
            self._uncapped |= reacting
        if reads - {name}:
            self._sources[key][name] |= reads
        match value:
            case ["+", ["get", same], int(more)] if same == name and more >= 0:
                pass
            case _:
                self._uncapped |= reads

    def _not_just_compared(self, test: Expression, chapter: str | None) -> set[str]:
        """A count that only grows, and is only compared with numbers, is all one above them."""
        match test:
            case ["and" | "or" | "not", *_]:
                return set().union(
                    *(self._not_just_compared(each, chapter) for each in operands(test))
                )
            case ["get", str(name)] if name not in self._story.formulas:
                return set()
            case [sign, ["get", str(name)], int(number)] if (
                sign in HAVING["compares"] and name not in self._story.formulas
            ):
                self._thresholds[name] = max(self._thresholds[name], number)
                return set()
        return self._effects.reads(test, chapter=chapter)
