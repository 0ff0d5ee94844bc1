"""The pictures of a story: embedded in it, or in files beside it."""

import base64
import re
from pathlib import Path
from urllib.parse import unquote_to_bytes

from turnto.files.pictures import load_picture, media_type_of
from turnto.importing.manuscript import Picture
from turnto.model.image import Image

_DATA = re.compile(r"\s*data:([^,]{0,200}),(.*)", re.S | re.I)


def find_picture(source: str, folder: Path) -> Picture | None:
    """Nothing is fetched from a network, or from outside the story's folder."""
    if embedded := _DATA.fullmatch(source):
        data = unquote_to_bytes(embedded[2])
        try:
            data = base64.b64decode(data + b"==") if "base64" in embedded[1].lower() else data
        except ValueError:
            return None
        is_svg = "svg" in embedded[1].lower() and b"<!ENTITY" not in data.replace(b"\0", b"")
        media_type = media_type_of(data, ".svg" if is_svg else "")
    elif isinstance(image := load_picture(folder, "", source, False), Image):
        media_type, data = image.media_type, image.data
    else:
        return None
    return Picture("." + re.split("[/+]", media_type)[1], data) if media_type else None
