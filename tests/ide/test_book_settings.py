"""The start, the settings and the tools' results, as the window shows them."""

from playwright.sync_api import expect

from ide.editing import line, pick, saved
from ide.test_changing_files import STORY, TALE, png
from ide.test_import import bring


def test_the_start_stays_can_be_chosen_and_outlasts_an_older_version(window):
    tab = window(STORY)
    files, dialog = tab.show("files"), tab.page.get_by_role("dialog")
    files.get_by_role("button", name="New file").click()
    dialog.get_by_label("Name").fill("chapter two")
    dialog.get_by_role("button", name="Create").click()
    expect(tab.page.locator(".notice")).to_contain_text("still starts at “gate”")
    expect(tab.editor).to_have_text("")
    tab.type("== moor\n-> gate\n")
    saved(tab, "moor", "chapter two.turn")

    files.get_by_role("button", name="story.turn", exact=True).click()
    files.get_by_role("button", name="History of “story.turn”").click()
    dialog.get_by_role("button", name="Restore this version").click()
    expect(dialog).to_have_count(0)
    expect(tab.editor).to_contain_text("! start gate")

    files.get_by_role("button", name="chapter two.turn", exact=True).click()
    line(tab, "moor").click()
    pick(tab, "Edit", "Start the book at this paragraph")
    saved(tab, "! start moor", "chapter two.turn")
    expect(tab.page.locator("#problems-toggle")).to_contain_text("None")


def test_an_import_is_updated_and_the_only_story_comes_back(window):
    tab = window({})
    page, dialog = tab.page, tab.page.get_by_role("dialog")
    bring(page, "Import a manuscript…", "tale.txt", TALE.encode())
    dialog.get_by_role("button", name="Close").last.click()
    bring(page, "Import…", "tale.txt", TALE.replace("home", "back").encode())
    dialog.get_by_role("button", name="Replace", exact=True).click()
    expect(dialog).to_contain_text("has been updated")
    dialog.get_by_role("button", name="Close").last.click()
    expect(tab.editor).to_contain_text("You are back.")

    tab.show("files").get_by_role("button", name="Delete “story.turn”").click()
    dialog.get_by_role("button", name="Delete", exact=True).click()
    page.locator(".welcome").get_by_role("button", name="Restore “story.turn”").click()
    expect(tab.editor).to_contain_text("You are back.")


def test_settings_are_current_and_a_lost_cover_is_one_problem(window):
    settings = '[print]\ncover = "art/cover.png"\ncss = "own.css"\n'
    tab = window(
        {"story.turn": STORY, "book.toml": settings, "art/cover.png": png(1), "own.css": ""}
    )
    page, files, problems = tab.page, tab.show("files"), tab.page.locator("#problems")
    paper, dialog = tab.show("print").frame_locator("iframe"), page.get_by_role("dialog")
    files.get_by_role("button", name="own.css", exact=True).click()
    expect(tab.editor).to_have_text("")
    tab.type(".prose { color: rgb(1, 2, 3) }")
    expect(paper.get_by_text("A gate.")).to_have_css("color", "rgb(1, 2, 3)")

    files.get_by_role("button", name="book.toml", exact=True).click()
    expect(tab.editor).to_contain_text("cover")
    tab.type("type_size = big")
    expect(problems).to_contain_text('type_size = "big"')
    for _ in "big":
        page.keyboard.press("Backspace")
    tab.type("14\n")
    expect(page.locator(".print-caption")).to_contain_text("14 pt")
    expect(problems).to_contain_text("None")

    files.get_by_role("button", name="art/cover.png", exact=True).press("F2")
    dialog.get_by_role("button", name="Rename the whole folder").click()
    dialog.get_by_label("Name").fill("plates")
    page.keyboard.press("Enter")
    expect(tab.editor).to_contain_text('"plates/cover.png"')
    expect(dialog).to_have_count(0)
    files.get_by_role("button", name="plates/cover.png", exact=True).press("Delete")
    dialog.get_by_role("button", name="Delete", exact=True).click()
    expect(problems.locator(".problem")).to_contain_text(["book.toml, line 2"])
    expect(tab.show("paragraphs")).to_contain_text("hall")
    expect(tab.show("play").frame_locator("iframe").get_by_text("A gate.")).to_be_visible()


def test_results_say_what_they_were_made_with_even_after_a_reload(window):
    tab = window("! stat luck = 7\n== gate\n! if luck > 8\n    ! end victory\n! end death\n")
    tools = tab.show("tools")
    odds, word = tools.locator("#tool-odds"), tools.locator("#tool-docx")
    odds.get_by_text("Options").click()
    odds.get_by_label("Start with luck at").fill("12")
    odds.get_by_role("button", name="Work out").click()
    word.get_by_role("button", name="Make: Word").click()
    expect(word).to_contain_text("Theme: classic.")
    expect(word.locator(".tool-stale")).to_have_count(0)
    tools.get_by_label("Theme").select_option("antique")
    expect(word.locator(".tool-stale")).to_contain_text("out of date")
    tab.page.reload()
    expect(odds).to_contain_text("Not the book’s own hero: luck 12")
    expect(tools.get_by_label("Theme")).to_have_value("antique")
    expect(word.locator(".tool-stale")).to_be_visible()
    expect(odds.locator(".tool-stale")).to_have_count(0)
    word.get_by_role("button", name="Make: Word").click()
    expect(word).to_contain_text("Theme: antique.")
    expect(word.locator(".tool-stale")).to_have_count(0)
