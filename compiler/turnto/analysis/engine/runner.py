"""Plays a bundle as the reference interpreter does, but fast, and showing nothing.

It knows that a play has a fault, and not how to word it: replay the play in a `Game` for that.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import pairwise
from typing import Any, Literal, NamedTuple, NoReturn

from turnto.analysis.engine.slots import Place
from turnto.analysis.engine.translation import Compiled, Translator
from turnto.bundle.expressions import Expression
from turnto.bundle.format import Page, Paragraph, Routine, Variable, Volume, values_on
from turnto.limits import MOST_STEPS
from turnto.runtime.dice import Dice, NeedsDice
from turnto.runtime.expressions import as_number, as_text, evaluate
from turnto.runtime.grids import as_cell
from turnto.runtime.machine import Machine, opening_routine
from turnto.runtime.offers import Offer
from turnto.runtime.state import Call, Frame, State, Story
from turnto.runtime.values import Fault, Value, as_list
from turnto.runtime.work import DIE

READ_ON = -1
"""Among the positions that an offer has open."""

Status = Literal["choice", "answer", "dice", "stop", "victory", "death", "end", "stuck", "fault"]
FAULTS = (Fault, ZeroDivisionError, RecursionError)
_PHRASES: dict[type, str] = {ZeroDivisionError: "division-by-zero", RecursionError: "too-deep"}
Throw = tuple[int, int, int]
"""How many dice, their sides, and their sum."""


class Point(NamedTuple):
    """Where a play has come to rest. Nothing may change its state."""

    state: State
    status: Status
    options: Sequence[Value]
    """The positions of open choices and secrets, a rule's answers, or the dice's sums."""
    detail: Any
    """For dice: their count, their sides, and the sums before them in the same operation.
    For a fault: its phrase."""


class Runner(Machine):
    def __init__(
        self,
        story: Story,
        *,
        is_tracing: bool = False,
        watched: Collection[str] = (),
        stops: Iterable[Place] = (),
    ) -> None:
        super().__init__(story, State(), Dice())
        self.watched = watched
        self.translator = Translator(self, is_tracing, watched, stops)
        self._stops = self.translator.stops
        self._chapters_with_values = self.translator.chapters_with_values
        self.throw: Callable[[int, int], int] | None = None
        """Gives the sum of so many dice of so many sides. Without it, play rests at dice."""

        self.status: Status = "stop"
        self.options: Sequence[Value] = ()
        self.detail: Any = None
        self.entered: list[str] = []
        """This and the next three grow until `forget` or `restore`."""
        self.rolled: list[Throw] = []
        self.held: list[Place] = []
        """With `is_tracing`: the conditions that were found true."""
        self.changes: list[tuple[str, int, int]] = []
        """Each watched variable that changed, from what and to what."""

        self._compiled: dict[int, Compiled] = {}
        self._openings: dict[str, Routine] = {}
        self._bounds: dict[str, tuple[Any, Any]] = {}
        self._exits: dict[str, dict[int, tuple[Paragraph, int]]] = {}
        self._zeros = {variable["id"]: 0 for variable in story.stored}
        self._sums: tuple[int, ...] = ()
        self._sums_ahead: tuple[int, ...] = ()
        self._sums_used = 0
        self.throwing_at = 0
        """The position of the operation that last rolled."""
        self._is_leaving_stop = False
        self._is_showing = False

    # Driving it

    def begin(self, book: Volume) -> None:
        if book["id"] not in self._openings:
            self._openings[book["id"]] = opening_routine(self.story, book)
        self.state = State(
            self._zeros.copy(),
            frames=[Frame(self.story.paragraphs[book["start"]])],
            calls=[Call(self._openings[book["id"]])],
        )
        self.forget()
        self.go_on()

    def take(self, option: Value) -> None:
        """One of `options`, or anything at a stop."""
        status = self.status
        if status == "choice":
            frames = self.state.frames
            paragraph = frames[-1].paragraph
            exits = self._exits.get(paragraph["id"])
            if exits is None:
                exits = self._exits[paragraph["id"]] = self._find_exits(paragraph)
            if option in exits:
                self.enter(*exits[option])
                return
            if option == READ_ON:
                frames[-1].waiting = ()
            else:
                frames[-1].enter_choice(option)
            self.go_on()
            return
        top = self.state.top
        if status == "answer":
            top.locals[self.state.awaited_local] = option
        else:
            self._sums_ahead = (*self.detail[2], option) if status == "dice" else ()
            stops = self._stops.get(top.paragraph["id"], ()) if isinstance(top, Frame) else ()
            self._is_leaving_stop = top.position in stops
        self.go_on()

    def enter(self, paragraph: Paragraph, steps: int) -> None:
        """From a choice, which took so many steps to lead there."""
        self.state.frames[-1] = Frame(paragraph, 0, {})
        if paragraph.get("chapter") in self._chapters_with_values:
            self.go_on(self.arrive, steps)
        else:
            self.entered.append(paragraph["id"])
            self.go_on(None, steps)

    def give_up(self, cause: Status | BaseException) -> None:
        """Rests with nothing to take."""
        self._rest(cause if isinstance(cause, str) else "fault")
        if not isinstance(cause, str):
            self.detail = _PHRASES.get(type(cause)) or str(cause)

    def _find_exits(self, paragraph: Paragraph) -> dict[int, tuple[Paragraph, int]]:
        """The options that only lead on, and so need no menu: where to, and in how many steps."""
        code, stops, exits = paragraph["code"], self._stops.get(paragraph["id"], ()), {}
        for position, (operation, after) in enumerate(pairwise(code)):
            if operation["op"] == "secret":
                exits[position] = self.story.paragraphs[operation["to"]], 0
            elif (
                after["op"] == "goto" and operation["op"] == "choice" and position + 1 not in stops
            ):
                exits[position] = self.story.paragraphs[after["to"]], 1
        return exits

    def move_for(self, index: int) -> str:
        """What `--choose` calls the option at that index."""
        option: int = self.options[index]
        if self.status == "answer":
            return f"@{option}" if isinstance(self.options, range) else str(index + 1)
        code = self.frame.code
        picked = code[option]
        if option != READ_ON and picked["op"] == "secret":
            return f"@{self.story.paragraphs[picked['to']]['number']}"
        listed = self.options[: index + 1]
        return str(sum(each == READ_ON or code[each]["op"] == "choice" for each in listed))

    def point(self) -> Point:
        """The state is not copied: `restore` before playing on."""
        return Point(self.state, self.status, self.options, self.detail)

    def restore(self, point: Point) -> None:
        self.state = point.state.copy()
        _, self.status, self.options, self.detail = point
        self.forget()

    def forget(self) -> None:
        self.entered, self.rolled, self.held, self.changes = [], [], [], []
        self.events.clear()

    def go_on(self, first: Callable[[], None] | None = None, steps: int = 0) -> None:
        self.steps, self.work, self.running = steps, 0, True
        state, compiled = self.state, self._compiled
        try:
            if first:
                first()
            while self.running:
                if state.calls:
                    top: Any = state.calls[-1]
                    key = id(top.routine)
                else:
                    top = state.frames[-1]
                    key = id(top.paragraph)
                run = compiled.get(key)
                if run is None:
                    run = compiled[key] = self.translator.translate(top)
                run(self, top)
                if self.steps > MOST_STEPS:
                    self.count_steps()
        except NeedsDice as need:
            state.top.position = self.throwing_at
            self._rest("dice", range(need.count, need.count * need.sides + 1))
            self.detail = need.count, need.sides, self._sums
        except FAULTS as fault:
            self.give_up(fault)

    def _rest(self, status: Status, options: Sequence[Value] = ()) -> None:
        self.status, self.options, self.detail, self.running = status, options, None, False

    # What the translated code calls

    def count_steps(self) -> None:
        if self.steps > MOST_STEPS:
            self.fail("runaway" if self.state.calls else "endless")

    def fail(self, phrase: str) -> NoReturn:
        raise Fault(phrase)

    def halts(self, frame: Frame, position: int) -> bool:
        if self._is_leaving_stop:
            self._is_leaving_stop = False
            return False
        frame.position = position
        self._rest("stop", (None,))
        return True

    def offer_choices(self, frame: Frame, guards: dict[int, Any], may_read_on: bool) -> None:
        values, known = self.state.values, frame.locals
        options: tuple[int, ...] = ()
        for each in frame.waiting:
            if each not in guards or guards[each](self, values, known):
                options += (each,)
        if options:
            self.options = (*options, READ_ON) if may_read_on else options
            self.status, self.detail, self.running = "choice", None, False
        elif may_read_on:
            frame.waiting = ()
        else:
            self._rest("stuck")

    def ask(self, options: Value, into: str) -> None:
        for option in as_list(options):
            if len(as_list(option)) not in (2, 4):
                self.fail("broken-code")
            as_text(option[1], self)
            if len(option) == 4 and option[2] is not None:
                as_cell(option[2])
        self.state.top.locals[into] = None
        if options:
            self._rest("answer", [option[0] for option in options])

    def begin_throw(self, position: int) -> None:
        """An operation that rested at its dice begins again, with the sums that it was given."""
        self._sums, self._sums_ahead, self._sums_used = self._sums_ahead, (), 0
        self.throwing_at = position

    def check_shown(self, expression: Expression) -> None:
        self._is_showing = True
        try:
            as_text(evaluate(expression, self), self)
        finally:
            self._is_showing = False

    # What the reference interpreter's own operations call

    def spend(self, work: int) -> None:
        """Work on lists is counted only by the reference interpreter, when a play is replayed."""

    def roll(self, count: int, sides: int) -> int:
        if self._sums_used < len(self._sums) and not self._is_showing:
            total = self._sums[self._sums_used]
            self._sums_used += 1
            # The sums before the last were recorded when they were given.
            if self._sums_used < len(self._sums):
                return total
        elif self.throw:
            super().spend(count * DIE)
            total = self.throw(count, sides)
        elif self._is_showing:
            total = count
        else:
            raise NeedsDice(count, sides)
        self.rolled.append((count, sides, total))
        return total

    def wait(self, offer: Offer) -> None:
        if offer.number:
            self._rest("answer", range(offer.number[0], offer.number[1] + 1))
        else:
            assert self.state.ending is not None
            self._rest(self.state.ending)

    def arrive(self) -> None:
        state = self.state
        if state.calls:
            state.calls = []
        paragraph = state.frames[-1].paragraph
        self.entered.append(paragraph["id"])
        if paragraph.get("chapter") in self._chapters_with_values:
            self.open_chapter(paragraph["chapter"])

    def open_chapter(self, chapter: str | None) -> None:
        if chapter in self._chapters_with_values:
            super().open_chapter(chapter)

    def show_pages(self, pages: list[Page]) -> None:
        for expression in values_on(pages):
            self.check_shown(expression)

    def store(self, variable: Variable, value: Value) -> bool:
        name, values = variable["id"], self.state.values
        if variable["kind"] == "memory":
            self.story.sizes.bounded(value)
        else:
            if name not in self._bounds:
                compile_bound = self.translator.function_of
                highest = compile_bound(variable["max"]) if "max" in variable else None
                self._bounds[name] = compile_bound(variable["min"]), highest
            lowest, highest = self._bounds[name]
            value = as_number(value, self)
            value = max(
                min(value, highest(self, values)) if highest else value, lowest(self, values)
            )
        old, values[name] = values[name], value
        if value is old or value == old:
            return False
        if name in self.watched:
            self.changes.append((name, old, value))
        return True

    def settle(self, variables: list[Variable], at_start: bool = True) -> list[Variable]:
        # The rest were kept within their limits as their start values were worked out.
        moving = variables if self.translator.limits.is_tangled else self.story.moving_limits
        return super().settle(moving, at_start)

    def call_function(self, name: str, arguments: list[Value]) -> Value:
        calls, routine = self.state.calls, self.story.routines[name]
        depth = len(calls)
        self.push_call(routine, arguments)
        while len(calls) > depth:
            key = id(calls[-1].routine)
            if key not in self._compiled:
                self._compiled[key] = self.translator.translate(calls[-1])
            self._compiled[key](self, calls[-1])
            if self.steps > MOST_STEPS:
                self.count_steps()
        return self.result


def faces(throws: Iterable[Throw]) -> list[int]:
    """Single dice that give those sums, as `--dice` takes them."""
    dice = []
    for count, _, total in throws:
        dice += [(total + each) // count for each in range(count)]
    return dice
