"""Twee: passages under `:: Name [tags] {metadata}` lines, in a file or a folder of them."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from turnto.files.folders import files_below, in_name_order
from turnto.files.guard import Folder
from turnto.files.size_limits import Bulk
from turnto.files.text import read_text
from turnto.importing.file_types import TWEE
from turnto.importing.output import Origin
from turnto.importing.twine.story import Passage, Story

_HEADER = re.compile(r"::((?:[^\[{\\]|\\.?)*+)(?:\[((?:[^\]\\]|\\.)*+)\])?")
_NAME = re.compile(r"(?:\s*+(?:\\.?|\S))*+")
"""Without the space that follows it, unless that is escaped."""
_TWEE2_POSITION = re.compile(r"<[-\d.]+,[-\d.]+>\s*$")


def read_twee(path: Path) -> Story:
    story, bulk = Story(), Bulk()
    if path.is_dir():
        for file in in_name_order([one for each in TWEE for one in files_below(path, each)], path):
            text = bulk.add(read_text(Folder(path).follow(file)), file)
            story.passages += _passages(text, file.relative_to(path).as_posix())
    else:
        story.passages += _passages(bulk.add(read_text(path), path), "")
    for passage in story.passages:
        if passage.name == "StoryData" and passage.text.strip():
            _read_data(story, passage.text)
    return story


def unescaped(name: str) -> str:
    return re.sub(r"\\(.)", r"\1", name)


def _passages(text: str, file: str) -> Iterator[Passage]:
    lines = text.split("\n")
    headers = [(at, match) for at, line in enumerate(lines) if (match := _HEADER.match(line))]
    ends = [*(at for at, _ in headers), len(lines)]
    if (preamble := "\n".join(lines[: ends[0]])).strip():
        yield Passage("", ["annotation"], preamble.rstrip(), Origin(1, lines[0], file=file), 1)
    for (at, header), end in zip(headers, ends[1:], strict=True):
        name = unescaped(_NAME.findall(_TWEE2_POSITION.sub("", header[1].lstrip()))[0])
        body = (line[1:] if line.startswith("\\::") else line for line in lines[at + 1 : end])
        heading = Origin(at + 1, lines[at], 1, len(lines[at]), file)
        tags = unescaped(header[2] or "").split()
        yield Passage(name, tags, "\n".join(body).rstrip(), heading, at + 2)


def _read_data(story: Story, text: str) -> None:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict):
        # A stray comma should not cost the author the start passage.
        story.has_damaged_data = True
        data = dict(re.findall(r'"(start|format)"\s*:\s*"([^"\n]*)"', text))
    story.start, story.format = (str(data.get(key) or "") for key in ("start", "format"))
