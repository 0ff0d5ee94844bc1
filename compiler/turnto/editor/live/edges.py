"""The book's graph, from edges that are kept section by section."""

from collections.abc import Hashable

from turnto.checks.routes import Edge, Routes
from turnto.checks.sections import Section
from turnto.checks.survey import Survey

Edges = tuple[list[Edge], list[Edge]]
"""A section's links and its detours."""


class KeptRoutes(Routes):
    """Where a section's links lead depends on no other section, unless one is misspelt."""

    def __init__(self, survey: Survey, kept: dict[Section, Edges], astray: set[Section]) -> None:
        self._kept, self._astray = kept, astray
        super().__init__(survey)

    def _add_edges(self, source: Hashable, section: Section) -> None:
        if edges := self._kept.get(section):
            self.links += edges[0]
            self.detours += edges[1]
            return
        links, detours = len(self.links), len(self.detours)
        super()._add_edges(source, section)
        if section not in self._astray:
            self._kept[section] = self.links[links:], self.detours[detours:]
