"""The text of a manuscript as it was read, kept in the book so that a revision can be merged."""

import hashlib
import json
from dataclasses import asdict, dataclass
from pathlib import Path

from turnto.errors import FileError
from turnto.files.guard import Folder
from turnto.files.text import read_json, tidy
from turnto.importing.output import Output
from turnto.messages import Message

KEPT_FOLDER = ".turnto-imported"
_FORMAT, _VERSION = "turnto-imported", 1


@dataclass(frozen=True)
class Kept:
    text: str
    """As an import without rules writes it, but with each picture named by its digest."""
    has_rules: bool
    """Its mechanics were read, and so those of a revision will be."""
    earlier: str = ""
    """What `text` took the place of, when a revision was merged."""
    book_before: str = ""
    """A digest of the book before that merge, by which it is known to have been taken back."""
    is_settled: bool = True
    """That merge left nothing for later."""

    def encoded(self) -> bytes:
        document = {"format": _FORMAT, "version": _VERSION, **asdict(self)}
        return json.dumps(document, ensure_ascii=False, indent=1).encode() + b"\n"


def picture_name(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def text_to_keep(plain: Output) -> str:
    """An import numbers the pictures, so one more would otherwise change all that follow."""
    text = plain.text
    for path, data in plain.pictures.items():
        text = text.replace(f"]({path})", f"]({picture_name(data)})")
    return tidy(text.encode(errors="replace").decode())


def kept_path(folder: Path, story: str) -> Path:
    """It is named after the story as that was first called, and is found by its words."""
    Folder(folder).follow(path := folder / KEPT_FOLDER / f"{Path(story).stem}.json")
    return path


def read_kept(folder: Path) -> dict[Path, Kept]:
    guard = Folder(folder)
    paths = sorted(guard.follow(folder / KEPT_FOLDER).glob("[!.]*.json"))
    return {folder / KEPT_FOLDER / each.name: _read(guard.follow(each)) for each in paths}


def _read(path: Path) -> Kept:
    match read_json(path):
        case {"format": str(name), "version": int(version)} if (
            name == _FORMAT and version > _VERSION
        ):
            raise FileError(Message("files.newer-numbers", path=path))
        case {
            "format": str(name),
            "text": str(text),
            "has_rules": bool(has_rules),
            "earlier": str(earlier),
            "book_before": str(book_before),
            "is_settled": bool(is_settled),
        } if name == _FORMAT:
            return Kept(tidy(text), has_rules, tidy(earlier), book_before, is_settled)
    raise FileError(Message("revising.damaged", path=path))
