"""Keeps the time to read and check a book in step with its length."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_keeps_all = False


def keep_all_that_is_read() -> None:
    """For a process that reads one book and ends. The collector then never looks at that book."""
    global _keeps_all
    _keeps_all = True


@contextmanager
def collector_paused() -> Iterator[None]:
    """A long book is millions of live nodes, which the cycle collector would search in vain."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if _keeps_all:
            gc.freeze()
        if was_enabled:
            gc.enable()
