"""Writing files so that a failure leaves the old ones as they were."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from turnto.errors import FileError
from turnto.messages import Message


def write_files(contents: Mapping[Path, bytes]) -> None:
    """All are written in full, beside their places, before any replaces its forerunner."""
    drafts: dict[Path, Path] = {}
    path = Path()
    try:
        for path, data in contents.items():
            if path.is_dir():
                raise FileError(Message("files.not-a-file", path=path))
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
