"""Every kind of move is replayed, saved as a walk that passes, and opened again."""

import re

import pytest
from playwright.sync_api import expect

from books import ROOT
from ide.playing import Play

RULES = """\
rule wager
    paper "Bet."
    ask stake: "How much?" from 1 to 9
    gain stake gold
"""
STORY = """\
! use skill_stamina_luck
! use own
! stat gold

== hall
! wager
! secret +2 -> cave
* Leave -> home

== cave
! fight "Rat", skill = 1, stamina = 6
The rat is dead.
* Rest -> home

== home
! end victory
"""


def test_amounts_secrets_real_dice_and_pauses(window):
    play = Play(window({"story.turn": STORY, "own.rules": RULES}))
    play.enter("#amount-number", "7")
    here = int(play.text.locator(".number").last.text_content())
    play.frame.locator("#real-dice").check()
    play.enter("#secret-number", str(here + 2))
    play.enter("#dice-field", "1 1 9")
    expect(play.frame.locator("#dice-reply")).to_contain_text("9")
    play.enter("#dice-field", "1 1 1")
    play.frame.locator("#roll-these").click()
    play.frame.locator("#real-dice").uncheck()
    while not play.frame.get_by_role("button", name="Rest").count():
        play.frame.locator("#choices button").first.press("Enter")
    play.choose("Rest")
    dice = play.dice
    play.edit("+2 -> cave", "+1 -> cave")
    play.edit("is dead", "is no more")
    expect(play.text).to_contain_text("is no more")
    assert play.dice == dice
    walk = play.save_walk()
    assert [line for line in walk if line.startswith("type")] == ["type 7", "type +1"]
    assert walk[-2:] == ["expect paragraph home", "expect ending victory"]
    play.edit("stamina = 6", "stamina = 12")
    play.edit("is no more", "lies still")
    expect(play.text).to_contain_text("lies still")
    expect(play.text.locator(".ending")).to_have_text("Victory")


@pytest.mark.parametrize("sample", ["drowned-bell", "dark-sphere"])
def test_a_sample_walk_opens_steps_back_and_saves_again(window, sample):
    walks = (ROOT / "book" / sample / "walks").glob("*.walk")
    ending = re.compile(r"^(expect ending|ожидать финал) .*", re.MULTILINE)
    ended = [each for each in walks if ending.search(each.read_text(encoding="utf-8"))]
    walk = max(ended, key=lambda each: each.stat().st_size)
    play = Play(window(ROOT / "book" / sample))
    play.open_walk(walk.stem)
    expect(play.text.locator(".ending")).to_have_count(1)
    moves = int(play.pane.get_by_role("slider").input_value())
    shown = play.text.locator(".turn").last.text_content()
    play.press("One move back")
    play.is_at(moves - 1, moves)
    expect(play.text.locator(".ending")).to_have_count(0)
    play.press("One move on")
    expect(play.text.locator(".turn").last).to_have_text(shown)
    assert play.save_walk()[-1] == ending.search(walk.read_text(encoding="utf-8"))[0]


def test_a_series_asks_once_where_to_begin(window):
    files = {
        "series.toml": 'books = ["one", "two"]\nstarts = ["one", "two"]\n',
        "one/story.turn": '! title "First"\n== gate\n! end victory\n',
        "two/story.turn": '! title "Second"\n== gate\nSand.\n* Sail -> one/gate\n',
    }
    play = Play(window(files))
    play.choose("Second", "Sail")
    play.edit("Sand", "Shingle", "two/story.turn")
    expect(play.text).to_contain_text("Shingle")
    assert play.save_walk() == [
        "book two",
        "expect paragraph two/gate",
        "choose Sail",
        "expect paragraph one/gate",
        "expect ending victory",
    ]


def test_a_failing_walk_opens_as_far_as_it_goes(window):
    story = "== hall\n* On -> yard\n== yard\n* Out -> hall\n* Stop\n    ! end\n"
    play = Play(window({"story.turn": story, "walks/old.walk": "choose On\nchoose Fly\n"}))
    play.open_walk("old")
    play.is_at(1, 1)
    expect(play.remarks).to_contain_text("walks/old.walk, line 2")
    play.press("Walks…")
    play.page.get_by_label("Save this play as").fill("old")
    play.page.keyboard.press("Enter")
    expect(play.page.get_by_role("dialog")).to_contain_text("already a walk")
    assert play.window.served.read("walks/old.walk") == "choose On\nchoose Fly\n"


def test_a_play_that_does_not_fit_the_book_is_refused(serve):
    served = serve("== hall\n* Stop\n    ! end\n")
    move = {"kind": "choice", "key": "* fly", "value": 0, "dice": []}
    for body, code in [
        ({"moves": [move]}, "ide-play.out-of-date"),
        ({"moves": [], "start": "yard"}, "ide-play.out-of-date"),
        ({"moves": [{}]}, "ide-shell.bad-field"),
    ]:
        response = served.post("play-walk-text", dice=[], **body)
        assert (response.status_code, response.json()["code"]) == (400, code)


def test_the_making_of_the_hero_is_replayed_and_saved(window):
    story = "! stat MIGHT = 1d6, max = start\n! hero\n"
    story += "    * Soldier: MIGHT = 6\n    * Clerk: MIGHT = 2\n"
    story += "    ! spend 1: MIGHT\n"
    story += "== road\n! screen\n    Yours is {MIGHT}.\n* Go -> home\n== home\n! end\n"
    play = Play(window(story))
    play.choose("Clerk", "MIGHT")
    expect(play.text).to_contain_text("Yours is 3.")
    play.edit("    * Clerk: MIGHT = 2", "    * Monk: MIGHT = 1\n    * Clerk: MIGHT = 4")
    expect(play.text).to_contain_text("Yours is 5.")
    assert "choose Clerk" in play.save_walk()
