"""Whether JSON from outside is a whole bundle or save."""

import json
from collections.abc import Callable, Iterator
from functools import cache
from importlib.resources import files
from typing import Any, cast

from turnto.bundle.format import FORMAT, MAP_PARTS, VERSION, Bundle, Expression, Operation
from turnto.errors import FileError
from turnto.messages import Message

_LEAVING = ("goto", "return", "end", "again", "skip", "leave", "goto-named", "reject")
_IN_PARAGRAPHS = ("choice", "secret", "offer", "again", "detour", "return", "tick")
_EXPRESSIONS = ("value", "condition", "name", "options", "low", "high", *MAP_PARTS)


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
            if not all(map(self._sound_expression, expressions)) or not routines <= self.routines:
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
        if not all(self._sound_operation(each, 0, []) for page in pages for each in page["code"]):
            yield "chapters"
        for index, paragraph in enumerate(bundle["paragraphs"]):
            code, boxes = paragraph["code"], paragraph.get("boxes", [])
            yield from self._broken_code(f"paragraphs[{index}]", code, boxes, ("leave",))
        for index, routine in enumerate(bundle.get("routines", [])):
            yield from self._broken_code(f"routines[{index}]", routine["code"], [], _IN_PARAGRAPHS)

    def _broken_books(self) -> Iterator[str]:
        books = self.bundle["books"]
        for index, book in enumerate(books):
            has_start = book.get("start") in self.paragraphs or not book.get("entry", True)
            if not has_start or not {book.get("front"), book.get("back")} <= self.chapters:
                yield f"books[{index}]"
        ids = {book["id"] for book in books}
        for index, paragraph in enumerate(self.bundle["paragraphs"]):
            if paragraph.get("chapter") not in self.chapters or paragraph["book"] not in ids:
                yield f"paragraphs[{index}]"

    def _broken_code(
        self, place: str, code: list[Operation], boxes: list[str], barred: tuple[str, ...]
    ) -> Iterator[str]:
        last = code[-1]
        if last["op"] not in _LEAVING and (last["op"] != "offer" or "readOn" in last):
            yield place
        for position, operation in enumerate(code):
            if operation["op"] in barred or not self._sound_operation(operation, len(code), boxes):
                yield f"{place}.code[{position}]"

    def _sound_operation(self, operation: Operation, length: int, boxes: list[str]) -> bool:
        parts = (operation, *operation.get("outcomes", ()))
        texts = (operation.get("text", ()), *operation.get("cells", ()))
        runs = [run for text in texts for run in text if isinstance(run, dict)]
        expressions = [part.get(key) for part in (operation, *runs) for key in _EXPRESSIONS]
        named = (
            ("to", self.paragraphs),
            ("variable", self.variables),
            ("routine", self.routines),
            ("picture", self.bundle["pictures"]),
            ("box", boxes),
        )
        return (
            all(operation[field] in known for field, known in named if field in operation)
            and all(part[key] < length for part in parts for key in ("next", "else") if key in part)
            and all(map(self._sound_expression, [*expressions, *operation.get("arguments", ())]))
        )

    def _sound_expression(self, expression: Expression) -> bool:
        if not isinstance(expression, list):
            return True
        name, *operands = expression
        if name in ("get", "start", "name"):
            return operands[0] in self.variables
        if name == "paragraph":
            return operands[0] in self.paragraphs
        if name == "call" and operands[0] not in self.routines:
            return False
        if name == "record":
            keys, operands = operands[::2], operands[1::2]
            if len(keys) != len(operands) or not all(isinstance(key, str) for key in keys):
                return False
            return all(
                not isinstance(each, str) and self._sound_expression(each) for each in operands
            )
        return all(map(self._sound_expression, operands))
