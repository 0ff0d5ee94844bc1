"""The tabs' unsaved texts, kept here so that a question need bring only the lines that changed."""

import threading
from pathlib import Path

Splice = tuple[int, int, list[str]]
"""The lines from the first number up to the second, counted from 0, and what replaces them."""

_MOST_VERSIONS = 16


class UnknownVersion(Exception):
    """The window then sends its whole text."""


class DraftVersions:
    def __init__(self) -> None:
        self._versions: dict[str, dict[Path, list[str]]] = {}
        self._lock = threading.Lock()

    def after(self, base: str, version: str, splices: dict[Path, Splice]) -> dict[Path, str]:
        """An empty `base` is no text at all."""
        with self._lock:
            if base and base not in self._versions:
                raise UnknownVersion
            old = self._versions.get(base, {})
            new = {path: old.get(path, []).copy() for path in splices}
            for path, (start, end, lines) in splices.items():
                new[path][start:end] = lines
            self._versions.pop(version, None)
            self._versions[version] = new
            if len(self._versions) > _MOST_VERSIONS:
                del self._versions[next(iter(self._versions))]
        return {path: "\n".join(lines) for path, lines in new.items()}
