"""The web page's autosave, slots and files, in Chromium."""

import json
import re

import pytest
from playwright.sync_api import expect

from player.interpreters import compiled
from player.reader import HARBOUR, Reader
from turnto.runtime.game import Game

WITHOUT_THE_WELL = HARBOUR.replace("== 2", "== 5\nThe well is dry.").replace("-> 2", "-> 5")

FILL_STORAGE = """() => {
    for (let size = 2 ** 22, n = 0; size >= 1; n++) {
        try { localStorage.setItem(`filler${n}`, "x".repeat(size)); } catch { size /= 2; }
    }
}"""


def down_the_well(reader: Reader) -> None:
    reader.open()
    reader.choose("Buy a rope", "Climb down")


def test_a_reload_resumes_and_undo_still_works(reader: Reader) -> None:
    down_the_well(reader)
    sheet = reader.sheet.text_content() or ""
    reader.page.reload()
    expect(reader.number).to_have_text("2")
    expect(reader.sheet).to_have_text(sheet)
    expect(reader.notices).to_contain_text("where you left off")
    reader.press("Undo")
    reader.press("Undo")
    expect(reader.sheet).to_contain_text("Gold 4")
    expect(reader.page.get_by_role("button", name="Undo")).to_be_disabled()


def test_a_reload_before_the_first_move_keeps_the_hero_and_the_front_pages(reader: Reader) -> None:
    page = reader.open(HARBOUR.replace("1d6 + 6", "9d1000000"))
    sheet = reader.sheet.text_content() or ""
    page.reload()
    expect(reader.sheet).to_have_text(sheet)
    expect(page.locator("#transcript")).to_contain_text("Take a pencil.")


def test_an_unplayed_game_takes_up_the_authors_edits(reader: Reader) -> None:
    reader.open()
    reader.open(HARBOUR.replace('"Gold" = 4', '"Gold" = 40'))
    expect(reader.sheet).to_contain_text("Gold 40")
    expect(reader.notices).to_be_empty()


def test_a_restart_can_be_undone_after_a_reload(reader: Reader) -> None:
    down_the_well(reader)
    reader.press("Restart")
    reader.page.reload()
    reader.press("Undo")
    expect(reader.number).to_have_text("2")


def test_a_reload_keeps_the_dice_of_the_address(reader: Reader) -> None:
    page = reader.open(script="dice=6,1,4,7")
    reader.choose("Buy a rope")
    page.reload()
    reader.choose("Put to sea")
    expect(reader.sheet).to_contain_text(re.compile("Gold 1.*Luck 5 "))


def test_a_seeded_play_does_not_cost_the_reader_a_game(reader: Reader) -> None:
    down_the_well(reader)
    reader.open(script="seed=1")
    reader.choose("Buy a rope")
    reader.press("Saves")
    reader.press("Load: Earlier autosave")
    expect(reader.number).to_have_text("2")


def test_a_second_tab_does_not_cost_the_reader_a_game(reader: Reader) -> None:
    first = reader.open()
    reader.page = reader.context.new_page()
    down_the_well(reader)
    reader.page = first
    # Tabs see each other's writes a moment later.
    first.evaluate("""() => new Promise((resolve) => {
        const check = () => JSON.stringify(localStorage).includes('number\\\\":2') && resolve();
        addEventListener("storage", check);
        check();
    })""")
    reader.choose("Buy a rope")
    reader.press("Saves")
    reader.press("Load: Earlier autosave")
    expect(reader.number).to_have_text("2")


def test_slots_save_load_and_ask_before_losing_anything(reader: Reader) -> None:
    down_the_well(reader)
    slot = reader.page.locator("#slots li").nth(1)
    reader.press("Saves")
    reader.press("Save: Slot 2")
    expect(slot).to_contain_text("Paragraph 2")
    reader.press("Close")
    reader.press("Restart")
    reader.page.reload()
    reader.press("Saves")
    reader.press("Replace: Slot 2")
    reader.press("Delete: Slot 2")
    reader.press("Load: Slot 2")
    expect(reader.number).to_have_text("2")
    reader.press("Undo")
    expect(reader.number).to_have_text("1")
    reader.press("Saves")
    reader.press("Replace: Slot 2")
    reader.press("Replace?: Slot 2")
    expect(slot).to_contain_text("Paragraph 1")
    reader.press("Delete: Slot 2")
    reader.press("Delete?: Slot 2")
    expect(slot).to_contain_text("empty")


def test_python_loads_an_exported_save(reader: Reader) -> None:
    down_the_well(reader)
    reader.press("Saves")
    game = Game(compiled(HARBOUR), save=reader.exported())
    assert (game.number, game.items, game.codewords) == (2, {"rope": 1, "meal": 2}, ["Anchor"])


def python_save(**changes: object) -> str:
    game = Game(compiled(HARBOUR))
    game.choose(1)
    game.choose(1)
    return json.dumps(game.save() | changes, ensure_ascii=False)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_pythons_save_is_imported(reader: Reader, encoding: str) -> None:
    reader.open()
    reader.press("Saves")
    reader.import_file(python_save().encode(encoding))
    expect(reader.number).to_have_text("2")
    expect(reader.sheet).to_contain_text("Anchor")
    expect(reader.page.locator("#saves")).to_be_hidden()


def test_a_bad_file_is_explained_and_changes_nothing(reader: Reader) -> None:
    reader.open()
    reader.press("Saves")
    for text, words in [
        (python_save()[:-9], "or it is damaged"),
        ("null", "This is not a saved Turnto game."),
        ("", "or it is damaged"),
        (python_save(version=3), "format version 3"),
        (python_save(values={"gold": 1.5}), "damaged (at values.gold)"),
        (python_save(book={"id": "x", "title": "<i>Other</i>"}), "another book, “<i>Other</i>”"),
    ]:
        reader.import_file(text.encode())
        expect(reader.page.locator("#saves-reply")).to_contain_text(words)
    expect(reader.number).to_have_text("1")


def test_a_refused_autosave_is_explained_and_never_overwritten(reader: Reader) -> None:
    down_the_well(reader)
    reader.open(WITHOUT_THE_WELL)
    expect(reader.notices).to_contain_text("saved at what was then paragraph 2")
    reader.open()
    expect(reader.number).to_have_text("2")

    reader.open(WITHOUT_THE_WELL)
    reader.choose("Buy a rope", "Climb down")
    reader.press("Saves")
    reader.press("Load: Earlier autosave")
    expect(reader.page.locator("#saves-reply")).to_contain_text(
        "saved at what was then paragraph 2"
    )
    assert reader.exported("Export: Earlier autosave")["frames"][0]["paragraph"] == "2"

    reader.open()
    reader.press("Saves")
    reader.press("Load: Earlier autosave")
    expect(reader.number).to_have_text("2")


def test_a_refused_autosave_survives_a_full_storage(reader: Reader) -> None:
    down_the_well(reader)
    reader.open(WITHOUT_THE_WELL).evaluate(FILL_STORAGE)
    reader.choose("Buy a rope")
    expect(reader.notices).to_contain_text("no room")
    reader.open()
    expect(reader.number).to_have_text("2")


def test_a_damaged_autosave_is_kept(reader: Reader) -> None:
    page = reader.open()
    page.evaluate("for (const key of Object.keys(localStorage)) localStorage[key] = '{torn'")
    page.reload()
    expect(reader.notices).to_contain_text("cannot be resumed")
    reader.choose("Buy a rope")
    assert "{torn" in page.evaluate("Object.values(localStorage)")


def test_what_an_edit_took_away_is_said(reader: Reader) -> None:
    down_the_well(reader)
    reader.open(HARBOUR.replace("rope", "cord"))
    expect(reader.notices).to_contain_text("no longer has “coil of rope”")
    expect(reader.number).to_have_text("2")


def test_books_are_kept_apart(reader: Reader) -> None:
    down_the_well(reader)
    reader.press("Saves")
    reader.press("Save: Slot 1")
    reader.open(HARBOUR.replace("The Harbour", "Another"), name="another")
    expect(reader.notices).to_be_empty()
    reader.choose("Buy a rope")
    reader.press("Saves")
    expect(reader.page.locator("#slots")).not_to_contain_text("Paragraph")
    reader.open()
    expect(reader.number).to_have_text("2")


def test_a_stranger_of_the_same_file_name_is_not_resumed(reader: Reader) -> None:
    down_the_well(reader)
    home = reader.folder
    reader.folder = home / "elsewhere"
    reader.folder.mkdir()
    reader.open(HARBOUR.replace("The Harbour", "Another"))
    expect(reader.number).to_have_text("1")
    reader.choose("Buy a rope")
    reader.folder = home
    reader.open()
    expect(reader.number).to_have_text("2")


@pytest.mark.parametrize(("title", "name"), [("The Port", "book"), ("The Harbour", "draft-2")])
def test_a_renamed_book_finds_its_saves(reader: Reader, title: str, name: str) -> None:
    down_the_well(reader)
    reader.press("Saves")
    reader.press("Save: Slot 1")
    reader.open(HARBOUR.replace("The Harbour", title), name=name)
    expect(reader.number).to_have_text("2")
    reader.press("Restart")
    reader.press("Saves")
    reader.press("Load: Slot 1")
    expect(reader.number).to_have_text("2")


def test_a_full_storage_is_said_and_play_goes_on(reader: Reader) -> None:
    reader.open().evaluate("localStorage.clear()")
    reader.page.evaluate(FILL_STORAGE)
    reader.choose("Buy a rope", "Climb down")
    expect(reader.page.locator("#storage-state")).to_contain_text("no room")
    reader.press("Night")
    reader.press("Saves")
    reader.press("Save: Slot 1")
    expect(reader.page.locator("#saves-reply")).to_contain_text("no room")


def test_without_storage_the_game_can_still_be_exported(reader: Reader) -> None:
    reader.context.add_init_script("""Object.defineProperty(window, "localStorage", {
        get() { throw new DOMException("Denied", "SecurityError"); },
    })""")
    reader.open()
    expect(reader.notices).to_contain_text("keeps no saves")
    reader.choose("Buy a rope", "Climb down")
    reader.press("Saves")
    assert reader.exported()["path"] == ["1"]
