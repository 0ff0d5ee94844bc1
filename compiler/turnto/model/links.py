"""The links between paragraphs, as they are written."""

from turnto.model.book import Book
from turnto.model.summary import Summary
from turnto.syntax import ast


def written_links(book: Book) -> list[tuple[str, str]]:
    """The distinct pairs of keys that a jump, choice, link, secret or detour joins."""
    pairs = (
        (each.paragraph.name.key, target.key)
        for each in book.summaries
        if each.paragraph and each.key in book.paragraphs
        for target in onward_targets(book, each)
        if target.key in book.paragraphs or target.key in book.stubs
    )
    return list(dict.fromkeys(pairs))


def onward_targets(book: Book, summary: Summary) -> list[ast.Target]:
    """In source order, which puts those of its chapter's data first."""
    own = [target for target, kind, _ in summary.references if kind != "printed"]
    own.sort(key=lambda target: target.span[1:])
    of_data = book.data_links.get(summary.paragraph, ()) if summary.paragraph else ()
    return [*sorted(of_data, key=lambda target: book.line(target.span)), *own]
