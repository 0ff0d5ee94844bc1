"""What a merge will do, and the stories' text once it is done."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import asdict, dataclass
from typing import Literal, get_args

from turnto.diagnostics import Chunk
from turnto.errors import MoveError
from turnto.merging.cells import Cells
from turnto.merging.rewriting import Note, Patch, rewritten, with_notes
from turnto.messages import Message
from turnto.model.book import Book

Kind = Literal[
    "collision", "generated", "link", "number", "markup", "moved", "added", "deleted", "other"
]
"""Why something is for the author to settle."""
_ANSWERED = ("all", *get_args(Kind))


@dataclass(frozen=True)
class Change:
    """A correction or a comment from the returned file."""

    id: str
    kind: Kind | Literal["text", "comment", "gone", "command"]
    file: str
    line: int
    paragraph: str | None
    sent: str
    """For a comment, the words that it is about."""
    returned: str
    now: str = ""
    """What the book has instead, where the author has changed it too."""
    author: str = ""
    """Of a comment."""
    can_take: bool = False
    """It is to be settled, and Turnto can put the editor's version in."""
    message: str | None = None
    """Why it has not simply been made."""

    def to_json(self) -> dict[str, object]:
        return asdict(self)


@dataclass(eq=False)
class Step:
    """A change, with all that it writes."""

    change: Change
    source: Cells
    patches: list[Patch]
    note: Note | None = None
    """For a matter, it is written until there is an answer."""
    sequel: str = ""
    """A new paragraph, to follow the chunk."""


def tag(change_id: str) -> str:
    return f"[#{change_id}]"


def unfit(steps: Iterable[Step]) -> list[Step]:
    """Those that cannot be written together with the ones before them."""
    failed: list[Step] = []
    for source, own in _by_source(each for each in steps if each.patches).items():
        if rewritten(source, _patches(own)) is None:
            fitting: list[Step] = []
            for each in own:
                is_fit = rewritten(source, _patches([*fitting, each])) is not None
                (fitting if is_fit else failed).append(each)
    return failed


def _by_source(steps: Iterable[Step]) -> dict[Cells, list[Step]]:
    found = defaultdict(list)
    for each in steps:
        found[each.source].append(each)
    return found


def _patches(steps: list[Step]) -> list[Patch]:
    return [patch for each in steps for patch in each.patches]


class Plan:
    """An answer is an id, a kind or "all". `take` is for the editor's version, and `keep` for the
    author's. An id counts for more than a kind, and a kind for more than "all"."""

    def __init__(self, book: Book, landing: list[Step], held: list[Step], already: int) -> None:
        self._book, self._landing, self._held = book, landing, held
        self.changes = [each.change for each in landing]
        self.matters = [each.change for each in held]
        self.already = already
        """How many of the file's changes and comments the book has already."""
        lines = (line for file in book.files for line in file.lines if "[#" in line)
        self._noted = {x[1] for line in lines if (x := re.match(r"\s*//.*?\[#(\w{6})\]", line))}

    def answers(
        self, take: Collection[str] = (), keep: Collection[str] = ()
    ) -> tuple[list[Change], list[Change], list[Change]]:
        """The matters that are taken, those that are kept, and those that are left."""
        ids = {each.id: each for each in self.matters}
        for answer in (each for each in (*take, *keep) if each not in (*ids, *_ANSWERED)):
            kinds = ", ".join(_ANSWERED)
            raise MoveError(Message("merging.no-such-matter", answer=answer, kinds=kinds))
        for answer in (each for each in take if each in ids and not ids[each].can_take):
            raise MoveError(Message("merging.cannot-take", answer=answer))
        # Once the notes have been written, a matter that has lost its note has been settled.
        is_resumed = not self._noted.isdisjoint(ids) and not any(x.patches for x in self._landing)
        taken, kept = [], []
        for step in self._held:
            each = step.change
            answer = next((x for x in (each.id, each.kind, "all") if x in (*take, *keep)), "")
            if (take or keep) and is_resumed and each.id not in self._noted and answer != each.id:
                kept.append(each)
            elif answer in take and each.can_take:
                taken.append(step)
            elif answer in keep:
                kept.append(each)
        touched = {each.source for each in taken}
        failed = unfit([*(each for each in self._landing if each.source in touched), *taken])
        done = [each.change for each in taken if each not in failed]
        settled = {each.id for each in (*done, *kept)}
        return done, kept, [each for each in self.matters if each.id not in settled]

    def texts(self, take: Collection[str] = (), keep: Collection[str] = ()) -> dict[str, str]:
        """Of each story that changes, by its path from the book's folder."""
        taken, kept, left = ({each.id for each in own} for own in self.answers(take, keep))
        made = [*self._landing, *(each for each in self._held if each.change.id in taken)]
        notes = defaultdict(list)
        for each in (*self._held, *self._landing):
            if each.note and each.change.id not in taken | kept | self._noted:
                notes[each.source].append(each.note)
        new: dict[Chunk, str] = {}
        by_source = _by_source(made)
        for source in {*by_source, *notes}:
            lines = rewritten(source, _patches(by_source[source]))
            assert lines is not None
            text = with_notes(lines, notes[source])
            if sequel := "".join(each.sequel for each in by_source[source]):
                body = text.rstrip("\n")
                text = f"{body}\n{sequel}{text[len(body) + 1 :]}"
            new[source.chunk] = text
        settled = {*taken, *kept, *(each.id for each in self.changes)} - left
        stale = "|".join(map(re.escape, map(tag, settled & self._noted)))
        texts = {}
        for file in self._book.files:
            old = {each: "\n".join([*each.lines, ""]) for each in file.layout.chunks}
            text = "".join(new.get(chunk, own) for chunk, own in old.items())
            text = re.sub(rf"(?m)^[ \t]*//.*(?:{stale}).*\n", "", text) if stale else text
            if text != "".join(old.values()):
                texts[file.path] = text[:-1]
        return texts
