"""Commands of the editor that could lose or spoil what was written."""

from playwright.sync_api import expect

from ide.editing import end_of, line, saved
from ide.window import eventually

KEYS = {"I": "Control+i", "B": "Control+b"}


def text_of(tab):
    return "\n".join(tab.editor.locator(".cm-line").all_text_contents())


def begin_with(tab, marked):
    """Under a heading. ‹ and › mark the selection, or ‸ the cursor."""
    keys = tab.page.keyboard
    before, _, rest = marked.replace("‸", "‹›").partition("‹")
    chosen, _, after = rest.partition("›")
    tab.editor.focus()
    keys.press("Control+a")
    keys.insert_text(f"== a\n{before}{chosen}{after}")
    for key in ["ArrowLeft"] * len(after) + ["Shift+ArrowLeft"] * len(chosen):
        keys.press(key)


def test_italics_and_bold_begin_and_end_while_typing(window):
    tab = window("== a\n")
    cases = [
        ("She said ‸", "|I|never|I| and left.", "She said *never* and left."),
        ("She said ‸", "|B|no, never!|B| And left.", "She said **no, never!** And left."),
        ("Да ‸", "|I|нет |I|же", "Да *нет* же"),
        ("Да,‸", "|I| нет|I|.", "Да, *нет*."),
        ("‸", "|I||B|a|I| b|B| c", "***a* b** c"),
        ("‸", "|I|a |B|b |B|c|I|.", "*a **b** c*."),
        ("a ‸", "|I||I||B||B|b", "a b"),
        ("a ‸", "|B|no!|I||B| b", "a **no!** b"),
        ("a ‸", "|I|no |B||I|b", "a *no* b"),
        ("a ‸c", "|I|b|I| ", "a *b* c"),
        ("* ‸ -> a", "|I|Go|I| on", "* *Go* on -> a"),
        ("‸", "|I|a\nb", "*a*\nb"),
        ("a word‸", "|I| more", "a *word* more"),
        ("a wo‸rd", "|B|-", "a **wo-rd**"),
    ]
    found = []
    for start, typed, _ in cases:
        begin_with(tab, start)
        for part in typed.split("|"):
            tab.page.keyboard.press(KEYS[part]) if part in KEYS else tab.page.keyboard.type(part)
        found.append(text_of(tab))
    assert found == [f"== a\n{expected}" for *_, expected in cases]


def test_only_words_are_emphasised(window):
    tab = window("== a\n")
    cases = [
        ("‹* Read -> b›", "I", "* *Read* -> b"),
        ("‹* (if (x > 1)) Go on → b›", "B", "* (if (x > 1)) **Go on** → b"),
        ("‹* (once, \\\n  repeat) Go -> b›", "I", "* (once, \\\n  repeat) *Go* -> b"),
        ("‹One.\n\n! end\n  * Two\n= P›", "I", "*One.*\n\n! end\n  * *Two*\n= P"),
        ("‹*One.*\n* *Two* -> b›", "I", "One.\n* Two -> b"),
        ("a‹ b ›c", "I", "a *b* c"),
        ("un‹do›ne", "I", "*undone*"),
        ("‹a *b* c›", "I", "*a b c*"),
        ("*a, ‹b›, c*", "I", "*a,* b, *c*"),
        ("‹**a** b›", "I", "***a** b*"),
        ("‹***a***›", "B", "*a*"),
        ("‹a›", "IBIB", "a"),
        ("‹a [[b› -> c]]", "I", "*a [[b -> c]]*"),
        ("[[‹(once) b -> c›]]", "I", "[[(once) *b* -> c]]"),
        ("‹a ![b](c.png)›", "I", "*a* ![b](c.png)"),
        ('-> b as "‹Run›"', "I", '-> b as "*Run*"'),
        *(
            (each, "I", each.translate(dict.fromkeys(map(ord, "‹›‸"))))
            for each in (
                *("‹== b›", "‹! gain Key›", "‹? 1 -> b›", "‹// a›", "‹* * *›", "! end‸"),
                *("* a -> b‸", "* (on‸ce) a", "[[‸b]]", "[[a -> ‹b›]]", "![a](b‸.png)"),
                *("! gain \\\n  ‹Key›", "* ‹*(aside) a*›", "‹a *b c›"),
            )
        ),
    ]
    found = []
    for start, keys, _ in cases:
        begin_with(tab, start)
        for key in keys:
            tab.page.keyboard.press(KEYS[key])
        found.append(text_of(tab))
    assert found == [f"== a\n{expected}" for *_, expected in cases]


BOOK = {
    "1.turn": "== начало\nУтро.\n-> Иван\n",
    "2.turn": "== Иван\nИВАН спит на диване.\n* Будить Ивана -> двор\n",
    "3.turn": "== двор\nИван уходит.\nИван вернётся.\n! конец\n",
    "walks/a.walk": "выбрать Будить Ивана\n",
}
REPLACED = {
    "1.turn": BOOK["1.turn"],
    "2.turn": "== Иван\nБОГДАН спит на диване.\n* Будить Богдана -> двор\n",
    "3.turn": "== двор\nБогдан уходит.\nБогдан вернётся.\n! конец\n",
    "walks/a.walk": "выбрать Будить Богдана\n",
}


def becomes(tab, files):
    eventually(lambda: {name: tab.served.read(name) for name in files} == files)


def replace_all(tab):
    search = tab.show("search")
    search.get_by_label("Find in the book").fill("Иван")
    search.get_by_label("Replace with").fill("Богдан")
    expect(search).to_contain_text("4 matches. The options above leave out 3 more.")
    search.get_by_role("button", name="Replace all").click()
    becomes(tab, REPLACED)
    return search


def test_replace_all_is_undone_in_the_whole_book(window):
    tab = window(BOOK)
    keys, search = tab.page.keyboard, replace_all(tab)
    keys.press("Control+z")
    becomes(tab, BOOK)
    keys.press("Control+Shift+Z")
    becomes(tab, REPLACED)

    tab.show("files").get_by_text("3.turn").click()
    end_of(tab, "уходит")
    keys.type(" Тихо.")
    tab.show("files").get_by_text("2.turn").click()
    end_of(tab, "спит")
    keys.type(" Да.")
    keys.press("Control+z")
    keys.press("Control+z")
    typed = {"3.turn": BOOK["3.turn"].replace("уходит.", "уходит. Тихо.")}
    becomes(tab, BOOK | typed)
    keys.press("Control+y")
    saved(tab, "Богдан уходит. Тихо.", "3.turn")

    tab.show("files").get_by_text("3.turn").click()
    end_of(tab, "вернётся")
    keys.press("Shift+Home")
    keys.type("Всё.")
    tab.show("search")
    search.get_by_role("button", name="Take it back").click()
    becomes(tab, BOOK | {"3.turn": "== двор\nИван уходит. Тихо.\nВсё.\n! конец\n"})
    expect(tab.page.get_by_text("Some places in 3.turn have been rewritten")).to_be_visible()


def test_replacing_in_one_file_spares_names_too(window):
    tab = window(BOOK)
    tab.show("files").get_by_text("2.turn").click()
    end_of(tab, "спит")
    tab.page.keyboard.press("Control+f")
    panel = tab.page.locator(".cm-search")
    panel.locator("[name=search]").press_sequentially("Иван")
    panel.locator("[name=replace]").first.press_sequentially("Богдан")
    panel.locator("[name=replaceAll]").click()
    becomes(tab, REPLACED | {"3.turn": BOOK["3.turn"]})


def test_going_to_a_paragraph_leads_into_its_text(window):
    story = "== a\n! let x = 1\nOne.\n* Go -> b\n== b\n* On -> c\n== c\n\n== d"
    tab = window(story)
    keys, rows = tab.page.keyboard, tab.show("paragraphs").get_by_role("option")
    for name in "dcba":
        rows.filter(has=tab.page.get_by_text(name, exact=True)).click()
        expect(tab.editor).to_be_focused()
    assert text_of(tab) == story
    keys.type("A ")
    line(tab, "Go").locator(".tt-target").click()
    keys.press("F12")
    expect(tab.page.locator(".tt-where")).to_contain_text("Line 5")
    keys.type("Bb")
    for key, typed in [("Alt+PageDown", "C"), ("Alt+PageDown", "D"), ("Alt+PageUp", "c")]:
        keys.press(key)
        keys.type(typed)
    saved(tab, "== a\n! let x = 1\nA One.\n* Go -> b\n== b\nBb\n* On -> c\n== c\ncC\n== d\nD")
    tab.page.locator(".problem", has_text="“d”").first.click()
    expect(tab.editor).to_be_focused()
    keys.press("F2")
    tab.page.get_by_role("dialog").get_by_label("New name").fill("e")
    keys.press("Enter")
    saved(tab, "== e\nD")
