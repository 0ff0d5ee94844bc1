"""Printed pages as lines, with the rows of their tables."""

from books import outline
from rules.reading import printed
from turnto.paper.document import Grid
from turnto.wording.phrases import plain


def lines(blocks):
    found = []
    for block in blocks:
        if isinstance(block, Grid):
            found += ["#" * is_head + "|".join(map(plain, cells)) for is_head, cells in block.rows]
        else:
            found += outline([block])
    return [each.replace("\N{NO-BREAK SPACE}", " ") for each in found]


def page(book, volume=0):
    """The last before the paragraphs."""
    sections = printed(book, volume).sections
    first = next(at for at, each in enumerate(sections) if each.number)
    return [sections[first - 1].title, *lines(sections[first - 1].blocks)]


def sheet(book, volume=0):
    return {
        each.label: (each.start, plain(each.note)) for each in printed(book, volume).sheet.stats
    }
