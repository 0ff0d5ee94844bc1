"""Whether JSON from outside is a whole bundle or save."""

import json
from collections.abc import Callable, Iterator
from functools import cache
from importlib.resources import files
from typing import Any, cast

from turnto.bundle.expressions import Expression, forms
from turnto.bundle.format import FORMAT, VERSION, Bundle
from turnto.bundle.operations import Code, Operation, Trait, shown, targets, traits, used
from turnto.errors import FileError
from turnto.messages import Message


def schema(name: str) -> dict[str, Any]:
    """The JSON Schema of a `bundle` or a `save`."""
    text = files("turnto.bundle").joinpath(f"{name}.schema.json").read_text(encoding="utf-8")
    return cast(dict[str, Any], json.loads(text))


@cache
def _validator(name: str) -> Callable[[object], object]:
    import fastjsonschema

    return cast(Callable[[object], object], fastjsonschema.compile(schema(name)))


def check_document(
    data: object, name: str, format_name: str, newest: int, error: type[FileError]
) -> dict[str, Any]:
    from fastjsonschema import JsonSchemaValueException

    if not isinstance(data, dict) or data.get("format") != format_name:
        raise error(Message(f"errors.not-a-{name}"))
    version = data.get("version")
    if isinstance(version, int) and version > newest:
        raise error(Message(f"errors.{name}-too-new", version=version, newest=newest))
    try:
        _validator(name)(data)
    except (JsonSchemaValueException, RecursionError) as fault:
        place = str(getattr(fault, "name", "data")).removeprefix("data").lstrip(".")
        raise error(Message(f"errors.{name}-damaged", place=place or "/")) from None
    return data


def check_bundle(data: object) -> Bundle:
    """The schema, and then what a schema cannot say: that everything named exists."""
    bundle = cast(Bundle, check_document(data, "bundle", FORMAT, VERSION, FileError))
    for place in _References(bundle).broken():
        raise FileError(Message("errors.bundle-damaged", place=place))
    return bundle


class _References:
    def __init__(self, bundle: Bundle) -> None:
        self.bundle = bundle
        self.variables = {variable["id"] for variable in bundle["variables"]}
        self.paragraphs = {paragraph["id"] for paragraph in bundle["paragraphs"]}
        self.chapters = {None, *(chapter["id"] for chapter in bundle["chapters"])}
        self.routines = {routine["id"] for routine in bundle.get("routines", [])}

    def broken(self) -> Iterator[str]:
        bundle = self.bundle
        for index, variable in enumerate(bundle["variables"]):
            expressions = (variable["start"], variable["min"], variable.get("max", 0))
            routines = {*variable.get("reactions", ()), variable.get("formula")} - {None}
            if not self._are_sound(*expressions) or not routines <= self.routines:
                yield f"variables[{index}]"
        yield from self._broken_books()
        stored = {variable["id"] for variable in bundle["variables"] if "formula" not in variable}
        if set(bundle.get("startOrder", stored)) != stored:
            yield "startOrder"
        called = [
            *bundle.get("onStart", []),
            *(part["routine"] for part in bundle.get("sheet", [])),
            *([bundle["board"]] if "board" in bundle else []),
        ]
        if not self.routines.issuperset(called):
            yield "routines"
        pages = [page for chapter in bundle["chapters"] for page in chapter["pages"]]
        for place, its in ("chapters", pages), ("manual", bundle.get("manual", [])):
            if not all(self._is_sound(each, 0, []) for page in its for each in page["code"]):
                yield place
        for index, paragraph in enumerate(bundle["paragraphs"]):
            code, boxes = paragraph["code"], paragraph.get("boxes", [])
            yield from self._broken_code(f"paragraphs[{index}]", code, boxes, "not in paragraphs")
        for index, routine in enumerate(bundle.get("routines", [])):
            code = routine["code"]
            yield from self._broken_code(f"routines[{index}]", code, [], "not in routines")

    def _broken_books(self) -> Iterator[str]:
        books = self.bundle["books"]
        for index, book in enumerate(books):
            has_start = book.get("start") in self.paragraphs or not book.get("entry", True)
            if not has_start or not {book.get("front"), book.get("back")} <= self.chapters:
                yield f"books[{index}]"
            starts = book.get("starts", {})
            if not (starts.keys() <= self.variables and self._are_sound(*starts.values())):
                yield f"books[{index}].starts"
            if "hero" in book and book["hero"] not in self.routines:
                yield f"books[{index}].hero"
        ids = {book["id"] for book in books}
        for index, paragraph in enumerate(self.bundle["paragraphs"]):
            if paragraph.get("chapter") not in self.chapters or paragraph["book"] not in ids:
                yield f"paragraphs[{index}]"

    def _broken_code(
        self, place: str, code: Code, boxes: list[str], barred: Trait
    ) -> Iterator[str]:
        last = code[-1]
        if "leaves" not in traits(last) and (last["op"] != "offer" or "readOn" in last):
            yield place
        for position, operation in enumerate(code):
            if barred in traits(operation) or not self._is_sound(operation, len(code), boxes):
                yield f"{place}.code[{position}]"

    def _is_sound(self, operation: Operation, length: int, boxes: list[str]) -> bool:
        named = (
            ("to", self.paragraphs),
            ("variable", self.variables),
            ("routine", self.routines),
            ("picture", self.bundle["pictures"]),
            ("box", boxes),
        )
        return (
            all(operation.get(field) in known for field, known in named if field in operation)
            and all(target < length for target in targets(operation))
            and self._are_sound(*used(operation), *shown(operation))
        )

    def _are_sound(self, *expressions: Expression) -> bool:
        for form in forms(*expressions):
            match form:
                case ["get" | "start" | "name", key] if key not in self.variables:
                    return False
                case ["paragraph", key] if key not in self.paragraphs:
                    return False
                case ["call", key, *_] if key not in self.routines:
                    return False
                case ["record", *parts]:
                    if [isinstance(each, str) for each in parts] != [True, False] * (
                        len(parts) // 2
                    ):
                        return False
        return True
