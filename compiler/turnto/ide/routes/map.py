"""The map: its layout, its search, and what it needs in the overview."""

from turnto.editor.charting import loose_ends, paragraphs_saying
from turnto.export.curves import trace
from turnto.export.graph import parts_of
from turnto.export.layout import Box, Layout, Link, Node, lay_out
from turnto.ide.question import BadQuestion, Question, Route

_WIDEST = 1000
_DEEPEST = 2
"""A chapter of a book of a series."""


def chart(question: Question) -> object:
    """It travels with the overview, so that both tell of the same text."""
    project = question.project
    members: dict[tuple[tuple[int, str], ...], list[str]] = {}
    for key, parts in parts_of(project.book).items():
        members.setdefault(parts, []).append(key)
    return {
        "groups": [{"parts": parts, "keys": keys} for parts, keys in members.items()],
        "looseEnds": [
            {
                "key": each.key,
                "name": each.name,
                "isPlanned": each.is_planned,
                "place": question.place(each.place),
                "sources": each.sources,
            }
            for each in loose_ends(project)
        ],
    }


def _layout(question: Question) -> object:
    """The page measures its own labels and sends bare shapes, so this never locks the desk."""
    widths = _numbers("widths", question.field("widths", list), _WIDEST)
    if not widths or min(widths) < 1:
        raise BadQuestion("widths")
    count = len(widths)
    groups = [_numbers("groups", each, 2**31) for each in question.field("groups", list)]
    pairs = [_numbers("links", each, count) for each in question.field("links", list)]
    starts = _numbers("starts", question.field("starts", list), count)
    if len(groups) != count or any(len(each) > _DEEPEST for each in groups):
        raise BadQuestion("groups")
    if any(len(each) != 2 for each in pairs):
        raise BadQuestion("links")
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
    raise BadQuestion(field)


def _corners(box: Box) -> list[int]:
    return [box.x, box.y, box.x + box.width, box.y + box.height]


def _bounds(layout: Layout, link: Link) -> list[int]:
    """Of the boxes that it joins and passes through."""
    boxes = [layout.boxes[link[0]], layout.boxes[link[1]], *layout.lanes.get(link, ())]
    lefts, tops, rights, bottoms = zip(*map(_corners, boxes), strict=True)
    return [min(lefts), min(tops), max(rights), max(bottoms)]


def _search(question: Question) -> object:
    words = question.text("words")
    return paragraphs_saying(question.project.book, words)


ROUTES: dict[str, Route] = {"map-layout": _layout, "map-search": _search}
