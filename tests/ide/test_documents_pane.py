"""The list of files, in Chromium."""

import io

from PIL import Image
from playwright.sync_api import expect

from ide.window import eventually

STORY = "== 1\nThe gate is shut.\n! end\n"


def named(pane, name):
    return pane.get_by_role("button", name=name, exact=True)


def test_a_file_is_made_renamed_deleted_and_brought_back_by_keyboard(window):
    tab = window(STORY)
    pane, keys, folder = tab.show("files"), tab.page.keyboard, tab.served.folder
    name = tab.page.get_by_role("dialog").get_by_role("textbox")
    named(pane, "New file").click()
    name.fill("Story")
    keys.press("Enter")
    expect(tab.page.get_by_role("alert")).to_contain_text("already a file “story.turn”")
    name.fill("подвал")
    keys.press("Enter")
    expect(named(pane, "подвал.turn")).to_have_attribute("aria-current", "true")
    expect(tab.editor).not_to_contain_text("The gate")
    tab.type("# Dark.")

    named(pane, "подвал.turn").press("F2")
    expect(name).to_be_focused()
    keys.type("under/cellar\n")
    expect(named(pane, "under/cellar.turn")).to_have_attribute("aria-current", "true")
    expect(name).to_be_hidden()
    tab.type(" Damp.")

    named(pane, "under/cellar.turn").press("Delete")
    named(tab.page.get_by_role("dialog"), "Delete").press("Enter")
    expect(tab.editor).to_contain_text("The gate")
    assert [path.name for path in folder.rglob("*.turn") if path.is_file()] == ["story.turn"]

    pane.get_by_text("Deleted (1)").click()
    named(pane, "Restore “under/cellar.turn”").click()
    expect(tab.editor).to_contain_text("# Dark. Damp.")
    assert tab.served.read("under/cellar.turn") == "# Dark. Damp."


def test_the_list_follows_the_disk_and_takes_a_picture(window):
    tab = window(STORY)
    pane = tab.show("files")
    expect(named(pane, "story.turn")).to_be_visible()
    (tab.served.folder / "house.rules").write_text("")
    expect(named(pane, "house.rules")).to_be_visible()

    picture = io.BytesIO()
    Image.new("RGB", (7, 5)).save(picture, "PNG")
    upload = {"name": "The Gate.png", "mimeType": "image/png", "buffer": picture.getvalue()}
    pane.locator("input[type=file]").set_input_files(upload)
    named(pane, "pictures/the-gate.png").click()
    shown = tab.page.get_by_role("dialog").get_by_role("img")
    eventually(lambda: shown.evaluate("picture => picture.naturalWidth") == 7)
    tab.page.keyboard.press("Escape")

    pane.get_by_role("searchbox").fill("HOUSE")
    expect(pane.locator(".file-name")).to_have_text(["house.rules"])
