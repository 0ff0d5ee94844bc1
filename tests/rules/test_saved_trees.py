"""A built-in file's tree is kept between runs, and must never be stale or shared."""

import pytest

from turnto.syntax.rules import saved_trees
from turnto.syntax.rules.tree import BUILT_IN

PATH = f"{BUILT_IN}trial.rules"


@pytest.fixture
def saved(tmp_path, monkeypatch):
    monkeypatch.setattr(saved_trees, "_saved_at", lambda path: tmp_path / "trial")
    return tmp_path / "trial"


def first_name(path, text):
    return saved_trees.rules_tree(path, text).declarations[0].name.text


def test_the_second_reading_is_a_new_tree_that_is_not_parsed(saved, monkeypatch):
    first = saved_trees.rules_tree(PATH, "stat A")
    first.declarations.clear()
    monkeypatch.setattr(saved_trees, "parse_rules", None)
    assert first_name(PATH, "stat A") == "A"


def test_an_edit_or_damage_is_noticed(saved):
    assert [first_name(PATH, text) for text in ("stat A", "stat B")] == ["A", "B"]
    saved.write_bytes(saved.read_bytes()[:-9])
    assert first_name(PATH, "stat B") == "B"


def test_an_authors_file_is_not_kept(saved):
    assert first_name("trial.rules", "stat A") == "A"
    assert not saved.exists()


def test_nowhere_to_keep_it(saved):
    saved.mkdir()
    assert first_name(PATH, "stat A") == "A"
