"""Pictures, which come from inside the folder of the book or series, and from nowhere else."""

import io
import re
import unicodedata
import warnings
from pathlib import Path, PurePosixPath
from urllib.parse import unquote
from xml.etree import ElementTree

from turnto.errors import FileError
from turnto.files.folders import find_alike
from turnto.files.text import read_bytes
from turnto.messages import Message
from turnto.model.book import Book, Image
from turnto.syntax import ast
from turnto.syntax.traversal import statements

_MEDIA_TYPES = {
    "PNG": "image/png",
    "JPEG": "image/jpeg",
    "MPO": "image/jpeg",
    "GIF": "image/gif",
    "WEBP": "image/webp",
}


def load_pictures(book: Book, folder: Path | None) -> None:
    loaded: dict[tuple[str, str], Image | Message] = {}
    for section in book.sections:
        for picture in statements(section.body) if section.has_pictures else ():
            if isinstance(picture, ast.Picture):
                key = (str(PurePosixPath(picture.span.file).parent), picture.path)
                if key not in loaded:
                    loaded[key] = load_picture(folder, *key, book.is_series)
                book.images[picture.span] = loaded[key]


def load_picture(
    folder: Path | None, beside: str, written: str, in_series: bool
) -> Image | Message:
    relative = written.replace("\\", "/")
    if re.match(r"/|[A-Za-z][A-Za-z0-9+.-]*:", relative):
        return Message("files.picture-outside", path=written)
    if folder is None:
        return Message("files.picture-missing", path=written)
    root = folder.resolve()
    own = root / beside.partition("/")[0] if in_series else root
    try:
        places = [
            find_alike(base, name).resolve()
            for name in (relative, unquote(relative))
            for base in (root / beside, own, root)
        ]
        inside = [place for place in places if place.is_relative_to(root)]
        path = next((place for place in inside if place.is_file()), None)
    except (OSError, ValueError, RuntimeError):
        return Message("files.picture-missing", path=written)
    if path is None:
        beside_file, from_root = places[:2]
        # `../x` may be a sound path from a subfolder, though it leaves the folder from the top.
        leaves = beside_file not in inside or (from_root not in inside and ".." not in relative)
        phrase = "picture-outside" if leaves else "picture-missing"
        return Message(f"files.{phrase}", path=written)
    try:
        data = read_bytes(path)
    except FileError as error:
        return error.message
    media_type = media_type_of(data, path.suffix.lower())
    if media_type is None:
        return Message("files.picture-damaged", path=written)
    return Image(unicodedata.normalize("NFC", path.relative_to(root).as_posix()), media_type, data)


def media_type_of(data: bytes, suffix: str) -> str | None:
    if suffix == ".svg":
        try:
            is_svg = ElementTree.fromstring(data).tag == "{http://www.w3.org/2000/svg}svg"
        except (ElementTree.ParseError, ValueError, LookupError):
            return None
        return "image/svg+xml" if is_svg else None

    from PIL import Image as Pillow
    from PIL import ImageFile

    # Importing WeasyPrint turns this on for the whole process.
    ImageFile.LOAD_TRUNCATED_IMAGES = False
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            with Pillow.open(io.BytesIO(data), formats=["PNG", "JPEG", "GIF", "WEBP"]) as image:
                image.load()
                return _MEDIA_TYPES.get(image.format or "")
    except (OSError, SyntaxError, ValueError, EOFError, Pillow.DecompressionBombError):
        return None
