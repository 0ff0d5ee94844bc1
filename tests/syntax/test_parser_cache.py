"""A saved parser is used only while it is whole and made from today's grammar."""

import sys
from concurrent.futures import ThreadPoolExecutor
from importlib.util import cache_from_source
from pathlib import Path

import lark
import pytest

from turnto.syntax import parser_cache


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "pycache_prefix", str(tmp_path))
    folder = Path(cache_from_source(parser_cache.__file__)).parent
    folder.mkdir(parents=True)
    return folder


def was_loaded(word="yes"):
    parser = parser_cache.load_parser("tiny", f'answer: WORD\nWORD: "{word}"', ["answer"])
    tree = parser.parse(word)
    assert (tree.data, tree.children, tree.end_pos) == ("answer", [word], len(word))
    return not hasattr(parser, "source_grammar")


def test_a_parser_is_saved_until_the_grammar_or_lark_changes(folder, monkeypatch):
    assert [was_loaded(), was_loaded(), was_loaded("no"), was_loaded("no")] == [False, True] * 2
    monkeypatch.setattr(lark, "__version__", "1.99")
    assert [was_loaded("no"), was_loaded("no")] == [False, True]


def test_a_damaged_file_is_replaced(folder):
    was_loaded()
    [saved] = folder.iterdir()
    saved.write_bytes(saved.read_bytes()[:-100])
    assert [was_loaded(), was_loaded()] == [False, True]


def test_nothing_is_lost_but_time_where_nothing_can_be_saved(folder):
    folder.rmdir()
    folder.touch()
    assert [was_loaded(), was_loaded()] == [False, False]


def test_rivals_leave_one_whole_file(folder):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(was_loaded, ["yes", "no"] * 8))
    assert len(list(folder.iterdir())) == 1
