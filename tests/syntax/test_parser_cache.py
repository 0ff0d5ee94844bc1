"""A saved parser is used only while it is whole and made from today's grammar."""

import sys
from concurrent.futures import ThreadPoolExecutor
from importlib.util import cache_from_source
from pathlib import Path

import lark
import pytest

from turnto.syntax import grammar


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "pycache_prefix", str(tmp_path))
    monkeypatch.setattr(grammar, "STARTS", {"yes": ["answer"]})
    return Path(cache_from_source(grammar.__file__)).parent


@pytest.fixture
def was_loaded(folder, monkeypatch):
    def parse(word="yes"):
        monkeypatch.setattr(grammar, "source_of", lambda _: f'answer: WORD\nWORD: "{word}"')
        parser = grammar._parser.__wrapped__("yes")
        tree = parser.parse(word)
        assert (tree.data, tree.children, tree.end_pos) == ("answer", [word], len(word))
        return parser.source_path == "<deserialized>"

    return parse


def test_a_parser_is_saved_until_the_grammar_or_lark_changes(was_loaded, monkeypatch):
    assert [was_loaded(), was_loaded(), was_loaded("no"), was_loaded("no")] == [False, True] * 2
    monkeypatch.setattr(lark, "__version__", "1.99")
    assert [was_loaded("no"), was_loaded("no")] == [False, True]


def test_a_damaged_file_is_replaced_in_silence(was_loaded, folder, caplog):
    was_loaded()
    [saved] = folder.iterdir()
    saved.write_bytes(saved.read_bytes()[:-100])
    assert [was_loaded(), was_loaded()] == [False, True]
    assert not caplog.records


def test_nothing_is_lost_but_time_where_nothing_can_be_saved(was_loaded, folder):
    folder.parent.mkdir(parents=True)
    folder.touch()
    assert [was_loaded(), was_loaded()] == [False, False]


def test_rivals_all_get_a_parser_and_leave_one_file(was_loaded, folder):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(was_loaded, ["yes"] * 16))
    assert len(list(folder.iterdir())) == 1
