"""The text of a book's files: from disk, or from an editor that has not saved them."""

import os
from collections.abc import Mapping
from pathlib import Path

from turnto.files.folders import files_below, in_name_order
from turnto.files.guard import Folder
from turnto.files.size_limits import Bulk
from turnto.files.text import read_text, tidy


class Sources:
    def __init__(self, drafts: Mapping[Path, str] | None = None) -> None:
        self._drafts = {path.resolve(): text for path, text in (drafts or {}).items()}
        self._unsaved = [path for path in drafts or () if not path.exists()]
        self._bulk = Bulk()
        self._counted: set[Path] = set()
        self._folder: Folder | None = None
        self._named: Path | None = None

    def keep_within(self, folder: Path, named: Path | None = None) -> None:
        """Until then, each file must stay within its own folder. The user's `named` need not."""
        self._folder, self._named = Folder(folder), named

    def has(self, path: Path) -> bool:
        return self.follow(path).exists()

    def follow(self, path: Path) -> Path:
        """Where it really is. A link that leads out of the book is refused."""
        if path == self._named:
            return Path(os.path.realpath(path))
        return (self._folder or Folder(path.parent)).follow(path)

    def read(self, path: Path) -> str:
        draft = self._drafts.get(self.follow(path))
        if draft is not None:
            return tidy(draft)
        return self.count(path, read_text(path))

    def count(self, path: Path, text: str) -> str:
        """Refuses a file that makes the book too large."""
        if path not in self._counted:
            self._bulk.add(text, path)
            self._counted.add(path)
        return text

    def stories_below(self, folder: Path) -> list[Path]:
        saved = files_below(folder, ".turn") if folder.exists() or not self._unsaved else []
        fresh = [
            each
            for each in self._unsaved
            if each.suffix.lower() == ".turn" and each.is_relative_to(folder)
        ]
        return in_name_order([*saved, *fresh], folder) if fresh else saved
