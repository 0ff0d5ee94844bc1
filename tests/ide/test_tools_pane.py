"""The Tools pane, in the window."""

from playwright.sync_api import expect

from books import pdf_text
from ide.tool_books import FERRY, ROLL

CURSORS_LINE = """() => {
    const node = getSelection().focusNode;
    return (node?.closest ? node : node?.parentElement)?.closest(".cm-line")?.textContent;
}"""


def expect_cursor_on(page, text):
    page.wait_for_function(f"text => ({CURSORS_LINE})()?.includes(text)", arg=text)


def test_a_proof_leads_to_its_lines_even_after_edits_and_plays_its_walkthrough(window):
    opened = window(FERRY)
    tool = opened.show("tools").get_by_role("region", name="Prove")
    tool.get_by_text("Questions and time limit").click()
    tool.get_by_label("Can a reader obtain this?").fill("Friend")
    opened.page.keyboard.press("Enter")
    expect(tool).to_contain_text("A play can obtain “Friend”.")
    stale = tool.get_by_text("The book has been edited since.")
    expect(stale).to_be_hidden()

    opened.editor.focus()
    opened.page.keyboard.press("Control+Home")
    opened.page.keyboard.insert_text("// One more line.\n")
    expect(stale).to_be_visible()
    finding = tool.get_by_role("listitem").filter(has_text="No play finds this choice open.")
    finding.get_by_role("button", name="ferry").click()
    expect_cursor_on(opened.page, "Hire the whole boat")
    opened.page.keyboard.press("Control+z")
    expect(stale).to_be_hidden()

    tool.get_by_role("button", name="Play it: The book can be won.").click()
    played = opened.page.frame_locator("#pane-play iframe").locator("#transcript")
    expect(played).to_contain_text("Pay the fare")


def test_odds_and_a_playtest_are_tables_with_links_in_the_windows_language(window):
    opened = window(ROLL, locale="ru-RU")
    pane = opened.show("tools")
    pane.get_by_role("button", name="Рассчитать").click()
    pane.get_by_role("button", name="Запустить").click()
    rows = pane.get_by_role("table", name="roll 1d6 + luck").get_by_role("row")
    expect(rows).to_contain_text(["33,3%", "66,7%"])
    pane.get_by_role("button", name="Attic").click()
    expect_cursor_on(opened.page, "Nobody comes here")
    with opened.context.expect_page() as report:
        pane.get_by_role("link", name="Открыть dist/book-playtest.html").click()
    expect(report.value.locator("html")).to_have_attribute("lang", "ru")


def test_an_export_has_what_was_just_typed_and_can_be_downloaded_or_played(window):
    opened = window("== 1\n* Go on -> 2\n== 2\n! end\n")
    pane = opened.show("tools")
    opened.type("== 3\nA late thought.\n! end\n")
    pane.get_by_role("button", name="Make: PDF").click()
    pane.get_by_role("button", name="Make: Web page").click()
    with opened.page.expect_download() as download:
        pane.get_by_role("link", name="Download dist/book.pdf").click()
    assert download.value.suggested_filename == "book.pdf"
    assert "A late thought." in pdf_text(download.value.path())

    with opened.context.expect_page() as tab:
        pane.get_by_role("link", name="Open dist/book.html").click()
    tab.value.get_by_role("button", name="Go on").click()
    expect(tab.value.get_by_role("button", name="Go on")).to_be_hidden()
    assert tab.value.evaluate("origin") == "null"


def test_a_long_job_shows_progress_outlives_a_reload_and_is_cancelled(window):
    opened = window(ROLL)
    tool = opened.show("tools").get_by_role("region", name="Playtest")
    tool.get_by_text("Options").click()
    tool.get_by_label("Readers", exact=True).fill("100000000")
    tool.get_by_role("button", name="Send readers").dblclick()
    expect(tool).to_contain_text("of 100,000,000")
    opened.page.reload()
    expect(tool.get_by_role("progressbar")).to_be_visible()
    tool.get_by_role("button", name="Cancel").click()
    expect(tool).to_contain_text("Cancelled. Nothing was written.")


def test_a_book_with_errors_gets_them_as_links(window):
    opened = window("== start\nText.\n-> nowhere\n")
    tool = opened.show("tools").get_by_role("region", name="EPUB")
    tool.get_by_role("button", name="Make").click()
    expect(tool).to_contain_text("The book has errors.")
    tool.get_by_role("listitem").get_by_role("button").click()
    expect_cursor_on(opened.page, "nowhere")


def test_nothing_is_made_from_a_book_that_could_not_be_saved(window):
    opened = window(ROLL)
    tool = opened.show("tools").get_by_role("region", name="JSON")
    expect(opened.editor).to_contain_text("Attic")
    full_disk = {"error": "The disk is full.", "code": "files.unwritable"}
    opened.page.route("**/api/save", lambda route: route.fulfill(status=400, json=full_disk))
    opened.type("// Unsaved.")
    tool.get_by_role("button", name="Make").click()
    expect(tool).to_contain_text("The disk is full.")
    assert opened.served.call("jobs") == {}
