"""Commands in a sentence: their events in both interpreters, and how the page shows them."""

import pytest
from playwright.sync_api import expect

from player.interpreters import Play, compiled, in_both, said

HEAD = """\
! use skill_stamina_luck
! stat SKILL = 9
! stat STAMINA = 12
! stat LUCK = 7
! stat EAT_ANYWHERE = 0
! item net
! item rope
! item lamp
! stat gold "Gold" = 9
"""
END = "== out\n! end\n"
MARSH = f"""{HEAD}== marsh
A wasp: [[lose one die of *Stamina* ! lose 1d6 STAMINA]]. [[(if has lamp) It is lost ! lose lamp]].
You may [[(may) take the net ! gain net]] or [[(pay 4 gold, repeat) buy a rope ! gain rope]].
With a lamp go to [[(if has lamp) out]], or else to [[out]].
{END}"""
TROLL = f"""{HEAD}== bridge
[[Fight the troll ! fight "Troll", 6, 4]], and then [[(? win) take 5 gold ! gain 5 gold]].
* Leave -> out
{END}"""


def marked(report):
    return [(each["type"], each["mark"]) for each in report["events"] if "mark" in each]


def words(page, text):
    return page.locator(".mechanic", has_text=text).last


def result(page, mark):
    return page.locator(f'.result[data-mark="{mark}"]').last


def shown(page):
    """Each mechanic with its state, and each note."""
    return page.locator(".mechanic, .result").evaluate_all(
        "all => all.map((each) => [each.dataset.progress, each.textContent])"
    )


def test_events_carry_the_mark_of_the_mechanic_that_caused_them():
    begun, bought = in_both(Play(compiled(MARSH), ["2"], dice=[5]))
    assert marked(begun) == [("mechanic", 1), ("roll", 1), ("change", 1)]
    assert marked(bought) == [("mechanic", 4), ("change", 4), ("change", 4)]


def test_what_a_rule_does_belongs_to_the_mechanic_that_called_it():
    source = f"{HEAD}== 1\n[[Test your Luck ! test_luck]].\n  ? lucky\n    ! gain net\n  ? else\n"
    [report] = in_both(Play(compiled(source + "! end\n"), dice=[1, 1]))
    assert marked(report) == [("mechanic", 1), ("roll", 1), ("text", 1), ("change", 1)]
    assert {"type": "change", "variable": "net", "from": 0, "to": 1} in report["events"]


def test_a_save_that_cannot_be_replayed_does_not_say_which_mechanics_ran():
    save = in_both(Play(compiled(MARSH), ["1"], dice=[5]))[-1]["save"]
    edited = compiled(MARSH.replace("lose 1d6 STAMINA", "lose 1d6 + 1 STAMINA"))
    loaded = in_both(Play(edited, [{"load": save}]))[-1]
    runs = [run for each in loaded["events"] for run in each.get("text", ())]
    assert loaded["stats"]["STAMINA"] == 7
    assert {"text": "buy a rope", "choice": "* buy a rope"} in runs
    assert not any("mark" in run for run in runs)


def test_dice_and_changes_stand_beside_the_words_and_nowhere_else(reader):
    page = reader.open(MARSH, "dice=5")
    expect(words(page, "lose one die")).to_have_attribute("data-progress", "done")
    expect(result(page, 1).locator(".die")).to_have_count(1)
    expect(result(page, 1)).to_contain_text("Stamina: 12 → 7")
    expect(page.locator("#transcript :is(.die, .change)")).to_have_count(2)
    heard = page.locator(".prose").first.aria_snapshot()
    assert "Rolled 5; total 5. Stamina: 12 → 7. It is lost. (not applied)" in heard


def test_words_that_ran_failed_wait_or_are_offered_all_look_different(reader):
    page = reader.open(MARSH.replace("= 9\n==", "= 3\n=="), "dice=5")
    style = """(each) => {
        const { color, background, textDecorationLine, border } = getComputedStyle(each);
        return [color, background, textDecorationLine, border].join();
    }"""
    texts = ("lose one die", "It is lost", "buy a rope", "take the net")
    assert len({words(page, each).evaluate(style) for each in texts}) == 4
    expect(words(page, "buy a rope")).to_have_attribute("data-progress", "ahead")
    expect(page.locator("#transcript").get_by_role("link")).to_have_text(["take the net", "2"])


def test_an_action_is_taken_by_its_words_and_keeps_the_focus(reader):
    page = reader.open(MARSH, "dice=5")
    words(page, "buy a rope").focus()
    for _ in range(2):
        page.keyboard.press("Enter")
    expect(result(page, 4)).to_contain_text("Gold: 9 → 1")
    expect(result(page, 4)).to_contain_text("rope × 2")
    expect(words(page, "buy a rope")).to_be_focused()
    expect(page.locator("[aria-live=polite]")).to_contain_text("Gold: 5 → 1. Gained: rope.")
    reader.choose("or else to")
    expect(words(page, "take the net")).to_have_attribute("data-progress", "skipped")


@pytest.mark.parametrize("book", [MARSH, TROLL], ids=["actions", "fight"])
def test_undo_and_a_reloaded_game_show_the_same(reader, book):
    page = reader.open(book, "dice=1,1,6,6,6,6,1,1,6,6,1,1")
    seen, keys = [], "111"
    for key in keys:
        seen.append(shown(page))
        page.keyboard.press(key)
    last = shown(page)
    assert last != seen[0]
    for before in reversed(seen):
        page.keyboard.press("u")
        assert shown(page) == before
    for key in keys:
        page.keyboard.press(key)
    page.reload()
    assert shown(page) == last


def test_a_fight_goes_below_the_line(reader):
    page = reader.open(TROLL, "dice=1,1,6,6,6,6,1,1,6,6,1,1")
    expect(words(page, "take 5 gold")).to_have_attribute("data-progress", "ahead")
    for _ in range(3):
        reader.choose("Fight a round")
    expect(result(page, 1)).to_be_empty()
    expect(page.locator(".record .seen")).to_have_text(["Stamina: 12 → 10", "Gold: 9 → 14"])
    expect(page.locator(".record .die")).to_have_count(12)
    expect(result(page, 2)).to_contain_text("Gold: 9 → 14")
    expect(page.locator(".turn").last).to_contain_text("Gold: 9 → 14")


def test_the_first_blow_of_a_fight_goes_below_the_line_too(reader):
    source = '! use fabled_lands\n== 1\n[[A rat ! fight "Rat", 1, 2, 30]].\n! end\n'
    page = reader.open(source, "seed=1")
    page.keyboard.press("1")
    expect(page.locator(".record .die")).to_have_count(2)
    expect(result(page, 1)).to_be_empty()


def test_real_dice_go_beside_the_words_that_waited_for_them(reader):
    line = "[[Test your Luck ! test_luck]], or [[(? unlucky) fall ! lose 2 STAMINA]]"
    source = f"{HEAD}== 1\n* On -> 2\n== 2\n{line}; [[(else) read on !]].\n* Leave -> out\n{END}"
    page = reader.open(source, "seed=1")
    page.keyboard.press("d")
    reader.choose("On")
    expect(words(page, "fall")).to_have_attribute("data-progress", "ahead")
    for key in "65":
        page.keyboard.press(key)
    expect(result(page, 1)).to_contain_text("11 is more than 7: you are unlucky.")
    expect(result(page, 2)).to_contain_text("Stamina: 12 → 10")
    expect(page.locator(".record")).to_have_count(0)


def test_a_line_is_finished_after_a_detour(reader):
    source = f"{HEAD}== 1\n[[See ! detour 2]], and [[pay 1 ! lose 1 gold]].\n! end\n"
    page = reader.open(source + "== 2\n[[Take 2 ! gain 2 gold]].\n! return\n", "seed=1")
    expect(page.locator(".result .seen")).to_have_text(["Gold: 11 → 10", "Gold: 9 → 11"])


def test_it_fits_a_phone_and_a_tap_keeps_the_readers_place(phone):
    page = phone.open(MARSH.replace("With a lamp", "Reeds.\n" * 40 + "With a lamp"), "dice=5")
    words(page, "take the net").tap()
    expect(result(page, 3)).to_contain_text("net")
    expect(result(page, 3)).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_mechanic_in_the_making_of_a_hero_waits_and_then_shows_its_dice(reader):
    steps = (
        "    * Monk: gold = 1\n    * Thief: gold = 2\n    You [[find some gold ! gain 1d6 gold]].\n"
    )
    page = reader.open(f"! stat gold = 0\n! hero\n{steps}== 1\n! end\n", "seed=1")
    page.keyboard.press("d")
    reader.choose("Monk")
    expect(words(page, "find some gold")).to_have_attribute("data-progress", "ahead")
    page.keyboard.press("4")
    expect(words(page, "find some gold")).to_have_attribute("data-progress", "done")
    expect(result(page, 1)).to_contain_text("Rolled 4")


def test_a_box_that_is_only_on_paper_leaves_no_gap():
    source = "! item net\n== 1\nSo [[(once) take it ! gain net]], quickly.\n! end\n"
    assert said(in_both(Play(compiled(source))), "prose") == ["So take it, quickly."]
