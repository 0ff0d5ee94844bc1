"""Stats as they count while flags with bonuses or penalties are held. The stored number stays."""

from functools import reduce

from turnto.bundle import format as bundle
from turnto.bundle import operations as ops
from turnto.bundle.expressions import Expression
from turnto.model.book import Book
from turnto.model.values import constant


def score(key: str, book: Book) -> Expression:
    """A variable with its modifiers. The routine of a derived stat adds them by itself."""
    if key not in book.declarations.modifiers or _is_derived(key, book):
        return ["get", key]
    return ["max", _with_flags(["get", key], key, book), lowest(key, book)]


def lowest(key: str, book: Book) -> Expression:
    """A variable's `min`, as a plain number where it is one."""
    minimum = book.names[key].minimum
    least = None if isinstance(minimum, str) else constant(minimum) if minimum else 0
    return ["at", ["name", key], ["text", "min"]] if least is None else least


def modifier(stat: Expression, book: Book) -> Expression:
    """What `modifier(…)` gives, for an expression whose value is a name."""
    found: Expression = 0
    for key in (key for key in book.declarations.modifiers if not _is_derived(key, book)):
        own: Expression = ["-", score(key, book), ["get", key]]
        if stat == ["name", key]:
            return own
        if not (isinstance(stat, list) and stat[0] == "name"):
            # Unlike `=`, this never takes a name for its number.
            found = ["if", ["find", ["list", ["name", key]], stat], own, found]
    return found


def formula_of(key: str, book: Book) -> str:
    """The routine that gives a derived stat."""
    return f"{key}#modified" if key in book.declarations.modifiers else f"{key}#value"


def derived_routines(book: Book) -> list[bundle.Routine]:
    routines = []
    for key in (key for key in book.declarations.modifiers if _is_derived(key, book)):
        bare: Expression = ["local", "bare"]
        code: ops.Code = [
            {"op": "let", "local": "bare", "value": ["call", f"{key}#value"]},
            {"op": "leave", "value": ["max", _with_flags(bare, key, book), ["min", bare, 0]]},
        ]
        routines.append(bundle.bare_routine(formula_of(key, book), code))
    return routines


def add_sheet_section(whole: bundle.Bundle, title: str, lines: dict[str, str]) -> None:
    """A part of the sheet on screen, with the line of each flag that is held."""
    code: ops.Code = []
    for key, line in lines.items():
        code.append({"op": "if", "condition": ["get", key], "else": len(code) + 2})
        code.append({"op": "text", "text": [line], "style": "instruction"})
    routine = bundle.bare_routine("#modifiers", [*code, {"op": "leave"}])
    whole["routines"] = [*whole.get("routines", []), routine]
    whole["sheet"] = [*whole.get("sheet", []), {"title": title, "routine": routine["id"]}]


def _with_flags(bare: Expression, key: str, book: Book) -> Expression:
    flags = book.declarations.modifiers[key].items()
    return reduce(lambda total, each: ["+", total, ["*", ["get", each[0]], each[1]]], flags, bare)


def _is_derived(key: str, book: Book) -> bool:
    origin = book.names[key].origin
    return origin is not None and origin.kind == "derived"
