"""What a map of a draft needs besides its paragraphs: those still to be written, and a search."""

from typing import NamedTuple

from turnto.model.book import Book
from turnto.model.links import onward_targets
from turnto.names import fold
from turnto.syntax.traversal import texts
from turnto.workspace.buffer import Range
from turnto.workspace.snapshot import Snapshot


class LooseEnd(NamedTuple):
    """A paragraph that links lead to, and that is not there."""

    key: str
    name: str
    is_planned: bool
    """It lies in a planned book of the series, so its absence is no mistake."""
    place: Range
    """Of the first link to it."""
    sources: list[str]


def loose_ends(snapshot: Snapshot) -> list[LooseEnd]:
    book = snapshot.book
    found: dict[str, LooseEnd] = {}
    for source, at in book.index.places.items():
        for target in onward_targets(book, book.summaries[at]):
            if (key := target.key) in book.paragraphs:
                continue
            if key not in found:
                place = snapshot.range_of(target.span)
                found[key] = LooseEnd(key, target.full, book.is_unwritten(key), place, [])
            if source not in found[key].sources[-1:]:
                found[key].sources.append(source)
    return list(found.values())


def paragraphs_saying(book: Book, words: str) -> list[str]:
    """The keys of those whose prose or choices hold all of the words, or parts of words."""
    wanted, found = fold(words).split(), []
    for key, each in book.paragraphs.items() if wanted else ():
        text = fold("\n".join([each.title or "", *map("".join, texts(each.body))]))
        found += [key] if all(word in text for word in wanted) else []
    return found
