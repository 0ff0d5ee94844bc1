"""Stored games go on in both interpreters, in the old bundle and in a new build of the old source.

The saves of the canal have the seed 7, whose first dice are 1, 1 and 6.
"""

import pytest
from playwright.sync_api import expect

from player.interpreters import choices
from released.stored import FIRST, RELEASES, bundle, played, read, values

canal = pytest.mark.parametrize("book", ["canal", "canal.json"])


@pytest.fixture(params=RELEASES)
def release(request):
    return request.param


@pytest.fixture
def resumed(release):
    return lambda book, save, *moves: played(
        book, {"load": read(f"saves/{save}.json", release)}, *moves
    )


@canal
def test_in_mid_paragraph(resumed, book):
    here = resumed(book, "mid-paragraph")
    assert choices(here) == ["Buy coal", "Thank him", "Look in at the inn", "Cast off"]
    assert values(here, "hull cheer coins coal rope") == [10, 5, 4, 2, 1]

    # A freeman pays no toll, and the wharf pays a wage of 1 + 1 again.
    back = resumed(book, "mid-paragraph", "Thank him", "Cast off", "Not at all")
    assert values(back, "freeman coins") == [1, 6]


@canal
def test_in_a_detour(resumed, book):
    back = resumed(book, "in-a-detour", "Drink up")
    assert choices(back) == ["Buy coal", "Thank him", "Cast off"]
    assert values(back, "inn bun cheer") == [1, 2, 7]

    again = resumed(book, "in-a-detour", "Drink up", "Cast off", "Not at all", "Look in")
    assert values(again, "inn bun") == [2, 0]


@canal
@pytest.mark.parametrize(("save", "coins"), [("mid-rule", 2), ("exported", 4)])
def test_in_mid_rule(resumed, book, save, coins):
    """The first of two gates has cost 2 of the hull's 10, and a 1 + 1 at the second costs 3."""
    end = resumed(book, save, "Slowly")
    assert (end["paragraph"], *values(end, "hull bumps coins")) == ("locks/40", 5, 2, coins)
    assert end["values"]["passed"] == [{"title": "the Top Lock", "gates": 2}]


@canal
def test_on_a_board(resumed, book):
    (barge,) = resumed(book, "on-a-board")["board"][0]["pieces"]
    assert (barge["x"], barge["y"]) == (1, 3)

    end = resumed(book, "on-a-board", "Steer to 2, 3", "Steer to 3, 3", "Steer to 3, 2", "Stay")
    assert (end["ending"], *values(end, "hull coins cheer patched")) == ("victory", 9, 8, 10, 1)


@canal
def test_while_real_dice_are_rolled_for_the_hero(resumed, book):
    end = resumed(book, "not-begun", [2, 2])
    assert (end["paragraph"], *values(end, "hull cheer")) == ("marsh/bank", 11, 3)


def test_after_a_number_was_asked_for(resumed):
    end = resumed("mill", "mill", "switch", "Налево", [5], [1, 2], "идти домой")
    assert (end["ending"], *values(end, "сила мука деньги")) == ("victory", 4, 8, 9)


@pytest.mark.parametrize(
    ("system", "moves", "stats"),
    [
        (
            "fabled_lands",
            ["Finish", "Go back", "switch", "Search", [3, 4], "Fight to", [3, 3, 2, 2, 2, 2]],
            {"MONEY": 6, "STAMINA": 10},
        ),
        (
            "skill_stamina_luck",
            ["switch", "Биться", [4, 4, 2, 2, 4, 4, 2, 2], "Отпереть", [4, 4]],
            {"SKILL": 9, "STAMINA": 18, "LUCK": 7},
        ),
        ("combat_ratio", ["switch", "Fight to", [6]], {"ENDURANCE": 18}),
        ("dark_sphere", [*["Сражаться до", "Ждать"] * 3, "Ждать"], {}),
    ],
)
def test_in_a_built_in_rule(resumed, system, moves, stats):
    """Each ends as the walk beside its book does."""
    end = resumed(f"systems/{system}", system, *moves)
    assert end["ending"] == "victory"
    assert {name: end["stats"][name] for name in stats} == stats


@pytest.mark.parametrize("save", ["mid-paragraph", "in-a-detour", "mid-rule", "on-a-board"])
def test_the_state_that_was_saved_needs_no_replay(save):
    stored = read(f"saves/{save}.json", "0.2")
    spoilt = played("canal.json", {"load": stored | {"moves": ["no such move"]}})
    replayed = played("canal.json", {"load": read(f"saves/{save}.json")})
    for part in ("values", "offer", "path", "board"):
        assert spoilt[part] == replayed[part]


def test_the_page_imports_an_exported_game(reader, release):
    reader.open(bundle("canal"), name="canal")
    reader.press("Saves")
    reader.import_file((FIRST.with_name(release) / "saves" / "exported.json").read_bytes())
    expect(reader.sheet).to_contain_text("Hull 8")


def test_the_page_finds_what_the_browser_kept(reader, release):
    page = reader.open(bundle("canal"), name="canal")
    fill = "kept => { localStorage.clear(); Object.assign(localStorage, kept); }"
    page.evaluate(fill, read("browser-storage.json", release))
    page.reload()
    expect(reader.sheet).to_contain_text("Hull 8")
    reader.press("Undo")
    expect(reader.sheet).to_contain_text("Hull 10")
    reader.press("Saves")
    page.get_by_role("dialog").get_by_role("button", name="Load").first.click()
    expect(reader.sheet).to_contain_text("Hull 8")
