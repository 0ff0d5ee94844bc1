"""The Dark Sphere's starter books, played on the web page in Chromium."""

import pytest
from playwright.sync_api import expect

import turnto
from books import ROOT
from player.map_reader import LiveMap
from player.reader import Reader


@pytest.mark.parametrize("language", ["en", "ru"])
def test_an_order_stands_through_a_reload_and_an_undo(reader: Reader, language: str) -> None:
    book = turnto.compile(ROOT / "templates" / "starter" / f"dark_sphere-{language}")
    # Fours give the Sphere its scores, and then dig out voids, which take an hour each.
    page = reader.open(book, "dice=" + ",".join("4" * 20))
    board = LiveMap(page)
    page.keyboard.press("m")
    board.click(board.stands("1"), (11, 5))
    assert board.stands("1") == (11, 9)
    for _ in range(2):
        page.keyboard.press("1")
    page.reload()
    assert board.stands("1") == (11, 8)
    page.keyboard.press("1")
    assert board.stands("1") == (11, 7)
    page.keyboard.press("u")
    assert board.stands("1") == (11, 8)
    expect(page.locator("#choices")).to_be_in_viewport(ratio=0.99)
