"""The bundle's shape as types. `docs/bundle.md` gives its meaning."""

from typing import Any, Literal, NotRequired, TypedDict

FORMAT = "turnto-bundle"
VERSION = 1

Expression = int | list[Any]
"""An integer, or an operator's name followed by its operands."""

Operation = dict[str, Any]
"""`op` names the operation; the schema lists the fields of each."""

Ending = Literal["victory", "death", "end"]
Kind = Literal["codeword", "flag", "item", "counter", "stat"]


class StyledRun(TypedDict, total=False):
    text: str
    value: Expression
    em: bool
    strong: bool
    choice: str


Text = list[str | StyledRun]


class Variable(TypedDict):
    id: str
    name: str
    kind: Kind
    label: str
    start: Expression
    min: Expression
    max: NotRequired[Expression]
    attributes: NotRequired[dict[str, int]]


class Page(TypedDict):
    title: str
    file: str
    code: list[Operation]


class Chapter(TypedDict):
    id: str
    pages: list[Page]


class Volume(TypedDict):
    id: str
    title: str
    start: str
    front: NotRequired[str]
    back: NotRequired[str]


class Paragraph(TypedDict):
    id: str
    name: str
    number: int
    book: str
    title: NotRequired[str]
    chapter: NotRequired[str]
    file: str
    line: int
    boxes: NotRequired[list[str]]
    code: list[Operation]


class Bundle(TypedDict):
    format: str
    version: int
    id: str
    title: str
    author: NotRequired[str]
    language: str
    variables: list[Variable]
    books: list[Volume]
    chapters: list[Chapter]
    paragraphs: list[Paragraph]
    pictures: dict[str, str]


def plain_text(text: Text) -> str:
    return "".join(run if isinstance(run, str) else run.get("text", "") for run in text)
