"""The files that are open, and the books that they belong to."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from turnto.editor.book_root import widest_home
from turnto.errors import FileError
from turnto.files.series import series_file
from turnto.files.sources import Sources
from turnto.resources import built_in_rules
from turnto.syntax.chunks import layout_of
from turnto.syntax.story import settings_in
from turnto.workspace.snapshot import Snapshot
from turnto.workspace.workspace import Workspace

SUFFIXES = (".turn", ".rules")


class OpenBooks:
    def __init__(self) -> None:
        self.roots: list[Path] = []
        """The folders that the author has opened."""
        self.language: str | None = None
        """That of messages, if it is not to be the book's."""
        self.drafts: dict[Path, str] = {}
        self._workspaces: dict[Path, Workspace] = {}
        self._homes: dict[Path, Path] = {}
        self._deadline: float | None = None

    def is_opened(self, path: Path) -> bool:
        return any(path.is_relative_to(root) for root in self.roots)

    def change(self, path: Path, text: str | None) -> None:
        """What an editor holds for a file, or None once it is closed."""
        if text is None:
            self.drafts.pop(path, None)
            kept = {self._homes.get(each, each) for each in self.drafts}
            self._workspaces = {
                home: each for home, each in self._workspaces.items() if home in kept
            }
        if path not in self.drafts:
            self.refresh()
        if text is not None:
            self.drafts[path] = text

    def refresh(self) -> None:
        """Something may have changed on disk."""
        self._homes.clear()
        for each in self._workspaces.values():
            each.disk_changed()

    @contextmanager
    def within(self, seconds: float) -> Iterator[None]:
        """Work on any book that takes longer than that raises `OutOfTime`."""
        self._set_deadline(time.monotonic() + seconds)
        try:
            yield
        finally:
            self._set_deadline(None)

    def _set_deadline(self, deadline: float | None) -> None:
        self._deadline = deadline
        for each in self._workspaces.values():
            each.cache.deadline = deadline

    def snapshot_of(self, path: Path) -> Snapshot:
        if path.is_relative_to(str(built_in_rules())):
            # It was reached from a book, and a part of a system makes no sense alone.
            stories = (each for each in self.drafts if each.suffix.lower() == ".turn")
            users = (each for each in map(self.snapshot_of, stories) if each.has(path))
            return next(users, None) or self._snapshot_at(path)
        if path not in self._homes:
            self._homes[path] = self._home_of(path)
        snapshot = self._snapshot_at(self._homes[path])
        return snapshot if snapshot.has(path) else self._snapshot_at(path)

    def _snapshot_at(self, home: Path) -> Snapshot:
        if home not in self._workspaces:
            self._workspaces[home] = Workspace(home)
            self._set_deadline(self._deadline)
        return self._workspaces[home].snapshot(self.drafts, self.language)

    def _home_of(self, path: Path) -> Path:
        """A series if it is in one, or else the folder of its book, or the file alone."""
        for folder in path.parents:
            if series_file(folder) and self._snapshot_at(folder).has(path):
                return folder
        opened = [each for each in path.parents if self.is_opened(each)]
        for folder in opened or path.parents:
            if (folder / "book.toml").exists():
                return folder
        if opened:
            highest = next(filter(self._stories_in, reversed(opened)), path.parent)
            home = next(filter(self._holds_one_book, dict.fromkeys((highest, path.parent))), path)
        else:
            has_several = len(self._stories_in(path.parent)) > 1
            home = path.parent if has_several and self._holds_one_book(path.parent) else path
            if home != path or path.suffix.lower() == ".turn":
                home = widest_home(path, home, Sources(self.drafts))
        if home != path:
            return home
        if path.suffix.lower() == ".rules":
            homes = map(self._home_of, self._stories_in(path.parent))
            return next((each for each in homes if self._snapshot_at(each).has(path)), path)
        return path

    def _stories_in(self, folder: Path) -> list[Path]:
        found = {each for each in self.drafts if each.parent == folder}
        with suppress(OSError):
            found.update(folder.iterdir())
        return sorted(each for each in found if each.suffix.lower() == ".turn")

    def _holds_one_book(self, folder: Path) -> bool:
        """Two titles are two books."""
        sources, stories, titles = Sources(self.drafts), [], 0
        with suppress(FileError):
            for story in (stories := sources.stories_below(folder)):
                chunks = layout_of("", sources.read(story)).chunks
                titles += any(settings_in(each, "title") for each in chunks)
        return bool(stories) and titles < 2
