"""The worked examples of `fabled_lands` in both interpreters, and the system on the page."""

from itertools import product

import pytest
from playwright.sync_api import expect

from player.interpreters import Move, Play, compiled, in_both, in_javascript, in_python
from player.reader import Reader
from player.rule_books import FABLED_LANDS
from turnto.bundle.format import plain_text

EXAMPLE = """\
! use fabled_lands
! stat RANK = 3
! stat COMBAT = 4
! stat AGILITY = 4
! stat STAMINA = 12
! item mail "chain mail", defence = 3
== cliff
! gain mail
! check AGILITY, difficulty = 9
    ? success -> goblin
    ? failure -> dead
== goblin
! fight "Goblin", combat = 5, defence = 7, stamina = 6
    ? win -> home
    ? lose -> dead
== home
! end victory
== dead
! end death
"""


@pytest.mark.parametrize("real_dice", [False, True])
def test_the_fight_with_the_goblin(real_dice: bool) -> None:
    # Defence is 10. 8 + 4 beats 7 by 5, then 6 + 5 beats 10 by 1, and 4 + 4 ends it.
    check, series = [3, 3], [4, 4, 3, 3, 2, 2]
    moves: list[Move] = [check, series] if real_dice else []
    dice = [] if real_dice else check + series
    last = in_both(Play(compiled(EXAMPLE), moves, dice=dice, real_dice=real_dice))[-1]
    log = [plain_text(each["text"]) for each in last["events"] if each.get("style") == "log"]
    assert all(words in log[-3] for words in ("12 against 7", "loses 5", "1 left"))
    assert "11 against 10" in log[-2]
    assert last["ending"] == "victory"
    assert (last["stats"]["STAMINA"], last["stats"]["DEFENCE"]) == (11, 10)


def test_the_check_has_26_chances_in_36() -> None:
    bundle = compiled(EXAMPLE)
    plays = [Play(bundle, dice=list(dice)) for dice in product(range(1, 7), repeat=2)]
    for games in (in_javascript(plays), map(in_python, plays)):
        assert sum("goblin" in start["path"] for (start,) in games) == 26


@pytest.mark.parametrize("language", ["en", "ru"])
def test_shopping_and_fighting_fit_a_phone(reader: Reader, language: str) -> None:
    reader.page.set_viewport_size({"width": 360, "height": 640})
    page = reader.open(f"! language {language}\n{FABLED_LANDS}", "seed=1")
    too_wide = """() => [...document.querySelectorAll("html, .table")]
        .filter((part) => part.scrollWidth > part.clientWidth).length"""
    reader.choose("Visit the market")
    expect(page.get_by_role("row")).to_have_count(5)
    page.keyboard.press("1")
    for _ in range(10):
        page.locator("#choices button", has_text="rope").first.click()
    expect(page.locator("#choices")).to_be_in_viewport(ratio=1)
    expect(reader.sheet).to_contain_text("rope × 10")
    expect(reader.sheet).not_to_contain_text("price")
    page.locator("#choices button").last.click()
    reader.choose("Leave", "Hunt the goblin")
    assert page.evaluate(too_wide) == 0
