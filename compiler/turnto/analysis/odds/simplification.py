"""The bundle as `odds` plays it: with the same chances, and less to tell states apart."""

from turnto.analysis.engine.risks import Owner, Risks
from turnto.analysis.odds.breakpoints import lone_breakpoint, rolls, with_breakpoints
from turnto.analysis.odds.counters import with_counts_capped, without_idle_questions
from turnto.bundle.format import Bundle, all_code
from turnto.bundle.operations import Code, Operation, Text, shown, traits
from turnto.runtime.state import Story


def prepared(bundle: Bundle) -> Bundle:
    routines, story = bundle.get("routines", []), Story(bundle)
    rolling, on_death = rolling_routines(bundle), _on_death(bundle)
    result, risks = bundle.copy(), Risks(story)
    result["chapters"] = [
        each if risks.on_pages(each) else {"id": each["id"], "pages": []}
        for each in bundle["chapters"]
    ]
    result["paragraphs"] = [
        {
            **each,
            "code": _normalised([_without_text(x, each, risks) for x in each["code"]], each, risks),
        }
        for each in bundle["paragraphs"]
    ]
    result["routines"] = [lone_breakpoint("begun"), lone_breakpoint("ready")]
    for routine in routines:
        code = routine["code"]
        code = without_idle_questions(routine, story, risks) if routine["id"] in rolling else code
        had_questions = code is not routine["code"]
        code = with_counts_capped([_without_text(x, routine, risks) for x in code], routine, risks)
        code = with_breakpoints(code, rolling, routine["id"] in on_death, asks=had_questions)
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
    for code in all_code(bundle):
        is_dying = False
        for operation in reversed(code):
            if is_dying and operation["op"] == "call" and "into" not in operation:
                found.add(operation["routine"])
            else:
                is_dying = operation.get("ending") == "death"
    return found


def _without_text(operation: Operation, owner: Owner, risks: Risks) -> Operation:
    """What is only shown must not make two heroes differ, unless it may have a fault."""
    if not (values := shown(operation)):
        return operation
    risky = risks.within(owner, *values)
    text: Text = [{"value": ["size", ["list", *risky]]}] if risky else []
    if "shows" in traits(operation) or "silent" in traits(operation):
        return {"op": "text", "text": text} if risky else {"op": "break"}
    operation = operation.copy()
    if "text" in operation:
        operation["text"] = text
    return operation


def _normalised(code: Code, owner: Owner, risks: Risks) -> Code:
    """Without two things that tell states apart to no purpose. Positions stay as they are."""
    lands = [*range(len(code) + 1)]
    """For each position, the first at which anything happens."""
    for at, operation in reversed([*enumerate(code)]):
        if operation["op"] == "choice" and code[at + 1] == {"op": "tick", "box": operation["key"]}:
            # Its box closes it, so it need not be remembered as spent too.
            code[at] = {**operation, "repeat": True}
        elif operation["op"] == "if" and lands[at + 1] == lands[operation["else"]]:
            if not risks.of(operation, owner):
                # It only varies the prose.
                code[at], lands[at] = {"op": "break"}, lands[at + 1]
        elif operation["op"] == "skip":
            lands[at] = lands[operation["next"]]
        elif "shows" in traits(operation) and not shown(operation):
            lands[at] = lands[at + 1]
    return code
