"""The bundle's shape as types. `docs/developers/bundle.md` gives its meaning."""

from typing import Any, Literal, NotRequired, TypedDict

FORMAT = "turnto-bundle"
VERSION = 1

Expression = int | list[Any] | None
"""An integer, none, or an operator's name followed by its operands."""

Operation = dict[str, Any]
"""`op` names the operation; the schema lists the fields of each."""

MAP_PARTS = ("grid", "legend", "pieces")
"""The expressions of a `map`, in the order in which they are worked out."""

Ending = Literal["victory", "death", "end"]
Kind = Literal["codeword", "flag", "item", "counter", "stat", "memory"]


class StyledRun(TypedDict, total=False):
    text: str
    value: Expression
    em: bool
    strong: bool
    choice: str
    paragraph: str


Text = list[str | StyledRun]


class Variable(TypedDict):
    id: str
    name: str
    kind: Kind
    label: str
    start: Expression
    min: Expression
    max: NotRequired[Expression]
    attributes: NotRequired[dict[str, Any]]
    group: NotRequired[str]
    section: NotRequired[str]
    forms: NotRequired[list[str]]
    aliases: NotRequired[list[str]]
    hidden: NotRequired[bool]
    formula: NotRequired[str]
    reactions: NotRequired[list[str]]


class Routine(TypedDict):
    id: str
    file: str
    line: int
    parameters: list[str]
    code: list[Operation]


class SheetSection(TypedDict):
    title: str
    routine: str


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
    start: NotRequired[str]
    front: NotRequired[str]
    back: NotRequired[str]
    entry: NotRequired[bool]
    planned: NotRequired[bool]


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
    routines: NotRequired[list[Routine]]
    startOrder: NotRequired[list[str]]
    onStart: NotRequired[list[str]]
    sheet: NotRequired[list[SheetSection]]
    board: NotRequired[str]
    manual: NotRequired[list[Page]]
    askWhoRolls: NotRequired[bool]


def blank_bundle(name: str, title: str, language: str) -> Bundle:
    return {
        "format": FORMAT,
        "version": VERSION,
        "id": name,
        "title": title,
        "language": language,
        "variables": [],
        "books": [],
        "chapters": [],
        "paragraphs": [],
        "pictures": {},
    }


def plain_text(text: Text) -> str:
    return "".join(run if isinstance(run, str) else run.get("text", "") for run in text)
