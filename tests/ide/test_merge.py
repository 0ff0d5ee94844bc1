import base64

import pytest
from playwright.sync_api import expect

from ide.test_import import bring
from ide.window import eventually
from merging.editing import Trip, changed
from merging.revisions import TALE, Revised

FERRY = """
    == bank
    The river is wide and brown. A heron stands in the shallows.
    * Call the ferry -> boat

    == boat
    The ferryman asks for nothing and says less.
    ! end
    """


def upload(text, name="tale.txt"):
    return {"name": name, "data": base64.b64encode(text.encode()).decode()}


@pytest.fixture
def imported(tmp_path_factory):
    return Revised(tmp_path_factory.mktemp("tale")).book


def test_an_editors_file_is_settled_by_keyboard_and_taken_back(window, tmp_path):
    trip = Trip(tmp_path / "trip", FERRY)
    trip.editor.replace("brown", "grey").replace("heron", "crane").replace("less", "little")
    trip.editor.comment("ferryman", "Name him?").file.save(trip.returned)
    trip.rewrite("brown", "green", "heron", "stork")
    tab = window(trip.book)
    page, dialog = tab.page, tab.page.get_by_role("dialog")
    tab.type("// Not saved yet.")
    mine = f"{trip.text}// Not saved yet."
    bring(page, "Merge…", "back.docx", trip.returned.read_bytes())
    expect(dialog.locator(".merge-matter ins")).to_have_text(["green", "grey", "stork", "crane"])
    expect(dialog.locator(".merge-change del")).to_have_text(["less"])
    expect(dialog).to_contain_text("Comment by Ed on “ferryman”")
    expect(dialog.get_by_role("status")).to_contain_text("2 are left for later")
    assert tab.served.read() == mine
    for key in ("2", "1", "Enter"):
        page.keyboard.press(key)
    expect(dialog).to_contain_text("“back.docx” has been merged")
    comment = ("The ferryman", "// Ed, on “ferryman”: Name him?\nThe ferryman")
    assert tab.served.read() == changed(mine, "green", "grey", "less", "little", *comment)
    expect(tab.editor).to_contain_text("says little")
    dialog.get_by_role("button", name="Take the merge back").click()
    expect(tab.editor).to_contain_text("says less")
    eventually(lambda: tab.served.read() == mine)


def test_importing_again_leads_to_the_merge_and_keeps_the_commands(window, imported):
    tab = window(imported)
    other, dialog = tab.another_tab(), tab.page.get_by_role("dialog")
    expect(other.editor).to_contain_text("Lose 2")
    revised = changed(TALE, "Lose 2", "Lose 3", "the town.\n", "the town.\n\n6\nNight falls.\n")
    bring(tab.page, "Import…", "tale.txt", revised.encode())
    dialog.get_by_role("button", name="Update", exact=True).click()
    expect(dialog).to_contain_text("The commands were changed")
    dialog.get_by_role("radio", name="Take theirs").check()
    dialog.get_by_role("button", name="Merge", exact=True).click()
    expect(dialog).to_contain_text("Left for later: 0.")
    expect(other.editor).to_contain_text("[[Lose 3 STAMINA points ! lose 3 STAMINA]]")
    assert "== 6\nNight falls.\n" in tab.served.read()


def test_a_plan_is_not_applied_to_a_book_that_has_changed(serve, imported):
    served, file = serve(imported), upload(changed(TALE, "hiss", "sigh"))
    plan = served.call("merge", **file)
    (served.folder / "story.turn").write_text(mine := changed(served.read(), "hiss", "rattle"))
    again = served.call("apply-merge", **file, state=plan["state"])
    assert ([each["kind"] for each in again["matters"]], served.read()) == (["collision"], mine)
    done = served.call("apply-merge", **file, state=again["state"], take=["all"])
    assert served.read() == changed(mine, "rattle", "sigh")
    old = served.call("version", path="story.turn", id=done["versions"]["story.turn"])
    assert old["text"] == mine


def test_the_sent_file_is_asked_for_if_the_returned_one_has_no_copy(serve):
    plan = serve({"story.turn": FERRY}).call("merge", **upload(TALE))
    assert (plan["lacksSent"], plan["changes"], plan["matters"]) == (True, [], [])
    assert plan["remarks"][0].endswith("choose the file that you sent.")


def test_the_earlier_manuscript_is_asked_for_and_another_books_is_refused(serve, imported):
    (imported / ".turnto-imported" / "story.json").unlink()
    served, file = serve(imported), upload(changed(TALE, "hiss", "sigh"))
    assert served.call("merge", **file)["lacksSent"]
    plan = served.call("merge", **file, sent=upload(TALE))
    assert (plan["lacksSent"], plan["matters"], len(plan["changes"])) == (False, [], 1)
    other = upload("1\nAn alarm sounds. Turn to 2.\n\n2\nAir runs low.\n", "orbit.txt")
    refusal = served.post("merge", **other).json()["error"]
    assert refusal.startswith("Nothing was merged. “orbit.txt” is of another book")
