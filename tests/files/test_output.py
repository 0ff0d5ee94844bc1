import errno
import os
from pathlib import Path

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


def lock(monkeypatch, *names):
    """As Windows does with a file that is open in another program."""
    replace = os.replace

    def refuse(source, target):
        if Path(target).name in names and Path(target).exists():
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(source, target)

    monkeypatch.setattr(os, "replace", refuse)


@pytest.mark.parametrize("locked", ["a", "c", "e"])
def test_if_one_is_open_elsewhere_the_others_are_put_back(tmp_path, monkeypatch, locked):
    old = {name: name.encode() for name in "ace"}
    write_files({tmp_path / name: data for name, data in old.items()})
    os.utime(tmp_path / "a", (5, 5))
    lock(monkeypatch, locked)
    with pytest.raises(FileError, match=f"{locked}” cannot be written.*another program"):
        write_files({tmp_path / name: b"new" for name in ("a", "b", "c", "new/d", "e")})
    assert contents(tmp_path) == old
    assert not (tmp_path / "new").exists()
    assert (tmp_path / "a").stat().st_mtime == 5


def test_a_file_that_cannot_be_taken_back_is_named(tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError(errno.EACCES, "Access is denied")

    (tmp_path / "b").write_bytes(b"old")
    lock(monkeypatch, "b")
    monkeypatch.setattr(os, "unlink", refuse)
    with pytest.raises(FileError, match="a”, which is new"):
        write_files({tmp_path / "a": b"new", tmp_path / "b": b"new"})
