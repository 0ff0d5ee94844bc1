"""The bundle as `odds` plays it: with the same chances, and less to tell states apart."""

from turnto.analysis.engine.code_queries import shown
from turnto.analysis.engine.risks import Owner, Risks
from turnto.analysis.odds.counters import with_counts_capped, without_breathers
from turnto.analysis.odds.rests import marker, rolls, with_rests
from turnto.bundle.format import Bundle, Expression, Operation
from turnto.runtime.state import Story

_SHOWING = ("text", "row", "map", "cue")


def prepared(bundle: Bundle) -> Bundle:
    routines, story = bundle.get("routines", []), Story(bundle)
    rolling, on_death = rolling_routines(bundle), _on_death(bundle)
    result, risks = bundle.copy(), Risks(story)
    result["chapters"] = [
        each if risks.on_pages(each) else {"id": each["id"], "pages": []}
        for each in bundle["chapters"]
    ]
    result["paragraphs"] = [
        {**each, "code": _plain(_quiet(each["code"], each, risks), each, risks)}
        for each in bundle["paragraphs"]
    ]
    result["routines"] = [marker("begun"), marker("ready")]
    for routine in routines:
        code = routine["code"]
        code = without_breathers(routine, story, risks) if routine["id"] in rolling else code
        had_breathers = code is not routine["code"]
        code = with_counts_capped(_quiet(code, routine, risks), routine, risks)
        code = with_rests(code, rolling, is_on_death=routine["id"] in on_death)
        if had_breathers:
            code = [each | {"asks": True} if "rest" in each else each for each in code]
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


def _quiet(code: list[Operation], owner: Owner, risks: Risks) -> list[Operation]:
    """What is only shown must not make two heroes differ, unless it may have a fault."""
    quiet = []
    for operation in code:
        if not (values := shown(operation)):
            quiet.append(operation)
        elif risky := risks.within(owner, *values):
            quiet.append(_trying(risky, operation))
        elif operation["op"] in _SHOWING:
            quiet.append({"op": "break"})
        else:
            quiet.append({**operation, "text": []})
    return quiet


def _trying(risky: list[Expression], operation: Operation) -> Operation:
    text = [{"value": ["size", ["list", *risky]]}]
    return (
        {"op": "text", "text": text} if operation["op"] in _SHOWING else operation | {"text": text}
    )


def _plain(code: list[Operation], owner: Owner, risks: Risks) -> list[Operation]:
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
            ] and not risks.within(owner, test):
                # It only varies the prose.
                code[at], lands[at] = {"op": "break"}, lands[at + 1]
            case {"op": "skip", "next": target}:
                lands[at] = lands[target]
            case {"op": "text" | "row" | "picture" | "break"} if not shown(operation):
                lands[at] = lands[at + 1]
    return code
