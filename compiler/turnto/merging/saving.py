"""A merge from the file to the disk."""

import os
import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path

from turnto.errors import FileError
from turnto.files.history import History
from turnto.files.output import write_files
from turnto.files.reencoding import encode_like, text_of
from turnto.files.text import decode, read_bytes, tidy
from turnto.merging.outcome import Outcome
from turnto.merging.plan import Change, tag
from turnto.merging.sources import work_out
from turnto.merging.tokens import BOX, PICTURE
from turnto.messages import Message
from turnto.model.book import Book

_PLAIN_SIGNS = {
    **dict.fromkeys("“”«»„", '"'),
    **dict.fromkeys("‘’", "'"),
    **dict.fromkeys("–—−", "-"),
    **dict.fromkeys("•▸☞", "*"),
    **{"…": "...", "¶": "/", BOX: "[ ]", PICTURE: "![]"},
}


@dataclass(frozen=True)
class Merged:
    changes: list[Change]
    """The corrections and comments that landed, with the matters that were taken."""
    matters: list[Change]
    """What is left to settle. Each has a note in the source."""
    kept: list[Change]
    """The matters in which the author's text stays."""
    already: int
    """How many of the file's corrections and comments the book had already."""
    files: list[Path]
    """The stories that were changed, or in a dry run would be."""
    dry_run: bool
    remarks: list[str]
    """What else there is to say, such as how many mechanics were read in the new words."""

    def to_json(self) -> dict[str, object]:
        lists = {"changes": self.changes, "matters": self.matters, "kept": self.kept}
        listed = {name: [each.to_json() for each in own] for name, own in lists.items()}
        files = [str(each) for each in self.files]
        rest = {"already": self.already, "files": files, "dry_run": self.dry_run}
        return {**listed, **rest, "remarks": self.remarks}


def merge_file(
    book: Book,
    file: Path,
    sent: Path | None,
    take: Collection[str],
    keep: Collection[str],
    language: str | None,
    dry_run: bool,
) -> Merged:
    outcome = work_out(book, file, sent, take, keep, language)
    texts, folder, left = outcome.texts, Path(book.folder), [*outcome.matters, *outcome.alarms]
    if not dry_run:
        outcome.remarks += (each.render(language or book.language) for each in save(book, outcome))
        written = {each.path: "\n".join(each.lines) for each in book.files} | {**texts}
        left = [_at_its_note(each, written[each.file]) for each in left]
    changes, matters, kept = (
        [replace(each, file=str(folder / each.file)) for each in own]
        for own in (outcome.changes, left, outcome.kept)
    )
    files = [folder / each for each in texts]
    return Merged(changes, matters, kept, outcome.already, files, dry_run, outcome.remarks)


def _at_its_note(matter: Change, text: str) -> Change:
    above, found, _ = text.partition(tag(matter.id))
    return replace(matter, line=above.count("\n") + 1) if found else matter


def save(book: Book, outcome: Outcome) -> list[Message]:
    """All or none, each in its own encoding and line ends, once the history has the old text.

    Tells of each story whose encoding could not hold its new text.
    """
    recoded = []
    folder, texts, old, new = Path(book.folder), outcome.texts, {}, {}
    for story in (each for each in book.files if each.path in texts):
        path = folder / story.path
        old[story.path] = data = read_bytes(path)
        if tidy(decode(data, path)).split("\n") != story.lines:
            raise FileError(Message("merging.changed-meanwhile", path=path))
        if not os.access(path, os.W_OK):
            raise FileError(Message("ide-documents.read-only", path=path))
        # A line that has not changed keeps what reading tidies away.
        typed = {tidy(each): each for each in text_of(data, path).split("\n") if each.strip()}
        text = "\n".join(typed.get(each, each) for each in texts[story.path].split("\n"))
        if encoding := encode_like(text, data, path).abandoned:
            text = _with_plain_notes(text, encoding)
        new[path.resolve()], _, abandoned = encode_like(text, data, path)
        if abandoned:
            recoded.append(Message("ide-documents.recoded", path=story.path, encoding=abandoned))
    for name, data in old.items():
        History(folder).keep(name, data, "replace")
    write_files(new | outcome.files)
    return recoded


def _with_plain_notes(text: str, encoding: str) -> str:
    """The quotes and signs in our own notes are no reason to give up an old encoding."""
    plain = {ord(x): y for x, y in _PLAIN_SIGNS.items() if not x.encode(encoding, "ignore")}
    return re.sub(r"(?m)^[ \t]*//.*", lambda note: note[0].translate(plain), text)
