"""The map: its layout, its search, and what it needs in the overview."""

from turnto.editor.map_data import loose_ends, paragraphs_saying
from turnto.graphs.drawing import trace
from turnto.graphs.graph import parts_of
from turnto.graphs.layout import Box, Layout, Link, Node, lay_out
from turnto.ide.query import BadQuery, Query, Route

_WIDEST = 1000
_DEEPEST = 2
"""A chapter of a book of a series."""


def chart(query: Query) -> object:
    """It travels with the overview, so that both tell of the same text."""
    snapshot = query.snapshot
    members: dict[tuple[tuple[int, str], ...], list[str]] = {}
    for key, parts in parts_of(snapshot.book).items():
        members.setdefault(parts, []).append(key)
    return {
        "groups": [{"parts": parts, "keys": keys} for parts, keys in members.items()],
        "looseEnds": [
            {
                "key": each.key,
                "name": each.name,
                "isPlanned": each.is_planned,
                "place": query.place(each.place),
                "sources": each.sources,
            }
            for each in loose_ends(snapshot)
        ],
    }


def _layout(query: Query) -> object:
    """The page measures its own labels and sends bare shapes, so this never locks the book."""
    widths = _numbers("widths", query.field("widths", list), _WIDEST)
    if not widths or min(widths) < 1:
        raise BadQuery("widths")
    count = len(widths)
    groups = [_numbers("groups", each, 2**31) for each in query.field("groups", list)]
    pairs = [_numbers("links", each, count) for each in query.field("links", list)]
    starts = _numbers("starts", query.field("starts", list), count)
    if len(groups) != count or any(len(each) > _DEEPEST for each in groups):
        raise BadQuery("groups")
    if any(len(each) != 2 for each in pairs):
        raise BadQuery("links")
    links = [(source, target) for source, target in pairs]
    layout = lay_out([Node(*each) for each in zip(widths, groups, strict=True)], links, starts)
    return {
        "width": layout.width,
        "height": layout.height,
        "boxes": [_corners(each) for each in layout.boxes],
        "frames": [[group, _corners(box)] for group, box in layout.frames.items()],
        "curves": [
            [*curve, _bounds(layout, link)]
            for link, curve in zip(links, trace(layout, links), strict=True)
        ],
    }


def _numbers(field: str, values: object, limit: int) -> tuple[int, ...]:
    if isinstance(values, list) and all(type(each) is int and 0 <= each < limit for each in values):
        return tuple(values)
    raise BadQuery(field)


def _corners(box: Box) -> list[int]:
    return [box.x, box.y, box.x + box.width, box.y + box.height]


def _bounds(layout: Layout, link: Link) -> list[int]:
    """Of the boxes that it joins and passes through."""
    boxes = [layout.boxes[link[0]], layout.boxes[link[1]], *layout.lanes.get(link, ())]
    lefts, tops, rights, bottoms = zip(*map(_corners, boxes), strict=True)
    return [min(lefts), min(tops), max(rights), max(bottoms)]


def _search(query: Query) -> object:
    words = query.text("words")
    return paragraphs_saying(query.snapshot.book, words)


ROUTES: dict[str, Route] = {"map-layout": _layout, "map-search": _search}
