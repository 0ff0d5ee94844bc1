"""Lays out a directed graph in layers, the same way every time, in nearly linear time.

Each group is laid out on its own, after Sugiyama, and the groups are packed into nested frames.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import isqrt, sqrt
from typing import NamedTuple

from turnto.graphs.layers import assign_rows, order_rows, place_nodes

HEIGHT = 26
"""Of every node."""
MARGIN = 30
"""Round a group, with room for the links that swing out."""
_ROW = 56
_GAP = 14
_LANE = 10
_HEADING = 26
_SHAPE = 1.4
"""The width to aim at, for a height of 1."""
_DENSEST = 4
_TALLEST = 40
"""A group with more rows than this may be cut into columns."""

Group = tuple[Hashable, ...]
Link = tuple[int, int]
_Segment = tuple[int, int, int]
"""Of a skyline: its left, its right and its level."""


class Node(NamedTuple):
    width: int
    group: Group = ()
    """The frames that it lies in, from the outermost."""


@dataclass
class Box:
    x: int
    y: int
    width: int
    height: int

    @property
    def centre(self) -> int:
        return self.x + self.width // 2


@dataclass
class Layout:
    width: int
    height: int
    boxes: list[Box]
    frames: dict[Group, Box]
    lanes: dict[Link, list[Box]]
    """For a link that has a way cleared for it, its place in each row between, from the top."""


@dataclass
class _Block:
    """Boxes that move together."""

    width: int
    height: int
    boxes: list[Box]
    frame: Box | None = None


def lay_out(nodes: Sequence[Node], links: Iterable[Link], starts: Sequence[int] = ()) -> Layout:
    """Links and starts are indices into `nodes`."""
    layout = Layout(0, 0, [Box(0, 0, each.width, HEIGHT) for each in nodes], {}, {})
    members, within = defaultdict(list), defaultdict(list)
    entries: dict[Group, list[int]] = defaultdict(list)
    for index, node in enumerate(nodes):
        members[node.group].append(index)
    for index in starts:
        entries[nodes[index].group].append(index)
    for source, target in dict.fromkeys(links):
        if nodes[source].group != nodes[target].group:
            entries[nodes[target].group].append(target)
        elif source != target:
            within[nodes[source].group].append((source, target))
    columns = {
        group: _columns(its, _main_links(within[group], len(its)), entries[group], layout)
        for group, its in members.items()
    }
    whole = _nest((), columns, layout)
    layout.width, layout.height = whole.width, whole.height
    return layout


def _main_links(links: list[Link], nodes: int) -> list[Link]:
    """Where nearly everything leads everywhere, as on a game board, few links say anything."""
    if len(links) <= _DENSEST * nodes:
        return links
    ways_out = Counter(source for source, _ in links)
    first_way_in = {target: source for source, target in reversed(links)}
    return [(a, b) for a, b in links if ways_out[a] <= _DENSEST or first_way_in[b] == a]


def _columns(
    members: list[int], links: list[Link], entries: list[int], layout: Layout
) -> list[_Block]:
    local = {node: index for index, node in enumerate(members)}
    successors: list[list[int]] = [[] for _ in members]
    for source, target in links:
        successors[local[source]].append(local[target])
    row_of = assign_rows(successors, [local[each] for each in entries])
    boxes = [layout.boxes[each] for each in members]
    height = _column_height(row_of)
    above: list[list[int]] = [[] for _ in members]
    below: list[list[int]] = [[] for _ in members]

    def span(link: Link) -> int:
        return abs(row_of[local[link[0]]] - row_of[local[link[1]]])

    # A lane for every link could take quadratic time and room, so the longest go without.
    spare, most_abreast = 3 * len(members) + 100, 20 + isqrt(len(members))
    abreast = Counter[int]()
    for link in sorted(filter(span, links), key=span):
        top, bottom = sorted((local[each] for each in link), key=row_of.__getitem__)
        between = range(row_of[top] + 1, row_of[bottom])
        if row_of[top] // height != row_of[bottom] // height or len(between) > spare:
            continue
        if any(abreast[row] >= most_abreast for row in between):
            continue
        abreast.update(between)
        spare -= len(between)
        lane = layout.lanes[link] = [Box(0, 0, 0, HEIGHT) for _ in between]
        chain = [top, *range(len(boxes), len(boxes) + len(lane)), bottom]
        boxes += lane
        row_of += between
        above += ([] for _ in lane)
        below += ([] for _ in lane)
        for upper, lower in pairwise(chain):
            below[upper].append(lower)
            above[lower].append(upper)

    rows: list[list[int]] = [[] for _ in range(max(row_of) + 1)]
    for node, row in enumerate(row_of):
        rows[row].append(node)
    rows = order_rows(rows, above, below)
    centres = place_nodes(
        rows, above, below, [box.width + _GAP if box.width else _LANE for box in boxes]
    )
    for box, centre, row in zip(boxes, centres, row_of, strict=True):
        box.x, box.y = round(centre - box.width / 2), row % height * _ROW
    return [
        _with_margin([boxes[node] for row in rows[first : first + height] for node in row])
        for first in range(0, len(rows), height)
    ]


def _column_height(row_of: list[int]) -> int:
    """In rows. A long, thin story is cut into columns, as a newspaper would be."""
    rows = max(row_of) + 1
    width = len(row_of) / rows * 200 + 2 * MARGIN
    columns = max(1, round(sqrt(_SHAPE * rows * _ROW / width))) if rows > _TALLEST else 1
    return -(-rows // columns)


def _with_margin(boxes: list[Box]) -> _Block:
    left = min(box.x for box in boxes)
    _move(boxes, MARGIN - left, MARGIN)
    right = max(box.x + box.width for box in boxes)
    return _Block(right + MARGIN, max(box.y for box in boxes) + HEIGHT + MARGIN, boxes)


def _nest(group: Group, columns: dict[Group, list[_Block]], layout: Layout) -> _Block:
    inner: dict[Group, dict[Group, list[_Block]]] = defaultdict(dict)
    for key, its in columns.items():
        if key != group:
            inner[key[: len(group) + 1]][key] = its
    blocks = [*columns.get(group, ()), *(_nest(key, its, layout) for key, its in inner.items())]
    block = _packed(blocks, _GAP if inner else 0)
    if group:
        _move(block.boxes, 0, _HEADING)
        block.height += _HEADING
        block.frame = layout.frames[group] = Box(0, 0, block.width, block.height)
        block.boxes.append(block.frame)
    return block


def _packed(blocks: list[_Block], gap: int) -> _Block:
    """At whichever width lets the whole be shown largest, and then wastes least."""
    side = sqrt(sum((each.width + gap) * (each.height + gap) for each in blocks))
    tries = (_stacked(blocks, gap, side * tenths / 10) for tenths in range(7, 31))
    width, height, corners = min(
        tries, key=lambda each: (max(each[0], each[1] * _SHAPE), each[0] * each[1])
    )
    # Each frame reaches down to whatever is below it.
    below = [(0, width, height)]
    for block, (x, y) in zip(reversed(blocks), reversed(corners), strict=True):
        _move(block.boxes, x, y)
        right = x + block.width + gap
        if block.frame:
            block.frame.height = min(_levels(below, x, right)) - gap - y
        below = _covered(below, (x, right, y))
    return _Block(width, height, [box for block in blocks for box in block.boxes])


def _stacked(
    blocks: list[_Block], gap: int, limit: float
) -> tuple[int, int, list[tuple[int, int]]]:
    """Each block in turn goes as high as it can, and then as far left."""
    skyline, width, height, corners = [(gap, 10**9, gap)], 1, 1, []
    for block in blocks:
        room = block.width + gap
        lefts = (left for left, _, _ in skyline if left == gap or left + block.width <= limit)
        y, x = min((max(_levels(skyline, left, left + room)), left) for left in lefts)
        corners.append((x, y))
        skyline = _covered(skyline, (x, x + room, y + block.height + gap))
        width, height = max(width, x + room), max(height, y + block.height + gap)
    return width, height, corners


def _levels(skyline: list[_Segment], left: int, right: int) -> list[int]:
    return [level for start, end, level in skyline if start < right and end > left]


def _covered(skyline: list[_Segment], new: _Segment) -> list[_Segment]:
    before = [(start, min(end, new[0]), level) for start, end, level in skyline if start < new[0]]
    after = [(max(start, new[1]), end, level) for start, end, level in skyline if end > new[1]]
    return [*before, new, *after]


def _move(boxes: list[Box], right: int, down: int) -> None:
    for box in boxes:
        box.x += right
        box.y += down
