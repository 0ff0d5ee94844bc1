"""The text as WeasyPrint has set it: one frame for each column or page, with no margins."""

from dataclasses import dataclass, field
from typing import Any
from xml.etree.ElementTree import Element

from turnto.export.pdf.internals import page_name, sections_on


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
    seen: set[Element] = set()
    heading = ""
    for page in document.pages:
        frame = Frame(page, is_column=page_name(page) == "column")
        for place, (element, addresses) in enumerate(sections_on(page)):
            get, is_new = element.get, element not in seen
            seen.add(element)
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
                frame.links += [(number, target) for target in _targets(addresses)]
        frames.append(frame)
    return frames


def _targets(addresses: list[str]) -> list[int]:
    numbers = (each.removeprefix("#p") for each in dict.fromkeys(addresses))
    return [int(each) for each in numbers if each.isdecimal()]
