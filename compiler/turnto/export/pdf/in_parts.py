"""A long PDF, set a part at a time, since WeasyPrint keeps all its boxes until it has written."""

import gc
import io
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from typing import Any, NamedTuple

from pypdf import PageObject, PdfWriter
from pypdf.generic import ArrayObject, Fit, FloatObject, NameObject, NullObject, RectangleObject

from turnto.export.pdf.assets import Asset
from turnto.export.pdf.engine import Engine
from turnto.export.pdf.internals import PIXELS_IN_AN_INCH
from turnto.model.design import Design
from turnto.syntax.gc import collector_paused

Part = Callable[[int], str]
"""Gives HTML, from the number of its first page."""

_POINTS = 72 / PIXELS_IN_AN_INCH


class _Place(NamedTuple):
    page: int
    points: list[float]
    """Of a spot or a rectangle, from the bottom left corner."""


def render_in_parts(parts: Iterable[Part], assets: Mapping[str, Asset]) -> bytes:
    """Each part begins a page. It has the bundled fonts and `assets`, and nothing else to fetch."""
    joiner = _Joiner()
    with collector_paused(), closing(Engine(Design())) as engine:
        engine.assets.update(assets)
        for part in parts:
            joiner.add(engine, part)
            gc.collect()
    return joiner.finish()


class _Joiner:
    """Links and bookmarks cross from part to part, so they are put in at the end."""

    def __init__(self) -> None:
        self._pdf = PdfWriter()
        self._anchors: dict[str, _Place] = {}
        self._links: list[tuple[str, _Place]] = []
        self._bookmarks: list[tuple[int, str, _Place]] = []

    def add(self, engine: Engine, part: Part) -> None:
        first = len(self._pdf.pages)
        document = engine.lay_out(part(first + 1))
        for index, page in enumerate(document.pages, first):
            self._take_links(page, index)
        written = io.BytesIO(engine.write(document))
        if first:
            self._pdf.append(written)
        else:
            self._pdf = PdfWriter(clone_from=written)

    def _take_links(self, page: Any, index: int) -> None:
        def place(pixels: tuple[float, ...]) -> _Place:
            upright = (page.height - each if at % 2 else each for at, each in enumerate(pixels))
            return _Place(index, [round(each * _POINTS, 2) for each in upright])

        self._anchors.update({name: place(at[:2]) for name, at in page.anchors.items()})
        self._links += [(to, place(at)) for kind, to, at, _ in page.links if kind == "internal"]
        self._bookmarks += [(level, label, place(at)) for level, label, at, _ in page.bookmarks]
        page.anchors, page.links, page.bookmarks = {}, [], []

    def finish(self) -> bytes:
        pdf, pages = self._pdf, list(self._pdf.pages)
        for name, (index, rectangle) in self._links:
            if target := self._anchors.get(name):
                pdf.add_annotation(
                    pages[index], _link(rectangle, pages[target.page], target.points)
                )
        chapter = None
        for level, label, (index, spot) in self._bookmarks:
            parent, fit = None if level == 1 else chapter, Fit.xyz(*spot)
            item = pdf.add_outline_item(
                title=label, page_number=index, parent=parent, fit=fit, is_open=False
            )
            chapter = item if level == 1 else chapter
        pdf.pdf_header = "%PDF-1.7"
        pdf.write(whole := io.BytesIO())
        return whole.getvalue()


def _link(rectangle: list[float], page: PageObject, spot: list[float]) -> dict[str, object]:
    target = [page.indirect_reference, NameObject("/XYZ"), *map(FloatObject, spot), NullObject()]
    return {
        "/Type": "/Annot",
        "/Subtype": "/Link",
        "/Rect": RectangleObject(rectangle),
        "/Border": [0, 0, 0],
        "/A": {"/S": "/GoTo", "/D": ArrayObject(target)},
    }
