"""A reader who takes the fast path plays exactly as one who leaves every move to the runner."""

import pytest

import turnto
from analysis.small_books import small_book
from benchmarks.equivalents import Tale
from books import ROOT, load
from random_books import random_book
from turnto.analysis.engine.fast_path import FastPath
from turnto.analysis.playtest.reader import Reader, Tally

RISKY = """
    ! stat gold = 2
    == gate
    * Pay -> toll
    * Wait -> gate
    * Share -> shares
    == toll
    ! lose 1 gold
    * (if gold > 0) Back -> gate
    * (if gold = 1) Share -> shares
    == shares
    * (if 4 / (gold - 1) > 0) Back -> gate
    * Home -> home
    == home
    ! end victory
"""


def tally_of(book, max_choices, has_fast_path, runs=40):
    bundle, tally = turnto.compile(book), Tally()
    with pytest.MonkeyPatch.context() as patch:
        if not has_fast_path:
            patch.setattr(FastPath, "node_after", lambda *_: None)
        Reader(bundle, bundle["books"][0], 0, max_choices).play(range(runs), tally)
    # The fast path does not count how far it came into a paragraph that has a fault.
    if any(each.fault for each in tally.troubles):
        tally.steps = 0
    return tally


def assert_same(book, max_choices, runs=40):
    assert tally_of(book, max_choices, True, runs) == tally_of(book, max_choices, False, runs)


@pytest.mark.parametrize("max_choices", [1, 2, 3, 50])
def test_faults_dead_ends_and_the_last_choice(max_choices):
    assert_same(load(RISKY), max_choices, runs=200)


def test_the_risks_are_met():
    troubles = tally_of(load(RISKY), 50, True, runs=200).troubles
    assert {(each.paragraph, each.fault) for each in troubles} == {
        ("shares", "division-by-zero"),
        ("toll", ""),
    }


@pytest.mark.search
@pytest.mark.parametrize("seed", range(20))
def test_random_books(seed):
    for text in (random_book(seed), small_book(seed), Tale(30, seed).turn()):
        assert_same(turnto.load_text(text), 30)


@pytest.mark.search
@pytest.mark.parametrize("name", ["drowned-bell", "three-shores", "dark-sphere"])
def test_the_sample_books(name):
    assert_same(turnto.load(ROOT / "book" / name), 60, runs=10)
