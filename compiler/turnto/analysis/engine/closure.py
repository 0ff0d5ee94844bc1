"""Reachability in a graph that is given by a function."""

from collections.abc import Callable, Iterable
from typing import TypeVar

Node = TypeVar("Node")


def closure(starts: Iterable[Node], onward: Callable[[Node], Iterable[Node]]) -> set[Node]:
    """Those nodes, and all that they lead to."""
    found = set(starts)
    waiting = [*found]
    while waiting:
        fresh = set(onward(waiting.pop())) - found
        found |= fresh
        waiting += fresh
    return found
