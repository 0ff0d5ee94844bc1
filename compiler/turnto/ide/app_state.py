"""All that one running IDE holds: the folder, the book as last read, and the open tabs."""

import threading
from collections.abc import Callable
from pathlib import Path

from turnto.editor.project import Project
from turnto.files.guard import Folder
from turnto.ide.events import Events
from turnto.ide.typed import Typed


class AppState:
    def __init__(self, home: Path) -> None:
        self.folder = Folder(home if home.is_dir() else home.parent)
        self.home = self.folder.root if home.is_dir() else self.folder.root / home.name
        """What was opened: the folder itself, or a lone story in it."""
        self.events = Events()
        self.lock = threading.RLock()
        """Held while a project is in use, since it works things out as it is asked."""
        self._changes = 0
        self._kept: tuple[object, Project] | None = None
        self.typing_lock = threading.Lock()
        """Held while typing is followed, which must not wait for work on the whole book."""
        self.typed = Typed()
        self._upheavals = 0
        """The changes on disk other than our own saves of a story."""
        self._read_in: object = None
        self._followed: tuple[object, Project] | None = None
        self._closers: list[Callable[[], None]] = []

    def project(self, drafts: dict[Path, str], language: str) -> Project:
        """Each tab sends its own unsaved text, so one tab never sees another's."""
        key = (self._changes, language, drafts)
        if self._kept is None or self._kept[0] != key:
            self.folder.refuse_links_out()
            self._read_in = self._upheavals, language
            self._kept = key, Project(self.home, drafts, language)
        return self._kept[1]

    def follow_last_project(self) -> None:
        """With the lock held, once that project has been checked."""
        assert self._kept is not None
        self._followed = self._read_in, self._kept[1]

    def followed(self, language: str) -> Project | None:
        """The project to ask about later drafts, if only its stories can have changed since."""
        read_in, project = self._followed or (None, None)
        if read_in != (self._upheavals, language):
            return None
        self.folder.refuse_links_out()
        return project

    def disk_changed(self, saved: str = "") -> None:
        """Never waits, so that a slow check cannot hold up a save."""
        self._upheavals += not saved.lower().endswith(".turn")
        self._changes += 1

    def on_close(self, callback: Callable[[], None]) -> None:
        self._closers.append(callback)

    def close(self) -> None:
        while self._closers:
            self._closers.pop()()
