"""Zip archives, unpacked in memory and within bounds."""

import io
import struct
import zipfile
import zlib
from pathlib import Path

from turnto.files.text import read_bytes
from turnto.importing.manuscript import refusal
from turnto.limits import LARGEST_ARCHIVE_FILE, MOST_ARCHIVE_FILES, MOST_UNPACKED

_FAULTS = (
    zipfile.BadZipFile,
    zlib.error,
    struct.error,
    EOFError,
    KeyError,
    NotImplementedError,
    OSError,
    OverflowError,
    ValueError,
)
_DIRECTORY_ENTRY = b"PK\x01\x02"
_ENCRYPTED = 0x41
_BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
"""With any other, `zipfile` unpacks without limit however little is asked for."""


class Archive:
    def __init__(self, path: Path, data: bytes | None = None) -> None:
        """`data` is an archive that lies within that file."""
        self._path = path
        data = read_bytes(path) if data is None else data
        if data.count(_DIRECTORY_ENTRY) > MOST_ARCHIVE_FILES:
            raise refusal("archive-crowded", path, limit=MOST_ARCHIVE_FILES)
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except _FAULTS:
            raise refusal("archive-damaged", path) from None
        files = [each for each in self._zip.infolist() if not each.filename.endswith("/")]
        if any(each.flag_bits & _ENCRYPTED for each in files):
            raise refusal("password", path)
        if any(each.compress_type not in _BOUNDED_METHODS for each in files):
            raise refusal("archive-method", path)
        self.names = [each.filename for each in files]
        self._left = MOST_UNPACKED

    def read(self, name: str) -> bytes:
        try:
            size = self._zip.getinfo(name).file_size
            if size > min(LARGEST_ARCHIVE_FILE, self._left):
                limit = LARGEST_ARCHIVE_FILE if size > LARGEST_ARCHIVE_FILE else MOST_UNPACKED
                raise refusal("archive-large", self._path, limit=limit >> 20)
            # A file that understates its size is cut off here, and then fails its checksum.
            with self._zip.open(name) as file:
                data = file.read(size + 1)
        except _FAULTS:
            raise refusal("archive-damaged", self._path) from None
        self._left -= len(data)
        return data
