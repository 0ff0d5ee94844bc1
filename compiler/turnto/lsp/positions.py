"""Between the editor package's places and the protocol's, whose columns count code units."""

from collections.abc import Callable
from pathlib import Path

from lsprotocol import types
from pygls import uris

from turnto.workspace.buffer import Buffer, Edit, Range

_UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


def path_of(uri: str) -> Path | None:
    path = uris.to_fs_path(uri) if uri.startswith("file:") else None
    return Path(path) if path else None


class Positions:
    def __init__(
        self, buffer_of: Callable[[Path], Buffer], encoding: str, known_uris: dict[Path, str]
    ) -> None:
        """An open file keeps the address that its editor spelt."""
        self._buffer_of = buffer_of
        self._codec, self._size = _UNITS.get(encoding, _UNITS["utf-16"])
        self._known_uris = known_uris

    def uri(self, path: Path) -> str:
        return self._known_uris.get(path) or path.as_uri()

    def cursor(self, path: Path, position: types.Position) -> tuple[Path, int, int]:
        lines = self._buffer_of(path).lines
        line = lines[position.line] if position.line < len(lines) else ""
        return path, position.line, self._column(line, position)

    def _column(self, line: str, position: types.Position) -> int:
        before = line.encode(self._codec, "replace")[: position.character * self._size]
        return len(before.decode(self._codec, "ignore"))

    def changed(self, buffer: Buffer, change: types.TextDocumentContentChangeEvent) -> Buffer:
        text = change.text
        if isinstance(change, types.TextDocumentContentChangePartial):
            start, end = (
                self._offset(buffer, each) for each in (change.range.start, change.range.end)
            )
            text = "".join((buffer.text[:start], text, buffer.text[end:]))
        return Buffer(buffer.path, text, buffer)

    def _offset(self, buffer: Buffer, position: types.Position) -> int:
        start, line = buffer.find_line(position.line)
        return start + self._column(line, position)

    def position(self, path: Path, line: int, column: int | None) -> types.Position:
        """With no column, the end of the line."""
        lines = self._buffer_of(path).lines
        before = lines[line][:column] if line < len(lines) else ""
        return types.Position(line, len(before.encode(self._codec, "replace")) // self._size)

    def range(self, place: Range) -> types.Range:
        return types.Range(
            *(self.position(place.path, place.line, each) for each in (place.start, place.end))
        )

    def location(self, place: Range) -> types.Location:
        return types.Location(self.uri(place.path), self.range(place))

    def changes(self, edits: list[Edit]) -> types.WorkspaceEdit:
        by_file: dict[str, list[types.TextEdit]] = {}
        for place, text in edits:
            where = self.range(place)
            if place.end > len(self._buffer_of(place.path).lines[place.line]):
                where.end = types.Position(place.line + 1, 0)
            by_file.setdefault(self.uri(place.path), []).append(types.TextEdit(where, text))
        return types.WorkspaceEdit(changes=by_file)
