"""The text as WeasyPrint has set it: one frame for each column or page, with no margins."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

PIXELS_IN_AN_INCH = 96


class Picture(NamedTuple):
    """One that is made of pixels."""

    name: str
    pixels: tuple[int, int]
    dpi: float


@dataclass
class Frame:
    page: Any
    """WeasyPrint's."""
    is_column: bool = False
    start: str = ""
    """`page` or `recto`, if what begins in it must head a page."""
    is_headed: bool = False
    """It begins with a title of its own, and needs no running one."""
    heading: str = ""
    """That of the chapter, or other part, that it is in."""
    sections: list[str] = field(default_factory=list)
    """The `id` of each that is in it, even in part."""
    numbers: list[int] = field(default_factory=list)
    """Those of the paragraphs that begin in it."""
    continued: int | None = None
    links: list[tuple[int, int]] = field(default_factory=list)
    """From one paragraph to another."""
    plate_of: str = ""
    """If it is a full-page picture, the section that it belongs to."""


def read_frames(document: Any) -> list[Frame]:
    frames: list[Frame] = []
    seen: set[Any] = set()
    heading = ""
    for page in document.pages:
        frame = Frame(page, is_column=page._page_box.page_type.name == "column")
        for place, box in enumerate(_sections(page._page_box)):
            get, is_new = box.element.get, box.element not in seen
            seen.add(box.element)
            if is_new and not place:
                frame.start, frame.plate_of = get("data-start", ""), get("data-plate-of", "")
                frame.is_headed = bool(frame.start or get("data-heading"))
            heading = get("data-heading", heading)
            frame.heading = frame.heading if place else heading
            frame.sections.append(get("id", ""))
            if (written := get("data-number", "")).isdecimal():
                number = int(written)
                if is_new:
                    frame.numbers.append(number)
                else:
                    frame.continued = number
                frame.links += [(number, target) for target in _targets(box)]
        frames.append(frame)
    return frames


def pictures_in(document: Any) -> list[Picture]:
    found = []
    for page in document.pages:
        for box in page._page_box.descendants(placeholders=True):
            image = getattr(box, "replacement", None)
            if type(image).__name__ == "RasterImage" and image and box.width and box.height:
                densities = image.width / box.width, image.height / box.height
                density = max(densities) if box.style["object_fit"] == "contain" else min(densities)
                name = box.element.get("data-name") or box.element.get("src", "")[:60]
                found.append(
                    Picture(name, (image.width, image.height), density * PIXELS_IN_AN_INCH)
                )
    return found


def _sections(box: Any) -> list[Any]:
    if box.element_tag == "section":
        return [box]
    return [each for child in getattr(box, "children", ()) for each in _sections(child)]


def _targets(section: Any) -> list[int]:
    addresses = (
        box.element.get("href", "") for box in section.descendants() if box.element_tag == "a"
    )
    numbers = (each.removeprefix("#p") for each in dict.fromkeys(addresses))
    return [int(each) for each in numbers if each.isdecimal()]
