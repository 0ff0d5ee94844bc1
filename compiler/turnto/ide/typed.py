"""A tab's text, kept here so that a keystroke need send only the lines that it changed."""

from pathlib import Path

Splice = tuple[int, int, list[str]]
"""The lines from the first number up to the second, counted from 0, and what replaces them."""


class Typed:
    def __init__(self) -> None:
        self._version = ""
        self._lines: dict[Path, list[str]] = {}

    def drafts_after(
        self, base: str, version: str, splices: dict[Path, Splice]
    ) -> dict[Path, str] | None:
        """An empty `base` is no text at all. None if it is not the version that is kept."""
        if base not in ("", self._version):
            return None
        kept = self._lines if base else {}
        self._version, self._lines = version, {path: kept.get(path, []) for path in splices}
        for path, (start, end, lines) in splices.items():
            self._lines[path][start:end] = lines
        return {path: "\n".join(lines) for path, lines in self._lines.items()}
