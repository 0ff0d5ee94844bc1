"""The file in which `turnto freeze` keeps a book's numbers."""

import json
import os
import re
from collections.abc import Iterable
from pathlib import Path

from turnto.errors import FileError
from turnto.files.settings import read_toml
from turnto.files.sources import Sources
from turnto.limits import LARGEST_PARAGRAPH_NUMBER
from turnto.messages import Message
from turnto.model.numbering.settings import Entry
from turnto.names import paragraph_key

NUMBERS_FILE = "numbers.toml"
_FORMAT, _VERSION = "turnto-numbers", 1


def numbers_path(source: Path) -> Path:
    """For a book's folder or its one file. A book that can be named both ways has one file."""
    if source.is_dir():
        stories = [each for each in source.iterdir() if each.suffix.lower() == ".turn"]
        named = [path for each in stories if os.path.lexists(path := _beside(each))]
        own = source / NUMBERS_FILE
        return named[0] if len(named) == 1 and not os.path.lexists(own) else own
    shared = source.with_name(NUMBERS_FILE)
    if os.path.lexists(shared) and not os.path.lexists(_beside(source)):
        stories = [each for each in source.parent.iterdir() if each.suffix.lower() == ".turn"]
        return shared if len(stories) == 1 else _beside(source)
    return _beside(source)


def _beside(story: Path) -> Path:
    return story.with_name(f"{story.stem}.{NUMBERS_FILE}")


def read_entries(path: Path, sources: Sources) -> list[Entry]:
    document = read_toml(path, sources)
    lines, version = document.get("paragraphs"), document.get("version")
    if document.get("format") == _FORMAT and type(version) is int and version > _VERSION:
        raise FileError(Message("files.newer-numbers", path=path))
    if document.get("format") != _FORMAT or not isinstance(lines, dict) or type(version) is not int:
        raise FileError(Message("files.not-numbers", path=path))
    entries: list[Entry] = []
    seen: dict[int | str, str] = {}
    for name, value in lines.items():
        number, sketch = value if isinstance(value, list) and len(value) == 2 else (value, "")
        is_number = type(number) is int and 1 <= number <= LARGEST_PARAGRAPH_NUMBER
        if not is_number or not isinstance(sketch, str) or not re.fullmatch("[0-9a-f]*", sketch):
            raise FileError(Message("files.bad-frozen-number", path=path, name=name))
        for key in (number, paragraph_key(name)):
            if seen.setdefault(key, name) != name:
                raise FileError(
                    Message("files.frozen-twice", path=path, name=name, other=seen[key])
                )
        parts = (int(sketch[at : at + 6], 16) for at in range(0, len(sketch), 6))
        entries.append(Entry(name, number, frozenset(parts)))
    return entries


def entries_text(entries: Iterable[Entry], language: str) -> str:
    lines = [f"# {line}" for line in Message("files.numbers-heading").render(language).splitlines()]
    lines += [f'format = "{_FORMAT}"', f"version = {_VERSION}", "", "[paragraphs]"]
    for name, number, sketch in entries:
        written = "".join(f"{part:06x}" for part in sorted(sketch))
        lines.append(f'{json.dumps(name, ensure_ascii=False)} = [{number}, "{written}"]')
    return "\n".join(lines) + "\n"
