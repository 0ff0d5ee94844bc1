"""A manuscript as a book, whose findings point into the manuscript and speak in its terms."""

from dataclasses import replace
from pathlib import Path

from turnto.diagnostics import Diagnostic, Finding, Span
from turnto.files.loading import add_settings
from turnto.files.pictures import media_type_of
from turnto.files.size_limits import Bulk
from turnto.files.sources import Sources
from turnto.importing.convert import book_name, convert
from turnto.importing.output import STORY, Output
from turnto.messages import Message
from turnto.model.assembly import gather_book
from turnto.model.book import Book
from turnto.model.image import Image
from turnto.model.rules.system import RuleSystem
from turnto.syntax import ast
from turnto.syntax.story import parse_story
from turnto.syntax.traversal import statements

_OWN_HINTS = ("unknown-paragraph", "duplicate-paragraph", "unreachable-paragraph", "no-way-out")
"""Their usual hints speak of a syntax that this author has never seen."""


def load_import(path: Path) -> Book:
    book = book_of(convert(path), path)
    add_settings(book, path, path if path.is_dir() else path.parent, Sources())
    return book


def book_of(output: Output, path: Path) -> Book:
    rules = RuleSystem()
    story = parse_story(STORY, Bulk().add(output.text, path), "", rules.commands)
    book = gather_book(book_name(path), [story], rules)
    book.origin = _FindingMapper(output, path)
    book.findings += output.doubts
    images = {
        name: Image(name, media_type_of(data, Path(name).suffix) or "", data)
        for name, data in output.pictures.items()
    }
    for section in book.sections:
        for each in statements(section.body):
            if isinstance(each, ast.Picture):
                missing = Message("files.picture-missing", path=each.path)
                book.images[each.span] = images.get(each.path, missing)
    return book


class _FindingMapper:
    def __init__(self, output: Output, path: Path) -> None:
        self._output, self._path = output, path

    def reworded(self, finding: Finding) -> Finding:
        if finding.code == "unknown-paragraph" and finding.name in self._output.dead_links:
            message, hint = self._output.dead_links[finding.name]
            return replace(finding, message=message, hint=hint)
        if finding.code == "duplicate-paragraph":
            first = self._output.origin_of(
                Span(STORY, int(str(finding.message.values["line"])), 1, 0)
            )
            message = Message("importing.twice", name=finding.name, line=first.line)
            finding = replace(finding, message=message)
        if finding.code in _OWN_HINTS and not (
            finding.hint and finding.hint.key.endswith(("mean", "unreachable"))
        ):
            return replace(finding, hint=Message(f"importing.mend-{finding.code}"))
        return finding

    def placed(self, diagnostic: Diagnostic, span: Span) -> Diagnostic:
        line, text, column, length, file = self._output.origin_of(span)
        path = str(self._path / file if file else self._path)
        return replace(
            diagnostic, file=path, line=line, column=column, length=length, source_line=text
        )
