"""The IDE finds, reads and adds to a stored history."""

import shutil

import pytest

from released.stored import FIRST
from turnto.errors import FileError
from turnto.files.history import History, id_of


@pytest.fixture
def history(tmp_path):
    shutil.copytree(FIRST / "history", tmp_path / ".turnto-history")
    return History(tmp_path)


def kept(history, name):
    return [(each.reason, history.read(name, id_of(each))) for each in history.versions(name)]


def test_every_version_is_read(history):
    assert history.names() == ["part/глава.turn", "story.turn"]
    assert kept(history, "story.turn") == [
        ("first", b"== gate\n! end\n"),
        ("writing", b"== gate\nThe gate is shut.\n! end\n"),
        ("not-chosen", b"== gate\nThe gate is open.\n! end\n"),
    ]
    deleted = "== двор\r\nТихо.\r\n! конец\r\n".encode("cp1251")
    assert kept(history, "part/глава.turn") == [("deleted", deleted)]


def test_renames_and_receipts_are_read(history):
    assert (history.first_name("story.turn"), history.receipts()) == ("draft.turn", {"a-tab": 3})


def test_a_new_version_joins_the_old(history):
    before = kept(history, "story.turn")
    history.keep("story.turn", b"new", "writing")
    assert kept(history, "story.turn") == [*before, ("writing", b"new")]


def test_a_newer_history_is_left_alone(history, tmp_path):
    label = tmp_path / ".turnto-history" / "format.json"
    label.write_text('{"format": "turnto-history", "version": 999}')
    with pytest.raises(FileError, match="newer Turnto"):
        history.keep("story.turn", b"new", "writing")
    assert len(history.versions("story.turn")) == 3
