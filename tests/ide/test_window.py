"""The frame of the window, its lists, and an empty folder."""

import re
import tomllib

import pytest
from playwright.sync_api import expect

import turnto
from books import ROOT, errors
from ide.window import eventually
from turnto.files.starter import add_starter, system_names

BOOK = {
    "1.turn": "== gate\nThe troll 🙂 waits. A troll!\n* Go in -> hall\n* Flee -> moor\n",
    "2.turn": "== hall\nTrolls feast. The Troll sings.\n! end victory\n",
}


def selection(window):
    return window.page.evaluate("getSelection().toString()")


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("rules", [None, *system_names()])
@pytest.mark.parametrize("is_blank", [False, True])
def test_every_starter_takes_a_title_and_has_no_errors(tmp_path, language, rules, is_blank):
    title = 'The "Odd" \\ «One»'
    add_starter(tmp_path, language, rules, title, is_blank)
    book = turnto.load(tmp_path)
    assert (book.title, book.language) == (title, language)
    assert errors(book) == []


def test_an_empty_folder_offers_a_starter_book(window):
    opened = window({"notes.txt": "mine"}, locale="ru-RU")
    page = opened.page
    page.get_by_label("Название").fill("Туман")
    page.get_by_label("Мастерство, Выносливость и Удача").check()
    page.get_by_role("button", name="Начать с короткого примера").click()
    expect(opened.editor).to_contain_text("! правила skill_stamina_luck")
    expect(page).to_have_title("Туман — Turnto")
    assert opened.served.read("notes.txt") == "mine"
    assert opened.served.post("starter", bookLanguage="en").status_code == 400


def test_a_problem_is_a_click_from_its_line_and_from_its_fix(window):
    opened = window(BOOK | {"2.turn": BOOK["2.turn"].replace("feast.", "🙂 [[go -> gaet]]")})
    problems = opened.page.locator("#problems")
    expect(problems).to_contain_text("2 errors")
    problems.locator(".problem", has_text="gaet").click()
    eventually(lambda: selection(opened) == "gaet")
    problems.locator("li", has_text="moor").get_by_role("button", name="Create").click()
    eventually(lambda: "== moor" in opened.served.read("1.turn"))


def test_a_paragraph_among_thousands_is_found_by_keyboard(window):
    story = "".join(f"== p{n}\nRoom {n}.\n-> p{n + 1}\n" for n in range(2000))
    opened = window(story + "== p2000\nЁлка.\n! end\n")
    page, rows = opened.page, opened.page.locator(".paragraph-row")
    expect(rows.first).to_contain_text("Room 0.")
    assert rows.count() < 100
    page.keyboard.press("Control+p")
    expect(page.locator("#paragraph-filter")).to_be_focused()
    page.keyboard.insert_text("елка")
    expect(rows).to_have_count(1)
    page.keyboard.press("Enter")
    expect(opened.editor).to_be_focused()
    expect(opened.editor).to_contain_text("Ёлка.")
    expect(page.locator(".paragraph-row[aria-current=true]")).to_be_in_viewport()


def test_a_click_finds_its_line_though_the_list_is_behind_the_text(window):
    opened = window(BOOK)
    page = opened.page
    expect(opened.editor).to_contain_text("waits")
    expect(page.locator(".problem")).to_contain_text("moor")
    page.route("**/api/overview", lambda route: route.abort())
    opened.editor.focus()
    page.keyboard.insert_text("// One.\n// Two.\n")
    page.locator(".problem").click()
    eventually(lambda: selection(opened) == "moor")


def test_search_and_replace_reach_every_file_and_can_be_taken_back(window):
    opened = window(BOOK)
    search, read = opened.show("search"), opened.served.read
    search.get_by_label("Find in the book").fill("troll")
    search.get_by_label("Whole words").check()
    expect(search).to_contain_text("3 matches.")
    search.locator(".match").last.click()
    eventually(lambda: selection(opened) == "Troll")
    search.get_by_label("Replace with").fill("giant")
    search.get_by_role("button", name="Replace all").click()
    eventually(lambda: "The giant 🙂 waits. A giant!" in read("1.turn"))
    eventually(lambda: "Trolls feast. The Giant sings." in read("2.turn"))
    search.get_by_role("button", name="Take it back").click()
    eventually(lambda: {name: read(name) for name in BOOK} == BOOK)
    expect(search).to_contain_text("3 matches.")
    search.get_by_role("button", name="Replace this one").nth(1).click()
    eventually(lambda: "The troll 🙂 waits. A giant!" in read("1.turn"))


def test_language_and_theme_are_switched_and_remembered(window):
    page = window(BOOK).page
    page.get_by_role("button", name="Dark theme").click()
    page.get_by_role("button", name="Русский").click()
    page.reload()
    expect(page.locator("#problems")).to_contain_text("1 ошибка")
    expect(page.locator(".problem")).to_contain_text("параграф", ignore_case=True)
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")


def test_f6_goes_round_the_panes_and_arrows_along_the_tabs(window):
    opened = window(BOOK)
    page = opened.page
    expect(opened.editor).to_contain_text("waits")
    opened.editor.focus()
    for key, stop in [
        ("F6", "#problems-toggle"),
        ("F6", "#tab-play"),
        ("ArrowRight", "#tab-map"),
        ("F6", "#tab-paragraphs"),
        ("Shift+F6", "#tab-map"),
    ]:
        page.keyboard.press(key)
        expect(page.locator(stop)).to_be_focused()
    page.keyboard.press("F1")
    expect(page.get_by_role("dialog", name="Help")).to_contain_text("begins a paragraph")
    page.keyboard.press("Escape")
    expect(page.locator("#tab-map")).to_be_focused()


def test_every_phrase_that_the_window_names_exists():
    phrases = {
        f"{path.stem.removeprefix('ide-')}.{key}"
        for path in (ROOT / "templates" / "wording" / "en").glob("ide-*.toml")
        for key in tomllib.loads(path.read_text(encoding="utf-8"))
    }
    sources = (ROOT / "web" / "ide").rglob("*.ts*")
    text = "".join(each.read_text(encoding="utf-8") for each in sources)
    named = set(re.findall(r'say\(\s*"(\w+\.[-\w]+)"', text))
    assert len(named) > 50
    assert named - phrases == set()


def test_problems_and_underlines_follow_typing_without_the_overview(window):
    opened = window("== start\nRain.\n! end\n")
    page = opened.page
    expect(page.locator("#problems")).to_contain_text("None")
    page.route("**/api/overview", lambda route: route.abort())
    opened.type("🔔 [[moor]]")
    expect(page.locator(".problem")).to_contain_text("moor")
    expect(page.locator(".cm-lintRange-error")).to_have_text("moor")
    eventually(lambda: "moor" in opened.served.read())
    opened.type(" [[fen]]")
    expect(page.locator(".cm-lintRange-error")).to_have_text(["moor", "fen"])
