"""The rules that an author names for a manuscript."""

import difflib
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from turnto.errors import FileError
from turnto.files.rules import built_in_names
from turnto.messages import Message
from turnto.names import fold

_SUFFIX = ".rules"
_Name = str | os.PathLike[str]


class Rules(NamedTuple):
    names: list[str]
    """As `! use` takes them."""
    folder: Path | None
    """That of the author's own files among them."""
    labels: Mapping[str, str]
    """What the book calls a stat, by any name of that stat."""


def rules_named(
    names: _Name | Iterable[_Name], labels: Mapping[str, str] | None, near: Path
) -> Rules | None:
    """Each name is the path of a rules file, or else that of one in `near`, or a built-in one."""
    listed = [names] if isinstance(names, str | os.PathLike) else names
    found = [_found(os.fspath(each), near) for each in listed]
    if labels and not found:
        raise FileError(Message("importing.labels-need-rules"))
    folders = list(dict.fromkeys(folder.resolve() for _, folder in found if folder))
    if folders[1:]:
        raise FileError(Message("importing.rules-apart", one=folders[0], other=folders[1]))
    folder = next((folder for _, folder in found if folder), None)
    return (
        Rules([*dict.fromkeys(name for name, _ in found)], folder, labels or {}) if found else None
    )


def _found(name: str, near: Path) -> tuple[str, Path | None]:
    stem = name.removesuffix(_SUFFIX)
    is_path = stem != name or Path(name).name != name
    for path in (*[Path(stem + _SUFFIX)] * is_path, near / (stem + _SUFFIX)):
        if os.path.isfile(path):  # noqa: PTH113 (unlike Path.is_file, it never raises)
            return path.stem, path.parent
    known = built_in_names()
    if fold(name) in known:
        return fold(name), None
    hint = Message("importing.rules-are", names=", ".join(known))
    for meant in difflib.get_close_matches(fold(stem), known, 1):
        hint = Message("findings.did-you-mean", name=meant)
    raise FileError(Message("importing.no-such-rules", name=name, hint=hint))
