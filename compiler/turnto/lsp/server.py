"""Keeps the workspace in step with the editor, and publishes findings."""

import asyncio
from collections.abc import Callable
from functools import reduce
from importlib.metadata import version
from pathlib import Path

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol, lsp_method

from turnto.cache import OutOfTime
from turnto.diagnostics import Diagnostic
from turnto.editor.open_books import SUFFIXES, OpenBooks
from turnto.lsp.positions import Positions, path_of
from turnto.lsp.watcher import watch
from turnto.workspace.buffer import Buffer
from turnto.workspace.snapshot import Snapshot

_FIRST_SLICE = 0.1
"""Seconds of checking, after which the editor is listened to. Each next slice is twice as long."""
_LONGEST_WAIT_FOR_NOTES = 0.3
_BETWEEN_SLICES = 0.005
_SEVERITIES = {
    "error": types.DiagnosticSeverity.Error,
    "warning": types.DiagnosticSeverity.Warning,
    "note": types.DiagnosticSeverity.Information,
}
_Findings = dict[str, list[types.Diagnostic]]


def to_protocol(diagnostic: Diagnostic, where: types.Range) -> types.Diagnostic:
    severity = _SEVERITIES[diagnostic.severity]
    return types.Diagnostic(where, diagnostic.message, severity, diagnostic.code, source="turnto")


class _Protocol(LanguageServerProtocol):
    @lsp_method(types.TEXT_DOCUMENT_DID_CHANGE)
    def lsp_text_document__did_change(self, params: types.DidChangeTextDocumentParams) -> None:
        """pygls would end lines at U+2028 and at form feeds, which the protocol does not."""
        self.fm.features[types.TEXT_DOCUMENT_DID_CHANGE](params)


class Server(LanguageServer):
    def __init__(self, language: str | None = None) -> None:
        super().__init__(
            "turnto",
            version("turnto"),
            text_document_sync_kind=types.TextDocumentSyncKind.Incremental,
            protocol_cls=_Protocol,
        )
        self.books = OpenBooks()
        self.books.language = language
        self._uris: dict[Path, str] = {}
        self._published: _Findings = {}
        self._changed: set[Path] = set()
        self._buffers: dict[Path, Buffer] = {}
        self._check: asyncio.Handle | None = None
        self._watched: set[Path] = set()

    def look_at(self, uri: str) -> tuple[Snapshot, Positions, Path] | None:
        path = path_of(uri)
        if path is None or path.suffix.lower() not in SUFFIXES:
            return None
        snapshot = self.books.snapshot_of(path)
        return snapshot, self._positions(snapshot.buffer), path

    async def give_way(self, snapshot: Snapshot) -> None:
        """Lets the editor be heard during a long answer, which is given up if the text changes."""
        await asyncio.sleep(_BETWEEN_SLICES)
        if self.books.drafts != snapshot.drafts:
            raise JsonRpcException("The text has changed.", types.LSPErrorCodes.ContentModified)

    def begin(self) -> None:
        watch(self)
        self.note_folders()

    def note_folders(self) -> None:
        uris = [each.uri for each in self.workspace.folders.values()] or [self.workspace.root_uri]
        self.books.roots = [path for uri in uris if uri and (path := path_of(uri))]
        self.note_disk()

    def note_disk(self) -> None:
        self.books.refresh()
        self._check_soon()

    def note_changes(self, params: types.DidChangeTextDocumentParams) -> None:
        uri = params.text_document.uri
        if (path := path_of(uri)) and path in self.books.drafts:
            positions = self._positions(self._buffers.__getitem__)
            buffer = self._buffers.get(path) or Buffer(path, self.books.drafts[path])
            buffer = reduce(positions.changed, params.content_changes, buffer)
            self.note_document(uri, buffer.text)
            self._buffers[path] = buffer

    def note_document(self, uri: str, text: str | None) -> None:
        """None once it is closed."""
        if path := path_of(uri):
            self._uris[path] = uri
            self._changed.add(path)
            self._buffers.pop(path, None)
            self.books.change(path, text)
            self._check_soon()

    def _positions(self, buffer_of: Callable[[Path], Buffer]) -> Positions:
        return Positions(buffer_of, self.workspace.position_encoding or "", self._uris)

    def _check_soon(self) -> None:
        """What was left of an earlier check is not finished, but what it has done is cached."""
        if self._check:
            self._check.cancel()
        self._check = asyncio.get_running_loop().call_soon(self._check_for, _FIRST_SLICE)

    def _check_for(self, seconds: float) -> None:
        try:
            with self.books.within(seconds):
                if seconds > _LONGEST_WAIT_FOR_NOTES:
                    self._publish(self._findings(with_notes=False))
                self._publish(self._findings(with_notes=True))
        except OutOfTime:
            loop = asyncio.get_running_loop()
            self._check = loop.call_later(_BETWEEN_SLICES, self._check_for, 2 * seconds)

    def _findings(self, with_notes: bool) -> _Findings:
        found: _Findings = {}
        opened = (each for each in self.books.drafts if each.suffix.lower() in SUFFIXES)
        for snapshot in dict.fromkeys(map(self.books.snapshot_of, opened)):
            if not self.books.is_opened(snapshot.home) and snapshot.home not in self._watched:
                self._watched.add(snapshot.home)
                watch(self, snapshot.home)
            positions = self._positions(snapshot.buffer)
            told = snapshot.problems_and_notes if with_notes else snapshot.problems
            for path, problems in told.items():
                if path not in self._uris or snapshot is self.books.snapshot_of(path):
                    own = (to_protocol(each, positions.range(place)) for place, each in problems)
                    found[positions.uri(path)] = [*own]
        return found

    def _publish(self, found: _Findings) -> None:
        found = {uri: [] for uri in self._published} | found
        changed = {self._uris[path] for path in self._changed}
        for uri, diagnostics in found.items():
            if uri in changed or diagnostics != self._published.get(uri, []):
                self.text_document_publish_diagnostics(
                    types.PublishDiagnosticsParams(uri, diagnostics)
                )
        self._published = {uri: each for uri, each in found.items() if each}
        self._changed.clear()
