"""How the board, still maps and the rules' parts of the sheet stand on the page, in Chromium."""

from typing import Any, cast

import pytest
from playwright.sync_api import Page, expect

from player.boards import LEGEND, MOLES, burrow, field, map_of
from player.map_reader import LiveMap
from player.reader import Reader
from player.routines import STORY, op, with_rule
from turnto.bundle.validation import check_bundle

SIZES = [(1280, 800), (1000, 700), (360, 640), (740, 360)]


def sized(reader: Reader, width: int, height: int, story: str = STORY) -> Page:
    reader.page.set_viewport_size({"width": width, "height": height})
    page = reader.open(burrow(story))
    reader.choose("Begin")
    return page


def overflows(page: Page, selector: str) -> bool:
    return bool(page.locator(selector).evaluate("box => box.scrollWidth > box.clientWidth"))


@pytest.mark.parametrize(("width", "height"), SIZES)
def test_the_map_and_the_choices_share_the_screen(reader: Reader, width: int, height: int) -> None:
    page = sized(reader, width, height)
    for part in ("#map", "#map-tools", "#choices"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    expect(page.locator(".log")).to_be_in_viewport()
    assert not overflows(page, "html")


@pytest.mark.parametrize(("width", "height"), SIZES[:3])
def test_a_wide_table_fits_the_sheet(reader: Reader, width: int, height: int) -> None:
    page = sized(reader, width, height)
    page.keyboard.press("c")
    expect(reader.sheet.get_by_role("columnheader")).to_have_count(7)
    assert not overflows(page, "#sheet .table")


def test_the_legend_gives_nothing_away(reader: Reader) -> None:
    page = sized(reader, 1280, 800)
    expect(page.locator("#legend li")).to_have_text(["Soil", "Burrow", "Pond", "$Hoard"])


def test_prose_takes_the_page_back_and_the_map_stays_to_hand(reader: Reader) -> None:
    page = sized(reader, 1280, 800)
    board = LiveMap(page)
    reader.choose("Go up")
    expect(board.grid).to_be_in_viewport(ratio=0.99)
    assert page.locator("#book").evaluate("book => book.clientWidth") > 550
    page.set_viewport_size({"width": 360, "height": 640})
    expect(board.grid).to_be_hidden()
    page.keyboard.press("m")
    expect(board.grid).to_be_focused()


def test_long_prose_is_read_before_the_map_takes_the_page(reader: Reader) -> None:
    reader.page.set_viewport_size({"width": 360, "height": 640})
    bundle = burrow()
    prose = op("text", text=["A long way down. " * 60])
    next(each for each in bundle["routines"] if each["id"] == "orders")["code"][-2:-2] = [prose]
    board = LiveMap(reader.open(bundle))
    reader.choose("Begin")
    board.click((21, 20))
    expect(board.grid).to_be_hidden()
    expect(reader.page.locator(".turn .prose")).to_be_in_viewport(ratio=0.5)
    reader.press("To the map")
    expect(board.grid).to_be_focused()
    board.click((22, 21))
    assert board.stands("A") == (22, 21)


def test_a_long_game_keeps_few_moves_on_the_page_and_resumes(reader: Reader) -> None:
    page = sized(reader, 1280, 800)
    page.evaluate("for (let n = 0; n < 200; n++) document.querySelector('#choices button').click()")
    expect(page.locator(".turn")).to_have_count(80)
    page.reload()
    expect(page.locator(".log").last).to_have_text("Hour 201 begins.")
    expect(page.locator(".log").last).to_be_in_viewport()
    reader.press("Undo")
    expect(page.locator("#board-lines")).to_have_text("Hour 200")
    reader.press("Show earlier moves")
    expect(page.locator(".turn")).to_have_count(160)


def test_a_run_of_changes_is_summed_in_a_book_with_a_board(reader: Reader) -> None:
    changes = [op("set", variable="life", value=value) for value in (8, 7, 6, 9)]
    page = reader.open({**with_rule(*changes, board=[]), "board": "board"})
    reader.choose("Begin")
    expect(page.locator(".change")).to_contain_text(["9 → 6", "6 → 9"])


def test_a_map_in_the_text_is_a_picture(reader: Reader) -> None:
    page = reader.open(with_rule(map_of(field(), LEGEND, MOLES)))
    reader.choose("Begin")
    picture = page.get_by_role("img", name="Map, 41 by 41 cells. Ada, 6 out of 6. Burrow.")
    expect(picture.locator(".token")).to_have_text(["A", "B"])
    expect(page.locator("#board")).to_be_hidden()


def test_a_fault_in_the_board_is_shown_and_play_goes_on(reader: Reader) -> None:
    broken = [op("text", text=[{"value": ["/", 1, 0]}])]
    page = reader.open({**with_rule(board=broken), "board": "board"})
    expect(page.locator("#board-lines")).to_contain_text("zero")
    reader.choose("Begin", "Go home")
    expect(reader.number).to_have_text("3")


def test_the_sheet_has_titled_sections_and_leaves_out_groups(reader: Reader) -> None:
    things = '! stat gold "Gold" = 3\n! item bolt "Bolt"\n== 1\n! gain bolt'
    bundle = cast(dict[str, Any], burrow(STORY.replace("== 1", things)))
    variables = {each["id"]: each for each in bundle["variables"]}
    variables["gold"]["section"] = "Metals"
    variables["bolt"]["group"] = "spell"
    reader.open(check_bundle(bundle))
    expect(reader.sheet.locator(".titled")).to_have_text("MetalsGold 3")
    expect(reader.sheet.locator(".stats")).not_to_contain_text("Gold")
    expect(reader.sheet).not_to_contain_text("Bolt")


def test_the_map_in_russian(reader: Reader) -> None:
    page = sized(reader, 1280, 800, "! language ru\n" + STORY)
    expect(page.get_by_role("grid", name="Карта 41 на 41")).to_contain_text("Столбец 21, ряд 20")
