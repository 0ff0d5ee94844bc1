"""Pictures as the printed page needs them."""

import hashlib
import mimetypes
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from turnto.files.text import read_bytes
from turnto.model.design import Design
from turnto.model.image import Image
from turnto.pictures.embedding import data_uri
from turnto.pictures.resizing import PRINT_DPI, SCREEN_DPI, Resized, Target, resized

ASSET_SCHEME = "turnto-asset:"
_PIXELS = PRINT_DPI / 25.4
"""In a millimetre."""
_TALLEST_IN_TEXT = 0.55
"""Of the text's height, as in `book.css`."""

# A template asks for a picture's address and then its resolution, and a preview at each keystroke.
_resized = lru_cache(maxsize=8)(resized)


class Asset(NamedTuple):
    media_type: str
    data: bytes


def file_asset(path: Path) -> Asset:
    return Asset(mimetypes.guess_type(path)[0] or "application/octet-stream", read_bytes(path))


def address_of(asset: Asset, assets: dict[str, Asset]) -> str:
    name = hashlib.sha256(asset.data).hexdigest()[:32]
    assets.setdefault(name, asset)
    return ASSET_SCHEME + name


class Pictures:
    """Given `assets`, it keeps them there, since a page that holds them is copied many times."""

    def __init__(self, design: Design, assets: dict[str, Asset] | None) -> None:
        self._design, self._assets = design, assets

    def address(self, image: Image) -> str:
        if image.is_drawing:
            return data_uri(image)
        image = self._resized(image).image
        if self._assets is None:
            return data_uri(image)
        return address_of(Asset(image.media_type, image.data), self._assets)

    def resolution(self, image: Image) -> float:
        return SCREEN_DPI if image.is_drawing else round(self._resized(image).dpi, 4)

    def _resized(self, image: Image) -> Resized:
        design = self._design
        page = design.width + 2 * design.bleed, design.height + 2 * design.bleed
        is_cover = design.cover is not None and design.cover.content == image.content
        is_plate = any(each.content == image.content for each in design.full_page)
        # An author's own style may give a picture any part of the page.
        is_cropped = is_cover or (is_plate and design.has_own_style)
        if is_cropped:
            width, height = page
        elif design.has_own_style:
            width = height = max(page)
        else:
            width = design.text_width
            height = design.text_height * (1 if is_plate else _TALLEST_IN_TEXT)
        return _resized(image, Target("paper", width * _PIXELS, height * _PIXELS, is_cropped))
