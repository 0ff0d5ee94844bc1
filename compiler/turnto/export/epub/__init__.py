"""The printed document as an EPUB 3, with a file for each paragraph."""

import uuid

from turnto.export.archives import edition_date, xml_safe, zipped
from turnto.export.epub.screens import make_contents, make_screens
from turnto.export.epub.typefaces import font_file, licence_file, typefaces
from turnto.model.design import Design
from turnto.model.image import Image
from turnto.paper.document import Document, Figure
from turnto.paper.typography import typeset_string
from turnto.pictures.embedding import EBOOK, EBOOK_COVER, Raster, rasterised
from turnto.pictures.resizing import Target
from turnto.resources import catalogue, templates

_NAMESPACE = uuid.UUID("6f1c1f0e-6a0b-4d57-9d0c-3b7a52f4e8a1")


def render_epub(document: Document, design: Design) -> bytes:
    """Of a document that has been through `typeset`."""
    language = document.language
    wording = catalogue(language, "editions")
    labels = wording["label"]
    screens = make_screens(document, labels, has_cover=design.cover is not None)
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
        "contents": make_contents(screens, labels),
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
