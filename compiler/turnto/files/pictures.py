"""Pictures, which come from inside the folder of the book or series, and from nowhere else."""

import hashlib
import io
import struct
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import product
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING
from urllib.parse import unquote
from xml.etree import ElementTree

from turnto.errors import FileError
from turnto.files.guard import Folder, OutsideError, is_absolute
from turnto.files.text import printable_name, read_bytes
from turnto.messages import Message
from turnto.model.book import Book
from turnto.model.image import Image, Stored
from turnto.syntax import ast

if TYPE_CHECKING:
    from PIL.Image import Image as Pixels

_MEDIA_TYPES = {
    "PNG": "image/png",
    "JPEG": "image/jpeg",
    "MPO": "image/jpeg",
    "GIF": "image/gif",
    "WEBP": "image/webp",
}
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP")
UNREADABLE = (OSError, SyntaxError, ValueError, TypeError, EOFError, struct.error)
_HELD = 256 * 2**10
"""In bytes. A larger picture stays on disk, and is read when an edition comes to it."""
_DECODED = 500_000
"""In pixels."""


def load_pictures(book: Book, load: Callable[[str, str, bool], Image | Message]) -> None:
    """`load` is like `load_picture`, for the book's folder."""
    holding = book.index.holding(ast.Picture)
    for section in (each for each in holding if each.heading or ast.Hero in each.kinds):
        for picture in section.each(ast.Picture):
            beside = str(PurePosixPath(section.chunk.file).parent)
            book.images[picture.span] = load(beside, picture.path, book.is_series)


def find_picture(folder: Path | None, beside: str, written: str, in_series: bool) -> Path | Message:
    """From the story's own subfolder `beside`, from its book's folder, or from the top."""
    if folder is None:
        return Message(
            f"files.picture-{'outside' if is_absolute(written) else 'missing'}", path=written
        )
    guard, phrase = Folder(folder), "missing"
    bases = dict.fromkeys((beside, beside.partition("/")[0] if in_series else ".", "."))
    for name, base in product(dict.fromkeys((written, unquote(written))), bases):
        try:
            if (path := guard.find(name, base)).is_file():
                return path
        except OutsideError:
            # `../x` may be a sound path from a subfolder, though it leaves the folder from the top.
            if base == beside or ".." not in name:
                phrase = "outside"
        except (FileError, OSError):
            pass
    return Message(f"files.picture-{phrase}", path=written)


def load_picture(
    folder: Path | None, beside: str, written: str, in_series: bool
) -> Image | Message:
    path = find_picture(folder, beside, written, in_series)
    if isinstance(path, Message):
        return path
    assert folder is not None
    try:
        status = path.stat()
        stamp = status.st_size, status.st_mtime_ns, status.st_ctime_ns
        media_type, content = _large(path, stamp) if status.st_size > _HELD else _small(path)
    except FileError as error:
        return error.message
    except OSError:
        return Message("files.picture-missing", path=written)
    if media_type is None:
        return Message("files.picture-damaged", path=written)
    name = printable_name(Folder(folder).relative(path))
    return Image(name, media_type, content)


def _small(path: Path) -> tuple[str | None, bytes]:
    data = read_bytes(path)
    return media_type_of(data, path.suffix.lower()), data


@lru_cache(maxsize=4096)
def _large(path: Path, _stamp: object) -> tuple[str | None, Stored]:
    """An editor loads a book over and over, and need not read these again until they change."""
    media_type, data = _small(path)
    return media_type, _OnDisk(hashlib.sha256(data).hexdigest(), str(path))


@dataclass(frozen=True)
class _OnDisk:
    digest: str
    # An author's template can reach a picture, but nothing of it whose name begins like this.
    _path: str = field(compare=False, repr=False)

    def read(self) -> bytes:
        data = read_bytes(Path(self._path))
        if hashlib.sha256(data).hexdigest() != self.digest:
            raise FileError(Message("files.picture-changed", path=self._path))
        return data


@contextmanager
def opened(data: bytes, also: tuple[str, ...] = ()) -> Iterator["Pixels"]:
    """Not yet decoded. `also` are formats besides a book's. It fails with one of `UNREADABLE`."""
    from PIL import Image as Pillow
    from PIL import ImageFile

    # Importing WeasyPrint turns this on for the whole process.
    ImageFile.LOAD_TRUNCATED_IMAGES = False
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            with Pillow.open(io.BytesIO(data), formats=[*_FORMATS, *also]) as pixels:
                yield pixels
        except Pillow.DecompressionBombError as error:
            raise ValueError(error) from None


def media_type_of(data: bytes, suffix: str) -> str | None:
    """None if it is damaged. A large picture is decoded only if it does not seem whole."""
    if suffix == ".svg":
        try:
            is_svg = ElementTree.fromstring(data).tag == "{http://www.w3.org/2000/svg}svg"
        except (ElementTree.ParseError, ValueError, LookupError):
            return None
        return "image/svg+xml" if is_svg else None
    try:
        with opened(data) as pixels:
            if pixels.width * pixels.height <= _DECODED or not _seems_whole(pixels, data):
                pixels.load()
            return _MEDIA_TYPES.get(pixels.format or "")
    except UNREADABLE:
        return None


def _seems_whole(pixels: "Pixels", data: bytes) -> bool:
    if pixels.format in ("JPEG", "MPO"):
        # A thumbnail has its own marks for the start of a scan and for the end.
        return data.rfind(b"\xff\xd9") > data.rfind(b"\xff\xda")
    if pixels.format == "PNG":
        with suppress(*UNREADABLE), opened(data) as again:
            again.verify()
            return True
    # Opening a WebP has already compared its length with what it states.
    return pixels.format == "WEBP"
