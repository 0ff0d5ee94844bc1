"""The e-book's files in reading order, and the contents that lead to them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import groupby

from turnto.paper.document import Document, Section

_NUMBERS_IN_A_RANGE = 50


@dataclass
class Screen:
    name: str
    template: str
    label: str
    """What navigation calls it. Never a paragraph's title, which could give the story away."""
    section: Section | None = None

    @property
    def file(self) -> str:
        return f"{self.name}.xhtml"

    @property
    def number(self) -> int | None:
        return self.section.number if self.section else None


@dataclass
class Entry:
    label: str
    file: str
    children: list["Entry"] = field(default_factory=list)


def make_screens(document: Document, labels: Mapping[str, str], has_cover: bool) -> list[Screen]:
    words, sheet = document.words, document.sheet
    screens = [Screen("cover", "cover", labels["cover"])] if has_cover else []
    screens += [Screen("title", "title", labels["title-page"]), Screen("how", "how", words["how"])]
    if document.rules:
        screens.append(Screen("rules", "rules", words["rules"]))
    pages = 0
    for section in document.sections:
        if section.number is None:
            pages += 1
            label = (section.title or "").strip() or document.title
            screens.append(Screen(f"page{pages}", "page", label, section))
        else:
            screens.append(Screen(f"p{section.number}", "paragraph", str(section.number), section))
    if sheet.stats or sheet.has_items or sheet.has_flags or sheet.has_detours or sheet.sections:
        screens.append(Screen("sheet", "sheet", words["sheet"]))
    if sheet.codewords or sheet.other_codewords:
        screens.append(Screen("words", "words", words["codewords"]))
    elif sheet.counters:
        screens.append(Screen("words", "words", words["counters"]))
    return [*screens, Screen("numbers", "numbers", labels["numbers"])]


def make_contents(screens: list[Screen], labels: Mapping[str, str]) -> list[Entry]:
    """Every number is listed, so that none stands out as a secret's."""

    def range_of(screen: Screen) -> int | None:
        return None if screen.number is None else (screen.number - 1) // _NUMBERS_IN_A_RANGE

    contents: list[Entry] = []
    for numbers, group in groupby(screens, range_of):
        entries = [Entry(screen.label, screen.file) for screen in group]
        if numbers is None or len(entries) == 1:
            contents += entries
        else:
            label = labels["range"].format(first=entries[0].label, last=entries[-1].label)
            contents.append(Entry(label, entries[0].file, entries))
    return contents
