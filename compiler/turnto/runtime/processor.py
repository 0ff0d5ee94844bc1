"""What the operations work with: the state, the dice, the sheet and the calls."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, assert_never

from turnto.bundle.expressions import Expression
from turnto.bundle.format import Page, Routine, Variable
from turnto.bundle.operations import PageOperation, Text, shown
from turnto.limits import DEEPEST_CALL, MOST_WORK
from turnto.runtime.dice import Dice, NeedsDice
from turnto.runtime.expressions import as_number, as_text, evaluate
from turnto.runtime.maps import map_event
from turnto.runtime.offers import Offer
from turnto.runtime.state import Call, Frame, State, Story
from turnto.runtime.values import PARAGRAPH, Fault, Value, tagged
from turnto.runtime.work import DIE

Event = dict[str, Any]
"""Something for the reader to see. `docs/developers/bundle.md` lists the types."""


class Processor(ABC):
    def __init__(self, story: Story, state: State, dice: Dice) -> None:
        self.story = story
        self.state = state
        self.dice = dice
        self.events: list[Event] = []
        self.offer = Offer()
        self.paced = False
        """Whether to stop at a rule's pauses."""
        self.on_arrival: Callable[[], None] = lambda: None
        """Called when a paragraph is entered or returned to, before any of its code runs."""
        self.running = False
        self.steps = 0
        self.work = 0
        self.starting: str | None = None
        """The variable whose start value or limits are being worked out."""
        self.thrown: list[dict[str, int]] = []
        """The dice not yet shown."""
        self.result: Value = None

    @abstractmethod
    def step(self) -> None:
        """Do the next operation."""

    @property
    def frame(self) -> Frame:
        return self.state.frames[-1]

    @property
    def mark(self) -> dict[str, int]:
        """For an event: the mark of the mechanic that the paragraph is carrying out, if it is."""
        # A story's passage within a rule is a routine, and has marks of its own.
        active: list[Call | Frame] = [*self.state.frames[-1:], *self.state.calls]
        for running in reversed(active):
            if running.position and "mark" in (operation := running.code[running.position - 1]):
                return {"mark": operation["mark"]}
        return {}

    def wait(self, offer: Offer) -> None:
        self.offer = offer
        self.running = False

    def work_out(self, expression: Expression) -> Value:
        total = evaluate(expression, self)
        self.show_roll(total)
        return total

    def spend(self, work: int) -> None:
        self.work += work
        if self.work > MOST_WORK:
            raise Fault("overworked")

    def roll(self, count: int, sides: int) -> int:
        self.spend(count * DIE)
        total = 0
        for rolled in range(count):
            value = self.dice.next_known(sides)
            if value is None:
                if self.dice.real and not self.state.hurried:
                    raise NeedsDice(count - rolled, sides)
                value = self.dice.generate(sides)
            self.dice.used.append(value)
            self.thrown.append({"sides": sides, "value": value})
            total += value
        return total

    def show_roll(self, total: Value) -> None:
        if self.thrown:
            if not isinstance(total, int):
                total = sum(die["value"] for die in self.thrown)
            about = {"variable": self.starting} if self.starting else self.mark
            self.events.append({"type": "roll", "dice": self.thrown, "total": total, **about})
            self.thrown = []

    def shown(self, text: Text) -> Text:
        runs: Text = []
        for run in text:
            if not isinstance(run, str) and "value" in run:
                run = run.copy()
                value = self.work_out(run.pop("value"))
                run["text"] = as_text(value, self)
                if paragraph := tagged(value, PARAGRAPH):
                    run["paragraph"] = paragraph
            runs.append(run)
        return runs

    def store(self, variable: Variable, value: Value) -> bool:
        """Whether it changed."""
        is_memory = variable["kind"] == "memory"
        if is_memory:
            self.story.sizes.bounded(value)
        else:
            value = as_number(value, self)
            if "max" in variable:
                value = min(value, as_number(self.work_out(variable["max"]), self))
            value = max(value, as_number(self.work_out(variable["min"]), self))
        name = variable["id"]
        old, self.state.values[name] = self.state.values[name], value
        changed = value is not old and value != old
        if changed and not (is_memory or variable.get("hidden") or "group" in variable):
            change = {"type": "change", "variable": name, "from": old, "to": value}
            self.events.append(change | self.mark)
        return bool(changed)

    def settle(self, variables: list[Variable], at_start: bool = True) -> list[Variable]:
        """Round after round while values change, since a limit may name a later variable."""
        changed: list[Variable] = []
        for _ in variables:
            before = len(changed)
            for variable in variables:
                self.starting = variable["id"] if at_start else None
                if self.store(variable, self.state.values[variable["id"]]):
                    changed.append(variable)
            if len(changed) == before:
                break
        self.starting = None
        return changed

    def set_local(self, name: str, value: Value) -> None:
        # A paragraph's locals go into saves, and a routine's do not.
        self.state.top.locals[name] = value if self.state.calls else self.story.sizes.bounded(value)

    def push_call(self, routine: Routine, arguments: list[Value], into: str | None = None) -> None:
        if len(self.state.calls) >= DEEPEST_CALL:
            raise Fault("too-deep")
        locals_ = dict(zip(routine["parameters"], arguments, strict=False))
        self.state.calls.append(Call(routine, locals_, into))

    def leave(self, result: Value) -> None:
        self.result = result
        if (into := self.state.calls.pop().into) is not None:
            self.set_local(into, result)
            if not self.state.calls:
                self.end_hurry()

    def call_function(self, name: str, arguments: list[Value]) -> Value:
        return self.run_to_end(self.story.routines[name], arguments)

    def run_to_end(self, routine: Routine, arguments: list[Value]) -> Value:
        """For a routine that never waits for the reader."""
        depth = len(self.state.calls)
        # The dice of the expression around it are not this routine's to show.
        thrown, self.thrown = self.thrown, []
        self.push_call(routine, arguments)
        while len(self.state.calls) > depth:
            self.step()
        self.thrown = thrown
        return self.result

    def open_chapter(self, chapter: str | None) -> None:
        if chapter is None or chapter in self.state.chapters:
            return
        self.state.chapters += (chapter,)
        self.show_pages(self.story.chapters[chapter]["pages"])

    def show_pages(self, pages: list[Page]) -> None:
        # There is no place in a page at which to wait for the reader's dice.
        hurried, self.state.hurried = self.state.hurried, True
        for page in pages:
            self.events.append({"type": "page", "title": page["title"]})
            for operation in page["code"]:
                self.show(operation)
        self.state.hurried = hurried

    def show(self, operation: PageOperation) -> None:
        event: Event = {"type": operation["op"]}
        match operation["op"]:
            case "text":
                text = self.shown(operation["text"])
                event |= {"style": operation.get("style", "prose"), "text": text}
                event |= self.mark if event["style"] == "log" else {}
            case "row":
                cells = [self.shown(cell) for cell in operation["cells"]]
                event |= {"cells": cells, "head": operation.get("head", False)}
            case "picture":
                event |= {"picture": operation["picture"], "caption": operation["caption"]}
            case "map":
                grid, legend, pieces = map(self.work_out, shown(operation))
                event = map_event(grid, legend, pieces, self)
            case "break":
                pass
            case _:
                assert_never(operation)
        self.events.append(event)

    def end_hurry(self) -> None:
        """Hurry, and dice typed ahead, last only as long as the rule that they were meant for."""
        self.state.hurried = False
        self.dice.typed.clear()

    def arrive(self) -> None:
        frame = self.frame
        if self.state.calls:
            self.state.calls = []
            self.end_hurry()
        self.open_chapter(frame.paragraph.get("chapter"))
        self.events.append(
            {"type": "enter", "paragraph": frame.paragraph["id"], "returning": frame.position > 0}
        )
        self.dice.used = []
        self.on_arrival()
