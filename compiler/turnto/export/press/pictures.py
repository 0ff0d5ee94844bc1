"""Pictures as WeasyPrint needs them."""

import io
from dataclasses import replace

from turnto.export.bundling import data_uri
from turnto.model.book import Image

_SCREEN_DPI, _MOST_DPI = 96, 2400


def resolution(image: Image) -> int:
    """A scan says how large it is meant to be."""
    if image.media_type == "image/svg+xml":
        return _SCREEN_DPI
    from PIL import Image as Pillow

    with Pillow.open(io.BytesIO(image.data)) as opened:
        dpi = float(opened.info.get("dpi", (0,))[0])
    return round(dpi) if _SCREEN_DPI < dpi <= _MOST_DPI else _SCREEN_DPI


def printable_uri(image: Image) -> str:
    """WeasyPrint garbles 16-bit grey, in which drawings are often scanned."""
    if image.media_type == "image/png":
        from PIL import Image as Pillow

        with Pillow.open(io.BytesIO(image.data)) as opened:
            if opened.mode.startswith("I"):
                saved = io.BytesIO()
                opened.convert("I").point(lambda grey: grey / 257).convert("L").save(saved, "PNG")
                image = replace(image, data=saved.getvalue())
    return data_uri(image)
