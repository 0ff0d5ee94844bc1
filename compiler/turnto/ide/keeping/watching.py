"""Tells the open tabs what other programs have done to the book's files."""

import asyncio
import logging
from pathlib import Path

from watchfiles import Change, awatch

from turnto.ide.desk import Desk
from turnto.ide.keeping.naming import is_hidden
from turnto.ide.keeping.shelf import shelf_of

_MILLISECONDS_TO_GATHER = 300
_MILLISECONDS_BETWEEN_LOOKS = 2000
"""Open files are looked at even when nothing is reported: a network drive may report nothing."""


async def watch(desk: Desk, stop: asyncio.Event) -> None:
    root = desk.folder.root
    lookout = _Lookout(desk)

    def is_shown(_: Change, path: str) -> bool:
        return Path(path).is_relative_to(root) and not is_hidden(desk.folder.relative(Path(path)))

    try:
        async for changes in awatch(
            root,
            watch_filter=is_shown,
            debounce=_MILLISECONDS_TO_GATHER,
            rust_timeout=_MILLISECONDS_BETWEEN_LOOKS,
            yield_on_timeout=True,
            stop_event=stop,
            # A lone story may lie in the home folder, with all else below it.
            recursive=not shelf_of(desk).is_lone,
            ignore_permission_denied=True,
        ):
            names = {desk.folder.relative(Path(path)) for _, path in changes}
            await asyncio.to_thread(lookout.report, names)
    except (OSError, RuntimeError):
        # The system is out of watches, or has met a name that it cannot spell.
        logging.getLogger("turnto").debug("The folder cannot be watched", exc_info=True)
    while not stop.is_set():
        try:
            await asyncio.wait_for(stop.wait(), _MILLISECONDS_BETWEEN_LOOKS / 1000)
        except TimeoutError:
            await asyncio.to_thread(lookout.report, None)


class _Lookout:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._shelf = shelf_of(desk)
        self._versions: dict[str, str | None] = {}
        self._names: list[str] = []

    def report(self, touched: set[str] | None) -> None:
        """`touched` are the paths that the system has named, or None if it cannot say."""
        keeper = self._shelf.keeper
        earlier, self._versions = self._versions, keeper.versions()
        changed = {name for name, now in self._versions.items() if earlier.get(name, "") != now}
        if changed:
            self._desk.events.send("documents", versions=self._versions)
        is_news = not all(map(keeper.is_ours, (changed & earlier.keys()) | (touched or set())))
        if touched is None:
            names, self._names = self._names, self._shelf.names()
            is_news |= names != self._names
        if is_news:
            self._desk.disk_changed()
            self._desk.events.send("disk")
