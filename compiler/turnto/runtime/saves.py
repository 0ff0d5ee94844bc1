"""A state by names, to outlive edits to the book. `docs/developers/bundle.md` has the format."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from turnto.bundle.format import Variable
from turnto.bundle.operations import KEYED
from turnto.bundle.validation import check_document
from turnto.errors import PlayError, SaveError
from turnto.messages import Message
from turnto.runtime.machine import Machine
from turnto.runtime.offers import GO_ON, Offer
from turnto.runtime.places import describe, shape
from turnto.runtime.renames import Marks, keys_of, mentioned
from turnto.runtime.rewind import rewound
from turnto.runtime.state import Frame, State, Story
from turnto.runtime.values import NAME, PARAGRAPH, Fault, Sizes, Value

FORMAT = "turnto-save"
VERSION = 2

Save = dict[str, Any]


def is_on_sheet(variable: Variable) -> bool:
    return variable["kind"] != "memory" and not variable.get("hidden")


def waits_for(offer: Offer) -> str:
    if offer.dice:
        return "dice"
    return "pause" if offer.choices and offer.choices[0].key == GO_ON else "move"


def in_progress(state: State, waits: str) -> int:
    """The position of the paragraph's operation that waits or has called; -1 before the first."""
    # One that runs out of dice has been taken back.
    return state.frames[-1].position - (waits != "dice" or bool(state.calls))


def numbers(value: Value) -> list[int]:
    """The integers within a value, which rewording the book does not change."""
    if isinstance(value, dict):
        value = [value[key] for key in sorted(value)]
    if isinstance(value, list):
        return [number for part in value for number in numbers(part)]
    return [value] if isinstance(value, int) else []


def derived_values(machine: Machine) -> dict[str, int]:
    values = {}
    for name in machine.story.formulas if machine.state.starts else ():
        with suppress(PlayError):
            if is_on_sheet(machine.story.variables[name]):
                values[name] = machine.value(["get", name])
    return {name: value for name, value in values.items() if isinstance(value, int)}


def states_to_save(arrival: State, machine: Machine, marks: Marks) -> Save:
    """The state on arrival and the state now, with what is needed to know their names again."""
    story, now = machine.story, _now_to_save(arrival, machine)
    frames = [_frame_to_save(frame) for frame in arrival.frames]
    boxes = _boxes_to_save(story, arrival, {paragraph for paragraph, _ in arrival.ticks})
    kept = [arrival.values, now["values"], now["calls"]]
    names = set(mentioned(kept, NAME))
    places = {*boxes, *(frame["paragraph"] for frame in frames), *mentioned(kept, PARAGRAPH)}
    return {
        "format": FORMAT,
        "version": VERSION,
        "book": {"id": story.bundle["id"], "title": story.bundle["title"]},
        "values": arrival.values.copy(),
        "starts": arrival.starts.copy(),
        "boxes": boxes,
        "chapters": list(arrival.chapters),
        "frames": frames,
        "now": now,
        "labels": {
            name: variable["label"]
            for name, variable in story.variables.items()
            if is_on_sheet(variable)
            and (machine.state.values.get(name) or variable["kind"] == "stat" or name in names)
        },
        "paragraphs": {
            name: {"number": story.paragraphs[name]["number"], **marks.of[name]}
            for name in sorted(places & story.paragraphs.keys())
        },
    }


def _now_to_save(arrival: State, machine: Machine) -> dict[str, Any]:
    state, frame, waits = machine.state, machine.frame, waits_for(machine.offer)
    position = in_progress(state, waits)
    newly_ticked = {paragraph for paragraph, _ in state.ticks - arrival.ticks}
    return {
        "values": _changed(arrival.values, state.values),
        "starts": _changed(arrival.starts, state.starts),
        "derived": derived_values(machine),
        "boxes": _boxes_to_save(machine.story, state, newly_ticked),
        "chapters": list(state.chapters[len(arrival.chapters) :]),
        "at": describe(frame.code, position) if position >= 0 else None,
        **_visit_to_save(frame),
        "waiting": _keys(frame, frame.waiting),
        "arguments": numbers(frame.code[position].get("arguments")) if position >= 0 else [],
        "calls": calls_to_save(machine),
        "waits": waits,
        "ending": state.ending,
        "ahead": len(machine.dice.typed),
    }


def _changed(before: dict[str, Value], after: dict[str, Value]) -> dict[str, Value]:
    return {
        name: value for name, value in after.items() if name not in before or before[name] != value
    }


def _boxes_to_save(story: Story, state: State, paragraphs: set[str]) -> dict[str, Any]:
    return {
        paragraph: [
            {"key": key, "ticked": (paragraph, key) in state.ticks}
            for key in story.paragraphs[paragraph].get("boxes", [])
        ]
        for paragraph in sorted(paragraphs)
    }


def calls_to_save(machine: Machine) -> list[dict[str, Any]] | None:
    """None if their locals, which play does not limit, are too vast to write."""
    story, calls = machine.story, machine.state.calls.copy()
    if calls:
        calls[-1] = rewound(story, calls[-1], calls[-1].position - (not machine.offer.dice))
    saved = [
        {
            "routine": call.routine["id"],
            "shape": shape(call.routine),
            "position": call.position,
            "locals": call.locals.copy(),
            "into": call.into,
        }
        for call in calls
    ]
    try:
        story.sizes.bounded(saved)
    except Fault:
        return None
    return saved


def _key(frame: Frame, position: int) -> str:
    operation = frame.code[position]
    assert "key" in operation
    return operation["key"]


def _keys(frame: Frame, positions: Iterable[int]) -> list[str]:
    return [_key(frame, position) for position in positions]


def _visit_to_save(frame: Frame) -> dict[str, Any]:
    return {
        "locals": frame.locals.copy(),
        "spent": _keys(frame, frame.spent),
        "menus": [
            {"offer": _key(frame, offer), "waiting": _keys(frame, waiting)}
            for offer, waiting in frame.menus
        ],
    }


def _frame_to_save(frame: Frame) -> dict[str, Any]:
    return {
        "paragraph": frame.paragraph["id"],
        "after": _key(frame, frame.position - 1) if frame.position else None,
        **_visit_to_save(frame),
        "keys": {op: keys_of(frame.paragraph, op) for op in KEYED},
    }


def check_save(story: Story, save: object) -> Save:
    """Refuse anything but a whole save of this book."""
    checked = check_document(save, "save", FORMAT, VERSION, SaveError)
    now = checked.get("now", {})
    tables = [checked["values"], checked["starts"], *(each["locals"] for each in checked["frames"])]
    tables += [now.get(field, {}) for field in ("values", "starts", "locals")]
    sizes = Sizes()
    try:
        sizes.bounded(now.get("calls"))
        for table in tables:
            for value in table.values():
                sizes.bounded(value)
    except Fault:
        raise SaveError(Message("errors.save-damaged", place="/")) from None
    book = checked["book"]
    if book["id"] != story.bundle["id"] and book["title"] != story.bundle["title"]:
        raise SaveError(Message("errors.save-other-book", title=book["title"]))
    return checked
