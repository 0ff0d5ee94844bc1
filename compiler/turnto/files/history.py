"""Earlier versions of a book's files, in a hidden folder beside them.

Each is the file's own bytes, gzipped, at `versions/PATH/TIME_REASON_DIGEST.gz`, so that it can be
had back without Turnto.
"""

import gzip
import json
import os
import re
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Literal, NamedTuple, cast, get_args

from turnto.errors import FileError
from turnto.files.guard import Folder
from turnto.files.output import staged
from turnto.files.reencoding import version_of
from turnto.files.text import read_bytes, read_json
from turnto.messages import Message

Reason = Literal[
    "first", "writing", "outside", "deletion", "replace", "restore", "not-chosen", "deleted"
]

REASONS: tuple[Reason, ...] = get_args(Reason)
_FOR_EVER: tuple[Reason, ...] = ("not-chosen", "deleted")
"""These hold words that may be nowhere else."""
_FOR_LONG: tuple[Reason, ...] = ("first", "deletion", "replace", "restore")
_LONG = timedelta(days=30)
_SPACING = (
    (timedelta(days=30), timedelta(weeks=1)),
    (timedelta(days=2), timedelta(days=1)),
    (timedelta(hours=2), timedelta(hours=1)),
)
"""Past the first age, one version is kept in each stretch of the second."""

HISTORY_FOLDER = ".turnto-history"
_FORMAT = {"format": "turnto-history", "version": 1}
_TIME = "%Y%m%dT%H%M%S.%fZ"
_FILE_NAME = re.compile(rf"([0-9T.]+Z)_({'|'.join(REASONS)})_([0-9a-f]+)\.gz")
_ROUTINE = ("first", "writing", "outside")
_MOST_RECEIPTS = 200


class Version(NamedTuple):
    time: datetime
    reason: Reason
    digest: str


def surplus(versions: Sequence[Version], now: datetime) -> list[Version]:
    """The oldest and the newest always stay."""
    taken: set[tuple[timedelta, float]] = set()
    found = []
    for version in reversed(sorted(versions)[1:-1]):
        age = now - version.time
        if version.reason in _FOR_EVER or (version.reason in _FOR_LONG and age < _LONG):
            continue
        if spacing := next((apart for least, apart in _SPACING if age > least), None):
            stretch = (spacing, version.time.timestamp() // spacing.total_seconds())
            if stretch in taken:
                found.append(version)
            taken.add(stretch)
    return found


def id_of(version: Version) -> str:
    return f"{version.time:{_TIME}}_{version.reason}_{version.digest}.gz"


class History:
    """A file is named by its path from the book's folder, which the caller has checked."""

    def __init__(self, root: Path) -> None:
        self._folder = Folder(root)

    def versions(self, name: str) -> list[Version]:
        """The oldest first."""
        found = []
        with suppress(OSError):
            for file in self._place("versions", name).iterdir():
                if parts := _FILE_NAME.fullmatch(file.name):
                    with suppress(ValueError):
                        time = datetime.strptime(parts[1], _TIME).replace(tzinfo=UTC)
                        found.append(Version(time, cast(Reason, parts[2]), parts[3]))
        return sorted(found)

    def names(self) -> list[str]:
        top = self._place("versions")
        return sorted(
            Path(parent).relative_to(top).as_posix()
            for parent, _, files in os.walk(top)
            if any(map(_FILE_NAME.fullmatch, files))
        )

    def read(self, name: str, version_id: str) -> bytes:
        if version_id not in map(id_of, self.versions(name)):
            raise FileError(Message("ide-documents.no-version", path=name))
        path = self._place("versions", name, version_id)
        try:
            return gzip.decompress(read_bytes(path))
        except (OSError, EOFError, zlib.error):
            raise FileError(Message("ide-documents.damaged-version", path=path)) from None

    def keep(self, name: str, data: bytes, reason: Reason) -> None:
        versions, digest, now = self.versions(name), version_of(data), datetime.now(UTC)
        newest = versions[-1] if versions else None
        if newest and newest.digest == digest and reason in (*_ROUTINE, newest.reason):
            return
        # The order must hold even if the clock is coarse, or has been put back.
        time = max(now, newest.time + timedelta(microseconds=1)) if newest else now
        version = Version(time, reason, digest)
        with self._writing():
            folder = self._place("versions", name)
            folder.mkdir(parents=True, exist_ok=True)
            _write(folder / id_of(version), gzip.compress(data, compresslevel=3))
            for each in surplus([*versions, version], now):
                (folder / id_of(each)).unlink(missing_ok=True)

    def move(self, old: str, new: str) -> None:
        """The versions join any that the new name already has."""
        if versions := self.versions(old):
            with self._writing():
                source, target = self._place("versions", old), self._place("versions", new)
                target.mkdir(parents=True, exist_ok=True)
                for each in map(id_of, versions):
                    (source / each).replace(target / each)
                with suppress(OSError):
                    source.rmdir()

    def receipts(self) -> dict[str, object]:
        """The last save of each recent writer. A tab may close before it hears the answer."""
        return self._table("receipts.json")

    def add_receipt(self, writer: str, serial: int) -> None:
        others = [each for each in self.receipts().items() if each[0] != writer]
        self._store("receipts.json", dict([*others[-_MOST_RECEIPTS:], (writer, serial)]))

    def first_name(self, name: str) -> str:
        """What a lone story was called before the window renamed it. No two have the same."""
        return str(self._table("first-names.json").get(name, name))

    def pass_on_first_name(self, old: str, new: str) -> None:
        """The two change places, since another story may yet be given the old name."""
        swapped = {new: self.first_name(old), old: self.first_name(new)}
        self._store("first-names.json", self._table("first-names.json") | swapped)

    def _table(self, file: str) -> dict[str, object]:
        with suppress(FileError):
            if isinstance(found := read_json(self._place(file)), dict):
                return found
        return {}

    def _store(self, file: str, table: dict[str, object]) -> None:
        with self._writing():
            _write(self._place(file), json.dumps(table).encode())

    def _place(self, *parts: str) -> Path:
        """A book from a stranger may have links here, to have files read or written elsewhere."""
        path = self._folder.root.joinpath(HISTORY_FOLDER, *parts)
        with suppress(FileError):
            if self._folder.follow(path) == path:
                return path
        raise FileError(Message("ide-documents.history-link", path=path))

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            self._prepare()
            yield
        except OSError as error:
            folder = self._folder.root / HISTORY_FOLDER
            message = Message("files.unwritable", path=folder, cause=error.strerror)
            raise FileError(message) from None

    def _prepare(self) -> None:
        self._place().mkdir(exist_ok=True)
        if not (ignore := self._place(".gitignore")).exists():
            _write(ignore, b"*\n")
        if not (label := self._place("format.json")).exists():
            _write(label, json.dumps(_FORMAT).encode())
        elif read_json(label) != _FORMAT:
            raise FileError(Message("ide-documents.history-format", path=label.parent))


def _write(path: Path, data: bytes) -> None:
    with staged(path, data) as draft:
        draft.replace(path)
