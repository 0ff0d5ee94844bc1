"""What the editor did to a passage, sentence by sentence."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import groupby, pairwise, zip_longest
from typing import NamedTuple

from turnto.merging.alignment import Matches
from turnto.merging.tokens import Token, is_boundary, lines


class Edit(NamedTuple):
    """With both ranges empty, it adds or removes the space at that place."""

    old: range
    new: range
    is_restyling: bool = False
    """The words are the same, but for their italics or bold."""


class Revision(NamedTuple):
    """The edits to one sentence, or to several that an edit runs across."""

    old: range
    new: range
    edits: list[Edit]


def revisions(
    before: list[Token], after: list[Token], old: range, new: range, matches: Matches
) -> list[Revision]:
    edits = edits_between(before, after, old, new, matches)
    places = {(at + step, other + step) for at, other in matches.items() for step in (0, 1)}
    places.update(*(((x.old.start, x.new.start), (x.old.stop, x.new.stop)) for x in edits))
    whole = {(a, b) for a, b in places if is_boundary(before[a]) and is_boundary(after[b])}
    cuts = sorted({(old.start, new.start), *whole, (old.stop, new.stop)})
    found: list[Revision] = []
    for edit in edits:
        a, c = cuts[bisect_right(cuts, (edit.old.start, edit.new.start)) - 1]
        b, d = cuts[bisect_left(cuts, (edit.old.stop, edit.new.stop))]
        earlier: list[Edit] = []
        if found and (a < found[-1].old.stop or c < found[-1].new.stop):
            last = found.pop()
            a, c, earlier = last.old.start, last.new.start, last.edits
        found.append(Revision(range(a, b), range(c, d), [*earlier, edit]))
    return found


def edits_between(
    before: list[Token], after: list[Token], old: range, new: range, matches: Matches
) -> list[Edit]:
    edits: list[Edit] = []
    pairs = [(old.start - 1, new.start - 1), *sorted(matches.items()), (old.stop, new.stop)]
    for (a, c), (b, d) in pairwise(pairs):
        if b > a + 1 or d > c + 1:
            changed = _by_lines(before, after, range(a + 1, b), range(c + 1, d))
            edits += (x for each in changed for x in _trimmed(before, after, each))
        elif before[b].is_spaced != after[d].is_spaced and a in matches and b in matches:
            edits.append(Edit(range(b, b), range(d, d)))
    edits += _restylings(before, after, pairs[1:-1])
    return sorted(edits, key=lambda x: (x.old.start, x.new.start, x.old.stop, x.new.stop))


def _by_lines(before: list[Token], after: list[Token], old: range, new: range) -> Iterator[Edit]:
    """An edit keeps a line's end within it only if it splits or joins lines."""
    olds = [each for each in lines(before, old) if before[each[-1]].ends_line]
    news = [each for each in lines(after, new) if after[each[-1]].ends_line]
    a, c = old.start, new.start
    if (olds and news) or (before[a - 1].ends_line and after[c - 1].ends_line):
        for one, other in zip_longest(olds, news):
            yield (edit := Edit(one or range(a, a), other or range(c, c)))
            a, c = edit.old.stop, edit.new.stop
    yield Edit(range(a, old.stop), range(c, new.stop))


def _trimmed(before: list[Token], after: list[Token], edit: Edit) -> Iterator[Edit]:
    """Without what a rewritten sentence has kept at its ends."""
    old, new, _ = edit

    def is_same(end: int) -> bool:
        one, other = before[old[end]], after[new[end]]
        return (one.text, one.is_spaced) == (other.text, other.is_spaced)

    while old and new and is_same(-1):
        old, new = old[:-1], new[:-1]
    while old and new and is_same(0):
        old, new = old[1:], new[1:]
    if old or new:
        yield Edit(old, new)


def _restylings(
    before: list[Token], after: list[Token], pairs: list[tuple[int, int]]
) -> Iterator[Edit]:
    def stretch(each: tuple[int, tuple[int, int]]) -> tuple[int, int, int]:
        index, (at, other) = each
        return at - index, other - index, before[at].style ^ after[other].style

    for (*_, change), group in groupby(enumerate(pairs), stretch):
        own = [pair for _, pair in group]
        # How a link's number or a lone mark looks is for the book's design to say.
        if change and any(before[at].is_word and not before[at].is_link for at, _ in own):
            (a, c), (b, d) = own[0], own[-1]
            yield Edit(range(a, b + 1), range(c, d + 1), is_restyling=True)
