"""An expression as Python source. What is rare is left to the reference interpreter's functions.

The source runs where `m` is the runner, `v` its values and `L` the locals, and may use `t`.
"""

from typing import Any, NamedTuple

from turnto.bundle.expressions import HAVING, Expression, Form, forms, operands
from turnto.limits import LARGEST_INTEGER
from turnto.runtime.expressions import FUNCTIONS, Context, as_number, as_text, evaluate
from turnto.runtime.state import Story
from turnto.runtime.values import NAME, Fault, Value

_DEEPEST = 20
"""Python's compiler takes only so many brackets within one another."""
_OWN_FIELDS = frozenset(("label", "kind", "forms", "start", "min", "max"))


class Source(NamedTuple):
    text: str
    is_integer: bool = False


def _too_large() -> int:
    raise Fault("number-too-large")


def _at(context: Context, whole: Value, key: Value) -> Value:
    if type(whole) is list and type(key) is int and 0 < key <= len(whole):
        return whole[key - 1]
    if type(whole) is dict:
        field = key.get(NAME) if type(key) is dict else key
        if type(field) is str:
            if NAME not in whole:
                return whole.get(field)
            name, variables = whole[NAME], context.story.variables
            if type(name) is str and name in variables and field not in _OWN_FIELDS:
                return variables[name].get("attributes", {}).get(field, 0)
    return FUNCTIONS["at"](context, whole, key)


def _number(value: Value, context: Context) -> int:
    if type(value) is dict and type(name := value.get(NAME)) is str:
        held = context.state.values.get(name)
        if type(held) is int:
            return held
    return as_number(value, context)


class ExpressionWriter:
    def __init__(self, story: Story, context: Context) -> None:
        self._story = story
        self._context = context
        self._constants: list[object] = []
        self.globals: dict[str, Any] = {
            **{f"f_{name}": function for name, function in FUNCTIONS.items()},
            "f_at": _at,
            "equal": FUNCTIONS["="],
            "number": _number,
            "as_text": as_text,
            "evaluate": evaluate,
            "too_large": _too_large,
            "K": self._constants,
        }

    def constant(self, value: object) -> str:
        self._constants.append(value)
        return f"K[{len(self._constants) - 1}]"

    def number(self, expression: Expression, depth: int = 0) -> str:
        text, is_integer = self.value(expression, depth)
        return text if is_integer else f"(t if type(t := {text}) is int else number(t, m))"

    def test(self, expression: Expression, depth: int = 0) -> str:
        """For Python to take as true or false."""
        if (
            not isinstance(expression, list)
            or expression[0] not in HAVING["test"]
            or depth > _DEEPEST
        ):
            text, is_integer = self.value(expression, depth)
            return text if is_integer else f"((t := {text}) or type(t) is dict)"
        name, parts, depth = expression[0], expression[1:], depth + 1
        if name == "ticked":
            return f"((m.state.frames[-1].paragraph['id'], {parts[0]!r}) in m.state.ticks)"
        if name == "not":
            return f"(not {self.test(parts[0], depth)})"
        if name in ("and", "or"):
            tests = [self.test(part, depth) for part in parts] or [str(name == "and")]
            return f"({f' {name} '.join(tests)})"
        if name in ("=", "!="):
            return self._equality(parts, name == "=", depth)
        return f"({self.number(parts[0], depth)} {name} {self.number(parts[1], depth)})"

    def value(self, expression: Expression, depth: int = 0) -> Source:
        if not isinstance(expression, list):
            return Source(f"({expression!r})", expression is not None)
        if depth > _DEEPEST:
            return Source(f"evaluate({self.constant(expression)}, m)")
        if expression[0] in HAVING["test"]:
            return Source(f"(1 if {self.test(expression, depth)} else 0)", True)
        if all(form[0] in HAVING["constant"] for form in forms(expression)):
            return Source(self.constant(evaluate(expression, self._context)))
        return self._form(expression, depth + 1)

    def _equality(self, parts: list[Expression], is_equal: bool, depth: int) -> str:
        left, right = (self.value(part, depth) for part in parts)
        is_plain = any(
            part is None or (isinstance(part, list) and part[0] == "text") for part in parts
        )
        if is_plain or (left.is_integer and right.is_integer):
            return f"({left.text} {'==' if is_equal else '!='} {right.text})"
        return f"({'' if is_equal else 'not '}equal(m, {left.text}, {right.text}))"

    def _read(self, name: str) -> Source:
        if name in self._story.formulas:
            return Source(f"m.call_function({self._story.formulas[name]!r}, [])")
        return Source(f"v[{name!r}]", self._story.variables[name]["kind"] != "memory")

    def _form(self, form: Form, depth: int) -> Source:
        name = form[0]
        if name in ("+", "-", "*", "/", "%", "min", "max"):
            left, right = (self.number(part, depth) for part in form[1:])
            if name in ("min", "max"):
                return Source(f"{name}({left}, {right})", True)
            result = f"{left} {'//' if name == '/' else name} {right}"
            fits = f"-{LARGEST_INTEGER} <= (t := {result}) <= {LARGEST_INTEGER}"
            return Source(f"(t if {fits} else too_large())", True)
        if name == "if":
            yes, no = (self.value(part, depth) for part in form[2:])
            text = f"({yes.text} if {self.test(form[1], depth)} else {no.text})"
            return Source(text, yes.is_integer and no.is_integer)
        parts = [self.value(part, depth) for part in operands(form)]
        listed = ", ".join(part.text for part in parts)
        match form:
            case ["get", variable]:
                return self._read(variable)
            case ["start", variable]:
                is_number = self._story.variables[variable]["kind"] != "memory"
                return Source(f"m.state.starts.get({variable!r}, 0)", is_number)
            case ["local", local]:
                return Source(f"L.get({local!r}, 0)")
            case ["chapter"]:
                return Source("m.state.frames[-1].paragraph.get('chapter')")
            case ["call", routine, *_]:
                return Source(f"m.call_function({routine!r}, [{listed}])")
            case ["throw", _]:
                return parts[0]
            case ["list", *_]:
                return Source(f"[{listed}]")
            case ["record", *_]:
                fields = (
                    f"{key!r}: {part.text}" for key, part in zip(form[1::2], parts, strict=True)
                )
                return Source(f"{{{', '.join(fields)}}}")
            case ["at", _, ["text", key]]:
                is_record = f"type(t := {parts[0].text}) is dict and {NAME!r} not in t"
                return Source(f"(t.get({key!r}) if {is_record} else f_at(m, t, {key!r}))")
        is_integer = name in HAVING["integer"]
        if name in FUNCTIONS:
            return Source(f"f_{name}(m, {listed})", is_integer)
        return Source(f"evaluate({self.constant(form)}, m)", is_integer)
