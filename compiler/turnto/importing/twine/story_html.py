"""Twine 2's HTML: a published story, or an archive of several."""

import html
import re
from collections.abc import Iterator
from pathlib import Path

from turnto.errors import FileError
from turnto.files.size_limits import Bulk
from turnto.files.text import decode, read_bytes, tidy
from turnto.importing.output import Origin
from turnto.importing.twine.story import Passage, Story
from turnto.limits import LARGEST_BUNDLE
from turnto.messages import Message
from turnto.names import fold

ATTRIBUTES = r"""(?:"[^"]{0,2000}+"|'[^']{0,2000}+'|[^<>]){0,2000}+"""
# html.parser takes quadratic time over unclosed tags, and only these few elements matter.
_TAG = re.compile(rf"<!--|<(script|style|tw-storydata|tw-passagedata)\b({ATTRIBUTES})>", re.I)
_ATTRIBUTE = re.compile(r"""([\w-]++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s>]++)))?""")
_ENTITY = re.compile(r"&#?\w{1,32};")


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
