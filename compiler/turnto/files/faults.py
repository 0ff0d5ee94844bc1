"""What is wrong with a book's settings. It stops a command, but an editor reads on without it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from turnto.errors import FileError
from turnto.messages import Message


class Fault(NamedTuple):
    path: Path
    line: int | None
    """From 1. None if it concerns the whole file."""
    message: Message


class Faults:
    def __init__(self, are_fatal: bool = True) -> None:
        self.found: list[Fault] = []
        self._are_fatal = are_fatal

    def add(self, path: Path, line: int | None, message: Message) -> None:
        if not self._are_fatal:
            self.found.append(Fault(path, line, message))
            return
        if line and message.values.get("path") == path:
            place = Message("settings.place", path=path, line=line)
            message = Message(message.key, **message.values | {"path": place})
        raise FileError(message) from None

    @contextmanager
    def reading(self, path: Path) -> Iterator[None]:
        try:
            yield
        except FileError as error:
            self.add(path, None, error.message)
