"""The files that are open, and the books that they belong to."""

from contextlib import suppress
from pathlib import Path

from turnto.editor.book_root import widest_home
from turnto.editor.project import Project
from turnto.errors import FileError
from turnto.files.series import series_file
from turnto.files.sources import Sources
from turnto.resources import built_in_rules
from turnto.syntax.story import parse_story

SUFFIXES = (".turn", ".rules")


class Workspace:
    def __init__(self) -> None:
        self.roots: list[Path] = []
        """The folders that the author has opened."""
        self.language: str | None = None
        """That of messages, if it is not to be the book's."""
        self._drafts: dict[Path, str] = {}
        self._projects: dict[Path, Project] = {}
        self._homes: dict[Path, Path] = {}

    @property
    def open_files(self) -> list[Path]:
        return list(self._drafts)

    @property
    def drafts(self) -> dict[Path, str]:
        return dict(self._drafts)

    def is_opened(self, path: Path) -> bool:
        return any(path.is_relative_to(root) for root in self.roots)

    def change(self, path: Path, text: str | None) -> None:
        """What an editor holds for a file, or None once it is closed."""
        if text is None:
            self._drafts.pop(path, None)
        if text is None or path not in self._drafts:
            self._homes.clear()
        if text is not None:
            self._drafts[path] = text
        self._projects.clear()

    def refresh(self) -> None:
        """Something has changed on disk."""
        self._homes.clear()
        self._projects.clear()

    def project_of(self, path: Path) -> Project:
        if path.is_relative_to(str(built_in_rules())):
            # It was reached from a book, and a part of a system makes no sense alone.
            stories = (each for each in self._drafts if each.suffix.lower() == ".turn")
            users = (each for each in map(self.project_of, stories) if each.has(path))
            return next(users, None) or self._project_at(path)
        if path not in self._homes:
            self._homes[path] = self._home_of(path)
        project = self._project_at(self._homes[path])
        return project if project.has(path) else self._project_at(path)

    def _project_at(self, home: Path) -> Project:
        if home not in self._projects:
            self._projects[home] = Project(home, self.drafts, self.language)
        return self._projects[home]

    def _home_of(self, path: Path) -> Path:
        """A series if it is in one, or else the folder of its book, or the file alone."""
        for folder in path.parents:
            if series_file(folder) and self._project_at(folder).has(path):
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
                home = widest_home(path, home, Sources(self._drafts))
        if home != path:
            return home
        if path.suffix.lower() == ".rules":
            homes = map(self._home_of, self._stories_in(path.parent))
            return next((each for each in homes if self._project_at(each).has(path)), path)
        return path

    def _stories_in(self, folder: Path) -> list[Path]:
        found = {each for each in self._drafts if each.parent == folder}
        with suppress(OSError):
            found.update(folder.iterdir())
        return sorted(each for each in found if each.suffix.lower() == ".turn")

    def _holds_one_book(self, folder: Path) -> bool:
        """Two titles are two books."""
        sources, stories, titles = Sources(self._drafts), [], 0
        with suppress(FileError):
            for story in (stories := sources.stories_below(folder)):
                settings = parse_story("", sources.read(story)).settings
                titles += any(each.name == "title" for each in settings)
        return bool(stories) and titles < 2
