"""A checked book as a bundle."""

import base64
from collections import Counter
from collections.abc import Iterator
from itertools import count

from turnto.bundle import format as bundle
from turnto.export.code import CodeWriter, unique_key
from turnto.export.expressions import compile_expression
from turnto.export.numbering import Numbers
from turnto.export.wording.voice import Voice
from turnto.model.book import Book, Chapter, Image, Volume
from turnto.model.values import constant
from turnto.names import fold
from turnto.syntax import ast


def data_uri(image: Image) -> str:
    return f"data:{image.media_type};base64,{base64.b64encode(image.data).decode()}"


def make_bundle(book: Book, numbers: Numbers) -> bundle.Bundle:
    assert book.start is not None
    voice = Voice(book, numbers)
    chapters = {
        chapter: key for volume in book.volumes for chapter, key in _chapter_keys(volume).items()
    }
    whole: bundle.Bundle = {
        "format": bundle.FORMAT,
        "version": bundle.VERSION,
        "id": book.name,
        "title": book.title,
        "language": book.language,
        "variables": [_variable(declaration, voice, book) for declaration in book.names.values()],
        "books": [_volume(volume, chapters, book) for volume in book.volumes],
        "chapters": [_chapter(key, chapter, voice, book) for chapter, key in chapters.items()],
        "paragraphs": [
            _paragraph(paragraph, chapters.get(chapter), voice, book)
            for chapter in book.chapters
            for paragraph in chapter.paragraphs
        ],
        "pictures": {},
    }
    whole["paragraphs"] += _stubs(book, voice)
    if book.author:
        whole["author"] = book.author
    images = {image.name: image for image in book.images.values() if isinstance(image, Image)}
    pages = [page for chapter in whole["chapters"] for page in chapter["pages"]]
    for code in (*(page["code"] for page in pages), *(p["code"] for p in whole["paragraphs"])):
        for name in (operation["picture"] for operation in code if "picture" in operation):
            whole["pictures"].setdefault(name, data_uri(images[name]))
    return whole


def _chapter_keys(volume: Volume) -> dict[Chapter, str]:
    titles: Counter[str] = Counter()
    prefix = f"{fold(volume.folder)}/" if volume.folder else ""
    return {
        chapter: prefix + unique_key(fold(chapter.pages[0].title), titles)
        for chapter in volume.chapters
        if chapter.pages
    }


def _volume(volume: Volume, chapters: dict[Chapter, str], book: Book) -> bundle.Volume:
    compiled: bundle.Volume = {"id": fold(volume.folder) or book.name, "title": volume.title}
    if volume.start:
        compiled["start"] = volume.start.name.key
        first, last = volume.chapters[0], volume.chapters[-1]
        if first.pages:
            compiled["front"] = chapters[first]
        if not last.paragraphs:
            compiled["back"] = chapters[last]
    if not volume.entry:
        compiled["entry"] = False
    if volume.unwritten:
        compiled["planned"] = True
    return compiled


def _stubs(book: Book, voice: Voice) -> Iterator[bundle.Paragraph]:
    """To an interpreter, a place in a planned book is one more paragraph that ends the story."""
    for volume in book.volumes:
        stubs = {key: stub for key, stub in book.stubs.items() if book.volume_of(key) is volume}
        taken = {voice.numbers.get(key) for key in stubs}
        spare = (number for number in count(1) if number not in taken)
        for key, stub in stubs.items():
            yield {
                "id": key,
                "name": stub.name.full,
                "number": voice.numbers.get(key) or next(spare),
                "book": fold(volume.folder),
                "file": stub.span.file,
                "line": stub.span.line,
                "code": CodeWriter(book, voice).stub(volume),
            }


def _variable(declaration: ast.Declaration, voice: Voice, book: Book) -> bundle.Variable:
    key = declaration.name.key

    def compiled(value: ast.Expression | str | None) -> bundle.Expression:
        if value is None:
            return 0
        return ["start", key] if isinstance(value, str) else compile_expression(value, book.names)

    variable: bundle.Variable = {
        "id": key,
        "name": declaration.name.text,
        "kind": declaration.kind,
        "label": voice.quantities.noun(declaration.name).heading,
        "start": compiled(declaration.start),
        "min": compiled(declaration.minimum),
    }
    if declaration.kind in ("codeword", "flag"):
        variable["max"] = 1
    elif declaration.maximum is not None:
        variable["max"] = compiled(declaration.maximum)
    if declaration.attributes:
        variable["attributes"] = {
            name.key: constant(value) or 0 for name, value in declaration.attributes
        }
    return variable


def _chapter(key: str, chapter: Chapter, voice: Voice, book: Book) -> bundle.Chapter:
    pages: list[bundle.Page] = [
        {"title": page.title, "file": page.span.file, "code": CodeWriter(book, voice).page(page)}
        for page in chapter.pages
    ]
    return {"id": key, "pages": pages}


def _paragraph(
    paragraph: ast.Paragraph, chapter: str | None, voice: Voice, book: Book
) -> bundle.Paragraph:
    writer = CodeWriter(book, voice)
    compiled: bundle.Paragraph = {
        "id": paragraph.name.key,
        "name": paragraph.name.full,
        "number": voice.numbers[paragraph.name.key],
        "book": fold(paragraph.name.home) or book.name,
        "file": paragraph.span.file,
        "line": paragraph.span.line,
        "code": writer.paragraph(paragraph),
    }
    if paragraph.title:
        compiled["title"] = paragraph.title
    if chapter is not None:
        compiled["chapter"] = chapter
    if writer.boxes:
        compiled["boxes"] = writer.boxes
    return compiled
