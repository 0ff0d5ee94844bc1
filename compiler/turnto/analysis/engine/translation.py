"""A paragraph or a routine as a Python function, which runs until control leaves it.

Python has no `goto`, so each straight run of operations is a block under `if pc <= its position`:
a jump forwards sets `pc` and skips the blocks between, and one backwards goes round a loop.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial
from typing import Any, assert_never

from turnto.analysis.engine.expressions import ExpressionWriter
from turnto.analysis.engine.limits import Limits
from turnto.analysis.engine.slots import Place
from turnto.bundle import operations as ops
from turnto.bundle.expressions import Expression, has_dice
from turnto.bundle.format import Variable, values_on
from turnto.bundle.operations import Code, Operation, next_positions, shown, traits, used
from turnto.runtime.expressions import named_variable
from turnto.runtime.operations import change, perform, within_plain_limits
from turnto.runtime.processor import Processor
from turnto.runtime.state import Call, Frame

Compiled = Callable[[Processor, Any], None]
"""Takes the runner, and the frame or the call whose code it is."""
Guards = dict[int, Any]


class Translator:
    def __init__(
        self, runner: Processor, is_tracing: bool, watched: Collection[str], stops: Iterable[Place]
    ) -> None:
        story = self._story = runner.story
        self._is_tracing = is_tracing
        self._watched = watched
        self.limits = Limits(story)
        self.stops: dict[str, set[int]] = {}
        """The positions before which play rests, with the status `stop`."""
        for paragraph, position in stops:
            self.stops.setdefault(paragraph, set()).add(position)
        self.chapters_with_values = {
            key for key, chapter in story.chapters.items() if values_on(chapter["pages"])
        }
        self._writer = ExpressionWriter(story, runner)
        self._writer.globals |= {x.__name__: x for x in (Frame, change, perform, named_variable)}

    def function_of(self, expression: Expression) -> Callable[[Processor, Any], int]:
        """Of the runner and its values."""
        source = f"lambda m, v: {self._writer.number(expression)}"
        compiled: Callable[[Processor, Any], int] = eval(source, self._writer.globals)
        return compiled

    def plain_visit(
        self, changes: list[ops.Set], offers: list[tuple[Expression, tuple[Any, ...]]]
    ) -> Callable[[Processor, Any], Any]:
        """It makes the changes, and joins the offers whose conditions hold or that have none."""
        parts = []
        for condition, offered in offers:
            known = self._writer.constant(offered)
            is_open = condition is None
            parts.append(
                known if is_open else f"({known} if {self._writer.test(condition)} else ())"
            )
        lines = [line for each in changes for line in self._set_alone(each)]
        lines += [f"open = {parts[0]}", *(f"open += {each}" for each in parts[1:]), "return open"]
        return self._defined(["def run(m, v):", *(f" {line}" for line in lines)])

    def changes_alone(self, variable: Variable) -> bool:
        """Nothing else follows from a change to it."""
        return not (
            variable.get("reactions")
            or "formula" in variable
            or variable["id"] in self._watched
            or self.limits.moved_by(variable["id"])
        )

    def translate(self, top: Frame | Call) -> Compiled:
        paragraph = top.paragraph["id"] if isinstance(top, Frame) else None
        code = top.code
        stops = self.stops.get(paragraph, set()) if paragraph else set()
        starts = sorted({0, *stops, *self._block_starts(code)} - {len(code)})
        guards = self._guards(code, paragraph)
        menus = {} if stops else plain_menus(code)
        lines = ["def run(m, top):", " v, L, pc = m.state.values, top.locals, top.position"]
        lines.append(" while True:")
        for first, last in zip(starts, [*starts[1:], len(code)], strict=True):
            block = [f"if m.halts(top, {first}): return"] if first in stops else []
            block.append(f"m.steps += {last - first}")
            for position in range(first, last):
                if position in menus:
                    block += self._whole_menu(code, menus[position], guards)
                block += self._operation(code, position, paragraph, guards)
            lines += [f"  if pc <= {first}:", *(f"   {line}" for line in block)]
        lines.append("  m.fail('broken-code')")
        return self._defined(lines)

    def _defined(self, lines: list[str]) -> Compiled:
        defined: dict[str, Compiled] = {}
        # Names and texts reach the source only through `repr`, so a book cannot write code here.
        exec("\n".join(lines), self._writer.globals, defined)
        return defined["run"]

    def _block_starts(self, code: Code) -> Iterator[int]:
        for position, operation in enumerate(code):
            if self._rolls(operation) or operation["op"] == "offer":
                yield position
            is_straight = operation["op"] in ("let", "tick") or "silent" in traits(operation)
            if not is_straight and self._fixed_start(operation) is None:
                yield position + 1
                yield from next_positions(operation, position)

    def _rolls(self, operation: Operation) -> bool:
        return "option" not in traits(operation) and has_dice(*used(operation))

    def _fixed_start(self, operation: Operation) -> int | None:
        if operation["op"] != "start":
            return None
        variable = self._story.variables[operation["variable"]]
        value = operation["value"]
        if isinstance(value, int) and within_plain_limits(variable, value) == value:
            return value
        return None

    def _whole_menu(self, code: Code, way: list[int], guards: Guards) -> list[str]:
        """While no choice is spent, all that lie on the way to the offer can wait at once."""
        options = tuple(each for each in way if "option" in traits(code[each]))
        lines = [f"m.steps += {len(way) - 1}", f"top.waiting += {options}"]
        lines += self._offer(code[way[-1]], way[-1], guards)
        return ["if not top.spent:", *(f" {line}" for line in lines)]

    def _offer(self, operation: Operation, position: int, guards: Guards) -> list[str]:
        lines, may_read_on = [f"top.position = {position + 1}"], "readOn" in operation
        if not guards and not may_read_on:
            rest = "m.status, m.options, m.detail, m.running = 'choice', top.waiting, None, False"
            lines.append(f"if top.waiting: {rest}; return")
        known = self._writer.constant(guards)
        return [*lines, f"return m.offer_choices(top, {known}, {may_read_on})"]

    def _operation(
        self, code: Code, position: int, paragraph: str | None, guards: Guards
    ) -> list[str]:
        operation, writer = code[position], self._writer
        lines = [f"m.begin_throw({position})"] if self._rolls(operation) else []
        resume = f"top.position = {position + 1}"
        match operation["op"]:
            case "text" | "row":
                lines += map(self._check_shown, shown(operation))
            case "picture" | "break" | "pause" | "cue":
                pass
            case "let":
                name, value = repr(operation["local"]), writer.value(operation["value"]).text
                lines += [f"m.set_local({name}, {value})" if paragraph else f"L[{name}] = {value}"]
            case "tick":
                lines.append(f"m.state.ticks |= {{({paragraph!r}, {operation['box']!r})}}")
            case "set":
                lines += self._set(operation, resume)
            case "set-named":
                name, value = (writer.value(each).text for each in used(operation))
                lines += [resume, f"return change(m, named_variable({name}, m), {value})"]
            case "if":
                lines.append(f"if not {writer.test(operation['condition'])}:")
                lines += [f" {line}" for line in _jump(position, operation["else"])]
                if paragraph and self._is_tracing:
                    lines.append(f"else: m.held.append({(paragraph, position)!r})")
            case "skip":
                lines += _jump(position, operation["next"])
            case "roll":
                lines += self._roll(operation, position)
            case "choice" | "secret":
                lines.append(f"if {position} not in top.spent: top.waiting += ({position},)")
                lines += _jump(position, *next_positions(operation, position))
            case "offer":
                lines += self._offer(operation, position, guards)
            case "start" if (fixed := self._fixed_start(operation)) is not None:
                lines.append(f"v[{operation['variable']!r}] = {fixed}")
            case "goto":
                target = writer.constant(self._story.paragraphs[operation["to"]])
                lines.append(f"m.state.frames[-1] = Frame({target}, 0, {{}})")
                chapter = self._story.paragraphs[operation["to"]].get("chapter")
                if paragraph is None or chapter in self.chapters_with_values:
                    lines.append("return m.arrive()")
                else:
                    lines.append(f"return m.entered.append({operation['to']!r})")
            case "call":
                routine = writer.constant(self._story.routines[operation["routine"]])
                listed = ", ".join(writer.value(each).text for each in used(operation))
                into = operation.get("into")
                lines += [resume, f"return m.push_call({routine}, [{listed}], {into!r})"]
            case "leave":
                lines.append(f"return m.leave({writer.value(operation.get('value')).text})")
            case "ask":
                options = writer.value(operation["options"]).text
                lines += [resume, f"return m.ask({options}, {operation['into']!r})"]
            case "goto-named" | "again" | "detour" | "return" | "end" | "reject":
                lines += [resume, f"return perform(m, {writer.constant(operation)})"]
            case "start" | "started" | "set-start" | "map" | "ask-number":
                lines += [resume, f"return perform(m, {writer.constant(operation)})"]
            case _:
                assert_never(operation)
        return lines

    def _check_shown(self, expression: Expression) -> str:
        """Nobody reads the text, but its faults and its dice are part of the play."""
        if has_dice(expression):
            return f"m.check_shown({self._writer.constant(expression)})"
        text, is_integer = self._writer.value(expression)
        return text if is_integer else f"as_text({text}, m)"

    def _set(self, operation: ops.Set, resume: str) -> list[str]:
        variable, writer = self._story.variables[operation["variable"]], self._writer
        if self.changes_alone(variable):
            return self._set_alone(operation)
        value = writer.value(operation["value"]).text
        return [resume, f"return change(m, {writer.constant(variable)}, {value})"]

    def _set_alone(self, operation: ops.Set) -> list[str]:
        name, writer = operation["variable"], self._writer
        variable = self._story.variables[name]
        if variable["kind"] == "memory":
            return [f"v[{name!r}] = m.story.sizes.bounded({writer.value(operation['value']).text})"]
        value = writer.number(operation["value"])
        if "max" in variable:
            value = f"a if (a := {value}) < (b := {writer.number(variable['max'])}) else b"
        lowest = writer.number(variable["min"])
        return [f"a = {value}", f"v[{name!r}] = a if a > (b := {lowest}) else b"]

    def _roll(self, operation: ops.Roll, position: int) -> list[str]:
        lines = [f"score = {self._writer.number(operation['value'])}", f"pc = {operation['else']}"]
        # Backwards, so that the first outcome that holds the score has the last word.
        for outcome in reversed(operation["outcomes"]):
            for low, high in outcome["scores"]:
                least, most = ("score" if each is None else each for each in (low, high))
                lines.append(f"if {least} <= score <= {most}: pc = {outcome['next']}")
        return [*lines, f"if pc <= {position}: m.count_steps(); continue"]

    def _guards(self, code: Code, paragraph: str | None) -> Guards:
        """By position, for what has a condition or a value, and for repeated secrets."""
        guards: Guards = {}
        secrets: dict[int, Guards] = defaultdict(dict)
        for position, operation in enumerate(code):
            if operation["op"] != "choice" and operation["op"] != "secret":
                continue
            parts = [*map(self._check_shown, shown(operation))]
            if parts or "condition" in operation:
                test = self._writer.test(operation.get("condition", 1))
                if self._is_tracing and "condition" in operation:
                    test = f"{test} and not m.held.append({(paragraph, position)!r})"
                result = f"({', '.join(parts)}, {test})[-1]" if parts else test
                guards[position] = eval(f"lambda m, v, L: {result}", self._writer.globals)
            if operation["op"] == "secret":
                alike = secrets[self._story.paragraphs[operation["to"]]["number"]]
                own = guards.get(position)
                if alike:
                    guards[position] = partial(_is_first_open, alike.copy(), own)
                alike[position] = own
        return guards


def plain_menus(code: Code) -> dict[int, list[int]]:
    """By its first choice, each run of positions that only gathers choices and offers them."""
    menus, seen = {}, set()
    for first, operation in enumerate(code):
        if "option" not in traits(operation) or first in seen:
            continue
        way, position = [], first
        while position < len(code) and position not in seen:
            way.append(position)
            step = code[position]
            if step["op"] == "offer":
                menus[first] = way
                break
            if "option" not in traits(step) and (step["op"] != "text" or shown(step)):
                break
            seen.add(position)
            (position,) = next_positions(step, position)
    return menus


def _is_first_open(
    earlier: Guards, own: Callable[..., object] | None, runner: Processor, *known: object
) -> bool:
    """A typed number is one move, and it follows the first open secret that has it."""

    def is_open(guard: Callable[..., object] | None) -> bool:
        return guard is None or bool(guard(runner, *known))

    waiting = (earlier[each] for each in runner.frame.waiting if each in earlier)
    return is_open(own) and not any(map(is_open, waiting))


def _jump(position: int, target: int) -> list[str]:
    if target > position:
        return [f"pc = {target}"]
    return [f"pc = {target}", "m.count_steps()", "continue"]
