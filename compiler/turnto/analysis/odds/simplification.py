"""The bundle as `odds` plays it: with the same chances, and less to tell states apart."""

from collections.abc import Iterator

from turnto.analysis.engine.liveness import LiveLocals
from turnto.analysis.engine.risks import Owner, Risks
from turnto.analysis.odds.breakpoints import lone_breakpoint, rolls, with_breakpoints
from turnto.bundle.expressions import HAVING, Expression, has_dice, locals_in, operands
from turnto.bundle.format import Bundle, Routine, Volume, all_code
from turnto.bundle.operations import Code, Operation, Text, shown, traits, used, written_local
from turnto.bundle.starts import opening_calls, start_in
from turnto.runtime.state import Story


def prepared(bundle: Bundle, book: Volume) -> Bundle:
    """For games that begin in that book, whose start values and hero become those of all."""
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
        code = _without_idle_questions(routine, story, risks) if routine["id"] in rolling else code
        had_questions = code is not routine["code"]
        code = _with_counts_capped([_without_text(x, routine, risks) for x in code], routine, risks)
        code = with_breakpoints(code, rolling, routine["id"] in on_death, asks=had_questions)
        result["routines"].append({**routine, "code": code})
    result["onStart"] = ["#begun", *opening_calls(bundle, book), "#ready"]
    result["variables"] = [{**each, "start": start_in(book, each)} for each in bundle["variables"]]
    result["books"] = [each.copy() for each in bundle["books"]]
    for each in result["books"]:
        each.pop("starts", None)
        each.pop("hero", None)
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


def _with_counts_capped(code: Code, routine: Routine, risks: Risks) -> Code:
    """A local that only grows, and is only compared with numbers, stops just above them."""
    counts = {name for each in code if (name := _counted(each))}
    caps: dict[str, int | None] = dict.fromkeys(counts, 1)
    for operation in code:
        is_a_step = _counted(operation) and not risks.of(operation, routine)
        expressions = [] if is_a_step else [*used(operation), *shown(operation)]
        for name, number in (use for each in expressions for use in _uses(each, counts)):
            cap = caps[name]
            caps[name] = None if cap is None or number is None else max(cap, number + 1)
    return [
        {**each, "value": ["min", each["value"], cap]}
        if each["op"] == "let" and (cap := caps.get(_counted(each) or ""))
        else each
        for each in code
    ]


def _without_idle_questions(routine: Routine, story: Story, risks: Risks) -> Code:
    """A long fight counts its blows only to ask "Fight on" now and then, with no other answer."""
    code = routine["code"]
    for at, operation in enumerate(routine["code"]):
        if operation["op"] != "if" or not _is_idle_question(block := code[at : operation["else"]]):
            continue
        if any(risks.of(each, routine) for each in block):
            continue
        shorter: Code = [*code[:at], {"op": "skip", "next": operation["else"]}, *code[at + 1 :]]
        live = LiveLocals(story, risks).of({**routine, "code": shorter})
        if all(written_local(each) not in live[operation["else"]] for each in block):
            code = shorter
    return code


def _is_idle_question(block: Code) -> bool:
    """Whether an `if` and its block only set locals, and ask a question that has one answer."""
    steps = [each["op"] for each in block if each["op"] not in ("let", "text", "break", "if")]
    if steps != ["ask"]:
        return False
    expressions = [part for each in block for part in (*used(each), *shown(each))]
    options = next(each["options"] for each in block if each["op"] == "ask")
    additions = [x for x in block if x["op"] == "let" and ["local", x["local"]] == options]
    # The first only makes the empty list.
    return len(additions) == 2 and not has_dice(*expressions)


def _counted(operation: Operation) -> str | None:
    if operation["op"] == "let":
        match operation["value"]:
            case ["+", ["local", same], int(step)] if same == operation["local"] and step >= 0:
                return operation["local"]
    return None


def _uses(expression: Expression, counts: set[str]) -> Iterator[tuple[str, int | None]]:
    """Each use of one of those locals, with the number that it is compared with, if that is all."""
    if not isinstance(expression, list) or counts.isdisjoint(locals_in(expression)):
        return
    match expression:
        case [sign, ["local", name], int(number)] | [sign, int(number), ["local", name]] if (
            sign in HAVING["compares"]
        ):
            yield name, number
        case ["local", name]:
            yield name, None
        case _:
            for part in operands(expression):
                yield from _uses(part, counts)
