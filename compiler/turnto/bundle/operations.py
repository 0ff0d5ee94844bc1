"""The bundle's operations as a closed union, and the traits of each.

A field has one meaning in every operation that has it: `to` is always a paragraph, `next` and
`else` are positions, and so on. The types are final, so that `"to" in operation` narrows them.
"""

from collections.abc import Iterable
from typing import Literal, NotRequired, TypedDict, TypeGuard, assert_never, final

from turnto.bundle.expressions import Expression

Ending = Literal["victory", "death", "end"]
Style = Literal["prose", "instruction", "log"]


class StyledRun(TypedDict, total=False):
    text: str
    value: Expression
    em: bool
    strong: bool
    choice: str
    mark: int
    paragraph: str


Text = list[str | StyledRun]


class Outcome(TypedDict):
    label: str
    scores: list[list[int | None]]
    next: int


class _Placed(TypedDict):
    line: NotRequired[int]
    mark: NotRequired[int]


_Branching = TypedDict("_Branching", {"else": int})


@final
class ShowText(_Placed):
    op: Literal["text"]
    text: Text
    style: NotRequired[Style]


@final
class Row(_Placed):
    op: Literal["row"]
    cells: list[Text]
    head: NotRequired[bool]


@final
class Picture(_Placed):
    op: Literal["picture"]
    picture: str
    caption: str


@final
class Map(_Placed):
    op: Literal["map"]
    grid: Expression
    legend: Expression
    pieces: Expression


@final
class Break(_Placed):
    op: Literal["break"]


@final
class Cue(_Placed):
    op: Literal["cue"]
    text: Text


@final
class Reject(_Placed):
    op: Literal["reject"]
    text: Text


@final
class Set(_Placed):
    op: Literal["set"]
    variable: str
    value: Expression


@final
class SetNamed(_Placed):
    op: Literal["set-named"]
    name: Expression
    value: Expression


@final
class SetStart(_Placed):
    op: Literal["set-start"]
    variable: str
    value: Expression


@final
class Let(_Placed):
    op: Literal["let"]
    local: str
    value: Expression


@final
class If(_Placed, _Branching):
    op: Literal["if"]
    condition: Expression


@final
class Skip(_Placed):
    op: Literal["skip"]
    next: int


@final
class Roll(_Placed, _Branching):
    op: Literal["roll"]
    value: Expression
    outcomes: list[Outcome]


@final
class Goto(_Placed):
    op: Literal["goto"]
    to: str


@final
class GotoNamed(_Placed):
    op: Literal["goto-named"]
    value: Expression


@final
class End(_Placed):
    op: Literal["end"]
    ending: Ending


@final
class Call(_Placed):
    op: Literal["call"]
    routine: str
    arguments: NotRequired[list[Expression]]
    into: NotRequired[str]


@final
class Leave(_Placed):
    op: Literal["leave"]
    value: NotRequired[Expression]


@final
class Ask(_Placed):
    op: Literal["ask"]
    options: Expression
    into: str


@final
class AskNumber(_Placed):
    op: Literal["ask-number"]
    low: Expression
    high: Expression
    into: str


@final
class Pause(_Placed):
    op: Literal["pause"]
    goOn: str
    settle: str


@final
class Tick(_Placed):
    op: Literal["tick"]
    box: str


class ChoiceTerms(TypedDict, total=False):
    condition: Expression
    note: Text
    repeat: bool
    inline: bool
    quiet: bool
    mark: int


@final
class Choice(_Placed, ChoiceTerms):
    op: Literal["choice"]
    key: str
    text: Text
    next: int


@final
class Secret(_Placed):
    op: Literal["secret"]
    key: str
    to: str
    condition: NotRequired[Expression]


@final
class Offer(_Placed):
    op: Literal["offer"]
    key: str
    readOn: NotRequired[str]


@final
class Again(_Placed):
    op: Literal["again"]


@final
class Detour(_Placed):
    op: Literal["detour"]
    key: str
    to: str


@final
class Return(_Placed):
    op: Literal["return"]


@final
class Start(_Placed):
    """No bundle has this or the next: an interpreter begins a game with them."""

    op: Literal["start"]
    variable: str
    value: Expression


@final
class Started(_Placed):
    op: Literal["started"]
    chapter: str | None


PageOperation = ShowText | Row | Picture | Map | Break
# mypy narrows by a field only within a flat union, so this one names no other.
Operation = (
    (ShowText | Row | Picture | Map | Break)
    | (Set | SetNamed | SetStart | Let | Start | Started)
    | (If | Skip | Roll | Goto | GotoNamed | End | Call | Leave | Reject)
    | (Ask | AskNumber | Pause | Cue)
    | (Tick | Choice | Secret | Offer | Again | Detour | Return)
)
Code = list[Operation]

KEYED = ("choice", "secret", "offer", "detour")
"""Those that have a `key`, by which a save finds them again."""

Trait = Literal[
    "shows",  # It only adds to the page.
    "silent",  # A play that nobody watches needs only the values in its text.
    "repeatable",  # A load may do it again: it changes no more than locals, and never waits.
    "sets",  # It changes a variable.
    "calls",  # It may push a call, as a change does for its reactions.
    "leaves",  # Play never goes on to the next position.
    "option",  # It waits for an offer.
    "asks",  # It waits for an answer.
    "not in routines",
    "not in paragraphs",
]


def traits(operation: Operation) -> tuple[Trait, ...]:
    match operation["op"]:
        case "text":
            return "shows", "silent", "repeatable"
        case "choice" | "secret":
            return "option", "not in routines"
        case "goto" | "goto-named" | "end":
            return ("leaves",)
        case "let" | "if":
            return ("repeatable",)
        case "offer" | "detour" | "tick":
            return ("not in routines",)
        case "set" | "set-named":
            return "sets", "calls"
        case "call":
            return ("calls",)
        case "skip" | "reject":
            return "leaves", "repeatable"
        case "leave":
            return "leaves", "repeatable", "not in paragraphs"
        case "again" | "return":
            return "leaves", "not in routines"
        case "row" | "picture" | "break":
            return "shows", "silent"
        case "map":
            return ("shows",)
        case "pause" | "cue":
            return ("silent",)
        case "ask" | "ask-number":
            return ("asks",)
        case "set-start":
            return ("not in paragraphs",)
        case "roll" | "start" | "started":
            return ()
    assert_never(operation)


def is_shown(operation: Operation) -> TypeGuard[PageOperation]:
    return "shows" in traits(operation)


def used(operation: Operation) -> list[Expression]:
    """The expressions that decide what an operation does, in the order worked out."""
    match operation["op"]:
        case "text" | "goto" | "offer" | "skip" | "again" | "return" | "detour" | "end":
            return []
        case "choice" | "secret" | "if":
            return [operation["condition"]] if "condition" in operation else []
        case "let" | "set" | "roll" | "goto-named" | "leave" | "start" | "set-start":
            return [operation["value"]] if "value" in operation else []
        case "call":
            return [*operation.get("arguments", ())]
        case "set-named":
            return [operation["name"], operation["value"]]
        case "ask":
            return [operation["options"]]
        case "ask-number":
            return [operation["low"], operation["high"]]
        case "row" | "picture" | "map" | "break" | "cue" | "reject" | "pause" | "tick" | "started":
            return []
    assert_never(operation)


def shown(operation: Operation) -> list[Expression]:
    """The expressions that it only shows."""
    if operation["op"] == "map":
        return [operation["grid"], operation["legend"], operation["pieces"]]
    if operation["op"] == "row":
        runs = [run for cell in operation["cells"] for run in cell]
    elif "text" in operation:
        runs = operation["text"]
    else:
        return []
    return [run["value"] for run in runs if not isinstance(run, str) and "value" in run]


def written_local(operation: Operation) -> str | None:
    if "local" in operation:
        return operation["local"]
    if "into" in operation:
        return operation["into"]
    return None


def targets(operation: Operation) -> list[int]:
    """The positions that it names."""
    if "next" in operation:
        return [operation["next"]]
    if "outcomes" in operation:
        return [*(each["next"] for each in operation["outcomes"]), operation["else"]]
    return [operation["else"]] if "else" in operation else []


def roll_target(roll: Roll, score: int) -> int:
    for outcome in roll["outcomes"]:
        for low, high in outcome["scores"]:
            if (low is None or low <= score) and (high is None or score <= high):
                return outcome["next"]
    return roll["else"]


def next_positions(operation: Operation, position: int) -> list[int]:
    """Within one routine or paragraph, leaving aside the way into a choice's block and back."""
    if operation["op"] == "if":
        if isinstance(test := operation["condition"], int):
            return [position + 1 if test else operation["else"]]
        return [position + 1, operation["else"]]
    if operation["op"] == "offer":
        return [position + 1] if "readOn" in operation else []
    return targets(operation) or ([] if "leaves" in traits(operation) else [position + 1])


def calls_of(routines: Iterable[str]) -> Code:
    return [{"op": "call", "routine": name} for name in routines]
