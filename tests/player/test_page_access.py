"""The web page by keyboard, by screen reader, in the dark and on a phone, in Chromium."""

import re

import pytest
from playwright.sync_api import Page, expect

from player.reader import HARBOUR, Reader


def keys(page: Page, *pressed: str) -> None:
    for key in pressed:
        page.keyboard.press(key)


def test_a_whole_game_by_keyboard(reader: Reader) -> None:
    page = reader.open()
    keys(page, "9", "0", "1", "1")
    expect(reader.number).to_have_text("2")
    expect(page.locator(".turn").last).to_be_focused()
    keys(page, "Tab", "Enter")
    expect(reader.number).to_have_text("1")
    keys(page, "Tab", "ArrowDown", "ArrowUp", "Space")
    expect(reader.sheet).to_contain_text("Marlock (2)")
    keys(page, "u", "Control+z")
    expect(reader.sheet).to_contain_text("Marlock (1)")
    keys(page, "n", "1", "Escape")
    expect(page.locator("#choices button").first).to_be_focused()
    keys(page, "n", "3", "7", "Enter")
    expect(page.locator(".ending")).to_have_text("Victory")
    keys(page, "r")
    expect(reader.number).to_have_text("1")


def test_a_move_shows_the_new_text_and_undo_shows_the_choices(reader: Reader) -> None:
    long = "A line.\n" * 60
    page = reader.open(f"== 1\n{long}* On -> 2\n== 2\n{long}! end\n")
    keys(page, "1")
    expect(reader.number).to_be_in_viewport()
    keys(page, "u")
    expect(page.locator("#choices")).to_be_in_viewport(ratio=1)


def test_shortcuts_rest_in_a_dialog_and_with_modifiers(reader: Reader) -> None:
    page = reader.open()
    keys(page, "Alt+1", "s", "1", "r")
    expect(page.get_by_role("dialog", name="Saves")).to_be_visible()
    keys(page, "Escape", "p")
    expect(page.get_by_role("dialog", name="Pages you have read")).to_be_visible()
    keys(page, "Escape", "c")
    expect(reader.sheet).to_be_focused()
    expect(page.locator(".turn")).to_have_count(1)


def test_shortcuts_work_on_a_russian_layout(reader: Reader) -> None:
    page = reader.open()
    reader.choose("Buy a rope")
    page.locator("body").dispatch_event("keydown", {"key": "г", "code": "KeyU"})
    expect(reader.sheet).to_contain_text("Gold 4")


def test_a_held_key_picks_once(reader: Reader) -> None:
    page = reader.open()
    for _ in range(3):
        page.keyboard.down("1")
    expect(page.locator(".turn")).to_have_count(2)


@pytest.mark.parametrize(
    ("pressed", "door"), [(["1", "2"], 12), (["1", "Enter"], 1), (["2"], 2), (["1", "0"], 10)]
)
def test_digits_reach_a_tenth_choice(reader: Reader, pressed: list[str], door: int) -> None:
    doors = "".join(f"* Door {number} -> 2\n" for number in range(1, 13))
    page = reader.open(f"== 1\n{doors}== 2\n! end\n")
    keys(page, *pressed)
    expect(page.locator(".picked")).to_have_text(f"You chose: Door {door}")


def test_a_move_is_announced(reader: Reader) -> None:
    page = reader.open(script="dice=6,1,4,7")
    reader.choose("Put to sea")
    expect(page.locator("[aria-live=polite]")).to_have_text(
        "Paragraph 3. Rolled 1, 4; total 5. Rolled 7; total 7. Luck: 12 → 5. Paragraph 1. "
        "Choices: 2."
    )


def test_everything_has_a_name_for_a_screen_reader(reader: Reader) -> None:
    page = reader.open(script="dice=3")
    tree = page.locator("body").aria_snapshot()
    for line in (
        'heading "Paragraph 1 The quay"',
        'complementary "Character sheet"',
        'list "Choices"',
        'button "2 Put to sea"',
        "Not open to you: Climb down the well",
        "Rolled 3; total 9.",
        "out of 9",
        'textbox "Know a number?"',
    ):
        assert line in tree
    reader.press("Saves")
    tree += page.locator("#saves").aria_snapshot()
    assert not re.search(r"- (button|textbox|link|dialog):?$", tree, re.M)


def is_dark(page: Page) -> bool:
    colour = page.evaluate("getComputedStyle(document.body).backgroundColor")
    return int(re.findall(r"\d+", colour)[0]) < 128


@pytest.mark.parametrize("system_is_dark", [False, True])
def test_the_theme_is_the_systems_until_switched(reader: Reader, system_is_dark: bool) -> None:
    reader.page.emulate_media(color_scheme="dark" if system_is_dark else "light")
    page = reader.open()
    assert is_dark(page) == system_is_dark
    keys(page, "t")
    assert is_dark(page) != system_is_dark
    page.reload()
    assert is_dark(page) != system_is_dark
    expect(page.get_by_role("button", name="Night", pressed=not system_is_dark)).to_be_visible()


def test_nothing_moves_under_reduced_motion(reader: Reader) -> None:
    page = reader.open()
    expect(page.locator(".die")).to_have_css("animation-name", "none")
    expect(page.locator("html")).to_have_css("scroll-behavior", "auto")
    page.emulate_media(reduced_motion="no-preference")
    expect(page.locator(".die")).not_to_have_css("animation-name", "none")


@pytest.mark.parametrize("language", ["en", "ru"])
def test_it_fits_a_phone(reader: Reader, language: str) -> None:
    reader.page.set_viewport_size({"width": 360, "height": 640})
    source = HARBOUR.replace("language en", f"language {language}").replace("Harbour", "Long" * 20)
    page = reader.open(source.replace("1d6 + 6", "20d6").replace("Rain", "Rain" * 30))
    too_wide = """() => [...document.querySelectorAll("html, nav, dialog, .body")]
        .filter((part) => part.scrollWidth > Math.min(part.clientWidth, 360)).length"""
    reader.choose("Buy a rope", "Climb down")
    expect(reader.number).to_be_in_viewport()
    expect(reader.sheet).to_be_hidden()
    page.locator("#sheet-toggle").click()
    expect(reader.sheet.get_by_text("Anchor")).to_be_in_viewport()
    assert page.evaluate(too_wide) == 0
    page.locator("#open-saves").click()
    page.locator("#slots button").first.click()
    assert page.evaluate(too_wide) == 0
