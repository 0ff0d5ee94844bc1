"""What Lark builds of one piece of code."""

from collections.abc import Iterator
from typing import Any


class Tree:
    """Its place is that of the tokens that it keeps. With none, both positions are 0."""

    __slots__ = ("children", "data", "end_pos", "start_pos")

    def __init__(self, data: str, children: list[Any]) -> None:
        self.data = str(data)
        self.children = children
        self.start_pos = self.end_pos = 0
        for child in children:
            if child is not None and child.end_pos:
                self.start_pos = child.start_pos
                break
        for child in reversed(children):
            if child is not None and child.end_pos:
                self.end_pos = child.end_pos
                break

    def unhandled(self) -> NotImplementedError:
        """To raise where the grammar has a rule that no node is built for."""
        return NotImplementedError(f"The grammar's rule {self.data!r} has no node in the tree.")

    def subtrees(self) -> Iterator["Tree"]:
        """Itself and all under it, in source order."""
        yield self
        for child in self.children:
            if isinstance(child, Tree):
                yield from child.subtrees()
