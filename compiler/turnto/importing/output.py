"""The `.turn` text that an import writes, with the place in the original of each line of it."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from typing import NamedTuple

from turnto.diagnostics import Chunk, Finding, Span
from turnto.importing.enforcement import Enforcement
from turnto.importing.manuscript import Block, Picture
from turnto.messages import Message
from turnto.model.assembly import language_by_letters
from turnto.syntax.lines import ARROW

STORY = "story.turn"
_LINES_TO_GUESS_FROM = 2000

# A lone `[` is left alone: escaped, it would take the first bracket of a link that follows it.
MARK = re.compile(r"[\\*{]|\[\[|!(?=\[)")
_NO_WORDING = re.compile(
    r"^\S*(?:://|:\\)|\.(?:png|jpe?g|gif|webp|svg|bmp|tiff?)$"
    r"|^(?:image|img|picture|alt(?: text)?|рисунок|изображение)?[\s\d_-]*$"
    r"|automatically generated|AI-generated content|автоматически созданное|созданное искусств",
    re.IGNORECASE,
)
_SETTING = re.compile("! (?:title|author|language|start|название|автор|язык|начало) ")
_LINE_MARK = re.compile(rf"==\s*\w|=\s|\?\s|{ARROW}|!\s*\w|//")


class Origin(NamedTuple):
    """A place in the original. Lines and columns count from 1."""

    line: int
    text: str = ""
    """The whole of that line."""
    column: int = 1
    length: int = 0
    file: str = ""
    """Where the original is a folder, the path from it."""


Locator = Callable[[int, int], Origin]
"""Where a stretch of a line of source came from. Its start and its end count from 0."""


class Mark(NamedTuple):
    """Source text that takes the place of a stretch of the words, such as a link."""

    start: int
    end: int
    source: str


class Marked(NamedTuple):
    """A text with marks put into it, which are in order and do not overlap."""

    plain: str
    marks: list[Mark]

    @property
    def text(self) -> str:
        pieces, position = [], 0
        for start, end, source in self.marks:
            pieces += [self.plain[position:start], source]
            position = end
        return "".join(pieces) + self.plain[position:]

    def before(self, start: int, end: int) -> tuple[int, int]:
        """A stretch of it, in the plain text. Part of a mark stands for all that it replaced."""
        return self._before(start)[0], self._before(max(end - 1, start))[1]

    def _before(self, position: int) -> tuple[int, int]:
        for start, end, source in self.marks:
            if position < start:
                break
            if position < start + len(source):
                return start, end
            position -= len(source) - (end - start)
        return position, position + 1


Edits = Mapping[int, list[Mark]]
"""By the index of a line. A mark may hold line ends."""


def edited(lines: list[str], edits: Edits) -> list[str]:
    texts = (Marked(x, edits[at]).text if at in edits else x for at, x in enumerate(lines))
    return "\n".join(texts).split("\n")


def escaped(words: str) -> str:
    """Words within a line of prose."""
    return MARK.sub(r"\\\g<0>", words)


def as_prose(line: str) -> str:
    """A whole line, which must not begin like a command."""
    return f"\\{line}" if _LINE_MARK.match(line) else line


def is_wording(description: str) -> bool:
    """Programs describe a picture by its address, its file's name or a guess of their own."""
    return not _NO_WORDING.search(description.strip())


def language_of(lines: Iterable[str]) -> str:
    return language_by_letters(" ".join(islice(lines, _LINES_TO_GUESS_FROM)))


@dataclass
class Output:
    language: str
    lines: list[str] = field(default_factory=list)
    pictures: dict[str, bytes] = field(default_factory=dict)
    """By their paths from the book's folder."""
    doubts: list[tuple[int, Finding]] = field(default_factory=list)
    """What the author should settle. Each stands at the comment that says so, on that line."""
    counts: Counter[str] = field(default_factory=Counter)
    """For the report, by the key of a phrase such as `importing.count-pages`."""
    dead_links: dict[str, tuple[Message, Message]] = field(default_factory=dict)
    """What to say of a link to each of these names, and how to mend it, in the original's terms."""
    is_manuscript: bool = False
    enforcement: Enforcement | None = None
    remarks: dict[str, Block] = field(default_factory=dict)
    """The original's own comments, by their words."""
    as_read: str = ""
    """The text to keep for a later merge. No edit changes it."""
    _origins: list[tuple[Origin, Locator | None]] = field(default_factory=list)
    _picture_paths: dict[bytes, str] = field(default_factory=dict)

    @property
    def text(self) -> str:
        return "".join(f"{line}\n" for line in self.lines)

    def say(self, key: str, /, **values: object) -> str:
        return Message(key, **values).render(self.language)

    def add(self, line: str, origin: Origin | None = None, within: Locator | None = None) -> None:
        """`within` places the parts of it. The default origin is the last."""
        origin = origin or (self._origins[-1][0] if self._origins else Origin(1))
        self.lines.append(line)
        self._origins.append((origin, within))

    def code(self, phrase: str, origin: Origin | None = None, /, **values: object) -> None:
        """The line `importing.code-PHRASE`, with the keywords of the book's language."""
        self.add(self.say(f"importing.code-{phrase}", **values), origin)

    def gap(self) -> None:
        if self.lines and self.lines[-1]:
            self.add("")

    def comment(self, words: str, origin: Origin | None = None, indent: str = "") -> None:
        self.add(f"{indent}// {' '.join(words.split())}", origin)

    def doubt(
        self,
        code: str,
        origin: Origin,
        message: Message,
        hint: Message | None = None,
        name: str | None = None,
        indent: str = "",
    ) -> None:
        self.comment(self.say("importing.settle", doubt=message), origin, indent)
        span = Span(Chunk(STORY, self.lines[-1:]), 1, 1, len(self.lines[-1]))
        self.doubts.append((len(self.lines), Finding(code, span, message, hint, name=name)))

    def picture(self, picture: Picture, origin: Origin, indent: str = "") -> None:
        """Keeps it and shows it. Its description is not for the page, and becomes a comment."""
        name = f"pictures/{len(self._picture_paths) + 1}{picture.suffix}"
        path = self._picture_paths.setdefault(picture.data, name)
        self.pictures[path] = picture.data
        caption = " ".join(picture.caption.split()).replace("[", "(").replace("]", ")")
        self.add(f"{indent}![{escaped(caption)}]({path})", origin)
        if is_wording(picture.description):
            self.comment(picture.description, origin, indent)

    def move_picture(self, old: str, new: str) -> None:
        self.pictures[new] = self.pictures.pop(old)
        self.lines = [line.replace(f"]({old})", f"]({new})") for line in self.lines]

    def comment_out_settings(self) -> None:
        self.lines = [f"// {line}" if _SETTING.match(line) else line for line in self.lines]

    def edited(self, edits: Edits) -> "Output":
        """A copy, whose lines still know their places in the original."""
        made = replace(self, lines=[], _origins=[])
        ends = []
        for index, (line, (origin, within)) in enumerate(
            zip(self.lines, self._origins, strict=True)
        ):
            marked, skipped = Marked(line, edits.get(index, [])), 0
            for each in marked.text.split("\n"):
                moved = partial(_moved, within, marked, skipped) if within else None
                made.add(each, origin, moved if marked.marks else within)
                skipped += len(each) + 1
            ends.append(len(made.lines))
        made.doubts = [(ends[line - 1], each) for line, each in self.doubts]
        return made

    def origin_of(self, line: int, column: int, length: int = 0) -> Origin:
        if not self._origins:
            return Origin(1)
        origin, within = self._origins[min(line, len(self._origins)) - 1]
        return within(column - 1, column - 1 + length) if within else origin


def _moved(within: Locator, line: Marked, skipped: int, start: int, end: int) -> Origin:
    return within(*line.before(start + skipped, end + skipped))
