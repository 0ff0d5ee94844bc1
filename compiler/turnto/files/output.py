"""Writing files so that a failure leaves the old ones as they were."""

import os
import secrets
import shutil
import signal
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from turnto.errors import FileError
from turnto.messages import Message

_STOPS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """A signal to stop is put off until the end. Only the main thread ever hears one."""
    heard: list[int] = []
    handlers = {}
    if threading.current_thread() is threading.main_thread():
        for number in (getattr(signal, name) for name in _STOPS if hasattr(signal, name)):
            if signal.getsignal(number) is not None:
                handlers[number] = signal.signal(number, lambda each, _: heard.append(each))
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        for number in heard:
            signal.raise_signal(number)


@_uninterrupted()
def write_files(contents: Mapping[Path, bytes]) -> None:
    """All are written in full, beside their places, before any replaces its forerunner."""
    drafts: dict[Path, Path] = {}
    new_folders: list[Path] = []
    path = Path()
    try:
        for path, data in contents.items():
            if path.is_dir():
                raise FileError(Message("files.not-a-file", path=path))
            new_folders += [each for each in reversed(path.parents) if not each.exists()]
            path.parent.mkdir(parents=True, exist_ok=True)
            drafts[path] = path.with_name(f".turnto-{os.getpid()}-{len(drafts)}.part")
            with drafts[path].open("wb") as draft:
                draft.write(data)
                draft.flush()
                os.fsync(draft.fileno())
        for path, draft_path in drafts.items():
            draft_path.replace(path)
    except OSError as error:
        raise FileError(Message("files.unwritable", path=path, cause=error.strerror)) from None
    finally:
        for draft_path in drafts.values():
            with suppress(OSError):
                draft_path.unlink(missing_ok=True)
        # After a success none of them is empty, and so none is removed.
        for folder in reversed(new_folders):
            with suppress(OSError):
                folder.rmdir()


@contextmanager
def staged(path: Path, data: bytes) -> Iterator[Path]:
    """A hidden file beside `path`, safely on disk and with its permissions, to be moved there.

    It is removed unless it has been moved. Failures are left as `OSError`.
    """
    draft = path.with_name(f".turnto-{secrets.token_hex(6)}.part")
    try:
        with draft.open("xb") as stream:
            _take_rights(draft, path)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        yield draft
        _flush_folder(path.parent)
    finally:
        with suppress(OSError):
            draft.unlink(missing_ok=True)


def _take_rights(draft: Path, original: Path) -> None:
    """As far as this user and this kind of disk allow."""
    with suppress(OSError):
        if hasattr(os, "chown"):
            os.chown(draft, -1, original.stat().st_gid)
            os.chown(draft, original.stat().st_uid, -1)
    with suppress(OSError):
        shutil.copymode(original, draft)


def _flush_folder(folder: Path) -> None:
    """So that the move outlasts a power cut. Windows cannot open a folder, and need not."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
