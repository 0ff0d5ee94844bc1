"""The text of a book's files: from disk, or from an editor that has not saved them."""

from collections.abc import Mapping
from pathlib import Path

from turnto.files.bulk import Bulk
from turnto.files.folders import files_below, in_name_order
from turnto.files.text import read_text, tidy


class Sources:
    def __init__(self, drafts: Mapping[Path, str] | None = None) -> None:
        self._drafts = {path.resolve(): text for path, text in (drafts or {}).items()}
        self._unsaved = [path for path in drafts or () if not path.exists()]
        self._bulk = Bulk()
        self._counted: set[Path] = set()

    def read(self, path: Path) -> str:
        draft = self._drafts.get(path.resolve()) if self._drafts else None
        if draft is not None:
            return tidy(draft)
        text = read_text(path)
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
