"""Tells whether a job would find the book as it did before."""

import hashlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from turnto.errors import FileError
from turnto.files.text import read_text, tidy
from turnto.ide.jobs.protocol import EXPORTS, KINDS
from turnto.model.image import Image
from turnto.walks.discovery import find_walks
from turnto.workspace.snapshot import Snapshot


def fingerprints(snapshot: Snapshot, kinds: Iterable[str] = KINDS) -> dict[str, str]:
    """For each kind of job. They are the same for a draft and for that draft once it is saved."""
    needs = {kind: _BESIDES_THE_STORY.get(kind) for kind in kinds}
    story = _digest(_story(snapshot))
    digests = {need: _digest([story, *need(snapshot)]) for need in set(needs.values()) if need}
    return {kind: digests[need] if need else story for kind, need in needs.items()}


def _digest(parts: Iterable[object]) -> str:
    digest = hashlib.sha256()
    for part in parts:
        digest.update(part if isinstance(part, bytes) else ascii(part).encode())
    return digest.hexdigest()


def _story(snapshot: Snapshot) -> Iterator[object]:
    yield from ((file.path, file.lines) for file in snapshot.files.values())
    yield snapshot.book.title, snapshot.book.levels, snapshot.failure, snapshot.faults
    yield from ((each.title, each.entry, each.levels) for each in snapshot.book.volumes)


def _walks(snapshot: Snapshot) -> Iterator[object]:
    with suppress(FileError, OSError):
        yield from ((str(each), _text(snapshot, each)) for each in find_walks(snapshot.home))


def _design(snapshot: Snapshot) -> Iterator[object]:
    book = snapshot.book
    yield from dict.fromkeys(
        each.content for each in book.images.values() if isinstance(each, Image)
    )
    yield snapshot.numbers
    for volume in book.volumes:
        yield volume.design
        yield from (_text(snapshot, each.folder / each.name) for each in volume.design.css)


def _text(snapshot: Snapshot, path: Path) -> str:
    with suppress(FileError):
        return tidy(snapshot.drafts[path]) if path in snapshot.drafts else read_text(path)
    return ""


_BESIDES_THE_STORY = {"walks": _walks, "prove": _walks, **dict.fromkeys(EXPORTS, _design)}
