"""A book's map as shapes and SVG paths, for `graph --format svg`, the report and the IDE."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import hypot
from typing import NamedTuple

from turnto.graphs.graph import Graph
from turnto.graphs.layout import HEIGHT, Box, Layout, Link, Node, lay_out
from turnto.resources import templates

_HEAD = 7
_SWING = 26

_End = tuple[Link, bool]
"""A link, and whether this is where it arrives."""
_LETTER = 7.3
"""The width of a letter of the monospaced labels."""
_LONGEST_LABEL = 18
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class Curve(NamedTuple):
    line: str
    head: str
    is_far: bool
    """It has no lane of its own, and may pass behind other nodes."""


def trace(layout: Layout, links: Sequence[Link]) -> list[Curve]:
    ports = _ports(layout, [each for each in links if each[0] != each[1]])
    return [
        _loop(layout.boxes[link[0]]) if link[0] == link[1] else _curve(layout, link, ports)
        for link in links
    ]


def _ports(layout: Layout, links: list[Link]) -> dict[_End, tuple[int, int, int]]:
    """Where each end meets its node, and which way it faces: 1 for down, -1 for up.

    The ends on one side are spread along it, in the order of where they are heading.
    """
    sides: dict[tuple[int, int], list[tuple[int, int, _End]]] = defaultdict(list)
    for link in links:
        for arrives in (False, True):
            own, other = layout.boxes[link[arrives]], layout.boxes[link[not arrives]]
            facing = 1 if other.y > own.y or (other.y == own.y and link[0] < link[1]) else -1
            lane = layout.lanes.get(link)
            heading = lane[0 if facing > 0 else -1] if lane else other
            sides[link[arrives], facing].append(
                (heading.centre, link[not arrives], (link, arrives))
            )
    ports = {}
    for (node, facing), ends in sides.items():
        box = layout.boxes[node]
        step = min(14, (box.width - 16) / len(ends))
        for place, (_, _, end) in enumerate(sorted(ends)):
            x = round(box.centre + (place - (len(ends) - 1) / 2) * step)
            ports[end] = x, box.y + (HEIGHT if facing > 0 else 0), facing
    return ports


def _curve(layout: Layout, link: Link, ports: dict[_End, tuple[int, int, int]]) -> Curve:
    (x, y, way), (last_x, tip, facing) = ports[link, False], ports[link, True]
    last_y = tip + facing * _HEAD
    line = f"M{x} {y}"
    for box in layout.lanes.get(link, [])[::way]:
        near, far = (box.y, box.y + HEIGHT)[::way]
        middle = (y + near) // 2
        line += f"V{far}" if box.x == x else f"C{x} {middle} {box.x} {middle} {box.x} {near}V{far}"
        x, y = box.x, far
    is_far = link not in layout.lanes
    pull = abs(last_y - y) // 2
    if way == facing:
        pull = _SWING
    elif is_far:
        pull = max(pull // 2, min(round(hypot(last_x - x, last_y - y) / 5), 2 * _SWING))
    line += f"C{x} {y + way * pull} {last_x} {last_y + facing * pull} {last_x} {last_y}"
    return Curve(line, f"M{last_x} {tip}l4 {facing * _HEAD}h-8z", is_far)


def _loop(box: Box) -> Curve:
    right, top = box.x + box.width, box.y
    line = f"M{right} {top + 13}c16 0 12-28-4-28q-8 0-8 8"
    return Curve(line, f"M{right - 12} {top}l4-{_HEAD}h-8z", False)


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
