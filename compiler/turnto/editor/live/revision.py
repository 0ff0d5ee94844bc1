"""The findings of `check_book`, kept check by check so that one section can be judged again.

A check of lines or of flow within a paragraph runs on the new section alone. A book-wide check runs
again only if what it can see of that section has changed. All the findings then go through a new
report in the usual order, which settles what is silenced and which paragraphs are faulty.
"""

from collections.abc import Callable, Iterable
from copy import copy
from itertools import chain

from turnto.checks import exits, likely_mistakes, links, names, routes, usage
from turnto.checks.mentions import Mention, find_mentions
from turnto.checks.ranges import Ranges
from turnto.checks.report import LINE_CHECKS, USAGE_CHECKS, Report
from turnto.checks.rules_files import rules_files
from turnto.checks.sections import Section
from turnto.checks.survey import Survey
from turnto.diagnostics import Diagnostic, Finding
from turnto.editor.live.book import LiveBook, Part
from turnto.editor.live.edges import Edges, KeptRoutes
from turnto.editor.live.excerpts import Excerpt
from turnto.editor.live.layout import Chosen, Layout
from turnto.editor.live.outlook import outlook_of
from turnto.editor.live.spelling import LastingSpeller, Linked
from turnto.model.operands import CHANGING_ROLES
from turnto.paper.dry_run import dry_run
from turnto.syntax import ast

Check = Callable[[Survey], Iterable[Finding]]

_FLOW_CHECKS = (exits.dead_ends, exits.lines_after_exits, likely_mistakes.empty_blocks)
_OF_THE_WHOLE = (rules_files, links.unknown_paragraphs, names.undefined_names)
_OWN_LINE_CHECKS = [each for each in LINE_CHECKS if each not in _OF_THE_WHOLE]


class Revision:
    def __init__(self, book: LiveBook) -> None:
        self.book = book
        self._survey = survey = Survey(book)
        self.layout = Layout(book, survey.sections)
        self._sections = sections = list(survey.sections)
        survey.sections = Chosen(self.layout, sections)
        self._declaring = find_mentions(book, Chosen(self.layout, []), survey.doubtful)
        self._mentions: dict[Section, list[Mention]] = {each: [] for each in sections}
        for mention in survey.mentions[len(self._declaring) :]:
            self._mentions[self.layout.at(mention.name.span)].append(mention)
        self._changers = _changers(survey.mentions)
        """As the book was first read, which is what every range of values rests on."""
        self._refused: dict[Section | None, set[str]] = {None: book.rules.refused}
        self._astray = set(filter(self._is_astray, sections))
        self._allowing = set(filter(_allows, sections))
        survey.speller = self._speller = LastingSpeller(survey.speller)
        spellers = survey.destinations.spellers
        self._spellers = {volume: LastingSpeller(each) for volume, each in spellers.items()}
        spellers.update(self._spellers)

        self._read = book.findings
        self._found: dict[Check, list[Finding]] = {each: [] for each in _FLOW_CHECKS}
        self._unjudged: dict[Check, set[Section]] = {each: set(sections) for each in _FLOW_CHECKS}
        self._is_edited = False
        self._usage: list[Finding] | None = None
        self._routes: tuple[list[Finding], list[Finding]] | None = None
        self._routes_rest_on: object = None
        self._edges: dict[Section, Edges] = {}
        self._unrehearsed: set[Section] | None = None
        """None unless the rest of the book is known to be sound."""

    def can_revise(self, section: Section, old: Excerpt, new: Excerpt) -> bool:
        """`old` is the section's last text, read as `new` was."""
        first_refused = self._refused[None] & self.book.names.keys()
        clashes = (self.layout.at(each.span) for each in self._survey.pins.findings)
        return (
            old.footing == new.footing
            and old.part.rules.refused & first_refused <= new.part.rules.refused
            and not (section in clashes and ast.Secret in section.kinds)
            and not (self.book.stubs and self._survey.pins.findings)
        )

    def revise(self, section: Section, excerpt: Excerpt) -> bool:
        """False if the change reaches too far, after which nothing here can be used."""
        survey, book = self._survey, self.book
        before = outlook_of(survey, section, self._mentions[section])
        assert section.heading is not None
        book.exchange(self.layout.slots[section].file, section.heading, excerpt.heading)
        # In place, because the survey knows sections by identity.
        Section.__init__(section, excerpt.heading, excerpt.heading.body)
        self._is_edited = True
        alone = Chosen(self.layout, [section])
        mentions = self._mentions[section] = find_mentions(excerpt.part, alone, survey.doubtful)
        survey.mentions = [*self._declaring, *chain.from_iterable(self._mentions.values())]
        after = outlook_of(survey, section, mentions)
        refused = excerpt.part.rules.refused
        if after.names != before.names or refused != self._refused.get(section, set()):
            if self._ranges_have_moved():
                return False
            self._refused[section] = refused
            book.rules.refused = set().union(*self._refused.values())
            self._speller.begin_again({each.name.key for each in survey.mentions})
            self._usage = None
        if after.links != before.links:
            self._relink(section)
        if self._unrehearsed is not None and after.wording not in (None, before.wording):
            self._unrehearsed.add(section)
        (self._allowing.add if _allows(section) else self._allowing.discard)(section)
        self._replace_findings(section, excerpt)
        return True

    def diagnostics(self, language: str) -> list[Diagnostic]:
        survey, book = self._survey, self.book
        report = self._report(language)
        report.add(self._read)
        if not any(each.code == "empty-book" for each in self._read):
            survey.faulty.update(survey.sections.at(each.span) for each in book.duplicates)
            report.add(survey.pins.findings)
            for check in LINE_CHECKS:
                report.add(self._of_lines(check))
            report.add(self._of_usage())
            report.add(self._of_flow(exits.dead_ends))
            self._add_routes(report)
        if not any(each.severity == "error" for each in report.diagnostics):
            report.add(self._rehearse())
        return report.in_order()

    def _report(self, language: str) -> Report:
        self._survey.faulty.clear()
        self._survey.dead_ends.clear()
        view = self._view(self._allowing)
        view.book = Part(self.book, self.book.files)
        view.book.origin = self.layout if self._is_edited else None
        return Report(view, language)

    def _of_lines(self, check: Check) -> list[Finding]:
        """A misspelt name's hint depends on all the other names, so these two are never kept."""
        if check is links.unknown_paragraphs:
            return list(check(self._view(self._astray)))
        if check is names.undefined_names or check not in self._found:
            self._found[check] = list(check(self._survey))
        return self._found[check]

    def _of_usage(self) -> list[Finding]:
        if self._usage is None:
            uses = usage.find_uses(self._survey)
            self._usage = [finding for check in USAGE_CHECKS for finding in check(uses)]
        return self._usage

    def _of_flow(self, check: Check) -> list[Finding]:
        """A paragraph is judged when it is first free of errors."""
        faulty = self._survey.faulty
        if due := self._unjudged[check] - faulty:
            self._unjudged[check] -= due
            view = self._view(due)
            if self._is_edited and check is exits.dead_ends:
                view.ranges = self._ranges(view)
            self._found[check] += check(view)
        return [each for each in self._found[check] if self.layout.at(each.span) not in faulty]

    def _add_routes(self, report: Report) -> None:
        survey = self._survey
        rest_on = survey.faulty.copy(), survey.dead_ends.copy()
        if self._routes is None or rest_on != self._routes_rest_on:
            graph = KeptRoutes(survey, self._edges, self._astray)
            report.add(returns := list(routes.returns_without_detours(graph)))
            lost = [
                *routes.unreachable_paragraphs(graph),
                *routes.paragraphs_with_no_way_out(graph),
            ]
            self._routes, self._routes_rest_on = (returns, lost), rest_on
        else:
            report.add(self._routes[0])
        report.add(self._of_flow(exits.lines_after_exits))
        report.add(self._of_flow(likely_mistakes.empty_blocks))
        report.add(self._routes[1])

    def _rehearse(self) -> list[Finding]:
        if self._unrehearsed is not None:
            due = {each.paragraph for each in self._unrehearsed if each.paragraph}
            among = [each for each in self.book.paragraphs.values() if each in due] if due else []
            if not self._unrehearsed or not any(dry_run(self.book, among)):
                self._unrehearsed.clear()
                return []
        found = list(dry_run(self.book))
        self._unrehearsed = None if found else set()
        return found

    def _replace_findings(self, section: Section, excerpt: Excerpt) -> None:
        def is_elsewhere(finding: Finding) -> bool:
            return self.layout.at(finding.span) is not section

        kept = (e for e in self._read if is_elsewhere(e) or e.code == "duplicate-paragraph")
        self._read = [*excerpt.part.findings, *kept]
        view = self._view({section})
        view.book, view.mentions = excerpt.part, self._mentions[section]
        view.ranges = self._ranges(view)
        for check in _OWN_LINE_CHECKS:
            own = (each for each in check(view) if not is_elsewhere(each))
            self._found[check] = [*filter(is_elsewhere, self._found[check]), *own]
        for check in _FLOW_CHECKS:
            self._found[check] = [*filter(is_elsewhere, self._found[check])]
            self._unjudged[check].add(section)
        if self._usage and not all(map(is_elsewhere, self._usage)):
            self._usage = None
        # The other findings about routes are at headings, which stay as they were.
        if self._routes and not all(map(is_elsewhere, self._routes[0])):
            self._routes = None

    def _relink(self, section: Section) -> None:
        (self._astray.add if self._is_astray(section) else self._astray.discard)(section)
        self._routes = None
        self._edges.pop(section, None)
        for volume, speller in self._spellers.items():
            speller.begin_again(Linked(self._survey, volume.key))

    def _is_astray(self, section: Section) -> bool:
        return any(each.target.key not in self.book.paragraphs for each in section.references)

    def _ranges_have_moved(self) -> bool:
        """Whether a name that is counted with has become, or ceased to be, one that changes."""
        mentions = self._survey.mentions
        moved = _changers(mentions).keys() ^ self._changers.keys()
        return bool(moved) and any(
            each.role in ("number", "amount") and each.name.key in moved for each in mentions
        )

    def _ranges(self, view: Survey) -> Ranges:
        return Ranges(self.book, view.sections, list(self._changers.values()), view.doubtful)

    def _view(self, chosen: set[Section]) -> Survey:
        view = copy(self._survey)
        in_order = filter(chosen.__contains__, self._sections) if len(chosen) > 1 else chosen
        view.sections = Chosen(self.layout, list(in_order))
        return view


def _changers(mentions: list[Mention]) -> dict[str, Mention]:
    return {m.name.key: m for m in mentions if m.role in CHANGING_ROLES and m.meaning == "declared"}


def _allows(section: Section) -> bool:
    return ast.Allow in section.kinds
