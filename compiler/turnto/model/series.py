"""What gathering a series needs and a lone book does not."""

from dataclasses import fields, is_dataclass

from turnto.model.book import Book, Volume
from turnto.syntax import ast
from turnto.syntax.traversal import targets


def is_same(first: object, second: object) -> bool:
    """Whether two pieces of a tree say the same thing, wherever they stand."""
    if isinstance(first, ast.Name) and isinstance(second, ast.Name):
        return first.key == second.key
    if isinstance(first, list | tuple) and isinstance(second, list | tuple):
        return len(first) == len(second) and all(map(is_same, first, second))
    if is_dataclass(first) and type(first) is type(second):
        names = (each.name for each in fields(first) if each.name != "span")
        return all(is_same(getattr(first, name), getattr(second, name)) for name in names)
    return first == second


def has_same_traits(first: ast.Declaration, second: ast.Declaration) -> bool:
    """Of two names of the rules' own kinds, however their arguments are spelt and ordered."""
    assert first.details and second.details
    ours, theirs = first.details.passed, second.details.passed
    return (
        first.group is second.group
        and first.label == second.label
        and ours.keys() == theirs.keys()
        and all(is_same(ours[each], theirs[each]) for each in ours)
    )


def find_stubs(book: Book) -> dict[str, ast.Paragraph]:
    """A paragraph for each place in a planned book that a written one leads to."""
    stubs: dict[str, ast.Paragraph] = {}
    if not any(volume.unwritten for volume in book.volumes):
        return stubs
    data: ast.Block = [line for chapter in book.chapters for line in chapter.data]
    for block in (*(paragraph.body for paragraph in book.paragraphs.values()), data):
        for target in targets(block):
            volume = book.volume_of(target.key)
            if volume and volume.unwritten and target.key not in stubs:
                name = ast.Target(target.span, target.local, volume.folder)
                stubs[target.key] = ast.Paragraph(target.span, name, None)
    return stubs


def authors(volumes: list[Volume]) -> str | None:
    return ", ".join(dict.fromkeys(each.author for each in volumes if each.author)) or None
