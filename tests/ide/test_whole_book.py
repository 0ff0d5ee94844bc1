"""From an empty folder to a PDF, without leaving the window or typing any syntax."""

from playwright.sync_api import expect

from books import pdf_text
from ide.editing import end_of, form, send

CHOICES = {
    "gate": {"Climb the wall": "wall", "Try the drain": "drain"},
    "wall": {"Drop into the yard": "yard", "Edge along the roof": "roof"},
    "drain": {"Crawl on": "cellar", "Give up": "home"},
    "cellar": {"Take the stairs": "yard"},
    "roof": {"Leap": "fall", "Climb down": "yard"},
}
ENDINGS = {"home": "Just the end", "fall": "Death", "tower": "Victory"}


def test_a_book_of_ten_paragraphs_with_a_fight(window):
    tab = window({})
    page, keys = tab.page, tab.page.keyboard

    def write_in(name):
        page.locator(".paragraph-row").filter(has=page.get_by_text(name, exact=True)).click()
        expect(tab.editor).to_be_focused()
        keys.press("ArrowDown")
        keys.type(f"You come to the {name}.")

    def insert(item, fields):
        dialog = form(tab, item)
        for label, value in fields.items():
            dialog.get_by_label(label, exact=True).fill(value)
        send(dialog)

    page.get_by_label("Title").fill("The Salt Tower")
    page.get_by_label("Skill, Stamina and Luck").check()
    page.get_by_role("button", name="Begin with a blank page").click()
    end_of(tab, "Your story begins")
    insert("Jump to a paragraph", {"Leads to": "gate"})
    for name, choices in CHOICES.items():
        write_in(name)
        for words, target in choices.items():
            insert("Choice", {"What the reader may do": words, "Leads to": target})
    write_in("yard")
    insert("Fight", {"The enemy": "Warden", "Skill": "6", "Stamina": "5", "Leads to": "tower"})
    for name, ending in ENDINGS.items():
        write_in(name)
        dialog = form(tab, "Ending")
        dialog.get_by_label(ending).check()
        send(dialog)

    expect(page.locator(".paragraph-row")).to_have_count(10)
    expect(page.locator("#problems-toggle")).to_contain_text("None")
    tools = tab.show("tools")
    tools.get_by_role("button", name="Prove", exact=True).click()
    expect(tools).to_contain_text("The book can be won.")
    tools.get_by_role("button", name="Make: PDF").click()
    with page.expect_download() as download:
        tools.get_by_role("link", name="Download dist/book.pdf").click()
    printed = " ".join(pdf_text(download.value.path()).split())
    for words in ("The Salt Tower", "WARDEN", "Edge along the roof", "You come to the tower."):
        assert words.lower() in printed.lower()
