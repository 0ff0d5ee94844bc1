"""Bundles with routines written by hand, for what no built-in rules file does."""

from typing import Any, cast

from player.interpreters import compiled
from turnto.bundle.format import Bundle
from turnto.bundle.operations import Operation
from turnto.bundle.validation import check_bundle

STORY = """\
! title "The Yard"
! stat life "Life" = 9
== 1
* Begin -> 2
== 2
* Go home -> 3
== 3
! end
"""
D6 = ["dice", 1, 6]


def text(words: str) -> list[Any]:
    return ["text", words]


def local(name: str) -> list[Any]:
    return ["local", name]


def op(kind: str, /, **fields: Any) -> Operation:
    return {"op": kind, **fields}


def let(name: str, value: Any) -> Operation:
    return op("let", local=name, value=value)


def keep(value: Any) -> Operation:
    return op("set", variable="kept", value=value)


def with_rule(
    *code: Operation,
    story: str = STORY,
    memories: dict[str, Any] | None = None,
    **routines: list[Operation],
) -> Bundle:
    """Paragraph 2, which must have one choice, first runs `code`.

    `kept` is a memory, and `memories` gives the start expressions of any more.
    """
    bundle = cast(dict[str, Any], compiled(story))
    for name, start in {"kept": None, **(memories or {})}.items():
        memory = {"id": name, "name": name, "kind": "memory", "label": name, "hidden": True}
        bundle["variables"].append({**memory, "start": start, "min": 0})
    bundle.pop("startOrder", None)
    bundle["routines"] = [
        {"id": name, "file": "yard.rules", "line": 1, "parameters": ["a"]}
        | {"code": [*body, op("leave")]}
        for name, body in {"rule": list(code), **routines}.items()
    ]
    (paragraph,) = (each for each in bundle["paragraphs"] if each["id"] == "2")
    (choice,) = (each for each in paragraph["code"] if each["op"] == "choice")
    choice["next"] += 1
    paragraph["code"].insert(0, op("call", routine="rule", into="outcome"))
    return check_bundle(bundle)


def duel(story: str = STORY) -> Bundle:
    """Each blow is two dice, with a pause before it, until they add up to 40. Each costs 1 life."""
    told = ["A blow of ", {"value": local("blow")}, "."]
    bundle = with_rule(
        op("row", cells=[["Foe"], ["Strength"]], head=True),
        op("row", cells=[["Ogre"], [{"value": 40}]]),
        op("pause", goOn="Next blow", settle="Settle at once"),
        let("blow", ["dice", 2, 6]),
        op("text", style="log", text=told),
        op("set", variable="life", value=["-", ["get", "life"], 1]),
        let("sum", ["+", local("sum"), local("blow")]),
        op("if", condition=[">=", local("sum"), 40], **{"else": 2}),
        story=story,
    )
    chapter = {"title": "How to duel", "file": "yard.rules", "code": [op("text", text=["Hit it."])]}
    return check_bundle({**bundle, "askWhoRolls": True, "manual": [chapter]})


def toll(story: str = STORY) -> Bundle:
    """Asks for 2 to 7 life, which a derived stat and a section of the sheet then show."""
    bundle = with_rule(
        op("ask-number", low=2, high=7, into="paid"),
        keep(local("paid")),
        story=story,
        owed=[op("leave", value=["if", ["get", "kept"], ["-", 10, ["get", "kept"]], 10])],
        receipts=[
            op("if", condition=["get", "kept"], **{"else": 2}),
            op("text", text=["Paid ", {"value": ["get", "kept"]}]),
        ],
    )
    owed = {"id": "owed", "name": "owed", "kind": "stat", "label": "Owed", "start": 0, "min": 0}
    secret = {**owed, "id": "doom", "name": "doom", "label": "Doom", "hidden": True}
    variables = [*bundle["variables"], {**owed, "formula": "owed"}, secret]
    sheet = [{"title": "Receipts", "routine": "receipts"}]
    return check_bundle({**bundle, "variables": variables, "sheet": sheet})
