"""Reads a Twine story, from either kind of file.

Twee has passages under `:: Name [tags] {metadata}` lines, in a file or a folder of them. Twine 2's
HTML is a published story, or an archive of several.
"""

import html
import json
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from turnto.errors import FileError
from turnto.files.folders import files_below, in_name_order
from turnto.files.guard import Folder
from turnto.files.size_limits import Bulk
from turnto.files.text import decode, read_bytes, read_text, tidy
from turnto.importing.file_types import TWEE
from turnto.importing.output import Origin
from turnto.limits import LARGEST_BUNDLE
from turnto.messages import Message
from turnto.names import fold

_HEADER = re.compile(r"::((?:[^\[{\\]|\\.?)*+)(?:\[((?:[^\]\\]|\\.)*+)\])?")
_NAME = re.compile(r"(?:\s*+(?:\\.?|\S))*+")
"""Without the space that follows it, unless that is escaped."""
_TWEE2_POSITION = re.compile(r"<[-\d.]+,[-\d.]+>\s*$")
ATTRIBUTES = r"""(?:"[^"]{0,2000}+"|'[^']{0,2000}+'|[^<>]){0,2000}+"""
# html.parser takes quadratic time over unclosed tags, and only these few elements matter.
_TAG = re.compile(rf"<!--|<(script|style|tw-storydata|tw-passagedata)\b({ATTRIBUTES})>", re.I)
_ATTRIBUTE = re.compile(r"""([\w-]++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s>]++)))?""")
_ENTITY = re.compile(r"&#?\w{1,32};")


@dataclass(eq=False)
class Passage:
    name: str
    tags: list[str]
    text: str
    heading: Origin
    first_line: int
    """The line of the file on which its text begins."""

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *(each.end() for each in re.finditer("\n", self.text))]

    def origin(self, start: int, end: int) -> Origin:
        index = bisect_right(self._starts, start) - 1
        line, column = self.lines[index], start - self._starts[index]
        length = min(end - start, len(line) - column)
        return Origin(self.first_line + index, line, column + 1, length, self.heading.file)


@dataclass
class Story:
    passages: list[Passage] = field(default_factory=list)
    title: str = ""
    format: str = ""
    start: str = ""
    others: list[str] = field(default_factory=list)
    """The names of the stories that share its archive."""
    has_damaged_data: bool = False

    def trim_names(self) -> None:
        """A space at the end of a name cannot be seen, and counts only if it tells two apart."""
        spellings = Counter(name.strip() for name in {each.name for each in self.passages})
        for passage in self.passages:
            if spellings[passage.name.strip()] == 1:
                passage.name = passage.name.strip() or passage.name
        if spellings[self.start.strip()] == 1:
            self.start = self.start.strip()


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


def read_page(path: Path, wanted: str | None) -> Story:
    text = tidy(decode(read_bytes(path, LARGEST_BUNDLE), path))
    stories = list(_stories(text))
    if not stories:
        phrase = "twine-1" if re.search(r'id="store-?area"', text, re.I) else "not-a-story"
        raise FileError(Message(f"twine.{phrase}", path=path))
    named = [each for each in stories if wanted in (None, each.title)]
    named = named or [each for each in stories if fold(each.title) == fold(str(wanted).strip())]
    if not named:
        names = ", ".join(each.title for each in stories)
        raise FileError(Message("twine.no-such-story", path=path, name=wanted, names=names))
    if wanted is None:
        named[0].others = [each.title for each in stories[1:]]
    Bulk().add("\n".join(each.text for each in named[0].passages), path)
    return named[0]


def attributes(source: str) -> dict[str, str]:
    found = _ATTRIBUTE.findall(source)
    return {name.lower(): without_entities("".join(value)) for name, *value in found}


def without_entities(text: str) -> str:
    return tidy(_ENTITY.sub(lambda each: html.unescape(each[0]), text))


def _stories(text: str) -> Iterator[Story]:
    story, start = None, None
    position = counted = 0
    line = 1
    while tag := _TAG.search(text, position):
        kind, given = (tag[1] or "").lower(), attributes(tag[2] or "")
        position = tag.end()
        if kind == "tw-storydata":
            if story:
                yield story
            story = Story(title=given.get("name", ""), format=given.get("format", ""))
            start = given.get("startnode")
            continue
        # Whatever looks like a tag within a script or a comment is passed over with it.
        closer = re.compile(f"</{kind}" if kind else "-->", re.I).search(text, position)
        end = closer.start() if closer else len(text)
        content, position = text[position:end], end
        line, counted = line + text.count("\n", counted, tag.end()), tag.end()
        if story and kind == "tw-passagedata":
            name, tags = given.get("name", ""), given.get("tags", "").split()
            heading = Origin(line, name, 1, len(name))
            story.passages.append(Passage(name, tags, without_entities(content), heading, line))
            story.start = name if start and given.get("pid") == start else story.start
        elif story and given.get("type", "").startswith("text/twine") and content.strip():
            tags = ["script" if kind == "script" else "stylesheet"]
            story.passages.append(Passage(given.get("id", kind), tags, content, Origin(line), line))
    if story:
        yield story
