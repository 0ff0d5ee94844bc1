"""Keeps the workspace in step with the editor, and publishes findings."""

import asyncio
from importlib.metadata import version
from pathlib import Path

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from turnto.diagnostics import Diagnostic
from turnto.editor.project import Project
from turnto.editor.workspace import SUFFIXES, Workspace
from turnto.lsp.positions import Positions, path_of

_PAUSE_IN_TYPING = 0.1
"""Seconds."""
_SEVERITIES = {"error": types.DiagnosticSeverity.Error, "warning": types.DiagnosticSeverity.Warning}


def to_protocol(diagnostic: Diagnostic, where: types.Range) -> types.Diagnostic:
    severity = _SEVERITIES[diagnostic.severity]
    return types.Diagnostic(where, diagnostic.message, severity, diagnostic.code, source="turnto")


class Server(LanguageServer):
    def __init__(self, language: str | None = None) -> None:
        super().__init__(
            "turnto",
            version("turnto"),
            text_document_sync_kind=types.TextDocumentSyncKind.Incremental,
        )
        self.books = Workspace()
        self.books.language = language
        self._uris: dict[Path, str] = {}
        self._published: dict[str, list[types.Diagnostic]] = {}
        self._changed: set[Path] = set()
        self._timer: asyncio.TimerHandle | None = None

    def look_at(self, uri: str) -> tuple[Project, Positions, Path] | None:
        path = path_of(uri)
        if path is None or path.suffix.lower() not in SUFFIXES:
            return None
        project = self.books.project_of(path)
        return project, Positions(project, self.workspace.position_encoding or "", self._uris), path

    def note_folders(self) -> None:
        uris = [each.uri for each in self.workspace.folders.values()] or [self.workspace.root_uri]
        self.books.roots = [path for uri in uris if uri and (path := path_of(uri))]
        self.note_disk()

    def note_disk(self) -> None:
        self.books.refresh()
        self._publish_soon()

    def note_document(self, uri: str, is_open: bool = True) -> None:
        if path := path_of(uri):
            self._uris[path] = uri
            self._changed.add(path)
            self.books.change(
                path, self.workspace.get_text_document(uri).source if is_open else None
            )
            self._publish_soon()

    def _publish_soon(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(_PAUSE_IN_TYPING, self._publish)

    def _publish(self) -> None:
        found: dict[str, list[types.Diagnostic]] = {uri: [] for uri in self._published}
        for opened in self.books.open_files:
            if looked := self.look_at(self._uris[opened]):
                project, positions, _ = looked
                for path, problems in project.problems.items():
                    if project is self.books.project_of(path) if path in self._uris else True:
                        found[positions.uri(path)] = [
                            to_protocol(each, positions.range(place)) for place, each in problems
                        ]
        changed = {self._uris[path] for path in self._changed}
        for uri, diagnostics in found.items():
            if uri in changed or diagnostics != self._published.get(uri, []):
                self.text_document_publish_diagnostics(
                    types.PublishDiagnosticsParams(uri, diagnostics)
                )
        self._published = {uri: each for uri, each in found.items() if each}
        self._changed.clear()
