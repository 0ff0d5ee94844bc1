"""The table of codewords, items and the other names."""

import pytest
from playwright.sync_api import expect

from books import ROOT
from ide.window import eventually
from turnto.editor.name_table import register
from turnto.workspace.workspace import Workspace

STORY = """\
! codeword Anchor, Bell, Candle, Dust
! item rope "coil of rope"
! item sword, bonus = 1
! flag knight
! counter Mill
! stat gold = 5

== gate
! gain Anchor, Bell, rope, sword
! visit Mill
! let toll = 2
* (if has Candle) Light it -> yard
* (pay rope) Climb -> yard
* (if gold > toll) Bribe -> yard

== yard
! if has Anchor and Mill > 0
    ! lose Anchor
    ! set gold = 0
! if has Anchor or has knight or has Ghost
    ! end victory
! end
"""
HERBS = """\
kind herb (worth: number)
memory picked = 0
rule wilt (plant: herb)
    paper "It wilts."
    set picked = 1
    lose 1 plant
"""


def entries(folder, **files):
    for name, text in files.items():
        (folder / name.replace("_", ".")).write_text(text, encoding="utf-8")
    return {each.name: each for each in register(Workspace(folder).snapshot())}


def test_each_use_has_its_line_and_paragraph(tmp_path):
    found = entries(tmp_path, story_turn=STORY)

    def uses(name):
        return [(each.use, each.place.line + 1, each.paragraph) for each in found[name].lines]

    assert uses("Anchor") == [
        ("defined", 1, None),
        ("gained", 9, "gate"),
        ("tested", 17, "yard"),
        ("lost", 18, "yard"),
        ("tested", 20, "yard"),
    ]
    assert uses("rope") == [("defined", 2, None), ("gained", 9, "gate"), ("lost", 13, "gate")]
    assert uses("gold") == [("defined", 6, None), ("tested", 14, "gate"), ("set", 19, "yard")]
    assert (found["rope"].kind, found["rope"].label) == ("item", "coil of rope")


def test_what_goes_to_waste_is_doubted(tmp_path):
    assert {name: each.doubt for name, each in entries(tmp_path, story_turn=STORY).items()} == {
        "Anchor": None,
        "Bell": "never-tested",
        "Candle": "never-gained",
        "Dust": "unused",
        "rope": None,
        "sword": None,
        "knight": "never-gained",
        "Mill": None,
        "gold": None,
        "Ghost": "undeclared",
    }


def test_the_kinds_of_a_rules_file_are_listed_and_its_memory_is_not(tmp_path):
    story = "! use herbs\n! herb sundew, worth = 3\n== a\n! wilt sundew\n! end"
    (sundew,) = entries(tmp_path, story_turn=story, herbs_rules=HERBS).values()
    assert (sundew.own_kind, sundew.doubt) == ("herb", None)
    assert [each.use for each in sundew.lines] == ["defined", "named"]


def test_a_built_in_name_is_spelt_in_the_books_language(tmp_path):
    story = "! язык ru\n! use fabled_lands\n== a\n! потерять 1 STAMINA\n! конец"
    stamina = entries(tmp_path, story_turn=story)["ВЫНОСЛИВОСТЬ"]
    assert (stamina.built_in, stamina.doubt) == ("fabled_lands", None)
    assert [(each.use, each.place.path.name) for each in stamina.lines] == [("lost", "story.turn")]


def test_a_long_line_is_quoted_around_the_name(tmp_path):
    prose = "On and on. " * 40
    story = f"! codeword Key\n== a\n{prose}[[(if has Key) in -> a]] {prose}"
    text = entries(tmp_path, story_turn=story)["Key"].lines[-1].text
    assert "(if has Key)" in text
    assert text[0] == text[-1] == "…"


@pytest.mark.parametrize("sample", ["drowned-bell", "dark-sphere", "three-shores"])
def test_the_samples_have_nothing_undeclared_and_every_place_is_a_word(sample):
    snapshot = Workspace(ROOT / "book" / sample).snapshot()
    found = register(snapshot)
    assert found and all(each.kind for each in found)
    for path, line, start, end in (line.place for each in found for line in each.lines):
        assert snapshot.buffer(path).lines[line][start:end].isidentifier()


def test_the_table_is_filtered_and_sorted(window):
    pane = window(STORY).show("names")
    names, kinds = pane.locator(".names-name"), pane.get_by_label("Which names to show")
    codewords = ["Anchor", "Bell", "Candle", "Dust"]
    expect(names).to_have_text(["Ghost", *codewords, "rope", "sword", "knight", "Mill", "gold"])
    kinds.select_option(label="codeword (4)")
    expect(names).to_have_text(codewords)
    pane.get_by_role("button", name="Tested", exact=True).click()
    expect(names).to_have_text(["Anchor", "Candle", "Bell", "Dust"])
    for _ in range(2):
        pane.get_by_role("button", name="Name", exact=True).click()
    expect(names).to_have_text(codewords[::-1])
    expect(pane.locator("[aria-sort=descending]")).to_have_text("Name")
    kinds.select_option(label="Needing a look (5)")
    expect(pane.get_by_role("rowheader")).to_have_text(
        [
            "knight never gained",
            "Ghost not declared",
            "Dust never used",
            "Candle never gained",
            "Bell never tested",
        ]
    )
    kinds.select_option("all")
    pane.get_by_role("searchbox").fill("COIL")
    expect(names).to_have_text(["rope"])
    pane.get_by_role("searchbox").fill("dragon")
    expect(pane).to_contain_text("No name matches.")


def test_a_use_is_a_click_from_its_line_and_the_table_follows_the_typing(window):
    opened = window(STORY)
    pane = opened.show("names")
    pane.get_by_role("button", name="Ghost").click()
    pane.get_by_role("region", name="Tested").get_by_role("button", name="yard").click()
    expect(opened.editor).to_be_focused()
    opened.page.keyboard.insert_text("Bell")
    eventually(lambda: "has knight or has Bell\n" in opened.served.read())
    expect(pane.locator(".names-doubt")).to_have_text(
        ["never gained", "never used", "never gained"]
    )


def test_a_wide_table_names_the_paragraphs(window):
    opened = window(STORY, viewport={"width": 2400, "height": 900})
    pane = opened.show("names")
    row = pane.get_by_role("row").filter(has_text="Anchor")
    expect(row.get_by_role("cell")).to_have_text(["codeword", "gate", "yard", "", "yard"])
    row.get_by_role("button", name="yard").first.click()
    expect(opened.editor).to_be_focused()
    opened.page.keyboard.insert_text("Bell")
    eventually(lambda: "! lose Bell\n" in opened.served.read())


def test_hundreds_of_names_fit_a_narrow_pane(window):
    words = [f"ОченьДлинноеКодовоеСлово{each}" for each in range(400)]
    story = "".join(f"! слово {each}\n" for each in words) + "== а\n"
    story += "".join(f"! получить {each}\n" for each in words) + "! конец\n"
    pane = window(story, viewport={"width": 900, "height": 700}, locale="ru-RU").show("names")
    expect(pane.locator(".names-name")).to_have_text(words)
    assert pane.locator(".names-scroll").evaluate("(it) => it.scrollWidth <= it.clientWidth")
