"""The one guard of a book's folder, which no path that the book names or holds may leave."""

import errno
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath

from turnto.errors import FileError
from turnto.files.folders import entries_below, name_alike
from turnto.messages import Message

_MOST_STEPS = 512
"""Along one path, which ends a circle of links."""
_TEXTS = (".turn", ".rules", ".toml", ".walk")


class OutsideError(FileError):
    """A path or a link leads out of the book's folder."""


class LinkOutError(OutsideError):
    """It is a link that does, so the path itself looks sound."""


def is_absolute(written: str) -> bool:
    """Also with a drive, a network share or a web address."""
    return bool(re.match(r"[/\\]|[A-Za-z][A-Za-z0-9+.-]*:", written))


class Folder:
    """Nothing outside is so much as looked at: on Windows that alone can call another computer.

    The folder itself is named by the user, and so may be reached through links.
    """

    def __init__(self, root: Path) -> None:
        self._named = root
        self.root = Path(os.path.realpath(root))

    def find(self, written: str, beside: str = "") -> Path:
        """Where a path written in the book really leads, from its subfolder `beside`.

        Names match as they would on the Mac or Windows computer that the book came from.
        """
        if is_absolute(written):
            raise OutsideError(Message("files.outside", path=written))
        return self._walk(PurePosixPath(beside, written.replace("\\", "/")).parts, is_written=True)

    def follow(self, path: Path) -> Path:
        """Where a path below the folder really leads, whether or not anything is there."""
        for base in (self.root, self._named):
            if path.is_relative_to(base):
                return self._walk(path.relative_to(base).parts)
        raise OutsideError(Message("files.outside", path=path))

    def holds(self, path: Path) -> bool:
        with suppress(FileError):
            return bool(self.follow(path))
        return False

    def resolve(self, relative: str) -> Path:
        """For a plain path that the window asks for: as it is named, links and all."""
        written = PurePosixPath(relative)
        path = self.root.joinpath(*written.parts)
        is_plain = not written.is_absolute() and ".." not in written.parts
        if not is_plain or "\\" in relative or "\0" in relative or not self.holds(path):
            raise OutsideError(Message("files.outside", path=relative.replace("\0", "")))
        return path

    def relative(self, path: Path) -> str:
        return path.relative_to(self.root).as_posix()

    def tell(self, message: Message, language: str) -> str:
        """With its paths as the author knows them, from this folder."""
        return message.render(language).replace(f"{self.root}/", "")

    def refuse_links_out(self) -> None:
        """Among all its texts, for a program that keeps them open and may read any at any time."""
        for entry in entries_below(self.root, skips_unreadable=True):
            if entry.is_symlink() and entry.name.lower().endswith(_TEXTS):
                self.follow(Path(entry))

    def refuse_leaving(self, path: Path) -> None:
        """For a place to write that nobody chose. It is the book's if we are run in its folder."""
        if Path.cwd().is_relative_to(self.root):
            self.follow(Path.cwd() / path)

    def _walk(self, parts: Sequence[str], is_written: bool = False) -> Path:
        """A step at a time, reading each link without following it."""
        place, ahead, first_link = self.root, list(reversed(parts)), None
        shown = self._named.joinpath(*parts)
        for _ in range(_MOST_STEPS):
            if not ahead:
                break
            parent, name = place, ahead.pop()
            place = parent.parent if name == ".." else parent / name
            if self.root.is_relative_to(place):
                continue  # A path may pass above the folder on its way back in.
            if not place.is_relative_to(self.root):
                break
            if is_written and name != "..":
                place = parent / name_alike(parent, name)
            if target := self._target_of(place):
                first_link = first_link or self._named / place.relative_to(self.root)
                place, ahead = parent, [*ahead, *reversed(target.parts)]
        else:
            raise FileError(Message("files.unreadable", path=shown, cause=os.strerror(errno.ELOOP)))
        if not place.is_relative_to(self.root):
            if first_link:
                raise LinkOutError(Message("files.link-out", path=first_link))
            raise OutsideError(Message("files.outside", path=shown))
        return place

    def _target_of(self, link: Path) -> Path | None:
        try:
            # Windows gives an absolute target this prefix.
            target = Path(str(link.readlink()).removeprefix("\\\\?\\"))
        except (OSError, ValueError):
            return None
        named = self._named.absolute()
        return self.root / target.relative_to(named) if target.is_relative_to(named) else target
