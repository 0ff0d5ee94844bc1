"""A manuscript as a book, whose findings point into the manuscript and speak in its terms."""

from dataclasses import replace
from pathlib import Path

from turnto.diagnostics import Diagnostic, Finding
from turnto.files.faults import Faults
from turnto.files.loading import book_of_one_story, read_settings
from turnto.files.pictures import load_pictures, media_type_of
from turnto.files.size_limits import Bulk
from turnto.files.sources import Sources
from turnto.importing.convert import book_name
from turnto.importing.output import STORY, Output
from turnto.messages import Message
from turnto.model.assembly import Styler
from turnto.model.book import Book, Volume
from turnto.model.image import Image
from turnto.model.style.house import HouseStyle

_OWN_HINTS = ("unknown-paragraph", "duplicate-paragraph", "unreachable-paragraph", "no-way-out")
"""Their usual hints speak of a syntax that this author has never seen."""


def load_import(output: Output, path: Path) -> Book:
    volume = Volume("", book_name(path))
    folder = path if path.is_dir() else path.parent
    levels, style = read_settings([volume], path, folder, Sources(), Faults())
    book = book_of(output, path, volume, style)
    book.levels = levels
    if not (output.enforcement and output.enforcement.folder):
        book.folder = "" if folder == Path() else str(folder)
    return book


def book_of(
    output: Output, path: Path, volume: Volume | None = None, style: Styler = HouseStyle
) -> Book:
    volume, text = volume or Volume("", book_name(path)), Bulk().add(output.text, path)
    folder = output.enforcement.folder if output.enforcement else None
    book = book_of_one_story(volume, STORY, text, folder, Sources(), style)
    book.origin = _FindingMapper(output, path)
    for line, each in output.doubts:
        book.findings.append(
            replace(each, span=book.files[0].layout.span_at(line, 1, each.span.length))
        )
    return with_pictures(book, output)


def with_pictures(book: Book, output: Output) -> Book:
    images = {
        name: Image(name, media_type_of(data, Path(name).suffix) or "", data)
        for name, data in output.pictures.items()
    }
    load_pictures(
        book, lambda _, name, __: images.get(name, Message("files.picture-missing", path=name))
    )
    return book


class _FindingMapper:
    def __init__(self, output: Output, path: Path) -> None:
        self._output, self._path = output, path
        self.assumed = output.enforcement.assumed if output.enforcement else []

    def reworded(self, finding: Finding) -> Finding:
        if finding.code == "unknown-paragraph" and finding.name in self._output.dead_links:
            message, hint = self._output.dead_links[finding.name]
            return replace(finding, message=message, hint=hint)
        if finding.code == "duplicate-paragraph":
            first = self._output.origin_of(int(str(finding.message.values["line"])), 1)
            message = Message("importing.twice", name=finding.name, line=first.line)
            finding = replace(finding, message=message)
        if finding.code in _OWN_HINTS and not (
            finding.hint and finding.hint.key.endswith(("mean", "unreachable"))
        ):
            return replace(finding, hint=Message(f"importing.mend-{finding.code}"))
        return finding

    def place(self, line: int) -> tuple[str, int]:
        origin = self._output.origin_of(line, 1)
        return str(self._path / origin.file), origin.line

    def placed(self, diagnostic: Diagnostic) -> Diagnostic:
        if diagnostic.file.endswith(".rules"):
            return diagnostic
        line, text, column, length, file = self._output.origin_of(
            diagnostic.line, diagnostic.column, diagnostic.length
        )
        path = str(self._path / file)
        return replace(
            diagnostic, file=path, line=line, column=column, length=length, source_line=text
        )
