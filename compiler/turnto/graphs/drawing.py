"""A book's map as shapes, for `graph --format svg` and for the report."""

import re
import unicodedata
from dataclasses import dataclass
from typing import NamedTuple

from turnto.graphs.curves import Curve, trace
from turnto.graphs.graph import Graph
from turnto.graphs.layout import Box, Node, lay_out
from turnto.resources import templates

_LETTER = 7.3
"""The width of a letter of the monospaced labels."""
_LONGEST_LABEL = 18
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class Shape(NamedTuple):
    name: str
    number: int | None
    label: str
    box: Box
    ending: str | None
    is_start: bool
    is_planned: bool


class Frame(NamedTuple):
    title: str
    box: Box
    is_outermost: bool


@dataclass(frozen=True)
class Drawing:
    width: int
    height: int
    frames: list[Frame]
    shapes: list[Shape]
    curves: dict[tuple[str, str], Curve]

    @property
    def far_opacity(self) -> float:
        """The more links there are that cut across the page, the fainter each must be."""
        far = sum(each.is_far for each in self.curves.values())
        return round(max(0.1, min(0.6, 60 / (far + 1))), 2)


def draw(graph: Graph, *, numbered: bool = True) -> Drawing:
    numbers = {**graph.numbers, **graph.planned}
    index = {name: place for place, name in enumerate(numbers)}
    labels = [_label(name, number if numbered else None) for name, number in numbers.items()]
    nodes = [
        Node(max(44, round(_width(label) * _LETTER) + 18), graph.parts.get(name, ()))
        for name, label in zip(numbers, labels, strict=True)
    ]
    links = [(index[source], index[target]) for source, target in graph.links]
    layout = lay_out(nodes, links, [index[name] for name in graph.starts if name in index])
    titles = {
        each[: depth + 1]: part.title
        for each in graph.parts.values()
        for depth, part in enumerate(each)
    }
    frames = [
        Frame(_cut(titles[group], box.width // 9 - 3), box, len(group) == 1)
        for group in titles
        if (box := layout.frames.get(group))
    ]
    shapes = [
        Shape(
            name,
            number,
            label,
            box,
            graph.endings.get(name),
            name in graph.starts,
            name in graph.planned,
        )
        for (name, number), label, box in zip(numbers.items(), labels, layout.boxes, strict=True)
    ]
    curves = dict(zip(graph.links, trace(layout, links), strict=True))
    return Drawing(layout.width, layout.height, frames, shapes, curves)


def render_svg(graph: Graph) -> str:
    svg = (
        templates().get_template("report/graph.svg").render(title=graph.title, drawing=draw(graph))
    )
    return _NOT_XML.sub(" ", svg)


def _label(name: str, number: int | None) -> str:
    # The frame says which book it is in.
    bare = name.rpartition("/")[2]
    label = _cut(bare, _LONGEST_LABEL)
    return label if number is None or str(number) == bare else f"{number} {label}"


def _cut(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"


def _width(text: str) -> int:
    return len(text) + sum(unicodedata.east_asian_width(letter) in "WF" for letter in text)
