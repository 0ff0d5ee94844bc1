"""Commands in a sentence, in the IDE's window."""

import re

from playwright.sync_api import expect

from ide.editing import end_of, form, line, saved, send

STORY = """\
! use skill_stamina_luck
! item net

== marsh
If you have a net, [[(if has net) lose the *old* net ! lose net ! gain 2 LUCK]].
Fight [[the rat ! fight "Rat", 5, \\
    4, with = [foe("Pup", 1, 2)]]] and win.
A wasp stings you: lose two Stamina points.
! end
"""


def test_words_guards_and_commands_are_told_apart(window):
    tab = window(STORY)
    first, rest = line(tab, "If you have"), line(tab, "and win")
    expect(first.locator(".tt-keyword")).to_have_text(["if", "has", "lose", "gain"])
    expect(first.locator(".tt-em")).to_have_text(["old"])
    assert "".join(first.locator(".tt-mechanic").all_inner_texts()) == "lose the *old* net"
    assert first.locator(".tt-mechanic").first.evaluate("element => element.spellcheck")
    expect(rest.locator(".tt-number")).to_have_text(["4", "1", "2"])
    end_of(tab, "If you have")
    tab.page.keyboard.press("Shift+Home")
    expect(tab.page.get_by_role("list", name="Word counts")).to_contain_text("Selected 9 words")


def test_commands_names_and_outcomes_are_suggested_within_the_brackets(window):
    tab = window(STORY)
    keys, suggestions = tab.page.keyboard, tab.page.get_by_role("listbox", name="Suggestions")
    end_of(tab, "A wasp")
    for typed, offered in [(" [[Try ! test_l", "test_luck"), ("]] [[(? unl", "unlucky")]:
        keys.type(typed)
        expect(suggestions.get_by_role("option").first).to_have_text(re.compile(offered))
        keys.press("Tab")
    keys.type(") fall down")
    keys.press("Control+i")
    keys.press("End")
    keys.type(" ! lose ST")
    expect(suggestions.get_by_role("option").first).to_have_text(re.compile("STAMINA"))
    keys.press("Tab")
    saved(tab, "[[Try ! test_luck]] [[(? unlucky) fall *down* ! lose STAMINA")


def test_italics_go_into_the_words_and_never_into_the_command(window):
    tab = window(STORY)
    line(tab, "Fight").locator(".tt-mechanic").click(position={"x": 8, "y": 8})
    tab.page.keyboard.press("Control+i")
    saved(tab, '[[*the* rat ! fight "Rat"')
    line(tab, "If you have").locator(".tt-keyword").last.click()
    tab.page.keyboard.press("Control+i")
    expect(tab.page.get_by_text("Italics and bold are for prose")).to_be_visible()


def select_to_the_stop(tab, line_words, count):
    end_of(tab, line_words)
    tab.page.keyboard.press("ArrowLeft")
    for _ in range(count):
        tab.page.keyboard.press("Control+Shift+ArrowLeft")


def test_selected_words_become_a_mechanic_which_the_same_form_then_changes(window):
    tab = window(STORY)
    keys, dialog = tab.page.keyboard, tab.page.get_by_role("dialog")
    select_to_the_stop(tab, "A wasp", 4)
    keys.press("Control+e")
    expect(dialog.get_by_label("Your words")).to_have_value("lose two Stamina points")
    expect(dialog.get_by_label("Codeword, item or stat")).to_have_value("STAMINA")
    written = "[[lose two Stamina points ! lose 2 STAMINA]]"
    expect(dialog.get_by_role("region", name="What will be written")).to_contain_text(written)
    dialog.get_by_label("How many").fill("3")
    expect(dialog.locator(".tt-warning")).to_contain_text("two")
    dialog.get_by_label("How many").fill("2")
    keys.press("Enter")
    saved(tab, f"stings you: {written}.\n")

    line(tab, "A wasp").locator(".tt-mechanic").click()
    tab.page.get_by_role("button", name="Command in a sentence").click()
    expect(dialog.get_by_label("How many")).to_have_value("2")
    dialog.get_by_text("Add something else").click()
    dialog.get_by_label("What happens").last.select_option(label="Test luck")
    dialog.get_by_text("Condition, price, once only").click()
    dialog.get_by_label("Only after this result").click()
    dialog.get_by_role("option", name="win").click()
    expect(dialog.locator("[type=submit]")).to_have_text("Change")
    send(dialog)
    saved(tab, "[[(? win) lose two Stamina points ! lose 2 STAMINA ! test_luck]].\n")
    keys.press("Control+z")
    saved(tab, f"stings you: {written}.\n")


def test_a_mechanic_is_made_in_russian(window):
    head = "! язык ru\n! правила skill_stamina_luck\n"
    tab = window(f"{head}== а\nЕсли есть силы, вычтите 2 из Удачи.\n! конец\n", locale="ru-RU")
    select_to_the_stop(tab, "Если", 4)
    dialog = form(tab, "Команда внутри фразы", "Вставить")
    dialog.get_by_label("Читатель сам решает").check()
    send(dialog)
    saved(tab, "силы, [[(можно) вычтите 2 из Удачи ! потерять 2 УДАЧА]].\n")


def test_the_form_says_why_a_line_cannot_hold_a_command(window):
    tab = window(STORY)
    end_of(tab, "! end")
    tab.page.keyboard.press("Control+e")
    expect(tab.page.get_by_text("Select words in a line of prose.")).to_be_visible()


def test_the_play_pane_follows_an_edit_of_a_mechanic(window):
    tab = window("! stat gold = 9\n== a\nYou may [[(may) give a coin ! lose 1 gold]].\n* Go\n")
    frame = tab.show("play").frame_locator("iframe")
    frame.locator(".mechanic").click()
    expect(frame.locator(".result")).to_contain_text("Gold: 9 → 8")
    end_of(tab, "You may")
    for _ in "]].":
        tab.page.keyboard.press("ArrowLeft")
    tab.page.keyboard.type(", 2 gold")
    expect(frame.locator(".result")).to_contain_text("Gold: 9 → 6")
