"""All that a piece of code may read and change, through whatever routines it calls.

Rules change variables through names that they are given, so this follows the names and paragraphs
that a value may hold, without regard to the order of operations.
"""

from collections import defaultdict
from collections.abc import Iterator, Set
from dataclasses import dataclass, field
from functools import cached_property
from typing import assert_never

import networkx as nx

from turnto.analysis.engine.closure import closure
from turnto.analysis.engine.limits import Limits
from turnto.analysis.engine.risks import Risks
from turnto.analysis.engine.slots import start_slot
from turnto.bundle.expressions import HAVING, Expression, forms, operands
from turnto.bundle.format import Paragraph, Routine, Volume
from turnto.bundle.operations import Code, Operation, calls_of, next_positions, shown, traits, used
from turnto.bundle.starts import all_starts, opening_calls
from turnto.runtime.state import Story
from turnto.runtime.values import NAME, Value

Handle = tuple[str, str]
"""`name` or `paragraph`, and an id."""
_Handles = frozenset[Handle]
_NONE: _Handles = frozenset()


@dataclass
class Effect:
    reads: set[str] = field(default_factory=set)
    """Variables and start slots. What is only shown is left out, unless it may have a fault."""
    raises: set[str] = field(default_factory=set)
    lowers: set[str] = field(default_factory=set)
    goes_to: set[str] = field(default_factory=set)
    endings: set[str] = field(default_factory=set)


def reachable(routine: Routine, chapter: str | None = None) -> Code:
    """Its operations, less those behind a constant test or meant for another chapter."""
    code = routine["code"]

    def onward(position: int) -> list[int]:
        operation = code[position]
        if operation["op"] == "if":
            match operation["condition"]:
                case ["=", ["chapter"], ["text", key]]:
                    return [position + 1 if key == chapter else operation["else"]]
        return next_positions(operation, position)

    return [code[position] for position in sorted(closure([0], onward))]


def _reads_the_sheet(expressions: list[Expression]) -> bool:
    return any(form[0] in ("get", "start", "call") for form in forms(*expressions))


class Effects:
    def __init__(self, story: Story) -> None:
        self.story = story
        self.limits = Limits(story)
        self.risks = Risks(story)
        self.kept: dict[str, set[Handle]] = defaultdict(set)
        """What each memory may ever hold."""
        self.locals: dict[str, set[Handle]] = defaultdict(set)
        """The same for the locals of paragraphs, taken together by name."""
        self._known: dict[object, Effect] = {}
        self._bodies: dict[tuple[str, str | None], Code] = {}
        self._parts: dict[_Handles, _Handles] = {}
        self._minds_chapters = any(
            form == ["chapter"]
            for routine in story.routines.values()
            for operation in routine["code"]
            for form in forms(*used(operation))
        )
        if story.routines:
            self._fill_memories()

    def of(self, operation: Operation, chapter: str | None) -> Effect:
        """Of an operation of a paragraph in that chapter, or one that begins the book."""
        chapter = chapter if self._minds_chapters else None
        if operation["op"] == "call" and not _reads_the_sheet(used(operation)):
            # Most calls differ only in their numbers and texts.
            tracer = _Tracer(self, chapter)
            given = tuple(tracer.handles(each, None) for each in used(operation))
            key = (operation["routine"], chapter, given, operation.get("into"))
            if key not in self._known:
                self._known[key] = _Tracer(self, chapter).follow(operation)
            return self._known[key]
        return _Tracer(self, chapter).follow(operation)

    def of_reactions(self, variable: str, chapter: str | None) -> Effect:
        """What may follow when it is set, apart from the settling of limits."""
        chapter = chapter if self._minds_chapters else None
        changed = [self.story.variables[variable], *self.limits.moved_by(variable)]
        due = tuple(name for each in changed for name in each.get("reactions", ()))
        if (due, chapter) not in self._known:
            self._known[due, chapter] = _Tracer(self, chapter).follow(*calls_of(due))
        return self._known[due, chapter]

    def of_rules(self, operation: Operation, paragraph: Paragraph) -> Effect | None:
        """Of the rule that it calls, or of the reactions to the change that it makes."""
        chapter = paragraph.get("chapter")
        if operation["op"] == "set":
            return self.of_reactions(operation["variable"], chapter)
        return self.of(operation, chapter) if "calls" in traits(operation) else None

    def of_opening(self, book: Volume) -> list[Effect]:
        """Of each routine that runs before that book's first paragraph."""
        chapter = self.story.paragraphs[book["start"]].get("chapter")
        return [self.of(each, chapter) for each in calls_of(opening_calls(self.story.bundle, book))]

    def links(self, paragraph: Paragraph) -> Iterator[str]:
        """Where play can go from it, by detours too, but not by returning."""
        for operation in paragraph["code"]:
            if "to" in operation:
                yield operation["to"]
            elif effect := self.of_rules(operation, paragraph):
                yield from effect.goes_to

    @cached_property
    def graph(self) -> "nx.DiGraph[str]":
        """Of the paragraphs and their links."""
        graph: nx.DiGraph[str] = nx.DiGraph()
        for key, paragraph in self.story.paragraphs.items():
            graph.add_node(key)
            graph.add_edges_from((key, to) for to in self.links(paragraph))
        return graph

    def reads(self, *expressions: Expression, chapter: str | None = None) -> set[str]:
        return self.of({"op": "if", "condition": ["list", *expressions], "else": 0}, chapter).reads

    def body(self, routine: str, chapter: str | None) -> Code:
        if (routine, chapter) not in self._bodies:
            self._bodies[routine, chapter] = reachable(self.story.routines[routine], chapter)
        return self._bodies[routine, chapter]

    def parts_of(self, whole: _Handles) -> _Handles:
        if whole not in self._parts:
            found = set(whole)
            names = (key for kind, key in whole if kind == "name")
            waiting: list[Value] = [self.story.variables[key].get("attributes") for key in names]
            while waiting:
                value = waiting.pop()
                if isinstance(value, dict) and NAME in value:
                    found.add(("name", value[NAME]))
                elif isinstance(value, dict | list):
                    waiting += value.values() if isinstance(value, dict) else value
            self._parts[whole] = frozenset(found)
        return self._parts[whole]

    def _fill_memories(self) -> None:
        story = self.story
        opening: Code = [
            {"op": "start", "variable": name, "value": value}
            for name, value in all_starts(story.bundle)
            if story.variables[name]["kind"] == "memory"
        ]
        called = (opening_calls(story.bundle, each) for each in story.books.values())
        opening += calls_of(dict.fromkeys(name for own in called for name in own))
        starts = (each["start"] for each in story.books.values() if "start" in each)
        firsts = {story.paragraphs[key].get("chapter") for key in starts}
        sites = [(operation, chapter) for chapter in firsts for operation in opening]
        sites += [
            (operation, paragraph.get("chapter"))
            for paragraph in story.paragraphs.values()
            for operation in paragraph["code"]
            if operation["op"] == "let" or "calls" in traits(operation)
        ]
        before = -1
        while before != (before := sum(map(len, (*self.kept.values(), *self.locals.values())))):
            self._known.clear()
            for operation, chapter in sites:
                if operation["op"] == "set":
                    self.of_reactions(operation["variable"], chapter)
                else:
                    self.of(operation, chapter)


class _Tracer:
    def __init__(self, effects: Effects, chapter: str | None) -> None:
        self._effects = effects
        self._story = effects.story
        self._chapter = chapter
        self._effect = Effect()
        self._called: dict[str, None] = {}
        self._held: dict[tuple[str, str | None], set[Handle]] = defaultdict(set)
        """By routine and local; its result is the local None."""
        self._has_grown = False
        self._mentioned: set[Handle] = set()

    def follow(self, *operations: Operation) -> Effect:
        self._has_grown = True
        while self._has_grown:
            self._has_grown = False
            for operation in operations:
                self._operation(operation, None)
            for routine in [*self._called]:
                for operation in self._effects.body(routine, self._chapter):
                    self._operation(operation, routine)
            self._has_grown &= bool(self._called)
        return self._effect

    def handles(self, expression: Expression, routine: str | None) -> _Handles:
        """Those that its value may hold. Its reads are noted on the way."""
        if not isinstance(expression, list):
            return _NONE
        parts = [self.handles(part, routine) for part in operands(expression)]
        match expression:
            case ["get", variable]:
                return self._read(variable)
            case ["start", variable]:
                self._effect.reads.add(start_slot(variable))
                return self._mention(self._effects.kept.get(variable, set()))
            case ["local", local]:
                return self._mention(self._slot(routine, local))
            case ["name" | "paragraph" as kind, key]:
                return self._mention({(kind, key)})
            case ["names", kind]:
                return self._mention({("name", each[NAME]) for each in self._story.names_of(kind)})
            case ["call", callee, *_]:
                return self._call(callee, parts)
            case ["if", *_]:
                return parts[1] | parts[2]
            case ["at", *_]:
                return self._parts(parts[0])
        return _NONE.union(*parts) if expression[0] in HAVING["passes on"] else _NONE

    def _parts(self, whole: _Handles) -> _Handles:
        """A list's elements, or the names among a name's attributes."""
        return self._mention(self._effects.parts_of(whole))

    def _mention(self, handles: Set[Handle]) -> _Handles:
        """Whoever holds a name can read it, its start and its limits."""
        fresh = handles - self._mentioned
        self._mentioned |= fresh
        for key in (key for kind, key in fresh if kind == "name"):
            self._effect.reads.add(start_slot(key))
            self._read(key)
        return frozenset(handles)

    def _read(self, variable: str) -> _Handles:
        if variable in self._story.formulas:
            return self._call(self._story.formulas[variable], [])
        self._effect.reads.add(variable)
        return self._mention(self._effects.kept.get(variable, set()))

    def _slot(self, routine: str | None, local: str) -> set[Handle]:
        return self._effects.locals[local] if routine is None else self._held[routine, local]

    def _add(self, held: set[Handle], more: _Handles) -> None:
        self._has_grown |= not more <= held
        held |= more

    def _call(self, callee: str, arguments: list[_Handles]) -> _Handles:
        self._has_grown |= callee not in self._called
        self._called[callee] = None
        for parameter, given in zip(
            self._story.routines[callee]["parameters"], arguments, strict=False
        ):
            self._add(self._held[callee, parameter], given)
        return frozenset(self._held[callee, None])

    def _operation(self, operation: Operation, routine: str | None) -> None:
        if routine is not None and (values := shown(operation)):
            for expression in self._effects.risks.within(self._story.routines[routine], *values):
                self.handles(expression, routine)
        parts = [self.handles(each, routine) for each in used(operation)]
        match operation["op"]:
            case "start":
                self._add(self._effects.kept[operation["variable"]], parts[0])
            case "set-start":
                self._write(operation["variable"], None, operation["value"], parts[0])
            case "let":
                self._add(self._slot(routine, operation["local"]), parts[0])
            case "ask":
                self._add(self._slot(routine, operation["into"]), parts[0])
            case "call":
                result = self._call(operation["routine"], parts)
                if "into" in operation:
                    self._add(self._slot(routine, operation["into"]), result)
            case "leave":
                if routine is not None and parts:
                    self._add(self._held[routine, None], parts[0])
            case "set":
                if routine is not None:
                    name = operation["variable"]
                    self._write(name, ["get", name], operation["value"], parts[0])
            case "set-named":
                for name in (key for kind, key in parts[0] if kind == "name"):
                    self._write(name, operation["name"], operation["value"], parts[1])
            case "goto":
                self._effect.goes_to.add(operation["to"])
            case "goto-named":
                self._effect.goes_to |= {key for kind, key in parts[0] if kind == "paragraph"}
            case "end":
                self._effect.endings.add(operation["ending"])
            case "if" | "skip" | "text" | "row" | "picture" | "map" | "break" | "cue" | "pause":
                pass
            case "choice" | "secret" | "offer" | "again" | "detour" | "return" | "tick":
                pass
            case "roll" | "ask-number" | "reject" | "started":
                pass
            case _:
                assert_never(operation)

    def _write(self, name: str, itself: Expression, value: Expression, held: _Handles) -> None:
        variable, effect = self._story.variables[name], self._effect
        if variable["kind"] == "memory":
            self._add(self._effects.kept[name], held)
        match value:
            case ["-", same, ["max", _, 0]] | ["min", same, 0] if same == itself:
                effect.lowers.add(name)
            case ["+", same, ["max", _, 0]] if same == itself:
                effect.raises.add(name)
            case _:
                effect.raises.add(name)
                effect.lowers.add(name)
        moved = self._effects.limits.moved_by(name)
        effect.raises.update(each["id"] for each in moved)
        effect.lowers.update(each["id"] for each in moved)
        for each in (variable, *moved):
            for reaction in each.get("reactions", ()):
                # A reaction runs only if the value changed, so the old one matters.
                effect.reads.add(each["id"])
                self._call(reaction, [])
