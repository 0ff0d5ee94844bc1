"""The book's files as a whole: listed, made, renamed, deleted and brought back."""

import os
import re
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path, PurePosixPath

from turnto.editor.file_references import Mentions, may_mention
from turnto.errors import FileError
from turnto.files.folders import files_below, in_name_order
from turnto.files.frozen import NUMBERS_FILE, numbers_path
from turnto.files.guard import Folder
from turnto.files.output import staged
from turnto.files.pictures import media_type_of
from turnto.files.series import series_file
from turnto.files.text import read_bytes, read_text, tidy
from turnto.ide.storage.autosave import Autosave, writing
from turnto.ide.storage.file_names import PICTURES, TEXTS, free_name, is_hidden, is_of
from turnto.ide.storage.start_paragraph import Starts
from turnto.messages import Message
from turnto.names import fold
from turnto.walks.discovery import find_walks


class BookFiles:
    def __init__(self, folder: Folder, lone_story: str) -> None:
        self.home = folder.root / lone_story
        """What was opened: the folder itself, or a lone story in it."""
        self.is_lone = bool(lone_story)
        self._folder = folder
        self._made: set[Path] = set()
        """A lone story does not mention a new file yet."""
        self.autosave = Autosave(folder, self.names)
        self.starts = Starts(folder, self.autosave, self.is_lone)
        self.notes: list[Message] = []
        """What else the change that is under way has done."""

    def names(self) -> list[str]:
        root = self._folder.root
        paths = self._of_lone_story() if self.is_lone else self._all_below(root)
        shown = (path for path in paths if is_of(self._folder.relative(path), TEXTS + PICTURES))
        own = list(filter(os.path.isfile, filter(self._folder.holds, shown)))
        return [self._folder.relative(path) for path in in_name_order(own, root)]

    def deleted(self) -> list[str]:
        """Those that only the history still has."""
        with suppress(FileError):
            names = self.autosave.history.names()
            gone = (name for name in names if not os.path.lexists(self._folder.root / name))
            return [name for name in gone if not (self.is_lone and self._is_other_story(name))]
        return []

    def create(self, typed: str, data: bytes, suffixes: tuple[str, ...] = TEXTS) -> str:
        with self.autosave.lock:
            name = free_name(self._folder, typed, suffixes)
            if self.is_lone and self._is_other_story(name):
                raise FileError(Message("ide-documents.lone-story", path=self.home.name))
            self.put(name, data)
            return name

    def put(self, name: str, data: bytes) -> None:
        """Where there is no file."""
        path = self._folder.resolve(name).resolve()
        with self.autosave.lock, writing(name):
            path.parent.mkdir(parents=True, exist_ok=True)
            with staged(path, data) as draft:
                self._move(draft, path)
            self._made.add(self._folder.resolve(name))

    def add_picture(self, file_name: str, data: bytes) -> str:
        """Under a name that is free and easy to write in a story. The same picture is kept once."""
        given = PurePosixPath(file_name)
        suffix = given.suffix.lower()
        if suffix not in PICTURES or media_type_of(data, suffix) is None:
            raise FileError(Message("files.picture-damaged", path=file_name))
        stem = "-".join(re.findall(r"\w+", tidy(given.stem).lower()))[:80] or "picture"
        with self.autosave.lock:
            for number in count(1):
                wanted = f"pictures/{stem}{f'-{number}' * (number > 1)}{suffix}"
                path = self._folder.find(wanted)
                name = self._folder.relative(path)
                if not os.path.lexists(path):
                    return self.create(name, data, PICTURES)
                if path.is_file() and read_bytes(path) == data:
                    self._made.add(path)
                    break
        return name

    def rename(self, name: str, typed: str) -> str:
        """Of a file or a folder. Whatever names a file that moves is changed to match."""
        with self.autosave.lock:
            old = self._folder.resolve(name)
            moves = (
                self._folder_moves(old, typed) if old.is_dir() else self._file_moves(name, typed)
            )
            relative = self._folder.relative
            names = {relative(source): relative(target) for source, target in moves.items()}
            for path in old.rglob("*") if moves else ():
                names[relative(path)] = relative(moves[old] / path.relative_to(old))
            texts = self._followed(names)
            with ExitStack() as undoing:
                for source, target in moves.items():
                    with writing(relative(target)):
                        target.parent.mkdir(parents=True, exist_ok=True)
                        self._move(source, target)
                    undoing.callback(target.rename, source)
                undoing.pop_all()
            if home := moves.get(self.home):
                with suppress(FileError):
                    self.autosave.history.pass_on_first_name(self.home.name, home.name)
                self.home = home
            for source_name, target_name in names.items():
                self.autosave.follow(source_name, target_name)
                self._made.add(self._folder.root / target_name)
            self.autosave.rewrite(texts)
            if texts:
                self.notes.append(
                    Message("ide-documents.mentions-followed", files=", ".join(texts))
                )
            return names.get(name, name)

    def _file_moves(self, name: str, typed: str) -> dict[Path, Path]:
        old = self._existing(name)
        new = self._folder.resolve(free_name(self._folder, typed, (old.suffix.lower(),), own=name))
        if new.parent != old.parent and (old == self.home or old.is_symlink()):
            raise FileError(Message("ide-documents.cannot-move", path=name))
        moves = {old: new, **self._companions(old, new)} if new != old else {}
        for source, target in moves.items():
            own = self._folder.relative(source)
            free_name(self._folder, self._folder.relative(target), TEXTS + PICTURES, own)
        return moves

    def _folder_moves(self, old: Path, typed: str) -> dict[Path, Path]:
        root, name = self._folder.root, self._folder.relative(old)
        new = self._folder.resolve(free_name(self._folder, typed.rstrip("/ "), ("",), own=name))
        is_book = old.parent == root and series_file(root) and files_below(old, ".turn")
        if old == root or is_book or old == root / "walks":
            raise FileError(Message("ide-documents.fixed-folder", path=name))
        if old in new.parents or (new.parent != old.parent and old.is_symlink()):
            raise FileError(Message("ide-documents.cannot-move", path=name))
        return {old: new} if new != old else {}

    def _followed(self, moves: dict[str, str]) -> dict[str, str]:
        """The texts that must change with those moves, by the names that their files will have."""
        mentions, texts = Mentions(self._folder.root), {}
        for name in filter(may_mention, self.names()):
            try:
                text = self.autosave.text(name)
            except FileError:
                continue  # What cannot be read is already among the problems.
            if (followed := mentions.followed(name, text, moves)) != text:
                self.autosave.writable(name)
                texts[moves.get(name, name)] = followed
        return texts

    def delete(self, name: str) -> None:
        """Only once the history has it."""
        with self.autosave.lock:
            path = self._existing(name)
            if path == self.home:
                raise FileError(Message("ide-documents.only-story", path=name))
            self.autosave.history.keep(name, read_bytes(path), "deleted")
            with writing(name):
                path.unlink()
            self.starts.deleted(name)

    def _existing(self, name: str) -> Path:
        if not (path := self._folder.resolve(name)).is_file():
            raise FileError(Message("files.missing", path=name))
        return path

    def _move(self, source: Path, target: Path) -> None:
        """Never onto another file, though a name may change its case."""
        if os.path.lexists(target) and not os.path.samestat(source.lstat(), target.lstat()):
            raise FileError(Message("ide-documents.taken", path=self._folder.relative(target)))
        source.rename(target)

    def _companions(self, old: Path, new: Path) -> dict[Path, Path]:
        """The files that are found by a story's name: its frozen numbers, and sometimes walks."""
        if old.suffix.lower() != ".turn":
            return {}
        found = {}
        if (numbers := old.with_name(f"{old.stem}.{NUMBERS_FILE}")).exists():
            stays = new.parent == old.parent
            found[numbers] = old.with_name(f"{new.stem}.{NUMBERS_FILE}" if stays else NUMBERS_FILE)
        for walk in find_walks(old) if old == self.home else ():
            if fold(walk.name[: len(old.stem)]) == fold(old.stem):
                found[walk] = walk.with_name(new.stem + walk.name[len(old.stem) :])
        return found

    def _is_other_story(self, name: str) -> bool:
        return is_of(name, (".turn",)) and self._folder.root / name != self.home

    @staticmethod
    def _all_below(root: Path) -> set[Path]:
        """A folder that cannot be read hides only its own files."""
        found = set()
        for parent, folders, names in os.walk(root):
            folders[:] = [name for name in folders if not is_hidden(name)]
            found |= {Path(parent, name) for name in names}
        return found

    def _of_lone_story(self) -> set[Path]:
        """By what it mentions, since reading the whole book would keep a long one from opening."""
        root, story = self._folder.root, self.home
        unread = [story, root / "book.toml"]
        found = {*unread, *self._made.copy()}
        with suppress(OSError, FileError):
            found |= {numbers_path(story), *find_walks(story)}
        while unread:
            for path in self._mentioned_in(unread.pop()) - found:
                found.add(path)
                if may_mention(path.name):
                    unread.append(path)
        return found

    def _mentioned_in(self, path: Path) -> set[Path]:
        root, name = self._folder.root, self._folder.relative(path)
        with suppress(FileError):
            text = read_text(self._folder.resolve(name))
            return {root / each for each in Mentions(root).files_in(name, text)}
        return set()
