"""`NAME.prose.toml`, which says what the mechanics of `NAME.rules` look like in prose."""

import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from turnto.errors import FileError
from turnto.files.guard import Folder
from turnto.files.rules import built_in_file
from turnto.files.text import read_text
from turnto.messages import Message
from turnto.model.book import Book

SUFFIX = ".prose.toml"

Entries = dict[tuple[str, ...], list[str]]
"""Lists of phrases, by the keys that lead to each below the language's table."""


class Phrasebook(NamedTuple):
    path: Path
    text: str

    def entries(self, language: str) -> Entries:
        try:
            tables = tomllib.loads(self.text)
        except tomllib.TOMLDecodeError as error:
            raise self.fault(Message("recognition.not-toml", cause=error)) from None
        return dict(self._flat(tables.get(language, {}), ()))

    def _flat(
        self, value: object, keys: tuple[str, ...]
    ) -> Iterator[tuple[tuple[str, ...], list[str]]]:
        if isinstance(value, dict):
            for key, inner in value.items():
                yield from self._flat(inner, (*keys, key))
        elif isinstance(value, str):
            yield keys, [value]
        elif isinstance(value, list) and all(isinstance(each, str) for each in value):
            yield keys, value
        else:
            raise self.fault(Message("recognition.not-phrases", key=".".join(keys)))

    def fault(self, cause: Message) -> FileError:
        return FileError(Message("recognition.bad-phrasebook", path=self.path, cause=cause))


def phrasebooks_of(book: Book) -> list[Phrasebook]:
    """Each after those of the files that its rules use."""
    found = []
    for file in book.rules.files:
        name = file.path.removesuffix(".rules") + SUFFIX
        path = built_in_file(name) or Folder(Path(book.folder)).follow(Path(book.folder, name))
        if path.is_file():
            found.append(Phrasebook(path, read_text(path)))
    return found
