"""Findings at their levels, in words, and in the order of their places."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from turnto.checks.levels import Levels
from turnto.checks.rules_files import follows_from_rules
from turnto.diagnostics import Diagnostic, Finding, Severity, Span
from turnto.messages import Message
from turnto.model.book import Book


class Report:
    def __init__(self, book: Book, language: str, earlier: Iterable[Diagnostic] = ()) -> None:
        self._book, self._language = book, language
        names = [each.path for each in book.files] + [each.path for each in book.rules.files]
        self._paths = {name: str(Path(book.folder, name)) for name in names}
        self.levels = Levels(book)
        self.diagnostics = dict.fromkeys(earlier)

    def in_order(self) -> list[Diagnostic]:
        order = {path: place for place, path in enumerate(self._paths.values())}
        return sorted(
            self.diagnostics,
            key=lambda each: (order.get(each.file, 0), each.file, each.line, each.column),
        )

    def add(self, findings: Iterable[Finding]) -> list[Diagnostic]:
        """Gives those that are not silenced."""
        added = [
            self._diagnostic(each, level)
            for each in findings
            if (level := self.levels.of(each)) != "off"
            and not follows_from_rules(each, self._book.rules)
        ]
        self.diagnostics.update(dict.fromkeys(added))
        return added

    def _diagnostic(self, finding: Finding, severity: Severity) -> Diagnostic:
        book, span = self._book, finding.span
        section = book.summary_at(span)
        finding = replace(
            finding,
            message=self._with_line(finding.message),
            hint=finding.hint and self._with_line(finding.hint),
            paragraph=section.paragraph.name.full if section and section.paragraph else None,
        )
        finding = book.origin.reworded(finding) if book.origin else finding
        path, line = self._paths[span.file], book.line(span)
        diagnostic = Diagnostic.of(finding, severity, self._language, path, line)
        return book.origin.placed(diagnostic) if book.origin else diagnostic

    def _with_line(self, message: Message) -> Message:
        if isinstance(other := message.values.get("line"), Span):
            return Message(message.key, **message.values | {"line": self._book.line(other)})
        return message
