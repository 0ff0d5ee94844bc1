"""Whether JSON from outside is a whole bundle or save."""

import json
from collections.abc import Callable, Iterator
from functools import cache
from importlib.resources import files
from typing import Any, cast

from turnto.bundle.format import FORMAT, VERSION, Bundle, Expression, Operation
from turnto.errors import FileError
from turnto.messages import Message

_LEAVING = ("goto", "return", "end", "again", "skip")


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

    def broken(self) -> Iterator[str]:
        for index, variable in enumerate(self.bundle["variables"]):
            expressions = (variable["start"], variable["min"], variable.get("max", 0))
            if not all(map(self._sound_expression, expressions)):
                yield f"variables[{index}]"
        for index, book in enumerate(self.bundle["books"]):
            pages = {book.get("front"), book.get("back")}
            if book["start"] not in self.paragraphs or not pages <= self.chapters:
                yield f"books[{index}]"
        for index, chapter in enumerate(self.bundle["chapters"]):
            code = [operation for page in chapter["pages"] for operation in page["code"]]
            if not all(self._sound_operation(operation, 0, []) for operation in code):
                yield f"chapters[{index}]"
        for index, paragraph in enumerate(self.bundle["paragraphs"]):
            code = paragraph["code"]
            stops = code[-1]["op"] in _LEAVING or (
                code[-1]["op"] == "offer" and "readOn" not in code[-1]
            )
            if paragraph.get("chapter") not in self.chapters or not stops:
                yield f"paragraphs[{index}]"
            for position, operation in enumerate(code):
                if not self._sound_operation(operation, len(code), paragraph.get("boxes", [])):
                    yield f"paragraphs[{index}].code[{position}]"

    def _sound_operation(self, operation: Operation, length: int, boxes: list[str]) -> bool:
        parts = (operation, *operation.get("outcomes", ()))
        runs = [run for run in operation.get("text", ()) if isinstance(run, dict)]
        named = (
            ("to", self.paragraphs),
            ("variable", self.variables),
            ("picture", self.bundle["pictures"]),
            ("box", boxes),
        )
        return (
            all(operation[field] in known for field, known in named if field in operation)
            and all(part[key] < length for part in parts for key in ("next", "else") if key in part)
            and all(
                self._sound_expression(part.get(key, 0))
                for part in (operation, *runs)
                for key in ("value", "condition")
            )
        )

    def _sound_expression(self, expression: Expression) -> bool:
        if not isinstance(expression, list):
            return True
        if expression[0] in ("get", "start"):
            return expression[1] in self.variables
        return all(map(self._sound_expression, expression[1:]))
