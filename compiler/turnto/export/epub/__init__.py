"""The printed document as an EPUB 3, with a file for each paragraph."""

import uuid
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import groupby

from turnto.export.archives import edition_date, xml_safe, zipped
from turnto.export.epub.typefaces import font_file, licence_file, typefaces
from turnto.model.design import Design
from turnto.model.image import Image
from turnto.paper.document import Document, Figure, Section
from turnto.paper.typography import typeset_string
from turnto.pictures.embedding import EBOOK, EBOOK_COVER, Raster, rasterised
from turnto.pictures.resizing import Target
from turnto.resources import catalogue, templates

_NAMESPACE = uuid.UUID("6f1c1f0e-6a0b-4d57-9d0c-3b7a52f4e8a1")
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


def render_epub(document: Document, design: Design) -> bytes:
    """Of a document that has been through `typeset`."""
    language = document.language
    wording = catalogue(language, "editions")
    labels = wording["label"]
    screens = _screens(document, labels, has_cover=design.cover is not None)
    gallery = _Pictures()
    context = {
        "book": document,
        "design": design,
        "imprint": [typeset_string(line, language) for line in design.imprint.splitlines()],
        "labels": labels,
        "note": typeset_string(wording["ebook"]["note"], language),
        "summary": wording["ebook"]["accessibility"],
        "identifier": _identifier(document),
        "modified": f"{edition_date():%Y-%m-%dT%H:%M:%SZ}",
        "screens": screens,
        "paragraphs": [screen for screen in screens if screen.number is not None],
        "contents": _contents(screens, labels),
        "gallery": gallery,
        "typefaces": (faces := typefaces(design)),
        "cover": design.cover and gallery.add(design.cover, EBOOK_COVER),
    }

    def render(name: str, **more: object) -> bytes:
        return xml_safe(templates().get_template(f"epub/{name}").render(context, **more)).encode()

    files = {"mimetype": b"application/epub+zip", "META-INF/container.xml": render("container.xml")}
    for screen in screens:
        files[f"EPUB/{screen.file}"] = render(f"{screen.template}.xhtml", screen=screen)
    # The package lists the pictures, which are known only once the screens are set.
    for name in ("package.opf", "nav.xhtml", "toc.ncx", "book.css"):
        files[f"EPUB/{name}"] = render(name)
    letters = {letter for data in files.values() if faces for letter in set(data.decode())}
    files |= {f"EPUB/{face.file}": font_file(face, design, letters) for face in faces}
    if faces:
        files["EPUB/fonts/licence.txt"] = licence_file(design)
    files |= {f"EPUB/{name}": raster.data for name, raster in gallery.files.values()}
    return zipped(files)


def _identifier(book: Document) -> str:
    """It outlasts edits, so that a reader's library takes a new build for the same book."""
    names = (book.language, book.series, book.place, book.title, book.author)
    return uuid.uuid5(_NAMESPACE, "\n".join(name or "" for name in names)).urn


class _Pictures:
    """The pictures that the screens have used, each stored once."""

    def __init__(self) -> None:
        self.files: dict[object, tuple[str, Raster]] = {}
        self.has_figures = False
        self.is_described = True

    def add(self, image: Image, target: Target = EBOOK) -> str:
        if image.content not in self.files:
            raster = rasterised(image, target)
            self.files[image.content] = f"images/{len(self.files) + 1}.{raster.format}", raster
        return self.files[image.content][0]

    def show(self, figure: Figure) -> str:
        self.has_figures = True
        self.is_described &= bool(figure.caption)
        return self.add(figure.image)

    def width(self, figure: Figure) -> int:
        """In CSS pixels. A drawing is stored larger than it is meant to be shown."""
        return max(round(min(self.files[figure.image.content][1].width * 96 / 25.4, 4096)), 1)


def _screens(document: Document, labels: Mapping[str, str], has_cover: bool) -> list[Screen]:
    """The e-book's files in reading order."""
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


def _contents(screens: list[Screen], labels: Mapping[str, str]) -> list[Entry]:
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
