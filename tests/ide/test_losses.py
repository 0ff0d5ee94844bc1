"""Every way of losing words that we know of, tried in Chromium against a real server."""

import resource
from pathlib import Path

import pytest
from playwright.sync_api import expect

from ide.window import eventually

STORY = "== 1\nThe gate is shut and the night is cold.\n\nA dog barks.\n! end\n"
FILLER = "# Ворота закрыты, and the long road goes on over the moor, mile {} of many.\n"


def says(tab, state):
    expect(tab.page.locator("#save-state")).to_have_attribute("data-state", state)


def holds(served, text, name="story.turn"):
    eventually(lambda: (served.folder / name).exists() and served.read(name) == text)


def history(served):
    ids = [each["id"] for each in served.call("versions", path="story.turn")]
    return [served.call("version", path="story.turn", id=each)["text"] for each in ids]


def press(tab, name):
    tab.page.get_by_role("button", name=name, exact=True).click()


def write(served, text):
    (served.folder / "story.turn").write_text(text, encoding="utf-8")


def fill_disk(served, room):
    """A limit on the size of the server's files fails its writes as a full disk does."""
    resource.prlimit(served.process.pid, resource.RLIMIT_FSIZE, (room, resource.RLIM_INFINITY))


class HeldSave:
    """Holds a tab's next save on its way to the server."""

    def __init__(self, tab):
        self.tab, self.held = tab, []
        tab.page.route("**/api/save", lambda route: self.held.append(route))

    def request(self):
        # Playwright hands over a request only while it is being called.
        return eventually(lambda: self.tab.page.evaluate("1") and self.held)[0]

    def release(self):
        self.request().continue_()
        self.tab.page.unroute_all()


@pytest.fixture
def tab(window):
    opened = window(STORY)
    expect(opened.editor).to_contain_text("A dog barks.")
    return opened


def test_a_draft_outlives_a_killed_server_and_a_tab_closed_at_once(tab):
    tab.served.kill()
    tab.type("Written ")
    expect(tab.page.locator(".trouble")).to_contain_text("“story.turn” is not saved.")
    tab.page.keyboard.type("blind.")
    tab.page.close()
    write(tab.served, STORY.replace("cold", "warm"))
    tab.served.start()
    later = tab.another_tab()
    holds(tab.served, STORY.replace("cold", "warm") + "Written blind.")
    says(later, "saved")


def test_an_old_tab_saves_once_the_server_is_back(tab):
    tab.served.kill()
    tab.type("Written blind.")
    says(tab, "not-saved")
    tab.served.start()
    later = tab.another_tab()
    holds(tab.served, STORY + "Written blind.")
    expect(later.editor).to_contain_text("Written blind.")
    says(tab, "saved")


def test_a_closing_tab_saves_and_its_draft_does_not_return_over_later_work(tab):
    tab.type("Last words.")
    tab.page.close(run_before_unload=True)
    holds(tab.served, STORY + "Last words.")
    write(tab.served, STORY + "Better words.")
    later = tab.another_tab()
    expect(later.editor).to_contain_text("Better words.")
    says(later, "saved")
    assert tab.served.read() == STORY + "Better words."


def test_a_full_disk_is_shown_and_harms_nothing_in_a_long_book(window):
    story = STORY + "".join(map(FILLER.format, range(46_000)))
    assert len(story.encode()) > 4_000_000
    # The book itself is short, so that the test does not wait on checking it.
    tab = window({"a.turn": STORY, "long.walk": story})
    tab.show("files").get_by_role("button", name="long.walk", exact=True).click()
    expect(tab.editor).to_contain_text("mile 1 of")
    fill_disk(tab.served, 100_000)
    pasted = "Pasted. " * 8000 + "\n"
    tab.type(pasted)
    expect(tab.page.locator(".trouble")).to_contain_text("cannot be written")
    with tab.page.expect_download() as download:
        press(tab, "Download my text")
    assert Path(download.value.path()).read_text(encoding="utf-8") == story + pasted
    tab.type("Z")
    tab.page.close()
    later = tab.another_tab()
    says(later, "not-saved")
    assert tab.served.read("long.walk") == story
    fill_disk(tab.served, resource.RLIM_INFINITY)
    says(later, "saved")
    assert tab.served.read("long.walk") == story + pasted + "Z"
    assert not list(tab.served.folder.rglob("*.part"))


def test_a_tab_that_stays_takes_over_the_draft_of_one_that_closes(tab):
    other = tab.another_tab()
    expect(other.editor).to_contain_text("A dog barks.")
    fill_disk(tab.served, 10)
    other.type("Orphaned.")
    says(other, "not-saved")
    other.page.close()
    expect(tab.editor).to_contain_text("Orphaned.")
    fill_disk(tab.served, resource.RLIM_INFINITY)
    holds(tab.served, STORY + "Orphaned.")


def test_a_browser_that_keeps_nothing_says_so_and_asks_before_closing(tab):
    tab.context.add_init_script("IDBFactory.prototype.open = () => { throw new Error('no'); }")
    tab.page.reload()
    expect(tab.editor).to_contain_text("A dog barks.")
    tab.editor.click()
    tab.served.kill()
    tab.type("Only here.")
    expect(tab.page.locator(".trouble")).to_contain_text("only in this tab")
    with tab.page.expect_event("dialog") as asked:
        tab.page.close(run_before_unload=True)
    assert asked.value.type == "beforeunload"
    asked.value.dismiss()


def test_a_change_on_disk_is_taken_in_around_the_cursor(tab):
    tab.editor.focus()
    for key in ("Control+Home", "ArrowDown", "Home", *["ArrowRight"] * len("The gate")):
        tab.page.keyboard.press(key)
    theirs = STORY.replace("The", "Now the old").replace("cold", "warm")
    write(tab.served, theirs)
    expect(tab.editor).to_contain_text("night is warm")
    tab.page.keyboard.insert_text("way")
    holds(tab.served, theirs.replace("gate", "gateway"))


def test_typing_goes_on_through_a_save_and_a_merge(tab):
    save = HeldSave(tab)
    tab.type("One.")
    save.request()
    tab.type(" Two.")
    write(tab.served, STORY.replace("cold", "warm"))
    save.release()
    tab.page.keyboard.type(" Three.")
    holds(tab.served, STORY.replace("cold", "warm") + "One. Two. Three.")


def test_a_save_whose_answer_is_lost_is_not_made_twice(tab):
    save = HeldSave(tab)
    tab.type("One.")
    save.request().fetch()
    tab.type(" Two.")
    save.request().abort()
    tab.page.unroute_all()
    says(tab, "saved")
    assert tab.served.read() == STORY + "One. Two."


def test_two_tabs_edit_one_line(tab):
    other = tab.another_tab()
    tab.type("Alpha middle omega")
    expect(other.editor).to_contain_text("Alpha middle omega")
    save = HeldSave(tab)
    tab.type(" last")
    save.request()
    other.editor.focus()
    for key in ("Control+End", "Home"):
        other.page.keyboard.press(key)
    other.page.keyboard.insert_text("First ")
    holds(tab.served, STORY + "First Alpha middle omega")
    save.release()
    for each in (tab, other):
        expect(each.editor).to_contain_text("First Alpha middle omega last")
    holds(tab.served, STORY + "First Alpha middle omega last")


@pytest.mark.parametrize(
    ("button", "end"),
    [("Keep mine", "Mine."), ("Keep theirs", "Theirs."), ("Keep both", "Mine.\nTheirs.")],
)
def test_a_collision_waits_for_the_author_and_both_sides_are_kept(tab, button, end):
    save, warm = HeldSave(tab), STORY.replace("cold", "warm")
    tab.type("Mine.")
    save.request()
    write(tab.served, warm + "Theirs.")
    save.release()
    says(tab, "not-saved")
    tab.page.reload()
    press(tab, "Compare and choose")
    expect(tab.page.locator("[data-side=mine] p")).to_have_text("Mine.")
    expect(tab.page.locator("[data-side=theirs] p")).to_have_text("Theirs.")
    assert tab.served.read() == warm + "Theirs."
    press(tab, button)
    says(tab, "saved")
    assert tab.served.read() == warm + end
    assert {STORY + "Mine.", warm + "Theirs."} <= set(history(tab.served))


def test_each_place_of_a_collision_has_its_own_choice(window):
    tab = window("== 1\nOne.\n! end\n# ")
    expect(tab.editor).to_contain_text("One.")
    save = HeldSave(tab)
    tab.type("my end")
    tab.page.keyboard.press("Control+Home")
    tab.page.keyboard.insert_text("# my top\n")
    save.request()
    write(tab.served, "# their top\n== 1\nOne.\n! end\n# their end")
    save.release()
    press(tab, "Compare and choose")
    tab.page.get_by_role("group", name="Place 2").get_by_label("Theirs").check()
    press(tab, "Keep mine")
    holds(tab.served, "# my top\n== 1\nOne.\n! end\n# their end")


def test_a_blanked_deleted_or_spoilt_file_never_takes_the_text_away(tab):
    path, banner = tab.served.folder / "story.turn", tab.page.locator(".trouble")
    write(tab.served, "")
    says(tab, "not-saved")
    expect(tab.editor).to_contain_text("A dog barks.")
    write(tab.served, story := STORY.replace("dog", "fox"))
    expect(tab.editor).to_contain_text("A fox barks.")
    says(tab, "saved")
    for kind, spoil in (
        ("blanked", lambda: path.write_bytes(b"")),
        ("missing", path.unlink),
        ("unreadable", lambda: path.write_bytes(b"%PDF-1.7")),
    ):
        spoil()
        expect(banner).to_have_attribute("data-kind", kind)
        tab.type(kind)
        story += kind
        press(tab, "Put my text back")
        says(tab, "saved")
        assert tab.served.read() == story


def test_a_file_renamed_on_disk_is_followed_with_its_draft(tab):
    save = HeldSave(tab)
    tab.type("Moved.")
    save.request()
    (tab.served.folder / "story.turn").rename(tab.served.folder / "gate.turn")
    save.release()
    tab.page.keyboard.insert_text(" On.")
    row = tab.show("files").get_by_role("button", name="gate.turn", exact=True)
    expect(row).to_have_attribute("aria-current", "true")
    holds(tab.served, STORY + "Moved. On.", "gate.turn")
    assert not (tab.served.folder / "story.turn").exists()


def test_a_large_deletion_is_restored_and_the_restoring_undone(tab):
    passage = "Never saved. " * 20
    tab.type(passage)
    tab.page.keyboard.press("Control+a")
    tab.page.keyboard.insert_text("Oops")
    tab.page.keyboard.press("Control+s")
    holds(tab.served, "Oops")
    press(tab, "History")
    dialog = tab.page.get_by_role("dialog")
    dialog.get_by_text("Before a large deletion").first.click()
    expect(dialog.locator(".history-text del")).to_have_text("Oops")
    press(tab, "Restore this version")
    holds(tab.served, STORY + passage)
    assert {STORY, "Oops"} <= set(history(tab.served))
    tab.editor.focus()
    tab.page.keyboard.press("Control+z")
    holds(tab.served, "Oops")


def test_a_file_spoilt_while_no_tab_was_open_is_restored_from_its_history(window, serve):
    served = serve(STORY)
    served.call("keep", path="story.turn", text=STORY, reason="writing")
    (served.folder / "story.turn").write_bytes(b"%PDF-1.7")
    tab = window(served)
    tab.show("files").get_by_role("button", name="story.turn", exact=True).click()
    expect(tab.page.locator("#pane-editor")).to_contain_text("not plain text")
    press(tab, "History")
    press(tab, "Restore this version")
    expect(tab.editor).to_contain_text("A dog barks.")
    assert served.read() == STORY
