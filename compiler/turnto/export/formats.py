"""The formats that `build` writes, all from one numbering. Each imports what it alone needs."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from turnto.diagnostics import Diagnostic
from turnto.files.guard import Folder
from turnto.files.output import write_files
from turnto.model.book import Book, Volume
from turnto.model.design import THEMES, Design
from turnto.model.numbering.shuffle import number_paragraphs

if TYPE_CHECKING:
    from turnto.export.pdf.inspection import Remark
    from turnto.paper.document import Document

_Files = dict[str, bytes]
"""By name, without the suffix."""


@dataclass(frozen=True)
class PrintWarning:
    """What only the finished pages can show. None of it stops a build, even a strict one."""

    code: str
    file: str
    """The name of the PDF."""
    message: str
    links: tuple[tuple[int, int], ...] = ()
    """For `same-spread`: the number that each link is in, and the one that it leads to."""

    def to_json(self) -> dict[str, Any]:
        links = [{"from": source, "to": target} for source, target in self.links]
        return {"code": self.code, "file": self.file, "message": self.message, "links": links}


@dataclass(frozen=True)
class BuildOptions:
    """How a book is to be built, beyond its formats."""

    seed: int = 0
    theme: str | None = None
    proof: bool = False
    diagnostics: Sequence[Diagnostic] = ()
    """For the margins of a proof copy."""
    language: str | None = None
    """Of the warnings."""
    warn: Callable[[PrintWarning], None] | None = None
    progress: Callable[[str, int], None] | None = None
    """Is told the name of a PDF, and how many of its pages are set."""
    jobs: int | None = 1
    """How many PDFs of a series to set at once. `None` is one for each core."""


class _Edition:
    def __init__(self, book: Book, options: BuildOptions) -> None:
        self.book = book
        self.options = options
        self.numbers = number_paragraphs(book, options.seed)
        self.warnings: list[PrintWarning] = []
        self._documents: dict[Volume, Document] = {}

    def pdf(self) -> _Files:
        from turnto.export.pdf.series import PdfJob, render_pdfs

        if self.options.proof:
            return self._proof()
        volumes, files = list(self._volumes()), {}
        pdfs = [
            PdfJob(f"{stem}.pdf", self._document(volume), self._design(volume))
            for stem, volume in volumes
        ]
        printed = render_pdfs(pdfs, self.options.jobs, self.options.progress)
        for (stem, volume), (pdf, remarks) in zip(volumes, printed, strict=True):
            files[stem] = pdf
            self._warn_of(remarks, f"{stem}.pdf", volume)
        return files

    def epub(self) -> _Files:
        from turnto.export.epub import render_epub

        return self._each_volume(render_epub)

    def docx(self) -> _Files:
        from turnto.export.docx.package import render_docx

        return self._each_volume(render_docx)

    def html(self) -> _Files:
        from turnto.codegen.bundle import make_bundle, with_pictures
        from turnto.export.html import encoded_html

        bundle = with_pictures(make_bundle(self.book, self.numbers, is_walked=False), self.book)
        return {self.book.name: encoded_html(bundle)}

    def json(self) -> _Files:
        from turnto.codegen.bundle import bundle_json

        return {self.book.name: bundle_json(self.book, self.numbers)}

    def _warn_of(self, remarks: list[Remark], name: str, volume: Volume) -> None:
        language = self.options.language or self.book.language
        self.warnings += dict.fromkeys(
            PrintWarning(code, name, message.render(language), links)
            for code, message, links in remarks
            if code != "same-spread" or volume.numbering.order == "shuffled"
        )

    def _proof(self) -> _Files:
        from turnto.export.pdf.proof_copy import render_proof

        diagnostics, files = list(self.options.diagnostics), {}
        for stem, volume in self._volumes():
            if self.options.progress:
                self.options.progress(f"{stem}-proof.pdf", 0)
            files[f"{stem}-proof"] = render_proof(self.book, self.numbers, volume, diagnostics)
        return files

    def _each_volume(self, render: Callable[[Document, Design], bytes]) -> _Files:
        return {
            stem: render(self._document(volume), self._design(volume))
            for stem, volume in self._volumes()
        }

    def _volumes(self) -> Iterator[tuple[str, Volume]]:
        written = (volume for volume in self.book.volumes if not volume.unwritten)
        return ((volume.folder or self.book.name, volume) for volume in written)

    def _design(self, volume: Volume) -> Design:
        return replace(volume.design, theme=self.options.theme or volume.design.theme)

    def _document(self, volume: Volume) -> Document:
        from turnto.paper.assembly import make_document
        from turnto.paper.typography import typeset

        if volume not in self._documents:
            self._documents[volume] = typeset(make_document(self.book, self.numbers, volume))
        return self._documents[volume]


FORMATS: dict[str, Callable[[_Edition], _Files]] = {
    "pdf": _Edition.pdf,
    "html": _Edition.html,
    "json": _Edition.json,
    "epub": _Edition.epub,
    "docx": _Edition.docx,
}
DEFAULT_FORMATS = ("pdf", "html", "json")
DEFAULT_FOLDER = Path("dist")


def write_book(
    book: Book, formats: Iterable[str] | None, out: Path | None, options: BuildOptions
) -> list[Path]:
    """If the user named no `out`, the book may hold links there to have other files replaced."""
    folder = out or DEFAULT_FOLDER
    files, warnings = render_book(book, formats, options)
    for name in () if out else files:
        Folder(Path(book.folder)).refuse_leaving(folder / name)
    write_files({folder / name: data for name, data in files.items()})
    if options.warn:
        for warning in warnings:
            options.warn(warning)
    return [folder / name for name in files]


def render_book(
    book: Book, formats: Iterable[str] | None, options: BuildOptions
) -> tuple[dict[str, bytes], list[PrintWarning]]:
    """Each file by its name. The book must be free of errors. A proof copy replaces the PDF."""
    if formats is None:
        formats = () if options.proof else DEFAULT_FORMATS
    names = [name.strip().lower() for name in formats]
    wanted = list(dict.fromkeys([*names, "pdf"] if options.proof else names))
    for name in wanted:
        if name not in FORMATS:
            raise ValueError(f"format must be one of {', '.join(FORMATS)}, not {name!r}")
    if options.theme not in (None, *THEMES):
        raise ValueError(f"theme must be one of {', '.join(THEMES)}, not {options.theme!r}")
    edition = _Edition(book, options)
    files = {
        f"{stem}.{name}": data for name in wanted for stem, data in FORMATS[name](edition).items()
    }
    return files, edition.warnings
