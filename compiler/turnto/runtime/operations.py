"""Each operation of the bundle's code. `docs/developers/bundle.md` specifies them."""

from collections import Counter
from collections.abc import Callable

from turnto.bundle.format import Operation, Variable, plain_text
from turnto.limits import MOST_DETOURS
from turnto.runtime.expressions import as_number, as_text, named_variable
from turnto.runtime.grids import as_cell
from turnto.runtime.offers import GO_ON, READ_ON, SETTLE, Choice, Offer
from turnto.runtime.processor import Processor
from turnto.runtime.state import Frame
from turnto.runtime.values import PARAGRAPH, Fault, Rejection, Value, as_list, is_true, tagged


def start(machine: Processor, operation: Operation) -> None:
    variable = machine.story.variables[operation["variable"]]
    machine.starting = variable["id"]
    value = machine.work_out(variable["start"])
    if variable["kind"] != "memory":
        low, high, value = variable["min"], variable.get("max"), as_number(value, machine)
        value = min(value, high) if isinstance(high, int) else value
        value = max(value, low) if isinstance(low, int) else value
    machine.state.values[variable["id"]] = value
    machine.starting = None


def _started(machine: Processor, operation: Operation) -> None:
    machine.state.starts = machine.state.values.copy()
    machine.settle(machine.story.stored)
    machine.open_chapter(operation["chapter"])


def _set(machine: Processor, operation: Operation) -> None:
    variable = machine.story.variables[operation["variable"]]
    change(machine, variable, machine.work_out(operation["value"]))


def _set_named(machine: Processor, operation: Operation) -> None:
    variable = named_variable(machine.work_out(operation["name"]), machine)
    change(machine, variable, machine.work_out(operation["value"]))


def change(machine: Processor, variable: Variable, value: Value) -> None:
    if "formula" in variable:
        raise Fault("derived")
    changed = [variable] if machine.store(variable, value) else []
    changed += machine.settle(machine.story.moving_limits, at_start=False)
    due = dict.fromkeys(name for each in changed for name in each.get("reactions", ()))
    for name in reversed(due):
        if all(call.routine["id"] != name for call in machine.state.calls):
            machine.push_call(machine.story.routines[name], [])


def _let(machine: Processor, operation: Operation) -> None:
    machine.set_local(operation["local"], machine.work_out(operation["value"]))


def _tick(machine: Processor, operation: Operation) -> None:
    machine.state.ticks |= {(machine.frame.paragraph["id"], operation["box"])}


def _if(machine: Processor, operation: Operation) -> None:
    if not is_true(machine.work_out(operation["condition"])):
        machine.state.top.position = operation["else"]


def _skip(machine: Processor, operation: Operation) -> None:
    machine.state.top.position = operation["next"]


def _roll(machine: Processor, operation: Operation) -> None:
    score = as_number(machine.work_out(operation["value"]), machine)
    for outcome in operation["outcomes"]:
        for low, high in outcome["scores"]:
            if (low is None or low <= score) and (high is None or score <= high):
                machine.state.top.position = outcome["next"]
                return
    machine.state.top.position = operation["else"]


def _collect(machine: Processor, operation: Operation) -> None:
    frame = machine.frame
    if frame.position - 1 not in frame.spent:
        frame.waiting += (frame.position - 1,)
    frame.position = operation.get("next", frame.position)


def _offer(machine: Processor, operation: Operation) -> None:
    frame = machine.frame
    after = frame.position
    choices: list[Choice] = []
    closed: list[Choice] = []
    secrets: list[str] = []
    for position in frame.waiting:
        # A fault in a guard belongs to the guard's own line.
        frame.position = position + 1
        waiting = frame.code[position]
        if waiting["op"] == "secret":
            secrets.append(waiting["to"])
            continue
        text = plain_text(machine.shown(waiting["text"]))
        note = plain_text(waiting.get("note", []))
        choice = Choice(waiting["key"], text, note, waiting.get("inline", False), position)
        if is_true(machine.work_out(waiting.get("condition", 1))):
            choices.append(choice)
        elif not waiting.get("quiet"):
            closed.append(choice)
    frame.position = after
    if "readOn" in operation:
        if not choices and not secrets:
            frame.waiting = ()
            return
        choices.append(Choice(READ_ON, operation["readOn"], position=after - 1))
    machine.end_series()
    machine.wait(Offer(tuple(choices), tuple(closed), tuple(secrets)))


def _again(machine: Processor, _: Operation) -> None:
    frame = machine.frame
    if not frame.menus:
        raise Fault("broken-code")
    frame.position, outer = frame.menus[-1]
    frame.menus = frame.menus[:-1]
    frame.waiting = tuple(sorted({*outer, *frame.waiting}.difference(frame.spent)))


def _goto(machine: Processor, operation: Operation) -> None:
    machine.state.frames[-1] = Frame(machine.story.paragraphs[operation["to"]])
    machine.arrive()


def _goto_named(machine: Processor, operation: Operation) -> None:
    target = tagged(machine.work_out(operation["value"]), PARAGRAPH)
    if target not in machine.story.paragraphs:
        raise Fault("not-a-paragraph")
    _goto(machine, {"to": target})


def _detour(machine: Processor, operation: Operation) -> None:
    if len(machine.state.frames) > MOST_DETOURS:
        raise Fault("too-many-detours")
    machine.state.frames.append(Frame(machine.story.paragraphs[operation["to"]]))
    machine.arrive()


def _return(machine: Processor, _: Operation) -> None:
    if len(machine.state.frames) == 1:
        raise Fault("return-without-detour")
    machine.state.frames.pop()
    machine.arrive()


def _end(machine: Processor, operation: Operation) -> None:
    machine.state.ending = operation["ending"]
    machine.state.calls = []
    machine.end_series()
    machine.events.append({"type": "end", "ending": operation["ending"]})
    machine.wait(Offer())


def _call(machine: Processor, operation: Operation) -> None:
    arguments = [machine.work_out(each) for each in operation.get("arguments", ())]
    routine = machine.story.routines[operation["routine"]]
    machine.push_call(routine, arguments, operation.get("into"))


def _leave(machine: Processor, operation: Operation) -> None:
    machine.result = machine.work_out(operation.get("value"))
    into = machine.state.calls.pop().into
    if into is not None:
        machine.set_local(into, machine.result)
        if not machine.state.calls:
            machine.end_series()


def _ask(machine: Processor, operation: Operation) -> None:
    seen: Counter[str] = Counter()
    choices = []
    options = as_list(machine.work_out(operation["options"]))
    for position, option in enumerate(options):
        if len(as_list(option)) not in (2, 4):
            raise Fault("broken-code")
        text = as_text(option[1], machine)
        seen[text] += 1
        key = f"? {text}" if seen[text] == 1 else f"? {text} #{seen[text]}"
        place, mark = option[2:] or (None, None)
        cell = None if place is None else as_cell(place)._asdict()
        choices.append(Choice(key, text, position=position, cell=cell, mark=as_text(mark, machine)))
    if any(choice.cell for choice in choices):
        # Such a rule may run for a whole game, and the hurry was meant for one fight within it.
        machine.state.hurried = False
    machine.state.top.locals[operation["into"]] = None
    if choices:
        machine.wait(Offer(tuple(choices), answers=tuple(option[0] for option in options)))


def _ask_number(machine: Processor, operation: Operation) -> None:
    low, high = (as_number(machine.work_out(operation[end]), machine) for end in ("low", "high"))
    machine.state.top.locals[operation["into"]] = low
    if low < high:
        machine.wait(Offer(number=(low, high)))


def _pause(machine: Processor, operation: Operation) -> None:
    dice = machine.dice
    if not machine.paced or machine.state.hurried or dice.replayed:
        return
    if dice.real:
        # The wait for the dice is pause enough, but the reader must know what they are for.
        if not dice.typed:
            machine.show({"op": "text", "style": "instruction", "text": [operation["goOn"]]})
    else:
        choices = Choice(GO_ON, operation["goOn"]), Choice(SETTLE, operation["settle"], position=1)
        machine.wait(Offer(choices))


def _cue(machine: Processor, operation: Operation) -> None:
    dice = machine.dice
    if dice.real and not (machine.state.hurried or dice.typed or dice.replayed):
        machine.show({"op": "text", "style": "instruction", "text": operation["text"]})


def _reject(machine: Processor, operation: Operation) -> None:
    raise Rejection(plain_text(machine.shown(operation["text"])))


OPERATIONS: dict[str, Callable[[Processor, Operation], None]] = {
    **dict.fromkeys(("text", "row", "picture", "map", "break"), Processor.show),
    "start": start,
    "started": _started,
    "set": _set,
    "set-named": _set_named,
    "let": _let,
    "tick": _tick,
    "if": _if,
    "skip": _skip,
    "roll": _roll,
    "choice": _collect,
    "secret": _collect,
    "offer": _offer,
    "again": _again,
    "goto": _goto,
    "goto-named": _goto_named,
    "detour": _detour,
    "return": _return,
    "end": _end,
    "call": _call,
    "leave": _leave,
    "ask": _ask,
    "ask-number": _ask_number,
    "pause": _pause,
    "cue": _cue,
    "reject": _reject,
}
