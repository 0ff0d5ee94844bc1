"""A bundle's variables and expressions as those of a flow. What is no integer becomes unknown."""

from collections.abc import Callable, Collection, Mapping

from turnto.analysis.engine.effects import Effect, Effects
from turnto.analysis.engine.slots import box_slot, start_slot
from turnto.analysis.proof.flow import Flow
from turnto.analysis.proof.terms import ANYTHING, LARGEST, OPERATORS, Range, Term
from turnto.bundle.expressions import Expression
from turnto.bundle.format import Paragraph, Variable, Volume
from turnto.bundle.starts import start_in
from turnto.runtime.state import Frame, State

Change = tuple[str, Term]
_DEEPEST_FUNCTION = 4
_ANY_INTEGER = (-LARGEST, LARGEST)


class Variables:
    def __init__(self, flow: Flow, effects: Effects, free: Collection[str]) -> None:
        """The `free` variables may have any value whenever they are looked at."""
        self._flow = flow
        self._story = effects.story
        self._limits = effects.limits
        self._free = free
        self.numbers = {each["id"]: each for each in self._story.stored if each["kind"] != "memory"}
        for name, variable in self.numbers.items():
            self._declare(name, _range_of(variable), lambda state, name=name: state.values[name])

    def _declare(self, name: str, values: Range, reader: Callable[..., object]) -> str:
        self._flow.ranges.setdefault(name, values)
        self._flow.readers.setdefault(name, reader)
        return name

    def start_of(self, name: str) -> str:
        values = self._flow.ranges[name]
        return self._declare(start_slot(name), values, lambda state: state.starts.get(name, 0))

    def box(self, paragraph: str, key: str) -> str:
        tick = (paragraph, key)
        return self._declare(box_slot(*tick), (0, 1), lambda state: int(tick in state.ticks))

    def of_visit(
        self, owner: str | None, name: str, values: Range | None, reader: Callable[[Frame], object]
    ) -> str:
        """Paragraphs share these, but for an `owner` that must keep its own through a detour."""

        def read(state: State) -> object:
            frames = [each for each in state.frames if owner in (None, each.paragraph["id"])]
            return reader(frames[-1]) if frames else 0

        return self._declare(f"visit {owner or ''} {name}", values or _ANY_INTEGER, read)

    def term(
        self,
        expression: Expression,
        paragraph: Paragraph | None = None,
        known: Mapping[str, Term] | None = None,
        depth: int = 0,
    ) -> Term:
        """`known` has the locals."""

        def inner(part: Expression) -> Term:
            return self.term(part, paragraph, known, depth)

        match expression:
            case int():
                return expression
            case ["get", name] if name in self._free and name in self.numbers:
                return ("any", *self._flow.ranges[name])
            case ["get", name] if name in self._story.formulas:
                return self._inlined(self._story.formulas[name], [], depth)
            case ["get", name] if name in self.numbers:
                return ("var", name)
            case ["start", name] | ["at", ["name", name], ["text", "start"]] if (
                name in self.numbers
            ):
                return ("var", self.start_of(name))
            case ["at", ["name", name], ["text", "max"]] if "max" in self.numbers.get(name, ()):
                return (
                    self.term(self.numbers[name]["max"], depth=depth + 1) if not depth else ANYTHING
                )
            case ["local", name] if known:
                return known.get(name, ANYTHING)
            case ["ticked", key] if paragraph:
                return ("var", self.box(paragraph["id"], key))
            case ["dice", int(count), int(sides)]:
                return ("any", count, count * sides)
            case ["throw", total]:
                return inner(total)
            case ["call", routine, *arguments]:
                return self._inlined(routine, [*map(inner, arguments)], depth)
            case [operator, *parts] if operator in OPERATORS and parts:
                return (operator, *map(inner, parts))
        return ANYTHING

    def _inlined(self, name: str, arguments: list[Term], depth: int) -> Term:
        """A function that is a single `return`."""
        routine = self._story.routines[name]
        first = routine["code"][0]
        if first["op"] != "leave" or depth >= _DEEPEST_FUNCTION:
            return ANYTHING
        known = dict(zip(routine["parameters"], arguments, strict=False))
        return self.term(first.get("value"), None, known, depth + 1)

    def first_value(self, name: str, book: Volume) -> Term:
        variable = self.numbers[name]
        value = self.term(start_in(book, variable))
        value = ("min", value, high) if isinstance(high := variable.get("max"), int) else value
        return ("max", value, low) if isinstance(low := variable["min"], int) else value

    def stored(self, name: str, value: Term) -> list[Change]:
        """The change, and then those that keep others within their limits."""
        return [(name, self._limited(name, value)), *self.settled(self._limits.moved_by(name))]

    def settled(self, variables: list[Variable]) -> list[Change]:
        if self._limits.is_tangled:
            return [(each["id"], ANYTHING) for each in variables]
        round_ = [
            (each["id"], self._limited(each["id"], ("var", each["id"]))) for each in variables
        ]
        is_chain = any(self._limits.moved_by(each["id"]) for each in variables)
        return round_ * (len(variables) if is_chain else 1)

    def after(self, effect: Effect) -> list[Change]:
        """Whatever a rule may have done."""
        changes: list[Change] = []
        moving = []
        for name in sorted((effect.raises | effect.lowers) & self.numbers.keys()):
            value: Term = ("any", *self._flow.ranges[name])
            if self.numbers[name] in self._story.moving_limits:
                moving.append(self.numbers[name])
                value = ANYTHING
            elif name not in effect.raises or name not in effect.lowers:
                value = ("max" if name in effect.raises else "min", ("var", name), value)
            changes.append((name, value))
        return changes + self.settled(moving)

    def _limited(self, name: str, value: Term) -> Term:
        variable = self.numbers[name]
        if variable.get("max") == 1 and variable["min"] == 0:
            # Gaining or losing a codeword does not depend on having it.
            for sign, result in (("+", 1), ("-", 0)):
                value = result if value == (sign, ("var", name), 1) else value
        if "max" in variable:
            value = ("min", value, self.term(variable["max"]))
        return ("max", value, self.term(variable["min"]))


def _range_of(variable: Variable) -> Range:
    low, high = variable["min"], variable.get("max")
    if not isinstance(low, int):
        return _ANY_INTEGER
    return min(low, 0), max(low, high, 0) if isinstance(high, int) else LARGEST
