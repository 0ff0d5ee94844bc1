"""Which walks belong to a book."""

from pathlib import Path

from turnto.files.folders import files_below
from turnto.files.guard import Folder
from turnto.files.series import SERIES_FILE
from turnto.names import fold


def find_walks(path: Path) -> list[Path]:
    """All in a book's folder. Where one-file books share a folder, those named after this one."""
    folder = path if path.is_dir() else path.parent
    guard = Folder(folder)
    is_whole = folder == path or fold(path.name) == SERIES_FILE
    walks = files_below(folder, ".walk") if is_whole else _of_lone_story(path, guard)
    for walk in walks:
        guard.follow(walk)
    return walks


def _of_lone_story(path: Path, guard: Folder) -> list[Path]:
    folder = path.parent
    walks = sorted(each for each in folder.iterdir() if each.suffix.lower() == ".walk")
    if guard.follow(folder / "walks").is_dir():
        walks += files_below(folder / "walks", ".walk")
    books = [fold(each.stem) for each in folder.iterdir() if each.suffix.lower() == ".turn"]
    if len(books) == 1:
        return walks

    def owner(walk: Path) -> str | None:
        return max(filter(fold(walk.stem).startswith, books), key=len, default=None)

    return [walk for walk in walks if owner(walk) == fold(path.stem)]
