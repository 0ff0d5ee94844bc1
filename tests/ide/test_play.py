"""Playing beside the text, and replaying after an edit."""

import re

from playwright.sync_api import expect

from ide.playing import Play
from ide.window import eventually

STORY = """\
! codeword Key
! stat gold = 1d1000

== hall
A cold hall.
* Search the desk
    ! gain Key
* Climb the stairs -> landing

== landing
! gain 3d1000 gold
* (if has Key) Unlock the door -> vault
* Go home -> home

== vault
! gain 2d1000 gold
The bell is here.
! end victory

== home
! end
"""
WINNING = ("Search the desk", "Climb the stairs", "Unlock the door")


def test_the_same_choices_and_dice_outlast_edits(window):
    play = Play(window(STORY))
    play.choose(*WINNING)
    play.is_at(3, 3)
    dice = play.dice
    assert len(dice) == 3
    edits = [
        ("* Search the desk", "* Sleep -> home\n* Search the old desk"),
        ("Climb the stairs", "Ascend"),
        ("landing", "gallery"),
        ("* (if has Key) Unlock the door -> vault", "* (if has Key) Go in -> vault"),
    ]
    for serial, (old, new) in enumerate(edits):
        play.edit(old, new)
        play.edit("is here", f"is here {serial}")
        expect(play.text).to_contain_text(f"is here {serial}")
        assert play.dice == dice
    play.edit("! gain Key", "! gain Key, 1d1000 gold")
    expect(play.text.locator(".roll")).to_have_count(4)
    assert [play.dice[0], *play.dice[2:]] == dice
    play.press("Restart with the same dice")
    play.is_at(0, 3)
    play.choose("Search", "Ascend", "Go in")
    assert [play.dice[0], *play.dice[2:]] == dice
    play.press("New dice")
    play.is_at(0, 0)
    play.choose("Search", "Ascend", "Go in")
    assert [play.dice[0], *play.dice[2:]] != dice
    assert play.page.evaluate("Object.keys(localStorage).filter(key => /:save:/.test(key))") == []


def test_a_stopped_replay_says_why_and_comes_back(window):
    play = Play(window(STORY))
    play.choose(*WINNING)
    dice = play.dice
    for old, new, why in [
        ("! gain Key", "! lose Key", "in “landing”: the choice “Unlock the door” is now closed"),
        ("* Climb the stairs -> landing", "* Flee -> home", "“Climb the stairs” is no longer"),
        ("stairs -> landing", "stairs -> home", "the story now ends in “home”"),
        ("stairs -> landing", "stairs -> hall", "comes to “hall”, and not to “landing”"),
        ("stairs -> landing", "stairs -> lan", "at an error in “hall”"),
        ("! gain 3d1000", "! gain 3d(", "at an error in “landing”"),
    ]:
        play.edit(old, new)
        expect(play.remarks).to_contain_text(why)
        play.edit(new, old)
        expect(play.remarks).to_be_empty()
        play.is_at(3, 3)
        assert play.dice == dice


def test_a_way_round_an_edit_leads_back_to_the_old_play(window):
    play = Play(window(STORY))
    play.choose(*WINNING)
    play.edit("stairs -> landing", "stairs -> steps\n== steps\n* Keep climbing -> landing")
    expect(play.remarks).to_contain_text("1 later move is remembered")
    play.choose("Keep climbing")
    play.press("One move on")
    expect(play.text).to_contain_text("The bell is here.")
    play.page.frames[1].press("#situation", "u")
    play.is_at(3, 4)
    play.choose("Go home")
    play.press("One move back")
    play.press("One move on")
    expect(play.text).not_to_contain_text("The bell")
    play.is_at(4, 4)


def test_typing_keeps_the_focus_and_the_place(window):
    long = "Rain falls.\n" * 60
    opened = window(f"== hall\n* On -> yard\n== yard\n* Back -> hall\n{long}")
    play = Play(opened)
    play.choose("On")
    frame = play.page.frames[1]
    frame.evaluate("scrollTo(0, 500)")
    opened.type("It stops at last.")
    expect(play.text).to_contain_text("It stops at last.")
    expect(opened.editor).to_be_focused()
    assert frame.evaluate("scrollY") == 500
    play.frame.get_by_role("button", name="Go to “hall”").click()
    expect(opened.editor).to_be_focused()
    play.page.keyboard.insert_text("Hush. ")
    eventually(lambda: "== hall\nHush. " in opened.served.read())
    play.page.emulate_media(color_scheme="dark")
    expect(play.frame.locator("html")).to_have_attribute("data-theme", "dark")


def test_a_draft_plays_up_to_its_error(window):
    opened = window("! stat x = (\n== hall\nBefore.\n! gian\nAfter.\n! end\n")
    play = Play(opened)
    expect(play.text).to_contain_text("Before.")
    expect(play.text).not_to_contain_text("After.")
    expect(play.situation).to_contain_text("gian")
    expect(play.remarks).to_contain_text("story.turn, line 1")
    play.situation.get_by_role("button", name="story.turn, line 4").click()
    expect(opened.editor).to_be_focused()
    play.page.keyboard.press("Home")
    play.page.keyboard.insert_text("// ")
    expect(play.text).to_contain_text("After.")


def test_loops_and_faults_show_their_line(window):
    rules = 'rule spin\n    paper "Spin."\n    while 1 = 1\n        let x = range(1, 90000)\n'
    story = (
        "! use own\n! stat zero\n== hall\n* Loop -> loop\n* Spin\n    ! spin\n* Share\n"
        "    Halves.\n    ! set zero = 1 / zero\n* Stop -> stub\n== loop\nRound.\n-> loop\n"
        "== stub\nUnfinished.\n"
    )
    play = Play(window({"story.turn": story, "own.rules": rules}))
    for choice, shown, cause, place in [
        ("Loop", "Round.", "jumps on and on", "story.turn, line 1[13]"),
        ("Spin", "Spin.", "giving the reader a choice", "own.rules, line [34]"),
        ("Share", "Halves.", "zero", "story.turn, line 9"),
        ("Stop", "Unfinished.", "stub", "story.turn, line 14"),
    ]:
        play.choose(choice)
        expect(play.text).to_contain_text(shown)
        expect(play.situation).to_contain_text(cause)
        expect(play.situation.get_by_role("button")).to_have_text(re.compile(place))
        play.press("One move back")


def test_play_from_the_cursor_with_a_changed_sheet(window):
    opened = window(STORY)
    play = Play(opened)
    opened.editor.get_by_text("Unlock the door").click()
    play.press("From the cursor")
    expect(play.frame.locator(".choice.closed")).to_contain_text("Unlock the door")
    expect(play.text).not_to_contain_text("A cold hall.")
    play.press("Edit sheet")
    play.pane.get_by_label("gold: At the start").fill("5000")
    play.pane.get_by_label("Key: Now").check()
    play.choose("Unlock the door")
    play.is_at(2, 2)
    for old, new in [("landing", "gallery"), ("Key", "Latch"), ("gold", "coins")]:
        play.edit(old, new)
    expect(play.pane.get_by_label("coins: At the start")).to_have_value("5000")
    expect(play.text).to_contain_text("The bell is here.")
    assert [line for line in play.save_walk() if not line.startswith("dice")] == [
        "start gallery",
        "given coins = 5000",
        "expect paragraph gallery",
        "set Latch = 1",
        "choose Unlock the door",
        "expect paragraph vault",
        "expect ending victory",
    ]
    dice = play.dice
    play.press("From the start")
    play.is_at(0, 0)
    play.open_walk("saved")
    play.is_at(2, 2)
    assert play.dice == dice
