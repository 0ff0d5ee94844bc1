"""The routine behind `held()`, whose steps grow with the items held and not with those declared."""

from turnto.bundle import format as bundle
from turnto.bundle import operations as ops
from turnto.bundle.expressions import Expression
from turnto.model.book import Book

HELD = "#held"


def held_routine(book: Book) -> bundle.Routine:
    keys = [key for key, each in book.names.items() if each.kind == "item" and not each.group]
    if not keys:
        return bundle.bare_routine(HELD, [{"op": "leave", "value": ["list"]}])
    # Taken as a grid of one row, they are all searched in one operation.
    row: Expression = ["list", *([">", ["get", key], 0] for key in keys)]
    names: Expression = ["list", *(["name", key] for key in keys)]
    found: Expression = ["local", "found"]
    cells: Expression = ["local", "cells"]
    place: Expression = ["at", ["at", cells, ["+", ["size", found], 1]], ["text", "x"]]
    name: Expression = ["at", ["local", "names"], place]
    code: ops.Code = [
        {"op": "let", "local": "cells", "value": ["cells", ["list", row], ["list", 1]]},
        {"op": "let", "local": "names", "value": names},
        {"op": "let", "local": "found", "value": ["list"]},
        {"op": "if", "condition": ["<", ["size", found], ["size", cells]], "else": 6},
        {
            "op": "let",
            "local": "found",
            "value": ["append", found, name],
        },
        {"op": "skip", "next": 3},
        {"op": "leave", "value": found},
    ]
    return bundle.bare_routine(HELD, code)
