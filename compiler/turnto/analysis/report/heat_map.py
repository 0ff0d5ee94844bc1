"""The map, with what befell the readers in each paragraph and on each link."""

from bisect import bisect_right
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from math import ceil
from typing import NamedTuple

from turnto.analysis.playtest.result import Endings, Playtest
from turnto.graphs.drawing import Curve, Drawing, Shape

_PERCENTS = (0, 1, 5, 20, 50)
"""Where each of the five shades begins."""


class Scale:
    """Shade 0 is for none at all."""

    def __init__(self, most: int) -> None:
        self.floors = [max(1, ceil(most * each / 100)) for each in _PERCENTS]

    def shade(self, count: int) -> int:
        return bisect_right(self.floors, count)

    def legend(self) -> list[tuple[int, int]]:
        """The shades that some count can have, each with its least."""
        return [(self.shade(each), each) for each in dict.fromkeys(self.floors)]


@dataclass
class Node:
    shape: Shape
    anchor: str
    readers: int = 0
    endings: Endings = field(default_factory=dict)
    doomed: int = 0
    """Those who died in the next paragraph, if that kills most who enter it."""
    onward: list[tuple[str, int]] = field(default_factory=list)
    ways_out: str = ""
    ways_in: str = ""

    @property
    def deaths(self) -> int:
        return self.endings.get("death", 0) + self.doomed


class LinkGroup(NamedTuple):
    """Links that look alike are one path, which keeps a large map quick to draw."""

    traffic: int
    deaths: int
    is_far: bool
    lines: str
    heads: str


class HeatMap:
    def __init__(self, drawing: Drawing, playtest: Playtest | None) -> None:
        self.drawing = drawing
        self.nodes = {
            shape.name: Node(shape, f"p{place}") for place, shape in enumerate(drawing.shapes)
        }
        self._taken = playtest.links if playtest else {}
        self._last_steps: Counter[tuple[str, str]] = Counter()
        if playtest:
            self._count(playtest)
        self.traffic = Scale(playtest.runs if playtest else 1)
        self.deaths = Scale(max((each.deaths for each in self.nodes.values()), default=0))
        for (source, target), curve in drawing.curves.items():
            self.nodes[source].ways_out += curve.line
            self.nodes[target].ways_in += curve.line

    def _count(self, playtest: Playtest) -> None:
        for name, node in self.nodes.items():
            node.endings = playtest.last_paragraphs.get(name, {})
            # A place in a planned book has no count of visits, but whoever enters it ends there.
            node.readers = playtest.visits.get(name, sum(node.endings.values()))
        for (source, target), readers in sorted(self._taken.items(), key=lambda each: -each[1]):
            self.nodes[source].onward.append((target, readers))
        for each in playtest.deadliest:
            for source, count in each.came_from.items():
                self._last_steps[source, each.paragraph] = count
                if 2 * each.deaths > each.readers and source != each.paragraph:
                    self.nodes[source].doomed += count

    def link_groups(self) -> list[LinkGroup]:
        """The faintest first, so that the busiest lie on top."""
        alike: dict[tuple[int, int, bool], list[Curve]] = defaultdict(list)
        for link, curve in self.drawing.curves.items():
            traffic = self.traffic.shade(self._taken.get(link, 0))
            alike[traffic, self.deaths.shade(self._last_steps[link]), curve.is_far].append(curve)
        return [
            LinkGroup(*look, "".join(each.line for each in its), "".join(each.head for each in its))
            for look, its in sorted(alike.items())
        ]
