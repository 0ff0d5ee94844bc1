"""`book.toml`."""

import difflib
import tomllib
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any

from turnto.diagnostics import SEVERITIES, SILENCEABLE
from turnto.errors import FileError
from turnto.files.text import read_text
from turnto.messages import Message
from turnto.model.book import Level

_LEVELS: tuple[Level, ...] = ("off", "warning", "error")


def read_levels(path: Path) -> dict[str, Level]:
    """The `[lint]` table: a level for each finding that it names."""
    settings = read_toml(path)
    only_known(settings, ["lint"], path)
    levels = settings.get("lint", {})
    if not isinstance(levels, dict):
        raise FileError(Message("files.lint-table", path=path))
    only_known(levels, SEVERITIES, path)
    for code, level in levels.items():
        if level not in _LEVELS:
            raise FileError(Message("files.bad-level", path=path, code=code))
        if level != "error" and code not in SILENCEABLE:
            raise FileError(Message("files.always-an-error", path=path, code=code))
    return levels


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path).replace("\N{NO-BREAK SPACE}", " "))
    except (ValueError, RecursionError) as error:
        raise FileError(Message("files.not-toml", path=path, cause=error)) from None


def only_known(keys: Iterable[str], known: Collection[str], path: Path) -> None:
    for key in keys:
        if key not in known:
            meant = difflib.get_close_matches(key.lower(), known, 1) or sorted(known)
            raise FileError(
                Message("files.unknown-key", path=path, key=key, meant=", ".join(meant))
            )
