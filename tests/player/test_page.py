"""Reading and playing the web page, in Chromium."""

import base64
import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

import turnto
from books import ROOT
from player.interpreters import compiled
from player.reader import HARBOUR, Reader
from turnto.bundle.format import Bundle
from turnto.resources import catalogue
from turnto.walks.runner import run_walk_file


def test_the_book_opens_at_its_title_and_front_pages(reader: Reader) -> None:
    page = reader.open(script="dice=3")
    expect(page).to_have_title("The Harbour")
    opening = r"The Harbour.*A\. Writer.*Before you begin.*pencil.*Luck.*9.*The quay.*Rain drums"
    expect(page.get_by_role("main")).to_contain_text(re.compile(opening, re.S))
    expect(reader.number).to_have_text("1")
    expect(page.locator(".prose em")).to_have_text("customs shed")
    expect(page.locator("#transcript")).not_to_contain_text("It is dark here")


def test_open_choices_are_numbered_and_closed_ones_explained(reader: Reader) -> None:
    page = reader.open()
    buttons = page.locator("#choices").get_by_role("button")
    expect(buttons).to_have_text([re.compile("1 Buy a rope"), "2 Put to sea"])
    expect(page.locator(".closed")).to_contain_text(re.compile("Climb down the well.*coil of rope"))
    reader.choose("Buy a rope")
    expect(buttons).to_have_text([re.compile("1 Climb down the well"), "2 Put to sea"])
    expect(page.locator(".closed")).to_contain_text("Buy a rope")


def test_a_spent_choice_says_so_and_not_its_price(reader: Reader) -> None:
    page = reader.open(HARBOUR.replace("pay 3 gold, repeat", "pay 1 gold, once"))
    reader.choose("Buy a rope", "Climb down", "climb out")
    expect(page.locator(".closed .words")).to_have_text("Buy a rope already chosen")


def test_earlier_text_is_quieter_but_not_the_paragraph_in_hand(reader: Reader) -> None:
    page = reader.open()
    rain = page.get_by_text("Rain drums")
    colour = rain.evaluate("text => getComputedStyle(text).color")
    reader.choose("Buy a rope")
    expect(rain).to_have_css("color", colour)
    reader.choose("Climb down")
    expect(rain).not_to_have_css("color", colour)
    expect(page.get_by_text("You may")).to_have_css("color", colour)
    expect(page.locator(".instruction", has_text="Anchor")).to_be_visible()


def test_only_open_links_of_this_visit_are_clickable(reader: Reader) -> None:
    page = reader.open()
    reader.choose("Buy a rope", "Climb down")
    links = page.get_by_role("link")
    expect(links).to_have_text([re.compile("climb out"), "3"])
    expect(page.locator("#choices li")).to_have_count(2)
    links.first.click()
    expect(reader.number).to_have_text("1")
    expect(links).to_have_count(0)
    reader.choose("Climb down")
    expect(links).to_have_count(2)
    expect(page.locator(".earlier").get_by_role("link")).to_have_count(0)


def test_a_link_opens_again_after_a_detour(reader: Reader) -> None:
    page = reader.open(
        "== 1\nGo to [[3]].\n* Shop\n    ! detour 2\n== 2\n* Leave\n    ! return\n== 3\n! end\n"
    )
    reader.choose("Shop")
    expect(page.get_by_role("link")).to_have_count(0)
    reader.choose("Leave")
    expect(page.get_by_role("heading", name="Back at paragraph 1")).to_be_visible()
    page.get_by_role("link").click()
    expect(reader.number).to_have_text("3")


def test_a_double_click_picks_once(reader: Reader) -> None:
    page = reader.open("! stat n\n== 1\n* (repeat) More\n    ! gain 1 n\n* Stop\n    ! end\n")
    for detail in (1, 2):
        page.get_by_role("button", name="More").dispatch_event("click", {"detail": detail})
    expect(reader.sheet.get_by_role("listitem")).to_have_text("N 1")


def test_the_sheet_shows_what_the_reader_has_and_no_more(reader: Reader) -> None:
    page = reader.open(script="dice=3")
    lines = reader.sheet.get_by_role("listitem")
    expect(lines).to_have_text(["Gold 4", "Luck 9 / out of 9"])
    reader.choose("Buy a rope", "Climb down", "climb out", "Climb down")
    held = ["coil of rope (defence 1)", "meal × 4", "the title Paladin", "Anchor", "Marlock (2)"]
    expect(lines).to_have_text(["Gold 1", "Luck 9 / out of 9", *held])
    changes = ["Gold: 4 → 1", "+ coil of rope", "Marlock (1)", "+ Anchor", "+ meal × 2"]
    expect(page.locator(".change .seen")).to_contain_text(changes)


def test_dice_are_seen(reader: Reader) -> None:
    page = reader.open(script="dice=6,1,4,7")
    reader.choose("Put to sea")
    pips = [die.locator(".pip").count() for die in page.locator(".pipped").all()]
    assert pips == [6, 1, 4]
    expect(page.locator(".numbered")).to_have_text("7")
    expect(page.locator(".total")).to_have_text(["total 12", "= 5", "= 7"])
    expect(reader.sheet).to_contain_text("Luck 5 / out of 12")


def test_a_seed_repeats_a_play_and_no_seed_does_not(reader: Reader) -> None:
    def rolled(script: str, name: str) -> str:
        book = f'! title "{name}"\n! stat n = 9d1000000\n== 1\n! end\n'
        return reader.open(book, script, name).locator(".roll").inner_text()

    assert rolled("seed=7", "a") == rolled("seed=7", "b") != rolled("seed=8", "c")
    assert rolled("", "d") != rolled("", "e")


def test_an_unreadable_address_is_explained(reader: Reader) -> None:
    reader.open(script="seed=seven")
    expect(reader.notices).to_contain_text("#seed=7&dice=4,4,6")
    expect(reader.number).to_have_text("1")


def test_the_secret_box_gives_nothing_away(reader: Reader) -> None:
    page = reader.open()
    box = page.locator("#secret")
    without_secret = box.inner_html()
    reader.type_number("137")
    expect(box).to_contain_text("137 leads nowhere from here.")
    reader.choose("Buy a rope", "Climb down")
    assert box.inner_html() == without_secret
    reader.type_number("one")
    expect(box).to_contain_text("in digits")
    reader.type_number(" 137")
    expect(reader.number).to_have_text("137")
    expect(box).to_be_hidden()


def test_a_plain_book_has_no_needless_parts(reader: Reader) -> None:
    page = reader.open("== 1\n* Go\n    ! end\n")
    for part in ("#secret", "#sheet", "#open-pages"):
        expect(page.locator(part)).to_be_hidden()


def test_an_ending_is_followed_by_the_back_pages(reader: Reader) -> None:
    page = reader.open(script="dice=1,6,6")
    reader.choose("Put to sea")
    expect(page.locator(".ending")).to_have_text("Death")
    expect(page.locator(".ending ~ .prose")).to_have_text("Thank you for reading.")
    expect(page.locator("#choices")).to_be_hidden()
    reader.press("Undo the last move")
    expect(page.locator("#transcript")).not_to_contain_text("Thank you")
    expect(reader.sheet).not_to_contain_text("Ashes")
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()


TROUBLE = """\
! codeword Key
! stat zero
== 1
* Cellar -> 2
* Riddle -> 3
* Sums
    ! set zero = 1 / zero
== 2
* (if has Key) Unlock -> 4
== 3
! secret -> 4
== 4
! end
"""


@pytest.mark.parametrize(
    ("choice", "words"),
    [
        ("Cellar", "Every way from here is closed"),
        ("Riddle", "type the number"),
        ("Sums", "line 7, in “1”: a number is divided by zero."),
    ],
)
def test_trouble_is_explained_and_can_be_undone(reader: Reader, choice: str, words: str) -> None:
    page = reader.open(TROUBLE)
    reader.choose(choice)
    expect(page.locator("#situation")).to_contain_text(words)
    reader.press("Undo the last move")
    expect(page.locator("#situation")).to_be_empty()
    expect(page.locator("#choices button")).to_have_count(3)


def test_a_book_that_cannot_begin_says_why(reader: Reader) -> None:
    page = reader.open(script="dice=9")
    expect(page.locator("#situation")).to_contain_text("A die with 6 sides cannot show 9.")


def test_a_restart_can_be_undone(reader: Reader) -> None:
    reader.open()
    reader.choose("Buy a rope", "Climb down")
    reader.press("Restart")
    expect(reader.sheet).not_to_contain_text("rope")
    reader.press("Undo")
    expect(reader.number).to_have_text("2")
    reader.press("Undo")
    expect(reader.sheet).to_contain_text("rope")
    expect(reader.sheet).not_to_contain_text("Anchor")


def test_only_the_pages_already_opened_can_be_reread(reader: Reader) -> None:
    page = reader.open()
    titles = page.locator("#pages-body").get_by_role("heading")
    reader.press("Pages")
    expect(titles).to_have_text(["Before you begin"])
    reader.press("Close")
    reader.choose("Buy a rope", "Climb down")
    reader.type_number("137")
    reader.press("Pages")
    expect(titles).to_have_text(["Before you begin", "The deep"])


def with_picture(bundle: Bundle, svg: str, caption: str) -> Bundle:
    data = base64.b64encode(svg.encode()).decode()
    bundle["pictures"]["__proto__"] = f"data:image/svg+xml;base64,{data}"
    picture = {"op": "picture", "picture": "__proto__", "caption": caption}
    bundle["chapters"][0]["pages"][0]["code"].append(picture)
    return bundle


HALF_BLACK = """<svg xmlns="http://www.w3.org/2000/svg" width="100" height="100">
<rect width="50" height="100"/></svg>"""


def test_black_ink_is_visible_in_the_dark(reader: Reader) -> None:
    reader.page.emulate_media(color_scheme="dark")
    page = reader.open(with_picture(compiled(HARBOUR), HALF_BLACK, "A door"))
    shot = Image.open(io.BytesIO(page.get_by_role("img", name="A door").screenshot())).convert("L")
    ink, paper = (shot.tobytes()[50 * shot.width + x] for x in (25, 75))
    assert ink < 30
    assert paper > 180


def test_an_authors_text_stays_text(reader: Reader) -> None:
    text = "</script></title><!-- <script><img src=x> &amp; {{ 7 }} {% x %} {name} $&"
    source = """\
! title "T"
! item box
= @
@
== 1 "@"
! gain box
@
* @ -> 1
* Stop
    ! end
""".replace("@", "MARK")
    bundle = with_picture(compiled(source), HALF_BLACK, text)

    def marked(part: object) -> object:
        if isinstance(part, dict):
            return {key: marked(value) for key, value in part.items()}
        if isinstance(part, list):
            return [marked(value) for value in part]
        return text if part == "MARK" else part

    bundle = marked(bundle) | {"title": text, "author": text}
    bundle["variables"][0]["label"] = text
    page = reader.open(bundle)
    expect(page).to_have_title(text)
    for part in ("h1", ".author", ".page-title", ".title", "figcaption", ".items li"):
        expect(page.locator(part)).to_have_text(text)
    expect(page.locator(".prose")).to_have_text([text, text])
    expect(page.locator(".words").first).to_have_text(text)
    expect(page.locator(".change")).to_have_text(f"+ {text}Gained: {text}.")
    expect(page.locator("img")).to_have_count(1)


def test_the_policy_forbids_fetching(reader: Reader) -> None:
    beside = reader.folder / "beside.svg"
    beside.write_text(HALF_BLACK)
    page = reader.open()
    refused = page.evaluate("""() => new Promise((resolve) => {
        document.addEventListener("securitypolicyviolation", (e) => resolve(e.violatedDirective));
        const image = Object.assign(new Image(), { src: "beside.svg" });
        image.onload = () => resolve("loaded");
    })""")
    assert refused == "img-src"
    page.close()
    reader.complaints[:] = [each for each in reader.complaints if "beside.svg" not in each]


def test_a_russian_book_has_no_english(reader: Reader) -> None:
    page = reader.open(
        '! название "Гавань"\n! параметр СИЛА = 1к6\n== 1\n! секрет -> 2\nИдёт дождь.\n'
        "* Отплыть -> 2\n== 2\n! потерять 1 СИЛА\n! конец победа\n"
    )
    expect(page.locator("html")).to_have_attribute("lang", "ru")
    reader.choose("Отплыть")
    expect(page.locator(".ending")).to_have_text("Победа")
    reader.press("Сохранения")
    reader.press("Сохранить: Ячейка 1")
    assert re.findall("[A-Za-z]{2,}", page.locator("body").inner_text()) == []


def test_both_languages_have_every_phrase() -> None:
    def fields(language: str) -> dict[str, set[str]]:
        phrases = catalogue(language, "player").items()
        return {key: set(re.findall(r"\{\w+\}", text)) for key, text in phrases}

    assert fields("ru") == fields("en")


def test_the_sample_book_can_be_won(reader: Reader) -> None:
    folder = ROOT / "book" / "drowned-bell"
    bundle = turnto.compile(turnto.load(folder), seed=0)
    walk = run_walk_file(bundle, folder / "walks" / "named.walk")
    page = reader.open(bundle, f"seed={walk.seed}&dice={','.join(map(str, walk.dice))}")
    for move in walk.moves:
        if move.startswith("@"):
            reader.type_number(move[1:])
        else:
            page.keyboard.press(move)
    expect(page.locator(".ending")).to_have_text("Victory")
