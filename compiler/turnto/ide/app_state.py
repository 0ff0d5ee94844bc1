"""All that one running IDE holds: the book's files, its workspace, the jobs and the open tabs."""

import threading
from collections import deque
from pathlib import Path

from turnto.files.guard import Folder
from turnto.ide.drafts import DraftVersions
from turnto.ide.events import Events
from turnto.ide.jobs.runner import Jobs
from turnto.ide.storage.files import BookFiles
from turnto.workspace.snapshot import Snapshot
from turnto.workspace.workspace import Workspace


class AppState:
    def __init__(self, home: Path) -> None:
        self.folder = Folder(home if home.is_dir() else home.parent)
        self.files = BookFiles(self.folder, "" if home.is_dir() else home.name)
        self.events = Events()
        self.jobs = Jobs(self.folder, self.events, self.disk_changed)
        self.lock = threading.RLock()
        """Held while a snapshot is in use, since it works things out as it is asked."""
        self.drafts = DraftVersions()
        self._workspace = Workspace(self.home)
        self._disk_changes: deque[Path | None] = deque()

    @property
    def home(self) -> Path:
        return self.files.home

    def snapshot(self, drafts: dict[Path, str], language: str) -> Snapshot:
        """Each tab sends its own unsaved text, so one tab never sees another's."""
        if self._workspace.home != self.home:  # A lone story has been renamed.
            self._workspace = Workspace(self.home)
        while self._disk_changes:
            self._workspace.disk_changed(self._disk_changes.popleft())
        self.folder.refuse_links_out()
        return self._workspace.snapshot(drafts, language)

    def disk_changed(self, saved: str = "") -> None:
        """Never waits, so that a slow check cannot hold up a save."""
        self._disk_changes.append(self.folder.root / saved if saved else None)
