"""All of a book's findings, in order and in words."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from turnto.checks import (
    commands,
    exits,
    likely_mistakes,
    links,
    names,
    rolls,
    routes,
    rule_calls,
    series,
    usage,
    values,
)
from turnto.checks.hidden_links import hidden_links
from turnto.checks.levels import Levels, bad_allowances
from turnto.checks.lookalikes import mixed_alphabets
from turnto.checks.rules_files import follows_from_rules, rules_files
from turnto.checks.silent_changes import silent_changes
from turnto.checks.survey import Survey
from turnto.checks.typed_numbers import typed_numbers
from turnto.diagnostics import SEVERITIES, Diagnostic, Finding
from turnto.model.book import Book
from turnto.syntax import ast
from turnto.syntax.gc import collector_paused
from turnto.syntax.rules import tree

LINE_CHECKS = (
    rules_files,
    rule_calls.wrong_outcomes,
    links.unknown_paragraphs,
    links.guards_on_printed_links,
    names.undefined_names,
    names.lets_of_declared_names,
    names.repeated_attributes,
    names.values_off_screen,
    names.wrong_kinds,
    commands.unknown_commands,
    commands.unknown_rules,
    commands.named_outcomes,
    commands.bad_pictures,
    values.impossible_arithmetic,
    values.negative_amounts,
    values.crossed_limits,
    values.changing_attributes,
    rolls.missing_outcomes,
    rolls.roll_gaps,
    rolls.roll_overlaps,
    bad_allowances,
    mixed_alphabets,
    typed_numbers,
    hidden_links,
    likely_mistakes.choices_as_prose,
    likely_mistakes.stale_conditions,
    silent_changes,
    names.same_labels,
    series.codeword_letters,
    series.rival_secrets,
)
USAGE_CHECKS = (
    usage.unused_declarations,
    usage.names_never_gained,
    usage.codewords_never_tested,
)


@collector_paused()
def check_book(
    book: Book,
    language: str | None = None,
    dry_run: Callable[[Book], Iterable[Finding]] | None = None,
) -> list[Diagnostic]:
    """In the order of files, lines and columns, and in the book's language unless one is given.

    `dry_run` finds what only running the rules can, and so is used only on a book with no errors.
    """
    survey = Survey(book)
    report = Report(survey, language or book.language)
    report.add(book.findings)
    if not any(finding.code == "empty-book" for finding in book.findings):
        _run_checks(survey, report)
    if dry_run and not any(each.severity == "error" for each in report.diagnostics):
        report.add(dry_run(book))
    return report.in_order()


def _run_checks(survey: Survey, report: "Report") -> None:
    """The order matters: a check of flow passes over paragraphs that have an error by then.

    `editor/live/revision.py` keeps to the same order.
    """
    # A duplicate of an unreadable heading has no finding of its own, and no place in the graph.
    survey.faulty.update(survey.sections.at(each.span) for each in survey.book.duplicates)
    report.add(survey.pins.findings)
    for check in LINE_CHECKS:
        report.add(check(survey))
    uses = usage.find_uses(survey)
    for check_usage in USAGE_CHECKS:
        report.add(check_usage(uses))
    graph = routes.Routes(survey)
    report.add(exits.dead_ends(survey))
    report.add(routes.returns_without_detours(graph))
    report.add(exits.lines_after_exits(survey))
    report.add(likely_mistakes.empty_blocks(survey))
    report.add(routes.unreachable_paragraphs(graph))
    report.add(routes.paragraphs_with_no_way_out(graph))


class Report:
    def __init__(self, survey: Survey, language: str) -> None:
        self._survey = survey
        self._language = language
        self._levels = Levels(survey)
        book = survey.book
        sources: list[ast.StoryFile | tree.RulesFile] = [*book.files, *book.rules.files]
        self.files = {
            file.path: (str(Path(book.folder, file.path)), file.lines) for file in sources
        }
        self.diagnostics: dict[Diagnostic, None] = {}

    @classmethod
    def after(cls, book: Book, language: str, checked: list[Diagnostic]) -> "Report":
        """For adding to what `check_book` has found."""
        report = cls(Survey(book), language)
        report.diagnostics = dict.fromkeys(checked)
        return report

    def in_order(self) -> list[Diagnostic]:
        order = {path: place for place, (path, _) in enumerate(self.files.values())}
        return sorted(
            self.diagnostics,
            key=lambda each: (order.get(each.file, 0), each.file, each.line, each.column),
        )

    def add(self, findings: Iterable[Finding]) -> list[Diagnostic]:
        """Gives those that are not silenced."""
        added = []
        # The list lets a check finish before its own findings mark any section as faulty.
        for finding in list(findings):
            span = finding.span
            section = self._survey.sections.at(span)
            if finding.code == "dead-end":
                self._survey.dead_ends.add(section)
            level = self._levels.of(finding.code, section, self._survey.book.volume_at(span))
            if level == "off":
                continue
            if level == SEVERITIES[finding.code] == "error":
                self._survey.faulty.add(section)
            if follows_from_rules(finding, self._survey.book):
                continue
            paragraph = section.paragraph.name.full if section.paragraph else None
            origin = self._survey.book.origin
            placed = replace(origin.reworded(finding) if origin else finding, paragraph=paragraph)
            diagnostic = Diagnostic.of(placed, level, self._language, *self.files[span.file])
            diagnostic = origin.placed(diagnostic, span) if origin else diagnostic
            self.diagnostics[diagnostic] = None
            added.append(diagnostic)
        return added
