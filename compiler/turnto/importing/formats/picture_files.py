"""A manuscript's pictures, known by their content and turned into kinds that a book can hold."""

import base64
import io
import posixpath
from pathlib import Path
from urllib.parse import unquote

from turnto.errors import FileError
from turnto.files.guard import Folder
from turnto.files.pictures import UNREADABLE, opened
from turnto.files.text import read_bytes
from turnto.importing.formats.archives import Archive
from turnto.importing.formats.xml import parse_xml
from turnto.importing.manuscript import Picture
from turnto.limits import MOST_PIXELS

_KEPT = {"PNG": ".png", "JPEG": ".jpg", "MPO": ".jpg", "GIF": ".gif", "WEBP": ".webp"}
_PNG_MODES = ("1", "L", "LA", "P", "RGB", "RGBA", "I;16")


def picture_of(data: bytes) -> Picture | None:
    """None if it is damaged, enormous or of an unknown kind."""
    if data[:200].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<"):
        return Picture(".svg", data) if _is_svg(data) else None
    try:
        with opened(data, also=("BMP", "TIFF")) as image:
            if image.width * image.height > MOST_PIXELS:
                return None
            image.load()
            if suffix := _KEPT.get(image.format or ""):
                return Picture(suffix, data)
            png = io.BytesIO()
            (image if image.mode in _PNG_MODES else image.convert("RGB")).save(png, "PNG")
            return Picture(".png", png.getvalue())
    except UNREADABLE:
        return None


def _is_svg(data: bytes) -> bool:
    try:
        return parse_xml(data, Path()).tag == "{http://www.w3.org/2000/svg}svg"
    except FileError:
        return False


class PictureFiles:
    """The pictures that a text names: inside its own folder or archive, and nowhere else."""

    def __init__(self, path: Path, archive: Archive | None = None, name: str = "") -> None:
        self._folder = path.parent
        self._archive = archive
        self._beside = posixpath.dirname(name)
        self._names = set(archive.names) if archive else set()
        self._found: dict[str, Picture | None] = {}

    def find(self, address: str) -> Picture | None:
        if address not in self._found:
            self._found[address] = picture_of(self._data(address))
        return self._found[address]

    def _data(self, address: str) -> bytes:
        if address.startswith("data:"):
            return from_base64(address.partition(",")[2])
        relative = unquote(address).replace("\\", "/")
        if self._archive:
            name = posixpath.normpath(posixpath.join(self._beside, relative))
            return self._archive.read(name) if name in self._names else b""
        try:
            return read_bytes(Folder(self._folder).find(relative))
        except (FileError, ValueError):
            return b""


def from_base64(text: str) -> bytes:
    """Empty if it is damaged. Missing padding is forgiven."""
    try:
        return base64.b64decode(text.encode("ascii", "ignore") + b"==")
    except ValueError:
        return b""
