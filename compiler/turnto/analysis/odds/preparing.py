"""The bundle as `odds` plays it: with the same chances, and less to tell states apart."""

from turnto.analysis.engine.code import may_divide_by_zero, shown
from turnto.analysis.odds.counters import with_counts_capped, without_breathers
from turnto.analysis.odds.rests import marker, rolls, with_rests
from turnto.bundle.format import Bundle, Operation
from turnto.runtime.state import Story

_SHOWING = ("text", "row", "map", "cue")


def prepared(bundle: Bundle) -> Bundle:
    routines, story = bundle.get("routines", []), Story(bundle)
    rolling, on_death = rolling_routines(bundle), _on_death(bundle)
    result = bundle.copy()
    result["chapters"] = [{"id": each["id"], "pages": []} for each in bundle["chapters"]]
    result["paragraphs"] = [
        {**each, "code": _plain(_quiet(each["code"]))} for each in bundle["paragraphs"]
    ]
    result["routines"] = [marker("begun"), marker("ready")]
    for routine in routines:
        code = with_counts_capped(_quiet(without_breathers(routine, story)))
        code = with_rests(code, rolling, is_on_death=routine["id"] in on_death)
        result["routines"].append({**routine, "code": code})
    result["onStart"] = ["#begun", *bundle.get("onStart", []), "#ready"]
    return result


def rolling_routines(bundle: Bundle) -> set[str]:
    """Those that roll, or call one that does. Reactions to what they change do not count."""
    routines, rolling = bundle.get("routines", []), set[str]()
    while more := {
        routine["id"]
        for routine in routines
        if routine["id"] not in rolling and any(rolls(each, rolling) for each in routine["code"])
    }:
        rolling |= more
    return rolling


def _on_death(bundle: Bundle) -> set[str]:
    """The routines that are called just before a death."""
    found = set()
    codes = [each["code"] for each in bundle.get("routines", [])]
    for code in (*codes, *(each["code"] for each in bundle["paragraphs"])):
        is_dying = False
        for operation in reversed(code):
            is_dying &= operation["op"] == "call" and "into" not in operation
            if is_dying:
                found.add(operation["routine"])
            is_dying |= operation.get("ending") == "death"
    return found


def _quiet(code: list[Operation]) -> list[Operation]:
    """What is only shown must not make two heroes differ. A division by zero is still a fault."""
    quiet = []
    for operation in code:
        values = shown(operation)
        if not values or any(map(may_divide_by_zero, values)):
            quiet.append(operation)
        elif operation["op"] in _SHOWING:
            quiet.append({"op": "break"})
        else:
            quiet.append({**operation, "text": []})
    return quiet


def _plain(code: list[Operation]) -> list[Operation]:
    """Without two things that tell states apart to no purpose. Positions stay as they are."""
    code = code.copy()
    lands = [*range(len(code) + 1)]
    """For each position, the first at which anything happens."""
    for at, operation in reversed([*enumerate(code)]):
        match operation:
            case {"op": "choice", "key": key} if code[at + 1] == {"op": "tick", "box": key}:
                # Its box closes it, so it need not be remembered as spent too.
                code[at] = operation | {"repeat": True}
            case {"op": "if", "condition": test, "else": other} if lands[at + 1] == lands[
                other
            ] and not may_divide_by_zero(test):
                # It only varies the prose.
                code[at], lands[at] = {"op": "break"}, lands[at + 1]
            case {"op": "skip", "next": target}:
                lands[at] = lands[target]
            case {"op": "text" | "row" | "picture" | "break"} if not shown(operation):
                lands[at] = lands[at + 1]
    return code
