"""What the server tells every open tab, unasked."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress

Event = dict[str, object]


class Events:
    def __init__(self) -> None:
        self._listeners: dict[asyncio.Queue[Event], asyncio.AbstractEventLoop] = {}

    def send(self, kind: str, /, **data: object) -> None:
        """From any thread."""
        for queue, loop in list(self._listeners.items()):
            with suppress(RuntimeError):  # The server has stopped.
                loop.call_soon_threadsafe(queue.put_nowait, {**data, "type": kind})

    @contextmanager
    def listening(self) -> Iterator[asyncio.Queue[Event]]:
        queue: asyncio.Queue[Event] = asyncio.Queue()
        self._listeners[queue] = asyncio.get_running_loop()
        try:
            yield queue
        finally:
            del self._listeners[queue]
