"""The book's folder, which nothing that the window asks for may leave."""

import os
from pathlib import Path, PurePosixPath

from turnto.errors import FileError
from turnto.messages import Message

_READ = (".turn", ".rules", ".toml", ".walk")


class OutsideError(FileError):
    """A path or a link leads out of the book's folder."""


class Folder:
    def __init__(self, root: Path) -> None:
        self.root = root.resolve()

    def resolve(self, relative: str) -> Path:
        """The path as it is named, links and all, once it is known to stay inside."""
        written = PurePosixPath(relative)
        path = self.root.joinpath(*written.parts)
        is_plain = not written.is_absolute() and ".." not in written.parts
        if not is_plain or "\\" in relative or "\0" in relative or not self.holds(path):
            raise OutsideError(Message("ide-shell.outside", path=relative.replace("\0", "")))
        return path

    def relative(self, path: Path) -> str:
        return path.relative_to(self.root).as_posix()

    def tell(self, message: Message, language: str) -> str:
        """With its paths as the author knows them, from this folder."""
        return message.render(language).replace(f"{self.root}/", "")

    def holds(self, path: Path) -> bool:
        try:
            return path.is_relative_to(self.root) and path.resolve().is_relative_to(self.root)
        except (OSError, RuntimeError, ValueError):
            return False

    def refuse_links_out(self) -> None:
        """The compiler follows links, and its findings would quote what they lead to."""
        for parent, folders, names in os.walk(self.root):
            folders[:] = [name for name in folders if not name.startswith(".")]
            for name in names:
                path = Path(parent, name)
                is_read = name.lower().endswith(_READ) and not name.startswith(".")
                if is_read and path.is_symlink() and not self.holds(path):
                    raise OutsideError(Message("ide-shell.link-out", path=self.relative(path)))
