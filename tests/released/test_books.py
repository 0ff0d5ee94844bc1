"""Stored sources, rules, walks, settings, frozen numbers and bundles mean what they meant."""

import shutil
import subprocess

import pytest

import turnto
from books import errors, pdf_text
from player.interpreters import Play, in_both
from released.stored import FIRST, SYSTEMS, bundle, played, values
from turnto.walks.runner import run_walk_file

BOOKS = ("canal", "mill", *(f"systems/{name}" for name in SYSTEMS))
WALKS = [
    pytest.param(book, walk, id=f"{book}:{walk.stem}")
    for book in (*BOOKS, "canal.json")
    for walk in sorted((FIRST / book.removesuffix(".json")).rglob("*.walk"))
]
MILL_NUMBERS = {"амбар": 3, "двор": 1, "жернова": 5, "весы": 2, "клад": 30, "дом": 4}


@pytest.mark.parametrize("book", BOOKS)
def test_a_source_has_no_errors(book):
    assert errors(FIRST / book) == []


@pytest.mark.parametrize(("book", "walk"), WALKS)
def test_a_walk_passes_and_the_web_player_agrees(book, walk):
    result = run_walk_file(bundle(book), walk)
    assert result.failure is None
    if not result.is_staged:
        play = Play(bundle(book), list(result.moves), result.seed, result.dice, result.book)
        assert in_both(play)[-1]["ending"] is not None


@pytest.mark.parametrize("book", ["canal", "canal.json"])
@pytest.mark.parametrize(
    ("dice", "paragraph", "cheer", "anvil"),
    [
        ([1, 1, 2], "marsh/bank", 3, 1),
        ([2, 2, 6], "locks/weir", 1, 0),
        ([3, 3], "marsh/bank", 5, 1),
        ([4, 4], "marsh/bank", 4, 1),
        ([5, 6], "locks/weir", 5, 0),
    ],
)
def test_each_outcome_of_a_roll(book, dice, paragraph, cheer, anvil):
    """The hero comes to the roll with a Cheer of 5 and a Draught of 1, and has no bun to pay."""
    to_the_roll = [4, 3, 3, 2, 6, 6]
    end = played(book, "Cast off", "At a run", "At a run", "Read on", dice=to_the_roll + dice)
    assert (end["paragraph"], *values(end, "cheer anvil")) == (paragraph, cheer, anvil)


@pytest.mark.parametrize("book", ["canal", "canal.json"])
def test_a_second_way_in_leads_to_the_planned_book(book):
    moves = ["Push off", "Steer to 1, 3", "Steer to 3, 3", "Steer to 3, 2", "@9"]
    end = played(book, *moves, book="marsh", dice=[1, 1, 1, 6, 6, 6])
    assert (end["path"][0], end["paragraph"], end["ending"]) == ("marsh/bank", "sea/9", "end")


def test_a_bundle_is_played_by_the_page(reader):
    reader.open(bundle("canal.json"), "seed=1&dice=4,3,3,2")
    reader.choose("The Locks")
    assert "You have 8 coins." in reader.page.locator("#transcript").text_content()


@pytest.mark.parametrize("seed", range(4))
def test_frozen_numbers_hold_against_any_shuffle(seed):
    assert turnto.graph(FIRST / "mill", seed=seed).numbers == MILL_NUMBERS


def test_frozen_numbers_know_renamed_paragraphs_by_their_words(tmp_path):
    story = shutil.copytree(FIRST / "mill", tmp_path / "mill") / "мельница.turn"
    head, *paragraphs = story.read_text(encoding="cp1251").split("\n== ")
    text = "\n== ".join([head, *reversed(paragraphs)]).replace("весы", "безмен")
    story.write_text(text.replace("== дом", "== новый\n! конец\n== дом"), encoding="utf-8")
    numbers = turnto.graph(story.parent).numbers
    assert (numbers["безмен"], numbers["новый"]) == (2, 6)


@pytest.mark.printing
def test_settings_css_and_templates_shape_the_pages(tmp_path):
    locks, marsh = turnto.build(FIRST / "canal", to="pdf", out=tmp_path)
    for words in ("lock-keeper", "The Wharf (a place)", "The Locks, leaf"):
        assert words in pdf_text(locks)
    assert _trim_in_millimetres(locks) == (130, 200)
    assert _trim_in_millimetres(marsh) == (210, 297)


def _trim_in_millimetres(pdf):
    info = subprocess.run(["pdfinfo", "-box", pdf], check=True, capture_output=True, text=True)
    left, bottom, right, top = map(float, info.stdout.partition("TrimBox:")[2].split()[:4])
    return round((right - left) * 25.4 / 72), round((top - bottom) * 25.4 / 72)
