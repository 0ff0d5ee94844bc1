"""Keeps the workspace in step with the editor, and publishes findings."""

import asyncio
from functools import reduce
from importlib.metadata import version
from pathlib import Path

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol, lsp_method

from turnto.diagnostics import Diagnostic
from turnto.editor.project import Buffers, Problems, Project
from turnto.editor.workspace import SUFFIXES, Workspace
from turnto.lsp.positions import Positions, path_of
from turnto.lsp.watcher import watch

_PAUSE_IN_TYPING = 0.1
"""Seconds to wait before reading a whole book again."""
_SEVERITIES = {"error": types.DiagnosticSeverity.Error, "warning": types.DiagnosticSeverity.Warning}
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
        self.books = Workspace()
        self.books.language = language
        self._uris: dict[Path, str] = {}
        self._published: _Findings = {}
        self._changed: set[Path] = set()
        self._timer: asyncio.TimerHandle | None = None
        self._followed: dict[Project, list[Path]] = {}
        """The books as they were last read, each with the files whose findings it gives."""
        self._is_about_to_follow = False
        self._watched: set[Path] = set()

    def look_at(self, uri: str) -> tuple[Project, Positions, Path] | None:
        path = path_of(uri)
        if path is None or path.suffix.lower() not in SUFFIXES:
            return None
        project = self.books.project_of(path)
        return project, self._positions(project.buffer), path

    def begin(self) -> None:
        watch(self)
        self.note_folders()

    def note_folders(self) -> None:
        uris = [each.uri for each in self.workspace.folders.values()] or [self.workspace.root_uri]
        self.books.roots = [path for uri in uris if uri and (path := path_of(uri))]
        self.note_disk()

    def note_disk(self) -> None:
        self.books.refresh()
        self._publish_soon()

    def note_changes(self, params: types.DidChangeTextDocumentParams) -> None:
        uri, drafts = params.text_document.uri, self.books.drafts
        if (path := path_of(uri)) and path in drafts:
            positions = self._positions(lambda each: self.books.project_of(each).buffer(each))
            self.note_document(uri, reduce(positions.changed, params.content_changes, drafts[path]))

    def note_document(self, uri: str, text: str | None) -> None:
        """None once it is closed."""
        if path := path_of(uri):
            is_typing = text is not None and path in self.books.open_files
            self._uris[path] = uri
            self._changed.add(path)
            self.books.change(path, text)
            if not (is_typing and self._followed):
                self._publish_soon()
            elif not self._is_about_to_follow:
                self._is_about_to_follow = True
                asyncio.get_running_loop().call_soon(self._follow)

    def _positions(self, buffer_of: Buffers) -> Positions:
        return Positions(buffer_of, self.workspace.position_encoding or "", self._uris)

    def _publish_soon(self) -> None:
        self._followed = {}
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(_PAUSE_IN_TYPING, self._read_again)

    def _follow(self) -> None:
        self._is_about_to_follow = False
        found: _Findings = {}
        drafts = self.books.drafts
        for project, paths in self._followed.items():
            if (problems := project.problems_after(drafts)) is None:
                self._publish_soon()
                return
            found |= self._in_protocol(problems, paths, project.later_buffer)
        if self._followed:
            self._publish(found)

    def _read_again(self) -> None:
        found: _Findings = {}
        opened = (each for each in self.books.open_files if each.suffix.lower() in SUFFIXES)
        followed = {}
        for project in dict.fromkeys(map(self.books.project_of, opened)):
            if not self.books.is_opened(project.home) and project.home not in self._watched:
                self._watched.add(project.home)
                watch(self, project.home)
            followed[project] = paths = [
                path
                for path in project.problems
                if path not in self._uris or project is self.books.project_of(path)
            ]
            found |= self._in_protocol(project.problems, paths, project.buffer)
        self._followed = followed
        self._publish(found)

    def _in_protocol(self, problems: Problems, paths: list[Path], buffer_of: Buffers) -> _Findings:
        positions = self._positions(buffer_of)
        return {
            positions.uri(path): [
                to_protocol(each, positions.range(place)) for place, each in problems[path]
            ]
            for path in paths
        }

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
