"""The links between paragraphs, as they are written."""

from turnto.model.book import Book
from turnto.syntax import ast
from turnto.syntax.traversal import targets


def written_links(book: Book) -> list[tuple[str, str]]:
    """The distinct pairs of keys that a jump, choice, link, secret or detour joins."""
    pairs = (
        (paragraph.name.key, target.key)
        for paragraph in book.sections
        if isinstance(paragraph, ast.Paragraph) and paragraph.name.key in book.paragraphs
        for target in sorted(
            [*targets(paragraph.body), *paragraph.leads_to], key=lambda target: target.span
        )
        if target.key in book.paragraphs or target.key in book.stubs
    )
    return list(dict.fromkeys(pairs))
