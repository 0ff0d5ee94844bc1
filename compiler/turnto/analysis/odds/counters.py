"""Counts that a rule keeps, which would make every round a new state and yet decide little."""

from collections.abc import Iterator

from turnto.analysis.engine.liveness import LiveLocals
from turnto.analysis.engine.risks import Risks
from turnto.bundle.expressions import HAVING, Expression, has_dice, locals_in, operands
from turnto.bundle.format import Routine
from turnto.bundle.operations import Code, Operation, shown, used, written_local
from turnto.runtime.state import Story


def with_counts_capped(code: Code, routine: Routine, risks: Risks) -> Code:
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


def without_idle_questions(routine: Routine, story: Story, risks: Risks) -> Code:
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
