"""Ways to use the editor as a writer would."""

from playwright.sync_api import expect

from ide.window import eventually


def line(window, words):
    return window.editor.locator(".cm-line", has_text=words).first


def end_of(window, words):
    """Puts the cursor at the end of the first line with those words."""
    line(window, words).click()
    window.page.keyboard.press("End")


def pick(window, menu, item):
    toolbar = window.page.locator("#pane-editor").get_by_role("toolbar")
    toolbar.get_by_role("button", name=menu, exact=True).click()
    window.page.get_by_role("menu").get_by_text(item).click()


def form(window, item, menu="Insert"):
    pick(window, menu, item)
    expect(window.page.locator("dialog form")).to_be_visible()
    return window.page.get_by_role("dialog")


def send(dialog):
    dialog.locator("[type=submit]").click()
    expect(dialog).to_have_count(0)


def saved(window, words, name="story.turn"):
    eventually(lambda: words in window.served.read(name))
    return window.served.read(name)
