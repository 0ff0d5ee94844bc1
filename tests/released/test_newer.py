"""A file from a later release is refused as such, whatever else that release has changed in it."""

import json

import pytest

import turnto
from player.interpreters import Play, in_both
from released.stored import bundle


def test_a_bundle(tmp_path):
    path = tmp_path / "book.json"
    path.write_text(json.dumps({"format": "turnto-bundle", "version": 999}))
    with pytest.raises(turnto.FileError, match=r"version 999.*Update Turnto"):
        turnto.load_bundle(path)


def test_a_save():
    load = {"load": {"format": "turnto-save", "version": 999}}
    assert in_both(Play(bundle("canal.json"), [load]))[-1]["error"]["key"] == "errors.save-too-new"


def test_frozen_numbers(tmp_path):
    (tmp_path / "story.turn").write_text("== gate\n! end")
    (tmp_path / "numbers.toml").write_text('format = "turnto-numbers"\nversion = 999')
    with pytest.raises(turnto.FileError, match="newer Turnto"):
        turnto.load(tmp_path)
