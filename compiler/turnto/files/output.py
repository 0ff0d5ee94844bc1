"""Writing files so that a failure leaves the old ones as they were."""

import os
import secrets
import shutil
import signal
import threading
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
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
    """All or none. Each is written in full, beside its place, before any replaces an old one."""
    with ExitStack() as tidying, ExitStack() as undoing:
        drafts, copies = {}, {}
        for path, data in contents.items():
            with _writing(path):
                if path.is_dir():
                    raise FileError(Message("files.not-a-file", path=path))
                for folder in (each for each in reversed(path.parents) if not each.exists()):
                    tidying.callback(_remove_if_empty, folder)
                path.parent.mkdir(parents=True, exist_ok=True)
                drafts[path] = tidying.enter_context(staged(path, data))
                # Nothing can fail after the last is in place.
                if len(drafts) < len(contents) and os.path.lexists(path):
                    copies[path] = tidying.enter_context(_hidden_beside(path))
                    shutil.copy2(path, copies[path], follow_symlinks=False)
        for path, draft in drafts.items():
            with _writing(path):
                draft.replace(path)
            undoing.callback(_put_back, path, copies.get(path))
        undoing.pop_all()


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        phrase = "forbidden" if isinstance(error, PermissionError) else "unwritable"
        cause = error.strerror or error
        raise FileError(Message(f"files.{phrase}", path=path, cause=cause)) from None


def _put_back(path: Path, copy: Path | None) -> None:
    try:
        if copy:
            copy.replace(path)
        else:
            path.unlink()
    except OSError as error:
        raise FileError(Message("files.not-put-back", path=path, cause=error.strerror)) from None


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


@contextmanager
def _hidden_beside(path: Path) -> Iterator[Path]:
    """A name that no stranger can have foreseen. Whatever still has it at the end is removed."""
    hidden = path.with_name(f".turnto-{secrets.token_hex(6)}.part")
    try:
        yield hidden
    finally:
        with suppress(OSError):
            hidden.unlink(missing_ok=True)


@contextmanager
def staged(path: Path, data: bytes) -> Iterator[Path]:
    """A hidden file beside `path`, safely on disk and with its permissions, to be moved there.

    It is removed unless it has been moved. Failures are left as `OSError`.
    """
    with _hidden_beside(path) as draft:
        with draft.open("xb") as stream:
            _take_rights(draft, path)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        yield draft
        _flush_folder(path.parent)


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
