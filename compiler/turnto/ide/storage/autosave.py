"""Reads and saves the author's files, and never writes over a text that the page has not seen."""

import errno
import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from turnto.errors import FileError
from turnto.files.encodings import named_encoding
from turnto.files.guard import Folder
from turnto.files.history import History, Reason
from turnto.files.output import staged
from turnto.files.reencoding import encode_like, text_of, version_of
from turnto.files.text import read_bytes
from turnto.messages import Message

_BETWEEN_VERSIONS = timedelta(minutes=5)
_LARGE_DELETION = 200
_SECONDS_TO_SETTLE = 0.1
_MOST_LOOKS = 10


class Splice(NamedTuple):
    """Counted in UTF-16 units, as the page counts. It may begin in the middle of an emoji."""

    start: int
    end: int
    text: str

    def applied_to(self, text: str) -> str:
        units, inserted = (each.encode("utf-16-le", "surrogatepass") for each in (text, self.text))
        joined = units[: 2 * self.start] + inserted + units[2 * self.end :]
        return joined.decode("utf-16-le", "surrogatepass")


class Seen(NamedTuple):
    data: bytes
    inode: int
    is_ours: bool = False
    """Whether it was saved from the window, and not by another program."""
    is_gone: bool = False


class Saved(NamedTuple):
    version: str
    text: str | None = None
    """What the file now holds, if that is not quite what was sent."""
    abandoned_encoding: str | None = None
    history_failure: Message | None = None


@contextmanager
def writing(name: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise FileError(Message("ide-documents.disk-full", path=name)) from None
        raise FileError(Message("files.unwritable", path=name, cause=error.strerror)) from None


class Autosave:
    """Files are named by their paths from the book's folder."""

    def __init__(self, folder: Folder, listed: Callable[[], list[str]]) -> None:
        self.history = History(folder.root)
        self.lock = threading.RLock()
        self.moves: dict[str, str] = {}
        """Where files that were open have gone, by their old names."""
        self._folder = folder
        self._listed = listed
        self._seen: dict[str, Seen] = {}

    def look(self, name: str) -> Seen | None:
        """The file as it is now. What another program has replaced goes into the history."""
        with self.lock:
            last, now = self._seen.get(name), self._read(name)
            if last is None or (now and now.data == last.data):
                now = now and now._replace(is_ours=bool(last and last.is_ours))
            elif now or not last.is_gone:
                now = self._settled(name, now)
                if now is None and (new_name := self._found_elsewhere(last)):
                    self.follow(name, new_name)
                    return None
                self._seen[name] = last._replace(is_gone=True)
                self._keep_replaced(name, last, now)
            if now:
                self._seen[name] = now
                self.moves.pop(name, None)
            return now

    def version(self, name: str, data: bytes) -> str:
        """The same bytes are another text once the author has named another encoding."""
        return version_of(data + (named_encoding(self._folder.root / name) or "").encode())

    def decoded(self, name: str, data: bytes) -> str:
        return text_of(data, self._folder.root / name)

    def versions(self) -> dict[str, str | None]:
        """Of every file that has been opened; None if it is gone or cannot be read."""
        found: dict[str, str | None] = {}
        with self.lock:
            for name in list(self._seen):
                found[name] = None
                with suppress(FileError):
                    if seen := self.look(name):
                        found[name] = self.version(name, seen.data)
        return found

    def save(self, name: str, version: str, splice: Splice) -> Saved | None:
        """None, with nothing written, unless the file is still at that version."""
        with self.lock:
            old = self.look(name)
            if old is None or self.version(name, old.data) != version:
                return None
            text = splice.applied_to(old_text := self.decoded(name, old.data))
            if text == old_text:
                return Saved(version)
            new = encode_like(text, old.data, self._folder.root / name)
            failure = self._keep_before_save(name, old, len(old_text) - len(text))
            if not self._replace(name, old, new.data):
                return None
            stored = None if new.text == text else new.text
            return Saved(self.version(name, new.data), stored, new.abandoned, failure)

    def text(self, name: str) -> str:
        if (seen := self.look(name)) is None:
            raise FileError(Message("files.missing", path=name))
        return self.decoded(name, seen.data)

    def rewrite(self, texts: dict[str, str]) -> None:
        """Of files whose `text` has just been read. The history keeps each one's old text."""
        with self.lock:
            for name in texts:
                self.writable(name)
                self.history.keep(name, self._seen[name].data, "replace")
            for name, text in texts.items():
                if not self._replace(name, self._seen[name], self.encoded(name, text)):
                    raise FileError(Message("ide-documents.changed-again", path=name))

    def writable(self, name: str) -> Path:
        path = self._folder.resolve(name).resolve()
        if not os.access(path, os.W_OK):
            raise FileError(Message("ide-documents.read-only", path=name))
        return path

    def replace_unreadable(self, name: str, old: Seen, text: str) -> None:
        with self.lock:
            self.history.keep(name, old.data, "not-chosen")
            if not self._replace(name, old, encode_like(text, b"", self._folder.root / name).data):
                raise FileError(Message("ide-documents.changed-again", path=name))

    def is_ours(self, name: str) -> bool:
        """Whether the file, when last looked at, was as the window had saved it."""
        last = self._seen.get(name)
        return last is not None and last.is_ours and not last.is_gone

    def encoded(self, name: str, text: str) -> bytes:
        """In the form that the file last had."""
        last = self._seen.get(name)
        return encode_like(text, last.data if last else b"", self._folder.root / name).data

    def follow(self, old: str, new: str) -> None:
        with self.lock:
            if old in self._seen:
                self._seen[new] = self._seen.pop(old)
            self.moves = {was: new if now == old else now for was, now in self.moves.items()}
            self.moves[old] = new
            self.moves.pop(new, None)
            with suppress(FileError):  # The versions can then still be had under the old name.
                self.history.move(old, new)

    def _replace(self, name: str, old: Seen, data: bytes) -> bool:
        path = self.writable(name)
        with writing(name), staged(path, data) as draft:
            # Writing takes a while, and another program may have been quicker.
            if (latest := self._read(name)) is None or latest.data != old.data:
                return False
            inode = draft.stat().st_ino
            draft.replace(path)
        self._seen[name] = Seen(data, inode, is_ours=True)
        return True

    def _read(self, name: str) -> Seen | None:
        path = self._folder.resolve(name)
        try:
            inode = path.stat().st_ino
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            raise FileError(Message("files.unreadable", path=name, cause=error.strerror)) from None
        return Seen(read_bytes(path), inode)

    def _settled(self, name: str, seen: Seen | None) -> Seen | None:
        """Many editors empty or remove a file, and then write it piece by piece."""
        for _ in range(_MOST_LOOKS):
            time.sleep(_SECONDS_TO_SETTLE)
            earlier, seen = seen, self._read(name)
            if seen == earlier:
                break
        return seen

    def _found_elsewhere(self, last: Seen) -> str | None:
        """A copy has the same bytes, and a new file may get the same inode. A move has both."""
        for name in self._listed():
            with suppress(OSError, FileError):
                is_it = self._folder.resolve(name).stat().st_ino == last.inode
                if is_it and (seen := self._read(name)) and seen.data == last.data:
                    return name
        return None

    def _keep_replaced(self, name: str, last: Seen, now: Seen | None) -> None:
        # A history that cannot be written must not stop the reading. The next save reports it.
        with suppress(FileError):
            has_shrunk = now is None or len(last.data) - len(now.data) >= _LARGE_DELETION
            if last.data and (last.is_ours or has_shrunk or self._is_due(name)):
                self.history.keep(name, last.data, "outside")

    def _keep_before_save(self, name: str, old: Seen, shrinkage: int) -> Message | None:
        """Saving matters more than its history, so a failure here is only reported."""
        try:
            reason: Reason = "writing" if old.is_ours else "first"
            if shrinkage >= _LARGE_DELETION:
                reason = "deletion"
            # The page may just have kept it, alone or as one of two sides.
            latest = self.history.versions(name)[-2:]
            is_kept = version_of(old.data) in (each.digest for each in latest)
            if old.data and not is_kept and (reason != "writing" or self._is_due(name)):
                self.history.keep(name, old.data, reason)
        except FileError as error:
            return error.message
        return None

    def _is_due(self, name: str) -> bool:
        kept = self.history.versions(name)
        return not kept or abs(datetime.now(UTC) - kept[-1].time) > _BETWEEN_VERSIONS
