import base64

from playwright.sync_api import expect

import turnto

TALE = "Болото\n\n1\nИдти (2)? Или прибавьте 40 к номеру этого параграфа.\n\n2\nВы дома.\n"


def bring(page, button, name, data):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name=button, exact=True).click()
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": data})


def test_a_manuscript_becomes_the_book_of_an_empty_folder(window):
    tab = window({})
    bring(tab.page, "Import a manuscript…", "tale.doc", b"\xd0\xcf\x11\xe0" + bytes(600))
    expect(tab.page.locator(".notice")).to_contain_text(".docx")
    assert "/" not in tab.page.locator(".notice").inner_text().split("tale.doc")[0]
    bring(tab.page, "Import a manuscript…", "tale.txt", TALE.encode("cp1251"))
    report = tab.page.get_by_role("dialog")
    expect(report).to_contain_text("Paragraphs: 2. Links: 1.")
    report.get_by_role("button", name="прибавьте 40").click()
    expect(tab.editor).to_contain_text("Идти ([[2]])?")
    expect(tab.page).to_have_title("Болото — Turnto")


def test_a_misread_manuscript_is_read_again_in_the_encoding_chosen(window):
    tab = window({})
    bring(tab.page, "Import a manuscript…", "tale.txt", TALE.upper().encode("cp1251"))
    report = tab.page.get_by_role("dialog")
    expect(report).to_contain_text("KOI8-R.")
    report.get_by_role("combobox").select_option("Windows-1251")
    expect(tab.editor).to_contain_text("ВЫ ДОМА.")
    expect(tab.page).to_have_title("БОЛОТО — Turnto")


def test_an_open_file_says_which_encoding_was_guessed(window):
    story = "! language en\n== 1\nВорота закрыты, и стража спит.\n! end\n"
    tab = window({"story.turn": story.encode("koi8-r")})
    banner = tab.page.locator('.trouble[data-kind="encoding"]')
    expect(banner).to_contain_text("was read as KOI8-R")
    banner.get_by_role("button").click()
    expect(banner).to_have_count(0)


def test_an_import_joins_a_book_and_replaces_nothing(serve):
    mine = '! title "Mine"\n== start\n-> 1\n'
    served = serve({"tale.turn": mine})
    made = served.call("import", name="tale.txt", data=base64.b64encode(TALE.encode()).decode())
    assert (made["path"], served.read("tale.turn")) == ("tale-2.turn", mine)
    book = turnto.load(served.folder)
    assert (book.title, book.start.name.text, turnto.check(book)) == ("Mine", "start", [])


def test_a_manuscript_is_read_again_with_the_rules_that_it_seems_to_use(window):
    fight = "Lose 2 Grit.\nRat SKILL 5 STAMINA 4\nYou need not test your Luck. Turn to {}.\n\n"
    tale = f"1\n{fight.format(2)}2\n{fight.format(3)}3\nYou are home.\n"
    tab = window({})
    bring(tab.page, "Import a manuscript…", "tale.txt", tale.encode())
    report = tab.page.get_by_role("dialog")
    expect(report.get_by_role("combobox")).to_have_value("skill_stamina_luck")
    report.get_by_role("button", name="Enforce the mechanics").click()
    report.get_by_text("What this book calls").click()
    report.get_by_role("textbox", name="STAMINA").fill("Grit")
    report.get_by_role("button", name="Read it again").click()
    expect(tab.page.locator(".cm-content")).to_contain_text("[[Lose 2 Grit ! lose 2 STAMINA]]")
    expect(report.get_by_role("button", name="Read it again")).to_be_enabled()
    report.get_by_role("button", name="Settle the rest").click()
    expect(report).to_have_count(0)
    assert tab.editor.inner_text().count("! use skill_stamina_luck") == 1
