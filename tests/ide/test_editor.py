import re

from playwright.sync_api import expect

from ide.editing import end_of, line, pick, saved
from ide.window import eventually

STORY = """\
! codeword Bell

== gate
A *tall* gate, and 3*3 **iron** bars.
! gain Bell
* (if has Bell) Ring twice -> yard

== yard
The yard is empty.
! end victory
"""
TWO_FILES = {
    "1.turn": "== вход\n😀😀 Ворота, [[двор]] за ними.\n",
    "2.turn": "== двор\nПустой двор.\n! конец\n",
}


def test_prose_and_code_are_told_apart(window):
    tab = window(STORY)
    expect(tab.editor.locator(".tt-em")).to_have_text(["tall"])
    expect(tab.editor.locator(".tt-strong")).to_have_text(["iron"])
    expect(line(tab, "Ring").locator(".tt-keyword")).to_have_text(["if", "has"])
    expect(line(tab, "Ring").locator(".tt-target")).to_have_text("yard")
    expect(line(tab, "== gate")).to_have_attribute("data-number", "1")
    expect(line(tab, "== yard")).to_have_attribute("data-number", "2")
    expect(tab.editor).to_have_attribute("lang", "en")
    is_spelt = "element => element.spellcheck"
    assert line(tab, "tall").evaluate(is_spelt) and line(tab, "Ring").evaluate(is_spelt)
    assert not line(tab, "gain").evaluate(is_spelt)
    assert not line(tab, "Ring").locator(".tt-target").evaluate(is_spelt)

    status = tab.page.get_by_role("list", name="Word counts")
    end_of(tab, "The yard is")
    expect(status).to_have_text(re.compile(r"Paragraph 4 words\s*File 13\s*Book 13"))
    end_of(tab, "Ring")
    tab.page.keyboard.press("Shift+Home")
    expect(status).to_contain_text("Selected 2 words")


def test_typing_indents_formats_and_lets_the_keyboard_leave(window):
    tab = window(STORY)
    keys, suggestions = tab.page.keyboard, tab.page.get_by_role("listbox", name="Suggestions")
    end_of(tab, "Ring")
    keys.type("\n* Wait\nTime passes")
    keys.press("Control+i")
    keys.press("Control+b")
    keys.press("Control+i")
    keys.press("End")
    keys.type("\n\n* Shout -> ya")
    expect(suggestions.get_by_role("option", name=re.compile("yard"))).to_be_visible()
    keys.press("Tab")
    keys.type("\n")
    keys.press("Tab")
    keys.type("! gain Be")
    expect(suggestions.get_by_role("option", name="Bell")).to_be_visible()
    # Enter must not swap a new name for an old one that begins in the same way.
    keys.press("Enter")
    saved(tab, "-> yard\n* Wait\n    Time **passes**\n* Shout -> yard\n    ! gain Be\n    \n")
    keys.press("Escape")
    keys.press("Tab")
    expect(tab.editor).not_to_be_focused()


def test_several_lines_entered_at_once_change_nothing_far_above(window):
    story = "".join(f"== p{n}\nText {n}.\n-> p{n + 1}\n" for n in range(200)) + "== p200\n! end"
    tab = window(story)
    expect(line(tab, "== p0")).to_be_visible()
    tab.type("")
    expect(line(tab, "== p200")).to_be_visible()
    tab.type("\n// One\n// Two")
    assert saved(tab, "Two") == story + "\n// One\n// Two"


def test_a_problem_is_underlined_where_it_is_and_can_be_fixed(window):
    tab = window("== вход\n😀😀 Идите во [[двор]].\n")
    keys, underlined = tab.page.keyboard, tab.editor.locator(".cm-lintRange-error")
    expect(underlined).to_have_text("двор")
    end_of(tab, "== вход")
    keys.type("\nСтрока выше.")
    expect(underlined).to_have_text("двор")
    saved(tab, "Строка выше.")
    end_of(tab, "Идите")
    keys.press("Control+.")
    expect(tab.page.get_by_role("dialog").get_by_role("button", name="Create")).to_be_focused()
    keys.press("Enter")
    saved(tab, "[[двор]].\n\n== двор\n! конец\n")
    expect(underlined).to_have_count(0)

    tab.type("== лишний\n-> дворр\n")
    underlined.hover()
    tab.page.locator(".cm-tooltip").get_by_role("button", name="Change to “двор”").click()
    saved(tab, "-> двор\n")


def test_a_name_leads_to_its_definition_its_uses_and_back(window):
    tab = window(TWO_FILES)
    keys, where = tab.page.keyboard, tab.page.locator(".tt-where")
    target = tab.editor.locator(".tt-target")
    target.hover()
    expect(tab.page.locator(".tt-hover")).to_contain_text("Пустой двор.")
    target.click(modifiers=["Control"])
    expect(where).to_have_text("2.turn · Line 2")
    keys.press("Alt+ArrowLeft")
    expect(where).to_have_text("1.turn · Line 2")
    keys.press("F12")
    expect(where).to_have_text("2.turn · Line 2")
    pick(tab, "Go", "Find every use")
    uses = tab.page.get_by_role("dialog").get_by_role("listitem")
    expect(uses).to_have_count(2)
    uses.filter(has_text="Ворота").get_by_role("button").click()
    expect(where).to_have_text("1.turn · Line 2")
    expect(tab.editor).to_be_focused()
    assert tab.page.evaluate("getSelection().toString()") == "двор"


def test_a_rename_reaches_every_file_and_one_undo_takes_it_back(window):
    tab = window(TWO_FILES)
    keys, dialog = tab.page.keyboard, tab.page.get_by_role("dialog")
    tab.editor.locator(".tt-target").click()
    keys.press("F2")
    dialog.get_by_label("New name").fill("вход")
    keys.press("Enter")
    expect(dialog).to_contain_text("already in use")
    dialog.get_by_label("New name").fill("задний двор")
    keys.press("Enter")
    saved(tab, "😀😀 Ворота, [[задний_двор]] за ними.", "1.turn")
    saved(tab, "== задний_двор\nПустой двор.", "2.turn")
    expect(tab.editor).to_be_focused()
    keys.press("Control+z")
    eventually(lambda: {name: tab.served.read(name) for name in TWO_FILES} == TWO_FILES)
    keys.press("Control+Shift+Z")
    saved(tab, "== задний_двор", "2.turn")


def test_each_file_keeps_its_own_undo_and_a_change_on_disk_is_not_undone(window):
    tab = window(TWO_FILES)
    keys = tab.page.keyboard
    tab.type("Лишнее.")
    saved(tab, "Лишнее.", "1.turn")
    tab.editor.locator(".tt-target").click(modifiers=["Control"])
    expect(line(tab, "Пустой")).to_be_visible()
    path = tab.served.folder / "1.turn"
    path.write_text("// Извне\n" + tab.served.read("1.turn"), encoding="utf-8")
    keys.press("Alt+ArrowLeft")
    expect(line(tab, "Извне")).to_be_visible()
    keys.press("Control+z")
    eventually(lambda: tab.served.read("1.turn") == "// Извне\n" + TWO_FILES["1.turn"])


def test_the_view_can_be_searched_folded_and_enlarged_in_russian(window):
    tab = window(STORY, locale="ru-RU")
    pick(tab, "Правка", "Найти в файле")
    tab.page.get_by_role("textbox", name="Найти", exact=True).press_sequentially("yard")
    expect(tab.editor.locator(".cm-searchMatch")).to_have_count(3)
    pick(tab, "Вид", "Свернуть все параграфы")
    expect(tab.editor.locator(".cm-foldPlaceholder")).to_have_count(2)
    expect(line(tab, "is empty")).to_have_count(0)
    pick(tab, "Вид", "Развернуть всё")
    expect(line(tab, "is empty")).to_have_css("font-size", "18px")
    pick(tab, "Вид", "Крупнее")
    end_of(tab, "is empty")
    tab.page.reload()
    expect(line(tab, "is empty")).to_have_css("font-size", "19px")
    expect(tab.page.locator(".tt-where")).to_have_text("story.turn · Строка 9")


def test_rules_and_walks_are_coloured(window):
    rules = 'правило нырок\n    бумага "Ныряйте."\nглава "Море"\n    Тут *и* там.\n'
    tab = window({"a.turn": "! use море\n== a\n! end\n", "море.rules": rules, "a.walk": "dice 3"})
    files = tab.show("files")
    files.get_by_text("море.rules").click()
    expect(tab.editor.locator(".tt-keyword")).to_have_text(["правило", "бумага", "глава"])
    expect(tab.editor.locator(".tt-line-prose .tt-em")).to_have_text("и")
    files.get_by_text("a.walk").click()
    expect(tab.editor.locator(".tt-keyword")).to_have_text(["dice"])


def test_what_a_hero_has_is_code_and_is_completed(window):
    steps = "    * Old monk: 2 Bell\n    ! spend 3\n        Bell, cost = 2\n"
    tab = window(STORY.replace("! codeword Bell\n", f"! item Bell\n! hero\n{steps}"))
    expect(line(tab, "Old monk").locator(".tt-number")).to_have_text(["2"])
    expect(line(tab, "cost").locator(".tt-number")).to_have_text(["2"])
    end_of(tab, "Old monk")
    tab.page.keyboard.type(", Be")
    expect(tab.page.get_by_role("option", name="Bell")).to_be_visible()
