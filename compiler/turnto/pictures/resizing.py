"""A picture at the size, and in a format, that one edition needs."""

import io
import math
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple

from turnto.errors import FileError
from turnto.files.pictures import UNREADABLE, opened
from turnto.messages import Message
from turnto.model.image import Image

if TYPE_CHECKING:
    from PIL.Image import Image as Pixels

PRINT_DPI = 300
SCREEN_DPI = 96
_MOST_DPI = 2400
_SPARE_SIDE, _LARGE_FILE = 1.5, 2**20
"""A picture within both is small, and is not worth the loss that comes of saving it again."""
_FINEST_LINE_ART = 4
"""Times the pixels that a photograph needs along a side: 1,200 dpi on paper."""
_QUALITY = {"web": 85, "ebook": 90, "paper": 92}
_ORIENTATION = 0x0112
_TURNS = range(2, 9)
_SIDEWAYS = (5, 6, 7, 8)


class Target(NamedTuple):
    medium: Literal["web", "ebook", "paper"]
    """A Word file takes the same formats as an e-book."""
    width: float
    height: float
    """In pixels."""
    is_cropped: bool = False
    """The picture fills that box, where otherwise it would fit inside."""

    def scale(self, width: int, height: int) -> float:
        ratios = self.width / width, self.height / height
        return min(max(ratios) if self.is_cropped else min(ratios), 1)


@dataclass(frozen=True)
class Resized:
    image: Image
    """The very one that was given, if that will do."""
    width: int
    height: int
    """Those of the original, upright."""
    dpi: float
    """That at which `image` is as large as the original was meant to be."""


def resized(image: Image, target: Target) -> Resized:
    """Of a picture that is made of pixels."""
    data = image.data
    try:
        with opened(data) as original:
            return _resized(image, original, data, target)
    except UNREADABLE:
        raise FileError(Message("files.picture-damaged", path=image.name)) from None


def _resized(image: Image, original: "Pixels", data: bytes, target: Target) -> Resized:
    orientation = original.getexif().get(_ORIENTATION)
    order = -1 if orientation in _SIDEWAYS else 1
    width, height = original.size[::order]
    dpi, scale = _stated_dpi(original), target.scale(width, height)
    is_small = scale * _SPARE_SIDE >= 1 and len(data) <= _LARGE_FILE
    is_usable = _is_usable(original, data, target) and (
        target.medium == "web" or orientation not in _TURNS
    )
    is_line_art = original.mode in ("1", "P") and scale * _FINEST_LINE_ART >= 1
    # A camera's second frame is a preview, and no animation.
    moves = getattr(original, "is_animated", False) and original.format != "MPO"
    as_it_is = Resized(image, width, height, dpi)
    if is_usable and (is_small or (scale == 1 if target.medium == "paper" else moves)):
        return as_it_is
    size = [math.ceil(side * (1 if is_small else scale) - 1e-6) for side in (width, height)]
    across, down = (max(side, 1) for side in size[::order])
    pixels = _in_srgb(_shrunk(original, (across, down)), target)
    if orientation in _TURNS:
        from PIL.ImageOps import exif_transpose

        pixels.getexif()[_ORIENTATION] = orientation
        exif_transpose(pixels, in_place=True)
    form, saved = _encoded(pixels, image.media_type == "image/jpeg", target)
    if is_usable and len(saved) > 0.8 * len(data) and (scale == 1 or is_line_art):
        return as_it_is
    return Resized(
        Image(image.name, f"image/{form}", saved), width, height, dpi * pixels.width / width
    )


def _stated_dpi(original: "Pixels") -> float:
    """A scan says how large it is meant to be."""
    dpi = float(original.info.get("dpi", (0,))[0])
    return round(dpi) if SCREEN_DPI < dpi <= _MOST_DPI else SCREEN_DPI


def _is_usable(original: "Pixels", data: bytes, target: Target) -> bool:
    if target.medium == "ebook":
        is_jfif = original.format == "JPEG" and data[6:10] == b"JFIF"
        return original.format in ("PNG", "GIF") or (is_jfif and original.mode != "CMYK")
    # WeasyPrint garbles 16-bit grey, in which drawings are often scanned.
    return target.medium == "web" or not original.mode.startswith("I")


def _shrunk(original: "Pixels", size: tuple[int, int]) -> "Pixels":
    from PIL.Image import Resampling

    # A JPEG can be decoded straight to a half, a quarter or an eighth of its size.
    original.draft(None, size)
    pixels = original
    if pixels.mode.startswith("I"):
        pixels = pixels.convert("I").point(lambda grey: grey / 257).convert("L")
    elif "transparency" in pixels.info:
        pixels = pixels.convert("RGBA")
    elif pixels.mode in ("1", "P"):
        pixels = pixels.convert("L" if pixels.mode == "1" else "RGB")
    pixels = pixels.resize(size, Resampling.LANCZOS, reducing_gap=3)
    if pixels.mode in ("RGBA", "LA") and pixels.getchannel("A").getextrema() == (255, 255):
        pixels = pixels.convert(pixels.mode.removesuffix("A"))
    return pixels


def _in_srgb(pixels: "Pixels", target: Target) -> "Pixels":
    """In sRGB, since the PDF and many e-readers heed no profile. Paper keeps a printer's inks."""
    from PIL import ImageCms

    mode = "RGB" if pixels.mode == "CMYK" and target.medium != "paper" else pixels.mode
    if mode in ("RGB", "RGBA") and (profile := pixels.info.get("icc_profile")):
        # Viewers too pass over a profile that is damaged, or is for other kinds of colour.
        with suppress(ImageCms.PyCMSError):
            own, plain = io.BytesIO(profile), ImageCms.createProfile("sRGB")
            pixels = ImageCms.profileToProfile(pixels, own, plain, outputMode=mode) or pixels
    pixels = pixels.convert(mode)
    pixels.info = {}
    return pixels


def _encoded(pixels: "Pixels", was_jpeg: bool, target: Target) -> tuple[str, bytes]:
    """What was exact stays so, unless it is heavy and packs as a photograph does."""

    def saved_as(form: str, **options: object) -> tuple[str, bytes]:
        pixels.save(stream := io.BytesIO(), form, **options)
        return form, stream.getvalue()

    def lossy(form: str) -> tuple[str, bytes]:
        sharp_colours = {"subsampling": 0} if target.medium == "paper" else {}
        return saved_as(form, quality=_QUALITY[target.medium], **sharp_colours)

    if was_jpeg:
        return lossy("jpeg")
    exact, is_clear = saved_as("png"), pixels.mode.endswith("A")
    if len(exact[1]) <= _LARGE_FILE or (is_clear and target.medium != "web"):
        return exact
    light = lossy("webp" if is_clear else "jpeg")
    return light if len(light[1]) * 3 < len(exact[1]) else exact
