"""All that one running IDE holds: the folder, its book's workspace, and the open tabs."""

import threading
from collections import deque
from collections.abc import Callable
from pathlib import Path

from turnto.files.guard import Folder
from turnto.ide.drafts import DraftVersions
from turnto.ide.events import Events
from turnto.workspace.snapshot import Snapshot
from turnto.workspace.workspace import Workspace


class AppState:
    def __init__(self, home: Path) -> None:
        self.folder = Folder(home if home.is_dir() else home.parent)
        self.home = self.folder.root if home.is_dir() else self.folder.root / home.name
        """What was opened: the folder itself, or a lone story in it."""
        self.events = Events()
        self.lock = threading.RLock()
        """Held while a snapshot is in use, since it works things out as it is asked."""
        self.drafts = DraftVersions()
        self._workspace = Workspace(self.home)
        self._disk_changes: deque[Path | None] = deque()
        self._closers: list[Callable[[], None]] = []

    def snapshot(self, drafts: dict[Path, str], language: str) -> Snapshot:
        """Each tab sends its own unsaved text, so one tab never sees another's."""
        while self._disk_changes:
            self._workspace.disk_changed(self._disk_changes.popleft())
        self.folder.refuse_links_out()
        return self._workspace.snapshot(drafts, language)

    def disk_changed(self, saved: str = "") -> None:
        """Never waits, so that a slow check cannot hold up a save."""
        self._disk_changes.append(self.folder.root / saved if saved else None)

    def on_close(self, callback: Callable[[], None]) -> None:
        self._closers.append(callback)

    def close(self) -> None:
        while self._closers:
            self._closers.pop()()
