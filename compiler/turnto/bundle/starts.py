"""Where a bundle gives start values: with each variable, for one book, and in making a hero."""

from collections.abc import Callable, Iterator, Mapping

from turnto.bundle.expressions import Expression
from turnto.bundle.format import Bundle, Variable, Volume
from turnto.bundle.operations import Operation


def start_in(book: Volume, variable: Variable) -> Expression:
    return book.get("starts", {}).get(variable["id"], variable["start"])


def opening_calls(bundle: Bundle, book: Volume) -> list[str]:
    """The routines that run between the start values and the first paragraph."""
    return [*([book["hero"]] if "hero" in book else []), *bundle.get("onStart", [])]


def set_by_hero(bundle: Bundle, book: Volume) -> set[str]:
    """The variables whose start values depend on how the hero is made."""
    routines = (each for each in bundle.get("routines", []) if each["id"] == book.get("hero"))
    code = (operation for each in routines for operation in each["code"])
    return {each["variable"] for each in code if each["op"] == "set-start"}


def all_starts(bundle: Bundle) -> Iterator[tuple[str, Expression]]:
    """Each variable, with each expression that may begin it before a hero is made."""
    yield from ((each["id"], each["start"]) for each in bundle["variables"])
    for book in bundle["books"]:
        yield from book.get("starts", {}).items()


def with_starts(
    bundle: Bundle, changes: Mapping[str, Callable[[Expression], Expression]]
) -> Bundle:
    """With every start value of those variables changed, whichever book or hero gives it."""

    def changed(key: str, value: Expression) -> Expression:
        return changes[key](value) if key in changes else value

    def in_hero(operation: Operation) -> Operation:
        if operation["op"] != "set-start":
            return operation
        return {**operation, "value": changed(operation["variable"], operation["value"])}

    result, heroes = bundle.copy(), {each.get("hero") for each in bundle["books"]}
    result["variables"] = [
        {**each, "start": changed(each["id"], each["start"])} for each in bundle["variables"]
    ]
    result["books"] = [
        {**each, "starts": {key: changed(key, value) for key, value in each["starts"].items()}}
        if "starts" in each
        else each
        for each in bundle["books"]
    ]
    if "routines" in bundle:
        result["routines"] = [
            {**each, "code": [*map(in_hero, each["code"])]} if each["id"] in heroes else each
            for each in bundle["routines"]
        ]
    return result
