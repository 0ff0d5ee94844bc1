"""`book.toml`."""

import difflib
import json
import tomllib
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeVar

from turnto.diagnostics import SEVERITIES, SILENCEABLE
from turnto.errors import FileError
from turnto.files.sources import Sources
from turnto.messages import Message
from turnto.model.book import Level
from turnto.model.settings import Numbering

_LEVELS: tuple[Level, ...] = ("off", "warning", "error")
_ORDERS: tuple[Literal["shuffled", "source"], ...] = ("shuffled", "source")
_TABLES = ("lint", "numbering", "print")
_Value = TypeVar("_Value")


class Table(NamedTuple):
    """One table of one `book.toml`."""

    path: Path
    values: dict[str, Any]

    def choice(self, key: str, allowed: Sequence[_Value], otherwise: _Value) -> _Value:
        value = self.values.get(key, otherwise)
        plain = value.strip().lower() if isinstance(value, str) else value
        for each in allowed:
            if each == plain and type(each) is type(plain):
                return each
        raise self.refusal(key, ", ".join(map(json.dumps, allowed)))

    def refusal(self, key: str, allowed: object) -> FileError:
        value = json.dumps(self.values[key], ensure_ascii=False, default=str)
        return FileError(
            Message("files.bad-setting", path=self.path, key=key, value=value, allowed=allowed)
        )


def read_tables(folder: Path) -> dict[str, Table]:
    """Every table that a `book.toml` can have, empty if it has not or if there is none."""
    path = folder / "book.toml"
    settings = read_toml(path) if path.exists() else {}
    only_known(settings, _TABLES, path)
    for name, values in settings.items():
        if not isinstance(values, dict):
            phrase = "files.lint-table" if name == "lint" else "files.not-a-table"
            raise FileError(Message(phrase, path=path, table=name))
    return {name: Table(path, settings.get(name, {})) for name in _TABLES}


def read_numbering(table: Table, inherited: Numbering) -> Numbering:
    only_known(table.values, ["order", "move_spoilers"], table.path)
    return Numbering(
        table.choice("order", _ORDERS, inherited.order),
        table.choice("move_spoilers", (True, False), inherited.move_spoilers),
    )


def read_levels(table: Table) -> dict[str, Level]:
    """A level for each finding that `[lint]` names."""
    path, levels = table
    only_known(levels, SEVERITIES, path)
    for code, level in levels.items():
        if level not in _LEVELS:
            raise FileError(Message("files.bad-level", path=path, code=code))
        if level != "error" and code not in SILENCEABLE:
            raise FileError(Message("files.always-an-error", path=path, code=code))
    return levels


def read_toml(path: Path, sources: Sources | None = None) -> dict[str, Any]:
    text = (sources or Sources()).read(path)
    try:
        return tomllib.loads(text.replace("\N{NO-BREAK SPACE}", " "))
    except (ValueError, RecursionError) as error:
        raise FileError(Message("files.not-toml", path=path, cause=error)) from None


def only_known(keys: Iterable[str], known: Collection[str], path: Path) -> None:
    for key in keys:
        if key not in known:
            meant = difflib.get_close_matches(key.lower(), known, 1) or sorted(known)
            raise FileError(
                Message("files.unknown-key", path=path, key=key, meant=", ".join(meant))
            )
