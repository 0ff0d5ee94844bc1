import errno
import os

import pytest

from turnto.errors import FileError
from turnto.files.output import write_files


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def test_files_are_replaced_and_folders_made(tmp_path):
    folder = tmp_path / "dist/new"
    write_files({folder / "a": b"old"})
    write_files({folder / "a": b"new", folder / "b": b"two"})
    assert contents(folder) == {"a": b"new", "b": b"two"}


@pytest.mark.parametrize("second", ["folder", "a/under-a-file"])
def test_if_one_cannot_be_written_none_is(tmp_path, second):
    (tmp_path / "a").write_bytes(b"old")
    (tmp_path / "folder").mkdir()
    with pytest.raises(FileError):
        write_files({tmp_path / "a": b"new", tmp_path / second: b"two"})
    assert contents(tmp_path) == {"a": b"old"}


def test_a_full_disk_leaves_the_old_file(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    (tmp_path / "a").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(FileError, match="No space left"):
        write_files({tmp_path / "a": b"new"})
    assert contents(tmp_path) == {"a": b"old"}
