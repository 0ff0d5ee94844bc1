"""Commands in a sentence, in the IDE's window."""

import re

from playwright.sync_api import expect

from ide.editing import end_of, line, saved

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
