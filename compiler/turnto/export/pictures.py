"""Pictures as PNG, JPEG or GIF, the formats that every e-reader and word processor shows."""

import io
import re
from dataclasses import dataclass
from importlib.resources import files
from xml.etree import ElementTree

from turnto.errors import FileError
from turnto.messages import Message
from turnto.model.book import Image

_DRAWN_SIDE = 1800
"""In pixels: 300 dpi across six inches, and within the e-book shops' limits on area."""
_MILLIMETRES = {"mm": 1, "cm": 10, "in": 25.4, "pt": 25.4 / 72, "pc": 25.4 / 6, "px": 25.4 / 96}
_LENGTH = re.compile(r"\s*(\d*\.?\d+)\s*(mm|cm|in|pt|pc|px|)\s*")
_ORIENTATION = 0x0112


@dataclass(frozen=True)
class Raster:
    format: str
    """`png`, `jpeg` or `gif`."""
    data: bytes
    width: float
    """In millimetres, as a browser would show the original. Infinite if it fills any width."""
    aspect: float
    """Its height over its width."""


def rasterised(image: Image) -> Raster:
    from PIL import Image as Pillow
    from PIL import ImageOps

    data, width = _drawn(image) if image.media_type == "image/svg+xml" else (image.data, None)
    with Pillow.open(io.BytesIO(data)) as original:
        form = {"JPEG": "jpeg", "MPO": "jpeg", "GIF": "gif"}.get(original.format or "", "png")
        is_plain = original.format in ("PNG", "GIF") or (
            original.format == "JPEG" and data[6:10] == b"JFIF" and original.mode != "CMYK"
        )
        across, down = original.size
        # Few readers heed a camera's note that the picture lies on its side.
        if not is_plain or original.getexif().get(_ORIENTATION, 1) != 1:
            upright = ImageOps.exif_transpose(original)
            profile = None if upright.mode == "CMYK" else upright.info.get("icc_profile")
            upright = upright.convert("RGB") if upright.mode == "CMYK" else upright
            saved = io.BytesIO()
            upright.save(saved, form, quality=95, icc_profile=profile)
            data, (across, down) = saved.getvalue(), upright.size
    return Raster(form, data, width or across * _MILLIMETRES["px"], down / across)


def _drawn(image: Image) -> tuple[bytes, float]:
    """EPUB allows SVG, but not all that drawing programs put in it, and many readers show none."""
    import resvg_py

    root = ElementTree.fromstring(image.data)
    # As in the PDF, a drawing that names a file or a host gets nothing.
    for element in root.iter():
        for name, value in list(element.attrib.items()):
            if name.rpartition("}")[2] == "href" and not value.startswith(("#", "data:")):
                del element.attrib[name]
    fonts = files("fontpkg_pt_serif").joinpath("files").iterdir()
    font = "PT Serif"
    try:
        data = resvg_py.svg_to_bytes(
            ElementTree.tostring(root, encoding="unicode"),
            width=_DRAWN_SIDE,
            height=_DRAWN_SIDE,
            dpi=96,
            # Dark ink on nothing would vanish on a reader's night setting.
            background="white",
            # The machine's own fonts would make the bytes differ from one to another.
            skip_system_fonts=True,
            font_files=sorted(str(each) for each in fonts if each.name.endswith(".ttf")),
            font_family=font,
            serif_family=font,
            sans_serif_family=font,
            monospace_family=font,
            cursive_family=font,
            fantasy_family=font,
        )
    except ValueError:
        raise FileError(Message("files.picture-damaged", path=image.name)) from None
    length = _LENGTH.fullmatch(root.get("width", ""))
    return data, float(length[1]) * _MILLIMETRES[length[2] or "px"] if length else float("inf")
