"""One request from the window, with its fields checked and its places converted."""

import base64
import json
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack
from functools import cache, cached_property
from pathlib import Path
from typing import Any, TypeVar

import orjson

from turnto.cache import OutOfTime
from turnto.errors import TurntoError
from turnto.ide.app_state import AppState
from turnto.ide.drafts import Splice, UnknownVersion
from turnto.messages import Message
from turnto.model.design import THEMES
from turnto.resources import LANGUAGES
from turnto.workspace.buffer import Edit, Range
from turnto.workspace.snapshot import Snapshot

_Value = TypeVar("_Value")
_REQUIRED: Any = object()
_LONGEST_TURN = 0.3

Route = Callable[["Query"], object]
Place = dict[str, str | int]


class BadQuery(TurntoError):
    def __init__(self, field: str) -> None:
        super().__init__(Message("ide-shell.bad-field", field=field))


class Query:
    def __init__(self, app_state: AppState, fields: Mapping[str, object]) -> None:
        self.app_state = app_state
        self.folder = app_state.folder
        self.fields = fields
        self.language = next((each for each in LANGUAGES if each == fields.get("language")), "en")
        """The window's, which need not be the book's."""
        self._held = ExitStack()
        self._relative = cache(app_state.folder.relative)

    def answer(self, route: Route) -> object:
        try:
            with self._held:
                return route(self)
        except UnknownVersion:
            return {"isKnown": False, "problems": None}

    def field(self, name: str, kind: type[_Value], default: _Value = _REQUIRED) -> _Value:
        value = self.fields.get(name)
        if value is None and default is not _REQUIRED:
            return default
        if type(value) is not kind:
            raise BadQuery(name)
        return value

    def text(self, name: str, default: str = _REQUIRED) -> str:
        return self.field(name, str, default)

    def number(self, name: str, default: int = _REQUIRED) -> int:
        return self.field(name, int, default)

    def one_of(self, name: str, allowed: Iterable[_Value], default: str = _REQUIRED) -> _Value:
        text = self.text(name, default)
        for each in allowed:
            if each == text:
                return each
        raise BadQuery(name)

    def theme(self) -> str | None:
        return self.one_of("theme", ("", *THEMES), "") or None

    def path(self, name: str = "path") -> Path:
        return self.folder.resolve(self.text(name))

    def upload(self) -> bytes:
        try:
            return base64.b64decode(self.text("data"), validate=True)
        except ValueError:
            raise BadQuery("data") from None

    def tell(self, message: Message) -> str:
        return self.folder.tell(message, self.language)

    @cached_property
    def drafts(self) -> dict[Path, str]:
        """They come whole, or as `splices` that make a `version` of an earlier one, the `base`."""
        if "splices" in self.fields:
            splices = self.field("splices", dict).items()
            changes = {self.folder.resolve(path): _splice(each) for path, each in splices}
            base, version = self.text("base", ""), self.text("version", "")
            return self.app_state.drafts.after(base, version, changes)
        drafts = self.field("drafts", dict, {})
        if not all(isinstance(text, str) for text in drafts.values()):
            raise BadQuery("drafts")
        return {self.folder.resolve(path): text for path, text in drafts.items()}

    @cached_property
    def snapshot(self) -> Snapshot:
        """The book with this tab's unsaved text. It stays locked until the answer is made."""
        self._held.enter_context(self.app_state.lock)
        return self.app_state.snapshot(self.drafts, self.language)

    def in_time(self, work: Callable[[], _Value]) -> _Value | None:
        """None if it would keep other requests waiting. The next try goes on from what was done."""
        results = self.snapshot.cache
        results.deadline = time.monotonic() + _LONGEST_TURN
        try:
            return work()
        except OutOfTime:
            return None
        finally:
            results.deadline = None

    def cursor(self) -> tuple[Path, int, int]:
        """From `path`, `line` and `column`. The window counts UTF-16 units; we count letters."""
        path, line, column = self.path(), self.number("line"), self.number("column")
        if line < 0 or column < 0:
            raise BadQuery("line" if line < 0 else "column")
        lines = self.snapshot.buffer(path).lines
        line = min(line, len(lines) - 1)
        before = lines[line].encode("utf-16-le", "replace")[: column * 2]
        return path, line, len(before.decode("utf-16-le", "ignore"))

    def place(self, place: Range) -> Place:
        """The file must be the author's own, and not a built-in rules file.

        The page's `stamp` goes back with it, so that the page can allow for later typing.
        """
        lines = self.snapshot.buffer(place.path).lines
        line = lines[place.line] if place.line < len(lines) else ""
        return {
            "path": self._relative(place.path),
            "line": place.line,
            "start": _units(line[: place.start]),
            "end": _units(line[: place.end]) + (place.end > len(line)),
            **({"stamp": self.number("stamp")} if "stamp" in self.fields else {}),
        }

    def is_own(self, path: Path) -> bool:
        return path.is_relative_to(self.folder.root)

    def edits(self, edits: Iterable[Edit]) -> list[dict[str, object]]:
        return [
            {"place": self.place(place), "text": text.replace("\r\n", "\n").replace("\r", "\n")}
            for place, text in edits
        ]


def as_json(data: object) -> bytes:
    try:
        return orjson.dumps(data, option=orjson.OPT_NON_STR_KEYS)
    except TypeError:
        # Half a surrogate pair, which a browser can hold, goes back as the escape that it came as.
        return json.dumps(data).encode()


def _splice(value: object) -> Splice:
    match value:
        case [int(start), int(end), list(lines)] if all(type(each) is str for each in lines):
            return start, end, lines
    raise BadQuery("splices")


def _units(text: str) -> int:
    return len(text.encode("utf-16-le", "replace")) // 2
