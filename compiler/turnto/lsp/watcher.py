"""Asks the editor to tell of changes on disk."""

from pathlib import Path

from lsprotocol import types
from pygls.lsp.server import LanguageServer

_TEXTS = "*.{turn,rules,walk,toml}"
_COMES_OR_GOES = types.WatchKind.Create | types.WatchKind.Delete
"""Enough for pictures and folders."""


def watch(server: LanguageServer, home: Path | None = None) -> None:
    """The opened folders, or a book's folder or lone file that is outside them."""
    workspace = server.client_capabilities.workspace
    can = workspace and workspace.did_change_watched_files
    if not can or not can.dynamic_registration or (home and not can.relative_pattern_support):
        return

    def pattern(names: str) -> str | types.RelativePattern:
        if home is None:
            return f"**/{names}"
        if home.is_dir():
            return types.RelativePattern(home.as_uri(), f"**/{names}")
        return types.RelativePattern(home.parent.as_uri(), names)

    watchers = [
        types.FileSystemWatcher(pattern(_TEXTS)),
        types.FileSystemWatcher(pattern("*"), _COMES_OR_GOES),
    ]
    registration = types.Registration(
        home.as_uri() if home else "opened-folders",
        types.WORKSPACE_DID_CHANGE_WATCHED_FILES,
        types.DidChangeWatchedFilesRegistrationOptions(watchers),
    )
    server.client_register_capability(types.RegistrationParams([registration]))
