"""A command that is stopped, or finds the disk full, leaves every file whole and no draft."""

import shutil
import signal

import pytest

from books import ROOT
from limits.processes import capped

COMMANDS = {
    "build": (["build", "book", "--to", "json,html"], "dist/book.html"),
    "freeze": (["freeze", "book"], "book/numbers.toml"),
    "import": (["import", "tale.txt"], "tale/story.turn"),
    "new": (["new", "shelf/fresh"], "shelf/fresh/victory.walk"),
    "save": (["play", "book", "--choose", "1", "--save", "game.json"], "game.json"),
    "walk": (["prove", "book", "--walk", "won.walk"], "won.walk"),
}
FULL_DISK = "resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10))"
SIGNAL_WHILE_WRITING = "import os; os.fsync = lambda _: os.kill(os.getpid(), {})"


@pytest.fixture
def folder(tmp_path):
    shutil.copytree(ROOT / "templates/starter/en", tmp_path / "book")
    (tmp_path / "tale.txt").write_text("1\nTurn to 2.\n\n2\nTurn to 3.\n\n3\nThe end.\n")
    (tmp_path / "dist").mkdir()
    (tmp_path / "dist/book.json").write_text("old")
    return tmp_path


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.parametrize("command", COMMANDS)
def test_a_full_disk_changes_nothing(folder, command):
    before = contents(folder)
    done = capped(folder, *COMMANDS[command][0], prelude=FULL_DISK)
    assert (done.returncode, "cannot be written" in done.stderr) == (2, True)
    assert contents(folder) == before


@pytest.mark.parametrize(
    ("command", "number", "status"),
    [
        ("build", signal.SIGINT, 130),
        *((each, signal.SIGTERM, -signal.SIGTERM) for each in COMMANDS),
    ],
)
def test_a_signal_waits_until_the_files_are_whole(folder, command, number, status):
    arguments, last_file = COMMANDS[command]
    done = capped(folder, *arguments, prelude=SIGNAL_WHILE_WRITING.format(int(number)))
    assert done.returncode == status
    assert (folder / last_file).stat().st_size
    assert {each.name for each in folder.rglob(".*")} <= {".turnto-imported"}
