"""The web page with a damaged book or save. Its `reader` fails a test on any uncaught error."""

import json
import random

import pytest
from playwright.sync_api import expect

import turnto
from limits.damage import damaged_json
from rules.test_mutations import BOARD_RULES, BOARD_STORY


@pytest.mark.parametrize(
    ("sound", "damaged"), [('{"bundle":{', '{"bundle":'), ('"paragraphs":', '"paragraph":')]
)
def test_a_damaged_book_says_so(reader, sound, damaged):
    page = reader.open()
    expect(page.locator("#damaged")).to_be_hidden()
    path = reader.folder / "book.html"
    path.write_text(path.read_text("utf-8").replace(sound, damaged), "utf-8")
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("its file is damaged")


def test_damaged_saves_leave_the_page_working(reader, tmp_path):
    (tmp_path / "own.rules").write_text(BOARD_RULES, "utf-8")
    (tmp_path / "book.turn").write_text(BOARD_STORY, "utf-8")
    bundle = turnto.compile(tmp_path / "book.turn")
    sound, chance = turnto.play(bundle, choose=[1]).save(), random.Random(0)
    page = reader.open(bundle)
    off_the_map = sound | {"values": sound["values"] | {"here": "nowhere"}}
    for save in (off_the_map, *(damaged_json(sound, chance) for _ in range(8)), sound):
        page.keyboard.press("Escape")
        reader.press("Saves")
        reader.import_file(json.dumps(save).encode())
        page.evaluate("new Promise((done) => setTimeout(done, 100))")
    expect(page.locator("dialog[open]")).to_have_count(0)
