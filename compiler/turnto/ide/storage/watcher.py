"""Tells the open tabs what other programs have done to the book's files."""

import asyncio
import logging
from pathlib import Path

from watchfiles import Change, awatch

from turnto.ide.app_state import AppState
from turnto.ide.storage.file_names import is_hidden

_MILLISECONDS_TO_GATHER = 300
_MILLISECONDS_BETWEEN_LOOKS = 2000
"""Open files are looked at even when nothing is reported: a network drive may report nothing."""


async def watch(app_state: AppState, stop: asyncio.Event) -> None:
    folder = app_state.folder
    reporter = _Reporter(app_state)

    def is_shown(_: Change, path: str) -> bool:
        return Path(path).is_relative_to(folder.root) and not is_hidden(folder.relative(Path(path)))

    try:
        async for changes in awatch(
            folder.root,
            watch_filter=is_shown,
            debounce=_MILLISECONDS_TO_GATHER,
            rust_timeout=_MILLISECONDS_BETWEEN_LOOKS,
            yield_on_timeout=True,
            stop_event=stop,
            # A lone story may lie in the home folder, with all else below it.
            recursive=not app_state.files.is_lone,
            ignore_permission_denied=True,
        ):
            names = {folder.relative(Path(path)) for _, path in changes}
            await asyncio.to_thread(reporter.report, names)
    except (OSError, RuntimeError):
        # The system is out of watches, or has met a name that it cannot spell.
        logging.getLogger("turnto").debug("The folder cannot be watched", exc_info=True)
    while not stop.is_set():
        try:
            await asyncio.wait_for(stop.wait(), _MILLISECONDS_BETWEEN_LOOKS / 1000)
        except TimeoutError:
            await asyncio.to_thread(reporter.report, None)


class _Reporter:
    def __init__(self, app_state: AppState) -> None:
        self._app_state = app_state
        self._versions: dict[str, str | None] = {}
        self._names: list[str] = []

    def report(self, touched: set[str] | None) -> None:
        """`touched` are the paths that the system has named, or None if it cannot say."""
        autosave = self._app_state.files.autosave
        earlier, self._versions = self._versions, autosave.versions()
        changed = {name for name, now in self._versions.items() if earlier.get(name, "") != now}
        if changed:
            self._app_state.events.send("documents", versions=self._versions)
        is_news = not all(map(autosave.is_ours, (changed & earlier.keys()) | (touched or set())))
        if touched is None:
            names, self._names = self._names, self._app_state.files.names()
            is_news |= names != self._names
        if is_news:
            self._app_state.disk_changed()
            self._app_state.events.send("disk")
