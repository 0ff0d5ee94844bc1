"""Play on the board's map, by mouse, keyboard and finger, in Chromium."""

import pytest
from playwright.sync_api import expect

from player.boards import burrow
from player.map_reader import LiveMap
from player.reader import Reader

ADA, BO, NORTH = (21, 20), (18, 20), (21, 19)


def begun(reader: Reader, script: str = "dice=4") -> LiveMap:
    page = reader.open(burrow(), script)
    reader.choose("Begin")
    return LiveMap(page)


def keys(reader: Reader, pressed: str) -> None:
    for key in pressed.split():
        reader.page.keyboard.press(key)


def test_a_piece_and_then_a_cell_by_mouse(reader: Reader) -> None:
    board = begun(reader)
    expect(reader.page.locator("#choices button")).to_have_text(["1 End the hour", "2 Go up"])
    expect(reader.page.locator("#map-hint")).to_have_text("Pick a highlighted cell on the map.")
    board.click((22, 21), ADA)
    expect(board.grid.locator(".token.chosen")).to_have_text("A")
    expect(reader.page.locator("#map-hint")).to_have_text("Ada’s orders?")
    expect(board.grid.locator(".mark")).to_have_text("↑")
    board.click((22, 21))
    assert board.stands("A") == (22, 21)
    expect(board.grid.locator(".trail")).to_have_count(1)
    reader.press("Undo")
    assert board.stands("A") == ADA


def test_options_that_share_a_cell_open_a_menu(reader: Reader) -> None:
    board = begun(reader)
    board.click(ADA, NORTH)
    expect(board.menu.locator(".words")).to_have_text(["Dig north", "Go to 21:19"])
    # The click that closes the menu picks nothing.
    board.click((19, 20))
    expect(board.menu).to_have_count(0)
    assert board.stands("A") == ADA
    board.click(NORTH)
    board.menu.first.click()
    expect(reader.page.locator(".log").last).to_have_text("Dug 4 worms.")
    expect(board.grid.locator(".tally")).to_have_text("−1")


def test_the_tooltip_tells_what_is_in_a_cell_and_what_a_click_does(reader: Reader) -> None:
    board = begun(reader)
    board.point(24, 20)
    expect(board.tooltip.locator("p")).to_have_text(["Pike <b>Hungry</b>", "Pond 24:20"])
    board.click(BO)
    board.point(18, 19)
    expect(board.tooltip.locator("p")).to_have_text(["Dig north", "Soil 18:19"])
    keys(reader, "Escape")
    expect(board.tooltip).to_be_hidden()
    board.point(18, 18)
    expect(board.tooltip).to_be_in_viewport(ratio=1)
    reader.page.mouse.move(0, 0)
    expect(board.tooltip).to_be_hidden()


def test_a_double_click_picks_once_on_the_map_but_repeats_a_listed_choice(reader: Reader) -> None:
    board = begun(reader)
    reader.page.mouse.dblclick(*board.middle(*ADA))
    expect(board.menu).to_have_count(0)
    reader.page.get_by_role("button", name="Back").dblclick()
    expect(reader.page.locator("#board-lines")).to_have_text("Hour 1")
    reader.page.get_by_role("button", name="End the hour").dblclick()
    expect(reader.page.locator("#board-lines")).to_have_text("Hour 3")


def test_the_wheel_zooms_and_a_drag_pans_without_picking(reader: Reader) -> None:
    board = begun(reader)
    mouse, framed = reader.page.mouse, board.cell_side
    left, top = board.middle(*ADA)
    mouse.move(left, top)
    mouse.down()
    mouse.move(left + 60, top, steps=3)
    mouse.up()
    assert board.middle(*ADA) == pytest.approx((left + 60, top), abs=1)
    expect(board.grid.locator(".token.chosen")).to_have_count(0)
    board.grid.dispatch_event("wheel", {"deltaY": -200, "clientX": left, "clientY": top})
    zoomed = board.cell_side
    assert zoomed > framed
    reader.choose("End the hour")
    assert board.cell_side == pytest.approx(zoomed)
    keys(reader, "f")
    assert board.cell_side == pytest.approx(framed)
    keys(reader, "f")
    assert board.shows(1, 1) and board.shows(41, 41)


def test_a_move_by_keyboard_and_screen_reader(reader: Reader) -> None:
    page = reader.open(burrow(), "dice=4")
    board = LiveMap(page)
    keys(reader, "1")
    expect(page.get_by_role("grid", name="Map, 41 by 41 cells")).to_be_focused()
    expect(page.locator("#announcer")).to_contain_text("Choices: 2. On the map: 2.")
    expect(board.cursor).to_have_text(
        "Ada, 6 out of 6. Burrow. You can choose: Ada. Column 21, row 20"
    )
    keys(reader, "j")
    expect(board.cursor).to_contain_text("Bo, 2 out of 8")
    keys(reader, "Shift+J Enter")
    expect(board.cursor).to_contain_text("Ada, chosen")
    keys(reader, "ArrowUp Enter Escape")
    expect(board.grid).to_be_focused()
    keys(reader, "Enter ArrowDown Enter")
    assert board.stands("A") == NORTH
    keys(reader, "Shift+ArrowLeft " * 5)
    expect(board.cursor).to_have_text("Soil. Column 1, row 19")
    assert board.shows(1, 19)
    expect(board.grid.locator(".edge-marker")).to_have_text(["P", "A", "B"])
    keys(reader, "1")
    expect(page.locator("#board-lines")).to_have_text("Hour 2")


def test_real_dice_say_what_they_are_for(reader: Reader) -> None:
    board = begun(reader, "")
    keys(reader, "d")
    board.click(BO, (18, 19))
    expect(reader.page.locator(".instruction")).to_be_in_viewport()
    expect(reader.page.locator("#announcer")).to_have_text("Roll for the digging. Roll 1 die (d6).")
    expect(board.grid.locator(".target")).to_have_count(0)
    reader.page.reload()
    expect(board.grid).to_be_in_viewport(ratio=1)
    keys(reader, "6")
    expect(reader.page.locator(".log").last).to_have_text("Dug 6 worms.")
    expect(board.grid).to_be_focused()


def test_a_question_about_the_map_stays_out_of_the_log(reader: Reader) -> None:
    board = begun(reader)
    board.click(BO)
    expect(reader.page.locator("#announcer")).to_contain_text("Bo’s orders?")
    board.click((18, 19), ADA)
    for _ in range(2):
        expect(reader.page.locator("#map-hint")).to_have_text("Ada’s orders?")
        expect(reader.page.locator("#transcript")).not_to_contain_text("orders?")
        reader.page.reload()


def test_choices_all_over_the_map_are_faint_and_a_tap_on_one_is_confirmed(phone: Reader) -> None:
    page = phone.open(burrow(roams=True))
    phone.choose("Begin")
    board = LiveMap(page)
    framed = board.cell_side
    board.tap(BO)
    assert board.cell_side == framed
    expect(board.grid.locator(".target.plain")).to_have_count(0)
    board.tap((19, 22))
    board.menu.tap()
    assert board.stands("B") == (19, 22)


def test_a_resting_finger_describes_without_picking(phone: Reader) -> None:
    board = begun(phone)
    with board.holding(*ADA):
        expect(board.tooltip).to_contain_text("Ada 6/6")
    expect(board.grid.locator(".token.chosen")).to_have_count(0)


def test_a_tap_picks_or_else_describes(phone: Reader) -> None:
    board = begun(phone)
    board.tap((23, 19))
    expect(board.tooltip).to_contain_text("Pike")
    board.tap(BO, (20, 20))
    assert board.stands("B") == (20, 20)
    expect(board.tooltip).to_be_hidden()


def test_fingers_pan_and_pinch_and_a_small_cell_is_confirmed(phone: Reader) -> None:
    board = begun(phone)
    left, top = board.middle(*ADA)
    board.swipe(((left, top), (left + 48, top)))
    assert board.middle(*ADA) == pytest.approx((left + 48, top), abs=1)
    framed = board.cell_side
    board.swipe(
        ((left - 120, top), (left - 60, top)),
        ((left + 120, top), (left + 60, top)),
    )
    assert board.cell_side == pytest.approx(framed / 2, abs=1)
    board.tap(ADA)
    expect(board.grid.locator(".token.chosen")).to_have_count(0)
    board.menu.tap()
    expect(board.grid.locator(".token.chosen")).to_have_text("A")
