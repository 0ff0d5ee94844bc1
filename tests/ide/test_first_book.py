"""What a writer meets who knows no syntax, and does not wait for the window."""

import pytest
from playwright.sync_api import expect

from ide.editing import end_of, form, line, saved, send
from turnto.ide.app import book_id

STORY = "== gate\nA gate.\n! end\n"
TWO = "== gate\nA gate.\n-> back_yard\n\n== back_yard\nA yard.\n! end\n"


def headings(text):
    return [each[3:] for each in text.split("\n") if each.startswith("== ")]


def hold(tab, route):
    """Gives what lets the server answer."""
    held = []
    tab.page.route(f"**/api/{route}", lambda request: held.append(request), times=1)

    def release():
        while not held:
            tab.page.wait_for_timeout(20)
        held[0].continue_()

    return release


def test_choices_can_be_written_at_once_and_their_paragraphs_keep_their_order(window):
    tab = window(f'! title "Gate"\n\n{STORY}\n== moor\n-> gate\n')
    keys, dialog = tab.page.keyboard, tab.page.get_by_role("dialog")
    expect(tab.editor).to_be_focused()
    keys.type(" Shut.")
    for name in ("one", "two", "three"):
        release = hold(tab, "insertion-stock")
        keys.press("Control+Enter")
        keys.type(f"Go to {name}")
        keys.press("Tab")
        keys.type(name)
        release()
        send(dialog)
    text = saved(tab, "A gate. Shut.\n* Go to one -> one\n* Go to two -> two\n* Go to three -> ")
    assert headings(text) == ["gate", "one", "two", "three", "moor"]


def test_fixes_join_a_names_words_and_create_paragraphs_in_order(window):
    tab = window("== gate\n* Up -> roof\n* In -> dark hall\n\n== roof\n! end\n\n== moor\n! end\n")
    problems = tab.page.locator("#problems")
    problems.get_by_role("button", name="dark_hall").click()
    problems.get_by_role("button", name="Create").click()
    assert headings(saved(tab, "== dark_hall")) == ["gate", "roof", "dark_hall", "moor"]
    end_of(tab, "== moor")
    tab.page.keyboard.type(" at night")
    problems.get_by_role("button", name="moor_at_night").click()
    saved(tab, "== moor_at_night\n")


def test_keys_meant_for_a_search_or_a_rename_never_land_in_the_book(window):
    tab = window(TWO)
    keys = tab.page.keyboard
    tab.show("files")
    expect(tab.page.locator(".paragraph-row")).to_have_count(2)
    end_of(tab, "A gate")
    keys.press("Control+p")
    keys.type("back yard")
    keys.press("Enter")
    expect(tab.editor).to_be_focused()
    expect(tab.page.locator("#paragraph-filter")).to_have_value("")
    release = hold(tab, "renameable")
    keys.press("F2")
    keys.type("front yard")
    release()
    send(tab.page.get_by_role("dialog"))
    assert saved(tab, "front_yard") == TWO.replace("back", "front")


def test_a_form_has_the_focus_where_words_go(window):
    tab = window(STORY)
    end_of(tab, "A gate")
    dialog = form(tab, "Gain or lose")
    names = dialog.get_by_role("combobox", name="Codeword, item or stat")
    expect(names).to_be_focused()
    dialog.locator(".tt-add").click()
    expect(names.nth(1)).to_be_focused()


def test_problems_do_not_cover_the_line_being_written(window):
    tab = window("== gate\n" + "A gate.\n" * 60 + "* Go -> gate\n* Stay\n    ! end")
    tab.type("\n* Flee -> nowhere")
    expect(tab.page.locator("#problems")).to_contain_text("nowhere")
    expect(line(tab, "Flee")).to_be_in_viewport(ratio=0.9)


@pytest.mark.parametrize("last", ["== moor", "* Go", "Words."])
def test_the_last_line_has_nothing_to_fold(window, last):
    tab = window(STORY)
    tab.type(last)
    tab.page.keyboard.press("Control+Shift+[")
    saved(tab, last)


def test_every_tab_shows_in_a_narrow_window(window):
    tab = window(STORY, locale="ru-RU", viewport={"width": 600, "height": 720})
    expect(tab.page.locator("#tab-tools")).to_be_in_viewport(ratio=0.9)


def test_a_lone_story_keeps_its_port_and_drafts_apart_through_renames(serve):
    served = serve({"gate.turn": STORY, "moor.turn": STORY}, home="gate.turn")
    folder = served.folder.resolve()
    gate, moor = book_id(folder / "gate.turn"), book_id(folder / "moor.turn")
    served.call("rename-file", path="gate.turn", to="door.turn")
    served.call("rename-file", path="door.turn", to="hall.turn")
    assert (book_id(folder / "hall.turn"), book_id(folder / "moor.turn")) == (gate, moor)
    homes = [folder, *(folder / f"{name}.turn" for name in ("gate", "door", "hall", "moor"))]
    assert len(set(map(book_id, homes))) == len(homes)
