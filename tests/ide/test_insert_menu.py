import pytest
from playwright.sync_api import expect

from books import errors
from ide.editing import end_of, form, saved, send
from ide.window import eventually

STORY = "== gate\nA gate.\n! end\n"
PICTURE = b'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'


def test_a_choice_is_written_by_keyboard_and_one_undo_takes_all_of_it_back(window):
    files = {"1.turn": STORY, "2.turn": "! item rope\n"}
    tab = window(files)
    keys, dialog = tab.page.keyboard, tab.page.get_by_role("dialog")
    end_of(tab, "A gate")
    keys.press("Control+Enter")
    expect(dialog.get_by_label("What the reader may do")).to_be_focused()
    keys.type("Climb")
    keys.press("Tab")
    keys.type("the wall")
    expect(dialog).to_contain_text("A new paragraph will be created.")
    dialog.get_by_text("Condition, price, once only").click()
    dialog.get_by_text("Add a condition").click()
    dialog.get_by_role("combobox", name="Codeword, item or stat").fill("Brave")
    dialog.get_by_text("Add a price").click()
    dialog.get_by_role("combobox", name="Item or stat", exact=True).focus()
    for key in ("ArrowDown", "Enter"):
        keys.press(key)
    choice = "* (if has Brave, pay rope) Climb -> the_wall"
    expect(dialog.get_by_role("region", name="What will be written")).to_contain_text(choice)
    keys.press("Enter")
    assert saved(tab, choice, "1.turn") == f"== gate\nA gate.\n{choice}\n\n== the_wall\n\n! end\n"
    saved(tab, "! item rope\n! codeword Brave\n", "2.turn")
    expect(tab.editor).to_be_focused()
    keys.press("Control+z")
    eventually(lambda: {name: tab.served.read(name) for name in files} == files)


@pytest.mark.parametrize(
    ("locale", "words", "fight"),
    [
        (
            "en-GB",
            ["Insert", "Fight…", "The enemy", "Skill", "Stamina", "Leads to", "Troll"],
            '! fight "Troll", skill = 9, stamina = 8\n    ? win -> lair\n',
        ),
        (
            "ru-RU",
            ["Вставить", "Бой…", "Противник", "Мастерство", "Выносливость", "Куда ведёт", "Тролль"],
            '! бой "Тролль", мастерство = 9, выносливость = 8\n    ? победа -> lair\n',
        ),
    ],
)
def test_a_fight_in_a_book_with_no_rules_adds_them_first(window, locale, words, fight):
    menu, item, *labels, enemy = words
    tab = window(f"! language {locale[:2]}\n\n{STORY}", locale=locale)
    end_of(tab, "A gate")
    dialog = form(tab, item, menu)
    expect(dialog.get_by_role("radio")).to_have_count(5)
    dialog.locator("[type=submit]").click()
    for label, value in zip(labels, (enemy, "9", "8", "lair"), strict=True):
        dialog.get_by_label(label, exact=True).fill(value)
    send(dialog)
    assert " skill_stamina_luck\n" in saved(tab, f"A gate.\n{fight}")
    assert errors(tab.served.folder) == []


def test_a_book_grows_from_the_other_forms(window):
    tab = window(STORY)
    keys = tab.page.keyboard
    end_of(tab, "A gate")

    dialog = form(tab, "Gain or lose")
    dialog.locator("[type=submit]").click()
    expect(dialog.locator(".tt-error")).to_have_text("Give a name.")
    dialog.get_by_label("Codeword, item or stat").fill("gold")
    dialog.get_by_label("How many").fill("5")
    dialog.get_by_label("This new name is").select_option("stat")
    send(dialog)

    dialog = form(tab, "Picture")
    file = {"name": "gate.svg", "mimeType": "image/svg+xml", "buffer": PICTURE}
    dialog.locator("[type=file]").set_input_files(file)
    dialog.get_by_label("Caption").fill("The gate")
    send(dialog)

    dialog = form(tab, "Dice roll")
    dialog.get_by_text("Add an outcome").click()
    dialog.get_by_label("Up to").first.fill("2")
    dialog.get_by_role("group", name="On 8-12").get_by_label("Leads to").fill("gate")
    send(dialog)

    end_of(tab, "A gate")
    dialog = form(tab, "Condition")
    dialog.get_by_label("Test").select_option(">=")
    dialog.get_by_label("How many").fill("9")
    dialog.get_by_label("Codeword, item or stat").fill("gold")
    dialog.get_by_role("group", name="Then").get_by_label("Leads to").fill("gate")
    send(dialog)

    dialog = form(tab, "Chapter page")
    dialog.get_by_label("Title").fill("Inside")
    send(dialog)
    dialog = form(tab, "New paragraph")
    dialog.get_by_label("Name").fill("hall")
    send(dialog)
    keys.type("😀 Go back")
    keys.press("Control+Shift+ArrowLeft")
    dialog = form(tab, "Link within")
    dialog.get_by_label("Leads to").fill("gate")
    send(dialog)
    dialog = form(tab, "Ending")
    dialog.get_by_label("Death").check()
    send(dialog)

    assert saved(tab, "death").rstrip().split("\n") == [
        *("! stat gold = 0", "", "== gate", "A gate.", "! if gold >= 9 -> gate", "! gain 5 gold"),
        *("![The gate](pictures/gate.svg)", "! roll 2d6", "    ? 2", "    ? 3-7"),
        *("    ? 8-12 -> gate", "! end", "", "= Inside", "", "== hall"),
        *("😀 Go [[back -> gate]]", "! end death"),
    ]
    assert errors(tab.served.folder) == []


def test_a_form_shows_what_check_would_say(window):
    tab = window("! use fabled_lands\n! codeword Bell\n" + STORY)
    end_of(tab, "A gate")
    dialog = form(tab, "Command of the rules")
    dialog.get_by_label("Command").select_option(label="Inn")
    dialog.get_by_label("Price").fill("nonsense")
    expect(dialog.locator(".tt-error")).to_contain_text("nonsense")
    dialog.get_by_label("Price").fill("2")
    expect(dialog.locator(".tt-error")).to_have_count(0)
    send(dialog)
    saved(tab, "A gate.\n! inn 2\n! end\n")


def test_a_question_with_bad_fields_is_refused_in_words(serve):
    served = serve(STORY)
    place = {"path": "story.turn", "line": 1, "column": 0}
    assert "answers" in served.post("insertion", **place, form="jump", answers=[]).json()["error"]
    assert "form" in served.call("insertion", **place, form="sonnet", answers={})["wanted"]
    assert served.call("fixes", **place, code="unknown-paragraph") == []
    assert served.call("uses", **place | {"line": 99}) is None


def test_a_table_a_group_a_hero_and_a_secret(window):
    tab = window("! stat MIGHT = 3\n" + STORY)
    end_of(tab, "A gate")

    dialog = form(tab, "Table")
    dialog.get_by_label("Row 1, column 1").evaluate(
        """(cell) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", "Boat\\tDays\\tFare\\r\\nHeron\\t2\\t5\\r\\n");
            cell.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
        }"""
    )
    dialog.get_by_label("Row 3, column 1").fill("Packet")
    send(dialog)

    dialog = form(tab, "Secret number")
    dialog.get_by_label("Leads to").fill("vault")
    dialog.get_by_label("comes with a thing").check()
    dialog.get_by_label("The thing", exact=True).fill("key")
    dialog.get_by_label("That number").fill("4")
    send(dialog)

    dialog = form(tab, "New group")
    dialog.get_by_label("Name", exact=True).fill("spell")
    for at, name in enumerate(["fire", "frost"]):
        dialog.get_by_label("Codeword, item or stat").nth(at).fill(name)
    send(dialog)

    dialog = form(tab, "Making the hero")
    dialog.get_by_label("Who this is").fill("Monk")
    dialog.get_by_text("so many from a group").click()
    for at, (name, count) in enumerate([("MIGHT", "5"), ("spell", "1")]):
        dialog.get_by_label("Codeword, item or stat").nth(at).fill(name)
        dialog.get_by_label("How many").nth(at).fill(count)
    send(dialog)

    text = saved(tab, "! hero\n    * Monk: MIGHT = 5\n    ! gain 1 of spell\n")
    assert "! offset key +4\n! item fire\n! item frost\n! group spell: fire, frost\n" in text
    assert "    | Heron | 2 | 5 |\n    | Packet |  |  |\n! secret key -> vault\n" in text


def test_the_menu_stays_open_with_the_cursor_where_a_line_wraps(window):
    tab = window(STORY.replace("A gate.", "A gate. " * 40))
    end_of(tab, "A gate")
    tab.page.get_by_role("button", name="Insert", exact=True).click()
    # The editor would take the focus back within a frame or two.
    tab.page.wait_for_timeout(300)
    expect(tab.page.get_by_role("menuitem").first).to_be_focused()
