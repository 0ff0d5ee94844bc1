"""All that we use of WeasyPrint beyond its public interface. Its version is bounded for this.

The public interface gives a page's size, links and anchors. It does not say which elements fell
on a page, how large a picture came out or which letters had no glyph, and it cannot put one page
on another. Running heads, columns and the warnings about printed pages need those.
"""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

PIXELS_IN_AN_INCH = 96


class Section(NamedTuple):
    """As much of a `<section>` as is on one page."""

    element: Element
    addresses: list[str]
    """Of its links."""


class Picture(NamedTuple):
    """One that is made of pixels."""

    name: str
    pixels: tuple[int, int]
    dpi: float


class FontUse(NamedTuple):
    family: str
    letters: str
    missing: str
    """Letters that were asked of it, and that it lacks."""


def page_name(page: Any) -> str:
    """As the CSS property `page` gives it."""
    return str(page._page_box.page_type.name)


def sections_on(page: Any) -> Iterator[Section]:
    def within(box: Any) -> Iterator[Section]:
        if box.element_tag == "section":
            links = (each.element for each in box.descendants() if each.element_tag == "a")
            yield Section(box.element, [each.get("href", "") for each in links])
        else:
            for child in getattr(box, "children", ()):
                yield from within(child)

    return within(page._page_box)


def pictures_in(document: Any) -> Iterator[Picture]:
    for page in document.pages:
        for box in page._page_box.descendants(placeholders=True):
            image = getattr(box, "replacement", None)
            if type(image).__name__ == "RasterImage" and image and box.width and box.height:
                densities = image.width / box.width, image.height / box.height
                density = max(densities) if box.style["object_fit"] == "contain" else min(densities)
                name = box.element.get("data-name") or box.element.get("src", "")[:60]
                yield Picture(name, (image.width, image.height), density * PIXELS_IN_AN_INCH)


def fonts_in(document: Any) -> Iterator[FontUse]:
    """A document knows them only once it has been written."""
    for font in document.fonts.values():
        letters, missing = font.to_unicode.values(), map(chr, font.missing)
        yield FontUse(font.family, "".join(letters), "".join(missing))


def overlay(sheet: Any, page: Any, x: float, y: float) -> None:
    """Puts `page` on `sheet`, with its links and bookmarks, that many pixels from the top left."""
    paint_sheet = sheet.paint

    def paint(stream: Any, scale: float = 1) -> None:
        paint_sheet(stream, scale)
        stream.push_state()
        stream.transform(e=x * scale, f=y * scale)
        page.paint(stream, scale)
        stream.pop_state()

    def moved(points: tuple[float, ...]) -> tuple[float, ...]:
        return tuple(value + (y if index % 2 else x) for index, value in enumerate(points))

    sheet.paint = paint
    sheet.anchors.update({name: moved(place) for name, place in page.anchors.items()})
    sheet.links += [(kind, to, moved(place), box) for kind, to, place, box in page.links]
    sheet.bookmarks += [(*name, moved(place), state) for *name, place, state in page.bookmarks]


def remove_font_copies(font_config: Any) -> None:
    """WeasyPrint leaves these files to the cycle collector, which a worker process never runs."""
    font_config.__del__()


@contextmanager
def listening(pages: Callable[[int], None] | None, complaints: list[str]) -> Iterator[None]:
    """Only the wording of WeasyPrint's log tells of its progress and of faulty CSS."""
    thread = threading.get_ident()

    class Listener(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            if record.thread != thread:
                return
            arguments = record.args if isinstance(record.args, tuple) else ()
            if record.levelno >= logging.WARNING:
                # `Engine.refusals` has better words for these.
                if not str(record.msg).startswith(("Failed to load", "Relative URI")):
                    complaints.append(record.getMessage()[:200])
            elif pages and str(record.msg).endswith("Page %d") and isinstance(arguments[0], int):
                pages(arguments[0])

    logger, steps = logging.getLogger("weasyprint"), logging.getLogger("weasyprint.progress")
    listener, level = Listener(), steps.level
    logger.addHandler(listener)
    steps.setLevel(logging.INFO if pages else level)
    try:
        yield
    finally:
        logger.removeHandler(listener)
        steps.setLevel(level)
