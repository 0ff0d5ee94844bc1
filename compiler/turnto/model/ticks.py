"""A paragraph's row of tick boxes, and the word `ticks` that counts them.

The word is bound to a key that no declared name can have, so that whatever follows the use of names
follows it too. The key holds the length of the row.
"""

from collections.abc import Iterator

from turnto.diagnostics import Finding
from turnto.messages import Message
from turnto.model.lookups import Lookups
from turnto.names import fold
from turnto.syntax import ast
from turnto.syntax.keywords import spellings
from turnto.syntax.traversal import nodes, statements

_KEY = "#ticks"


def bind_ticks(root: object, ticks: list[ast.Tick], book: Lookups) -> Iterator[Finding]:
    """A name of the book's own, or a `let`, keeps its meaning."""
    first = next((each for each in ticks if each.size), ticks[0])
    key = f"{_KEY}{first.size or 1}"
    parts = [*nodes(root)]
    lets = {each.name.key for each in parts if isinstance(each, ast.Let)}
    for name in (each for each in parts if isinstance(each, ast.Name)):
        if is_ticks(name) and name.key not in lets and not book.declaration(name.key):
            name.bound = key
    for each in ticks:
        each.row.bound = key
        if each.size not in (None, first.size):
            message = Message("values.two-rows", count=first.size, line=first.span)
            yield Finding("impossible-value", each.span, message, Message("values.one-row"))


def row_size(key: str) -> int:
    """How many boxes the name with this key counts; 0 unless it is `ticks`."""
    return int(key.removeprefix(_KEY)) if key.startswith(_KEY) else 0


def row_in(paragraph: ast.Paragraph) -> int:
    """How many boxes its row has; 0 if it has none."""
    ticks = (each for each in statements(paragraph.body) if isinstance(each, ast.Tick))
    return next((row_size(each.row.key) for each in ticks), 0)


def is_ticks(name: ast.Name) -> bool:
    """By its spelling alone."""
    return fold(name.text) in spellings("ticks")
