"""Pictures, which come from inside the folder of the book or series, and from nowhere else."""

import io
import unicodedata
import warnings
from itertools import product
from pathlib import Path, PurePosixPath
from urllib.parse import unquote
from xml.etree import ElementTree

from turnto.errors import FileError
from turnto.files.guard import Folder, OutsideError, is_absolute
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
    root = folder.resolve()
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
