"""Each operation of the bundle's code. `docs/developers/bundle.md` specifies them."""

from collections import Counter
from typing import assert_never

from turnto.bundle import operations as ops
from turnto.bundle.expressions import Expression
from turnto.bundle.format import Variable, plain_text
from turnto.limits import MOST_DETOURS
from turnto.runtime.expressions import as_number, as_text, named_variable
from turnto.runtime.grids import as_cell
from turnto.runtime.offers import GO_ON, READ_ON, SETTLE, Choice, Offer
from turnto.runtime.processor import Processor
from turnto.runtime.state import Frame
from turnto.runtime.values import PARAGRAPH, Fault, Rejection, Value, as_list, is_true, tagged


def perform(machine: Processor, operation: ops.Operation) -> None:
    """The cases are tried in turn, so the commonest come first."""
    state, story = machine.state, machine.story
    match operation["op"]:
        case "let":
            machine.set_local(operation["local"], machine.work_out(operation["value"]))
        case "if":
            if not is_true(machine.work_out(operation["condition"])):
                state.top.position = operation["else"]
        case "again":
            _again(machine.frame)
        case "skip":
            state.top.position = operation["next"]
        case "leave":
            machine.leave(machine.work_out(operation.get("value")))
        case "call":
            arguments = [machine.work_out(each) for each in operation.get("arguments", ())]
            machine.push_call(
                story.routines[operation["routine"]], arguments, operation.get("into")
            )
        case "start":
            start(machine, story.variables[operation["variable"]], operation["value"])
        case "set-start":
            _set_start(machine, story.variables[operation["variable"]], operation["value"])
        case "end":
            state.ending, state.calls = operation["ending"], []
            machine.end_hurry()
            machine.events.append({"type": "end", "ending": operation["ending"]})
            machine.wait(Offer())
        case "started":
            state.starts = state.values.copy()
            machine.settle(story.stored)
            machine.open_chapter(operation["chapter"])
        case "text" | "row" | "picture" | "map" | "break":
            machine.show(operation)
        case "set-named":
            variable = named_variable(machine.work_out(operation["name"]), machine)
            change(machine, variable, machine.work_out(operation["value"]))
        case "set":
            variable = story.variables[operation["variable"]]
            change(machine, variable, machine.work_out(operation["value"]))
        case "choice" | "secret":
            frame = machine.frame
            if frame.position - 1 not in frame.spent:
                frame.waiting += (frame.position - 1,)
            if operation["op"] == "choice":
                frame.position = operation["next"]
        case "offer":
            _offer(machine, operation)
        case "goto":
            _goto(machine, operation["to"])
        case "goto-named":
            _goto(machine, tagged(machine.work_out(operation["value"]), PARAGRAPH))
        case "detour":
            if len(state.frames) > MOST_DETOURS:
                raise Fault("too-many-detours")
            state.frames.append(Frame(story.paragraphs[operation["to"]]))
            machine.arrive()
        case "return":
            if len(state.frames) == 1:
                raise Fault("return-without-detour")
            state.frames.pop()
            machine.arrive()
        case "tick":
            state.ticks |= {(machine.frame.paragraph["id"], operation["box"])}
        case "roll":
            score = as_number(machine.work_out(operation["value"]), machine)
            state.top.position = ops.roll_target(operation, score)
        case "ask":
            _ask(machine, operation)
        case "ask-number":
            low, high = (as_number(machine.work_out(end), machine) for end in ops.used(operation))
            state.top.locals[operation["into"]] = low
            if low < high:
                machine.wait(Offer(number=(low, high)))
        case "pause":
            _pause(machine, operation)
        case "cue":
            _cue(machine, operation["text"])
        case "reject":
            raise Rejection(plain_text(machine.shown(operation["text"])))
        case _:
            assert_never(operation)


def start(machine: Processor, variable: Variable, expression: Expression) -> None:
    machine.starting = variable["id"]
    value = machine.work_out(expression)
    if variable["kind"] != "memory":
        value = within_plain_limits(variable, as_number(value, machine))
    machine.state.values[variable["id"]] = value
    machine.starting = None


def _set_start(machine: Processor, variable: Variable, expression: Expression) -> None:
    if "formula" in variable:
        raise Fault("derived")
    start(machine, variable, expression)
    state, key = machine.state, variable["id"]
    state.starts = state.starts | {key: state.values[key]}


def within_plain_limits(variable: Variable, value: int) -> int:
    low, high = variable["min"], variable.get("max")
    value = min(value, high) if isinstance(high, int) else value
    return max(value, low) if isinstance(low, int) else value


def change(machine: Processor, variable: Variable, value: Value) -> None:
    if "formula" in variable:
        raise Fault("derived")
    changed = [variable] if machine.store(variable, value) else []
    changed += machine.settle(machine.story.moving_limits, at_start=False)
    due = dict.fromkeys(name for each in changed for name in each.get("reactions", ()))
    for name in reversed(due):
        if all(call.routine["id"] != name for call in machine.state.calls):
            machine.push_call(machine.story.routines[name], [])


def _offer(machine: Processor, operation: ops.Offer) -> None:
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
            if is_true(machine.work_out(waiting.get("condition", 1))):
                secrets.append(waiting["to"])
            continue
        assert waiting["op"] == "choice"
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
    machine.end_hurry()
    machine.wait(Offer(tuple(choices), tuple(closed), tuple(secrets)))


def _again(frame: Frame) -> None:
    if not frame.menus:
        raise Fault("broken-code")
    frame.position, outer = frame.menus[-1]
    frame.menus = frame.menus[:-1]
    frame.waiting = tuple(sorted({*outer, *frame.waiting}.difference(frame.spent)))


def _goto(machine: Processor, target: str | None) -> None:
    if target not in machine.story.paragraphs:
        raise Fault("not-a-paragraph")
    machine.state.frames[-1] = Frame(machine.story.paragraphs[target])
    machine.arrive()


def _ask(machine: Processor, operation: ops.Ask) -> None:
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


def _pause(machine: Processor, operation: ops.Pause) -> None:
    if not machine.paced or machine.state.hurried or machine.dice.replayed:
        return
    if machine.dice.real:
        # The wait for the dice is pause enough, but the reader must know what they are for.
        _cue(machine, [operation["goOn"]])
    else:
        choices = Choice(GO_ON, operation["goOn"]), Choice(SETTLE, operation["settle"], position=1)
        machine.wait(Offer(choices))


def _cue(machine: Processor, text: ops.Text) -> None:
    dice = machine.dice
    if dice.real and not (machine.state.hurried or dice.typed or dice.replayed):
        machine.show({"op": "text", "style": "instruction", "text": text})
