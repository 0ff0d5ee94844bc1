"""What an author may do and a reader may not: begin anywhere, and write on the sheet.

The IDE's `play/replay/staging.ts` does the same for the web player.
"""

from dataclasses import dataclass, field
from functools import partial

from turnto.bundle.expressions import Expression
from turnto.bundle.format import Bundle, Routine, Variable, bare_routine
from turnto.bundle.operations import Code
from turnto.bundle.starts import with_starts
from turnto.runtime.game import Game
from turnto.syntax import ast
from turnto.walks.failure import Failed


@dataclass
class Staging:
    start: str | None = None
    """The id of the paragraph to begin in."""
    given: dict[str, int] = field(default_factory=dict)
    """By id, what the sheet holds on entering the first paragraph."""

    def begin(self, bundle: Bundle, seed: int, dice: list[int], book: str | None) -> Game:
        staged = bundle.copy()
        if self.start is not None:
            book = next(each["book"] for each in bundle["paragraphs"] if each["id"] == self.start)
            staged["books"] = [
                {**each, "start": self.start, "entry": True} if each["id"] == book else each
                for each in bundle["books"]
            ]
        if self.given:
            routine = _setting(self.given)
            staged["routines"] = [*bundle.get("routines", []), routine]
            staged["onStart"] = [*bundle.get("onStart", []), routine["id"]]
            # A stat that cannot pass its start value has to start high enough.
            capped = (x["id"] for x in bundle["variables"] if x.get("max") == ["start", x["id"]])
            room = {key: partial(_at_least, self.given[key]) for key in capped if key in self.given}
            staged = with_starts(staged, room)
        return Game(staged, seed=seed, dice=dice, book=book)


def _at_least(least: int, value: Expression) -> Expression:
    return ["max", value, least]


def by_any_name(bundle: Bundle) -> dict[str, Variable]:
    """Those that a walk can name."""
    variables = [each for each in bundle["variables"] if each["kind"] != "memory"]
    aliases = {alias: each for each in variables for alias in each.get("aliases", ())}
    return aliases | {each["id"]: each for each in variables}


def settable(bundle: Bundle, name: ast.Name) -> Variable:
    variable = by_any_name(bundle).get(name.key)
    if variable is None or "formula" in variable:
        raise Failed("unknown-name" if variable is None else "derived", name=name.text)
    return variable


def set_in_play(game: Game, key: str, value: int) -> None:
    """The rules react, and then the operation that was waiting is done again."""
    if game.ending:
        raise Failed("set-too-late")
    machine = game.machine
    machine.state.top.position -= 1
    machine.push_call(_setting({key: value}), [])
    machine.go_on()


def _setting(values: dict[str, int]) -> Routine:
    code: Code = [{"op": "set", "variable": key, "value": value} for key, value in values.items()]
    return bare_routine("#sheet", [*code, {"op": "leave"}])
