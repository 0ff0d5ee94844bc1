"""What rules and series add to the web page, in Chromium."""

from pathlib import Path

import pytest
from playwright.sync_api import Locator, expect

import turnto
from books import write_files
from player.reader import Reader
from player.routines import STORY, duel, keep, local, op, text, toll, with_rule
from turnto.bundle.format import Bundle

ROLLED = STORY.replace("= 9", "= 1d6 + 6\n= Before you begin\nTake a pencil.")


def with_real_dice(reader: Reader, story: str = STORY) -> Locator:
    reader.open(duel(story))
    reader.choose("I do")
    return reader.page.locator("#dice")


def keys(reader: Reader, pressed: str) -> None:
    for key in pressed.split():
        reader.page.keyboard.press(key)


def log(reader: Reader) -> Locator:
    return reader.page.locator(".log")


def test_who_rolls_is_asked_before_any_start_value(reader: Reader) -> None:
    page = reader.open(duel(ROLLED))
    expect(page.get_by_role("heading", name="Who rolls the dice?")).to_be_visible()
    expect(page.locator(".roll")).to_have_count(0)
    keys(reader, "1")
    expect(page.get_by_role("form", name="Roll 1 die (d6) for Life")).to_be_visible()
    page.reload()
    reader.press("4")
    expect(reader.sheet).to_contain_text("Life 10")
    expect(page.locator("#transcript")).to_contain_text("Take a pencil.")
    keys(reader, "r 2")
    expect(page.locator(".roll")).to_have_count(1)
    keys(reader, "u u")
    expect(reader.sheet).to_contain_text("Life 10")


def test_a_seed_in_the_address_skips_the_question(reader: Reader) -> None:
    reader.open(duel(ROLLED), "seed=1")
    expect(reader.number).to_have_text("1")


def test_a_fight_blow_by_blow_and_at_once(reader: Reader) -> None:
    page = reader.open(duel(), "dice=1,2,6,6,6,6,6,6,1,1")
    reader.choose("Begin", "Next blow")
    expect(page.get_by_role("columnheader")).to_have_text(["Foe", "Strength"])
    expect(page.get_by_role("table").get_by_role("cell")).to_have_text(["Ogre", "40"])
    expect(page.locator(".entry .die")).to_have_count(2)
    expect(page.locator("#announcer")).to_have_text(
        "Rolled 1, 2; total 3. A blow of 3. Life: 9 → 8. Choices: 2."
    )
    page.reload()
    reader.choose("Settle at once")
    expect(log(reader)).to_have_text([f"A blow of {n}." for n in (3, 12, 12, 12, 2)])
    expect(page.locator("#choices button")).to_have_text(["1 Go home"])


@pytest.mark.parametrize("pressed", ["1 2", "1" + " 1" * 19])
def test_a_long_fight_leaves_the_choices_in_sight(reader: Reader, pressed: str) -> None:
    reader.page.set_viewport_size({"width": 360, "height": 640})
    page = reader.open(duel(), "dice=" + ",".join("1" * 40))
    keys(reader, pressed)
    expect(page.locator("#choices")).to_be_in_viewport(ratio=1)
    expect(log(reader).last).to_be_in_viewport(ratio=1)
    if pressed == "1 2":
        page.get_by_text("Earlier lines: 16").click()
        expect(log(reader).first).to_be_visible()


def test_the_next_blow_stays_under_the_finger(reader: Reader) -> None:
    page = reader.open(duel(STORY.replace("== 1\n", "== 1\n" + "A line.\n" * 40)), "seed=1")
    reader.choose("Begin", "Next blow")
    page.get_by_role("button", name="Next blow").dblclick()
    expect(log(reader)).to_have_count(3)
    expect(log(reader).first).to_be_in_viewport()


def test_dice_are_tapped_keyed_and_typed(reader: Reader) -> None:
    form = with_real_dice(reader)
    reader.choose("Begin")
    expect(form).to_contain_text("Roll 2 dice (d6)")
    form.get_by_role("button", name="6").dblclick()
    expect(form.get_by_role("button", name="6")).to_be_focused()
    keys(reader, "1 2")
    reader.type_number("6,6 6.6")
    expect(form.get_by_role("textbox")).to_be_focused()
    reader.type_number("1 1")
    expect(log(reader)).to_have_text([f"A blow of {n}." for n in (12, 3, 12, 12, 2)])
    expect(form).to_be_hidden()
    expect(reader.page.locator(".turn").last).to_be_focused()


@pytest.mark.parametrize(("typed", "reply"), [("3 4 7 1", "cannot show 7"), ("3 x", "like this")])
def test_wrong_dice_are_refused_and_nothing_is_lost(reader: Reader, typed: str, reply: str) -> None:
    form = with_real_dice(reader)
    reader.choose("Begin")
    reader.type_number(typed)
    expect(form.get_by_role("status")).to_contain_text(reply)
    expect(form.get_by_role("textbox")).to_have_value(typed)
    expect(log(reader)).to_have_count(0)
    reader.type_number("3 4")
    expect(log(reader)).to_have_text(["A blow of 7."])


@pytest.mark.parametrize("pressed", ["0", "n 0 Enter"])
def test_zero_is_ten(reader: Reader, pressed: str) -> None:
    with_real_dice(reader, STORY.replace("= 9", "= 1d10"))
    keys(reader, pressed)
    expect(reader.sheet).to_contain_text("Life 10")


def test_the_program_rolls_these_or_the_rest(reader: Reader) -> None:
    with_real_dice(reader)
    reader.choose("Begin")
    reader.press("Roll these for me")
    expect(log(reader)).to_have_count(1)
    reader.press("Roll the rest for me")
    expect(reader.page.locator("#choices button")).to_have_text(["1 Go home"])
    expect(reader.page.get_by_label("I roll my own dice")).to_be_checked()


def test_any_book_can_switch_and_a_save_keeps_it(reader: Reader) -> None:
    page = reader.open()
    page.get_by_label("I roll my own dice").check()
    reader.choose("Put to sea")
    page.reload()
    expect(page.locator("#dice")).to_contain_text("Roll 2 dice")
    expect(page.locator("#roll-rest")).to_be_hidden()
    keys(reader, "d")
    expect(page.locator("#dice")).to_be_hidden()
    expect(page.get_by_label("I roll my own dice")).not_to_be_checked()


def test_a_number_between_bounds_and_the_sheet(reader: Reader) -> None:
    page = reader.open(toll())
    expect(reader.sheet.get_by_role("listitem")).to_have_text(["Life 9", "Owed 10"])
    expect(reader.sheet).not_to_contain_text("Receipts")
    keys(reader, "1 8 Enter")
    expect(page.get_by_label("A number from 2 to 7")).to_have_value("8")
    expect(page.locator("#amount-reply")).to_have_text("Give a number from 2 to 7.")
    keys(reader, "7 Enter")
    expect(reader.sheet).to_contain_text("Owed 3")
    expect(reader.sheet.locator("section").last).to_have_text("ReceiptsPaid 7")


def test_a_question_may_have_over_nine_answers(reader: Reader) -> None:
    options = ["list", *(["list", n, text(f"Ware {n}")] for n in range(1, 15))]
    page = reader.open(with_rule(op("ask", options=options, into="x"), keep(local("x"))))
    keys(reader, "1 1 3")
    expect(page.locator(".picked").last).to_contain_text("Ware 13")


def test_the_rules_can_be_read_before_the_game_and_in_it(reader: Reader) -> None:
    page = reader.open(duel(ROLLED))
    keys(reader, "p")
    expect(page.locator("#pages-body")).to_have_text("How to duelHit it.")
    keys(reader, "Escape 2 p")
    reader.press("How to duel")
    expect(page.get_by_role("heading", name="How to duel")).to_be_focused()


def saga(folder: Path, settings: str = "") -> Bundle:
    files = {
        "series.toml": f'title = "Saga"\nbooks = ["one", "two"]\n{settings}',
        "one/a.turn": '! title "Hills"\n== a\n* Sail -> two/b\n= Farewell\nTo the hills.',
        "two/a.turn": '! title "Isles"\n= Welcome\nHi.\n== b\n* Stop\n    ! end\n= Afterword\nBye.',
    }
    write_files(folder, files)
    return turnto.compile(folder)


def test_a_series_asks_where_to_begin(reader: Reader, tmp_path: Path) -> None:
    page = reader.open(saga(tmp_path / "saga"))
    expect(page.locator("#choices button")).to_have_text(["1 Hills", "2 Isles"])
    reader.choose("Isles")
    page.reload()
    expect(page.locator(".book-title, .page-title")).to_have_text(["Isles", "Welcome"])


def test_a_series_names_each_book_and_ends_with_its_pages(reader: Reader, tmp_path: Path) -> None:
    page = reader.open(saga(tmp_path / "saga", 'starts = ["one"]'))
    reader.choose("Sail", "Stop")
    titles = page.locator(".book-title, .page-title")
    expect(titles).to_have_text(["Hills", "Isles", "Welcome", "Afterword"])
    expect(page.locator("#running-head")).to_have_text("Isles")


SMITHY = {
    "story.turn": """\
! use own
! item club
== a
! gain club
! temper club
    ? each_blow
        ! lose 1d6 MIGHT
! end
""",
    "own.rules": """\
stat MIGHT = 9
    label "Might"
block each_blow
    label "Before the blow"
rule temper (blade: item)
    paper "Temper it."
    each_blow()
    log "You strike {2d6}."
    set blade.might = blade.might + 2
""",
}


def test_a_passage_keeps_its_own_dice_and_the_sheet_has_a_new_bonus(reader, tmp_path):
    page = reader.open(turnto.compile(write_files(tmp_path, SMITHY)))
    expect(reader.sheet).to_contain_text("club (Might 2)")
    expect(page.locator(".roll")).to_have_count(2)
    expect(page.locator(".entry .roll")).to_have_count(1)


def test_a_row_of_boxes_stands_under_the_number_and_shows_each_tick(reader: Reader) -> None:
    page = reader.open("! language en\n== a\n* Knock\n    ! tick 3\n* Again -> a\n* Go\n    ! end")
    expect(page.locator(".paragraph + .boxes")).to_contain_text("☐☐☐")
    reader.choose("Knock")
    expect(page.locator(".boxes").last).to_contain_text("Boxes ticked: 1 of 3")
    reader.choose("Again")
    expect(page.locator(".paragraph + .boxes").last).to_contain_text("☒☐☐")
