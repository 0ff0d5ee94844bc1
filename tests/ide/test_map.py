"""The map in a browser: what is really drawn, and what real clicks and keys do."""

import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from analysis.hard_books import open_world
from books import ROOT
from ide.chart import Chart
from ide.window import eventually

STORY = """\
== gate
The gate stands open.
* Go in -> yard
* Go round -> moat

== yard
A goose guards the yard.
* Climb -> tower
* Sit down -> bench

== moat
The water is cold.
! end death

== tower
! end victory

== bench
! end
"""


@pytest.fixture
def chart(window):
    return lambda files=STORY, **device: Chart(window(files, **device))


def rewrite(chart, text):
    (chart.window.served.folder / "story.turn").write_text(text, encoding="utf-8")


def layouts_asked(chart):
    asked = []
    chart.page.on("request", lambda it: it.url.endswith("/map-layout") and asked.append(it))
    return asked


def test_links_run_down_and_each_kind_of_paragraph_has_its_mark(chart):
    shown = chart(STORY + "== attic\n! end\n== cellar\n! gain Nothing\n-> drain\n")
    for path in (["gate", "yard", "tower"], ["gate", "moat"], ["cellar", "drain"]):
        assert all(shown.at(a)[1] < shown.at(b)[1] for a, b in pairwise(path))
    for variable, name in (("--map-victory", "tower"), ("--map-death", "moat")):
        assert shown.pixels(variable, name) > 300
        assert shown.pixels(variable, "yard") == 0
    for variable, name in (("--warn", "attic"), ("--bad", "cellar")):
        # The fringes of letters have a few pixels of every colour.
        assert shown.pixels(variable, name) > 60 > 2 * shown.pixels(variable, "yard")

    cards = {
        "gate": r"gate Start.*The gate stands open\.\s*0 ways in, 2 ways out",
        "attic": "attic Ending · Unreachable",
        "cellar": "Nothing",
        "drain": "drain Not written yet",
    }
    for name, words in cards.items():
        shown.page.mouse.move(*shown.on_page(name))
        expect(shown.pane.get_by_role("tooltip")).to_contain_text(re.compile(words))
    shown.pane.get_by_role("button", name="Legend and keys").click()
    expect(shown.pane.locator(".map-legend")).to_contain_text("Unreachable")


def test_a_click_opens_the_paragraph_in_its_own_file(chart):
    first, heading, rest = STORY.partition("== tower")
    shown = chart({"1.turn": first, "2.turn": heading + rest})
    shown.click("bench")
    expect(shown.window.editor).to_contain_text("! end victory")
    shown.page.mouse.dblclick(*shown.on_page("moat"))
    expect(shown.window.editor).to_be_focused()
    shown.page.keyboard.insert_text("Wet. ")
    eventually(lambda: "== moat\nWet. The water" in shown.window.served.read("1.turn"))


def test_the_wheel_buttons_keys_and_fingers_move_the_map(chart):
    shown = chart(has_touch=True)

    def height():
        return shown.at("tower")[1] - shown.at("gate")[1]

    def comes_to(measure, expected):
        eventually(lambda: measure() == pytest.approx(expected, abs=1.5))

    (x, y), fitted = shown.at("yard"), height()
    shown.drag(40, -60)
    comes_to(lambda: shown.at("yard"), [x + 40, y - 60])
    shown.press("Shift+ArrowDown")
    eventually(lambda: shown.at("yard")[1] < y - 100)
    shown.press("0")
    comes_to(lambda: shown.at("yard"), [x, y])
    shown.pane.get_by_role("button", name="Zoom in").click()
    eventually(lambda: height() > 1.2 * fitted)
    shown.press("-")
    comes_to(height, fitted)

    shown.pane.get_by_role("button", name="Fit the whole map").click()
    comes_to(lambda: shown.at("yard"), [x, y])
    across, down = shown.on_page("yard")
    browser = shown.window.context.new_cdp_session(shown.page)
    for event, spread in (("touchStart", [40]), ("touchMove", [60]), ("touchEnd", [])):
        fingers = [{"x": across + way * each, "y": down} for each in spread for way in (-1, 1)]
        browser.send("Input.dispatchTouchEvent", {"type": event, "touchPoints": fingers})
    comes_to(height, 1.5 * fitted)

    # The wheel comes last: d3-zoom drops a touch that begins within 150 ms of it.
    shown.press("0")
    comes_to(height, fitted)
    shown.page.mouse.move(*shown.on_page("yard"))
    shown.page.mouse.wheel(0, -200)
    eventually(lambda: height() > 1.2 * fitted)
    comes_to(lambda: shown.at("yard"), [x, y])


def test_only_a_new_structure_is_laid_out_and_the_current_paragraph_keeps_its_place(chart):
    shown = chart()
    shown.click("tower")
    shown.drag(30, 50)
    before, asked = shown.at("tower"), layouts_asked(shown)
    rewrite(shown, STORY.replace("== tower\n", "== tower\nWhat a view.\n"))
    expect(shown.foot).to_contain_text("What a view.")
    assert asked == []

    longer = STORY.replace("== tower\n", "== tower\nWhat a view.\n").replace("> tower", "> stair")
    rewrite(shown, longer + "== stair\n-> landing\n== landing\n-> tower\n")
    assert shown.at("landing")[1] < shown.at("tower")[1]
    assert shown.at("tower") == pytest.approx(before, abs=1)
    assert len(asked) == 1


def test_a_hidden_map_does_nothing_and_catches_up_when_shown(chart):
    shown = chart()
    shown.at("gate")
    shown.window.show("names")
    asked = layouts_asked(shown)
    rewrite(shown, "! codeword Key\n" + STORY + "== attic\n! end\n")
    expect(shown.page.locator("#pane-names")).to_contain_text("Key")
    assert asked == []
    shown.window.show("map")
    eventually(lambda: "attic" in shown.names())


def test_search_by_name_number_or_words(chart):
    shown = chart(STORY.replace("bench", "ёлка"))
    field, options = (
        shown.pane.get_by_label("Search the map").first,
        shown.pane.get_by_role("listbox"),
    )
    for query, name in (("TOW", "tower"), ("1", "gate"), ("елк", "ёлка"), ("guards goose", "yard")):
        field.fill(query)
        expect(options.locator("b")).to_have_text([re.compile(f" {name}$")])
    field.press("Enter")
    expect(shown.foot).to_contain_text("A goose guards the yard.")
    eventually(lambda: shown.pixels("--map-found", "yard"))
    assert shown.pixels("--map-found", "moat") == 0
    field.fill("dragon")
    expect(shown.pane).to_contain_text("No paragraph has that name, number or words.")
    field.press("Escape")
    expect(shown.stage).to_be_focused()
    eventually(lambda: shown.pixels("--map-found") == 0)


def test_the_keys_walk_along_links_and_say_where_they_are(chart):
    shown = chart()
    left, right = sorted(["yard", "moat"], key=shown.at)
    for key, words in (
        ("Home", r"^1 gate\. Start\..* 0 ways in, 2 ways out\. The gate stands open\.$"),
        ("ArrowUp", "No link leads here"),
        ("ArrowDown", rf"^1 of 2: \d {left}"),
        ("ArrowRight", rf"^2 of 2: \d {right}"),
        ("ArrowUp", "^1 gate"),
        ("ArrowDown", rf"\d {right}"),
    ):
        shown.press(key)
        expect(shown.wording).to_have_text(re.compile(words))
    shown.press("Enter")
    expect(shown.window.editor).to_be_focused()
    shown.page.keyboard.insert_text("Here. ")
    eventually(lambda: f"== {right}\nHere. " in shown.window.served.read())


def test_a_neighbourhood_follows_the_cursor(chart):
    chain = "".join(f"== {a}\n-> {b}\n" for a, b in pairwise("abcdefghi"))
    shown = chart(chain + "== i\n! end")
    shown.click("e")
    for depth, names in ((1, "def"), (3, "bcdefgh"), (2, "cdefg")):
        shown.pane.get_by_label("What the map shows").select_option(str(depth))
        eventually(lambda names=names: shown.names() == set(names))
    shown.window.editor.focus()
    shown.page.keyboard.press("Control+End")
    eventually(lambda: shown.names() == set("ghi"))
    shown.pane.get_by_label("What the map shows").select_option("0")
    eventually(lambda: shown.names() == set("abcdefghi"))


def test_a_play_begun_from_the_map_is_marked_on_it(chart):
    shown = chart(STORY.replace("* Climb -> tower\n* Sit down -> bench", "-> tower"))
    shown.click("yard")
    shown.foot.get_by_role("button", name="Play from here").click()
    player = shown.page.frame_locator("#pane-play iframe:visible")
    expect(player.locator("body")).to_contain_text("A goose guards the yard.")
    shown.window.show("map")
    eventually(lambda: shown.pixels("--map-played", "tower") > 100)
    assert shown.pixels("--map-played", "yard") > 100
    assert shown.pixels("--map-played", "gate") == 0


def test_the_books_of_a_series_in_russian_and_in_the_dark(chart):
    shown = chart(ROOT / "book/three-shores", locale="ru-RU", color_scheme="dark")
    eventually(lambda: shown.titles() == {"Соляной берег", "Камышовый берег", "Медный берег"})
    assert shown.pixels("--paper") > 10_000
    shown.pane.get_by_label("Поиск по карте").fill("copper/берлога")
    shown.page.keyboard.press("Enter")
    expect(shown.foot).to_contain_text("copper/берлога")
    expect(shown.window.editor).to_contain_text("== берлога")


def test_a_book_with_no_paragraphs_says_so(chart):
    shown = chart("! codeword Key\n")
    expect(shown.pane).to_contain_text("The map will grow as you write paragraphs.")
    shown.press("ArrowDown", "Home", "Enter", "p", "n", "+", "0")
    shown.window.type("== gate\n! end\n")
    eventually(lambda: shown.names() == {"gate"})


def test_a_large_map_draws_only_what_is_in_sight_and_is_sharp_again_after_a_move(chart):
    shown = chart(open_world(1500))
    expect(shown.pane.locator(".map-status")).to_have_count(0)
    assert shown.words() == {}
    shown.pane.get_by_label("Search the map").fill("p777")
    shown.page.keyboard.press("Enter")
    x, y = shown.at("p777")
    assert len(shown.names()) < 150
    across = 50 if x < shown.canvas.bounding_box()["width"] / 2 else -50
    shown.drag(across, 0)
    eventually(lambda: shown.at("p777") == pytest.approx([x + across, y], abs=1))
    neighbour = min(
        shown.names() - {"p777"}, key=lambda it: abs(complex(*shown.at(it)) - 260 - 330j)
    )
    shown.click(neighbour)
    expect(shown.window.editor).to_contain_text(f"== {neighbour}")
