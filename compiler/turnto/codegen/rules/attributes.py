"""The routines through which a book whose rules change attributes reads and sets them."""

from collections.abc import Iterator

from turnto.bundle import format as bundle
from turnto.bundle import operations as ops
from turnto.bundle.expressions import Expression
from turnto.messages import Message
from turnto.model.book import Book
from turnto.model.rules.attributes import ATTRIBUTE, OWNERS, VALUES
from turnto.syntax.rules import tree

SET_ATTRIBUTE = "#set attribute"
_WHOLE: Expression = ["local", "whole"]
_KEY: Expression = ["local", "key"]
_PLACE: Expression = ["local", "place"]


def attribute_routines(book: Book) -> Iterator[bundle.Routine]:
    rules = book.rules
    known = {each.name.key for each in rules.each(tree.Variable) if each.kind == "attribute"}
    known.update(key for key, each in book.names.items() if each.kind == "stat")
    keys = sorted((known if rules.changes_any_attribute else set()) | rules.changed_attributes)
    # A key may come as a text or as a stat's name, and is kept as a text.
    spellings = [("text", key) for key in keys] + [
        ("name", key) for key in keys if key in book.names
    ]
    found = ["find", ["list", *map(list, spellings)], _KEY]
    text = ["at", ["list", *(["text", key] for _, key in spellings)], _PLACE]
    owner: Expression = ["local", "owner"]

    def looking_up(missing: int) -> ops.Code:
        return [
            {"op": "let", "local": "place", "value": found},
            {"op": "if", "condition": _PLACE, "else": missing},
            {"op": "let", "local": "owner", "value": ["list", _WHOLE, text]},
            {"op": "let", "local": "place", "value": ["find", ["get", OWNERS], owner]},
        ]

    reading: ops.Code = [
        *looking_up(missing=6),
        {"op": "if", "condition": _PLACE, "else": 6},
        {"op": "leave", "value": ["at", ["get", VALUES], _PLACE]},
        {"op": "leave", "value": ["at", _WHOLE, _KEY]},
    ]
    yield {**bundle.bare_routine(ATTRIBUTE, reading), "parameters": ["whole", "key"]}
    value: Expression = ["+", ["local", "value"], 0]
    is_item: Expression = ["=", ["at", _WHOLE, ["text", "kind"]], ["text", "item"]]
    setting: ops.Code = [
        *looking_up(missing=11),
        {"op": "if", "condition": _PLACE, "else": 7},
        {"op": "set", "variable": VALUES, "value": ["put", ["get", VALUES], _PLACE, value]},
        {"op": "leave"},
        {"op": "if", "condition": is_item, "else": 11},
        {"op": "set", "variable": VALUES, "value": ["append", ["get", VALUES], value]},
        {"op": "set", "variable": OWNERS, "value": ["append", ["get", OWNERS], owner]},
        {"op": "leave"},
        no_attribute(book),
    ]
    yield {**bundle.bare_routine(SET_ATTRIBUTE, setting), "parameters": ["whole", "key", "value"]}


def no_attribute(book: Book) -> ops.Operation:
    return {"op": "reject", "text": [Message("rules.no-such-attribute").render(book.language)]}
