"""Things that add to the numbers of paragraphs."""

import pytest

import turnto
from books import load, outline
from player.interpreters import Play, in_both
from rules.reading import first_printed, played, printed, problems

CASTLE = """\
! item key
! codeword Owl
! offset key +5 "at a locked door"
! offset Owl -2
== yard
* Search
    ! gain key
* Listen
    ! gain Owl
* Go in -> door
== door
! secret key -> vault
! secret key + Owl -> loft
! secret Owl -> cellar
* (pay key) Throw the key away
* Leave -> road
== vault
! end victory
== loft
! end
== cellar
! end death
== road
! end
"""


def numbers(source, seed=0):
    return {
        each["id"]: each["number"] for each in turnto.compile(load(source), seed=seed)["paragraphs"]
    }


@pytest.mark.parametrize("seed", range(5))
def test_the_shuffle_keeps_the_distances(seed):
    found = numbers(CASTLE, seed)
    assert [found[each] - found["door"] for each in ("vault", "loft", "cellar")] == [5, 3, -2]


@pytest.mark.parametrize(
    ("moves", "open_ways"),
    [
        ("3", []),
        ("12", ["vault"]),
        ("22", ["cellar"]),
        ("111", ["vault", "loft", "cellar"]),
        ("1111", ["cellar"]),
    ],
)
def test_only_a_holder_can_use_it(moves, open_ways):
    book = load(CASTLE)
    assert list(played(book, *moves)[-1]["offer"]["secrets"]) == open_ways
    typed = in_both(Play(turnto.compile(book), [*moves, f"@{numbers(CASTLE)['vault']}"]))[-1]
    assert (typed["ending"] == "victory") == ("vault" in open_ways)


def test_paper_gives_the_number_where_it_is_gained_and_nowhere_else():
    yard = " ".join(first_printed(load(CASTLE)))
    assert (
        "while you have the key, you may add 5 to the paragraph’s number at a locked door" in yard
    )
    assert "codeword Owl, you may subtract 2 from the paragraph’s number" in yard
    document = printed(load(CASTLE))
    (door,) = (each for each in document.sections if each.key == "door")
    assert len(outline(door.blocks)) == 2
    assert document.sheet.codewords == ["Owl"]


def test_the_sheet_on_screen_has_the_number():
    labels = [each["label"] for each in turnto.compile(load(CASTLE))["variables"]]
    assert [each.lower() for each in labels] == ["key (+5)", "owl (−2)"]


def test_a_pick_from_a_group_gives_the_number():
    source = CASTLE.replace(
        "== yard", "! item rope\n! group loot: key, rope\n== yard\n! gain 1 of loot"
    )
    assert "you may add 5" in first_printed(load(source))[0]


def test_setting_a_count_gives_the_number():
    assert "you may add 5" in " ".join(
        first_printed(load(CASTLE.replace("! gain key", "! set key = 2")))
    )


def test_in_russian():
    book = load("""
        ! язык ru
        ! предмет фонарь
        ! сдвиг фонарь +10 "в темноте"
        == 1
        * Взять фонарь
            ! получить фонарь
        * Спуститься -> 5
        == 5
        В подвале темно.
        ! секрет фонарь -> 15
        * Идти на ощупь -> 7
        == 7
        ! конец гибель
        == 15
        ! конец победа
    """)
    assert problems(book) == []
    assert played(book, "1", "1", "@15")[-1]["ending"] == "victory"
    assert "пока у вас есть фонарь, в темноте можно прибавить 10" in " ".join(first_printed(book))


def test_the_analyses_and_the_map_know_the_link():
    book = load(CASTLE)
    assert problems(book) == []
    assert turnto.prove(book).verdict == "winnable"
    assert turnto.odds(book).best_play == 1
    assert ("door", "vault") in [
        (x["from"], x["to"]) for x in turnto.graph(book).to_json()["links"]
    ]
    lost = load(CASTLE.replace("== door", "== door\n! lose key"))
    assert turnto.prove(lost).verdict == "unwinnable"
    assert turnto.odds(lost).best_play == 0


def test_two_things_with_one_number_are_one_way_on():
    source = """
        ! item key
        ! item ring
        ! offset key +2
        ! offset ring +2
        == door
        ! roll 1d4
            ? 1
                ! gain key
            ? 2
                ! gain ring
            ? 3
                ! gain key, ring
            ? 4
        ! secret key -> vault
        ! secret ring -> vault
        * Leave -> road
        == vault
        ! end victory
        == road
        ! end
    """
    assert turnto.odds(load(source)).random_play == pytest.approx(3 / 4 / 2)


def test_prove_finds_the_reader_who_has_no_key_and_no_other_way():
    source = CASTLE.replace("* Leave -> road\n", "").replace("== road\n! end\n", "")
    assert "stuck" in [each.code for each in turnto.prove(load(source)).diagnostics]


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ("! offset Owl -2\n", "! offset Owl -2\n! offset Owl +9\n", "duplicate-name"),
        ("! item key", "! item key\n! stat gold = 1\n! offset gold +9", "wrong-kind"),
        ("! offset Owl -2", "! offset Owl -2\n! item rope\n! offset rope 0", "syntax"),
        ("! offset key +5", "// ", "undefined-name"),
        ("! secret key ->", "! secret kye ->", "undefined-codeword"),
        ("== road", "! item rope\n== road\n! offset rope +9", "syntax"),
        ("! gain key", '! gain key as "Take the key."', "untold-offset"),
        ("! gain key", "You [[take 15 keys ! gain 15 key]].", "untold-offset"),
        ("! gain key", "You [[take the key ! gain key]]. Add 5 at doors.", None),
        ("! gain key", "You [[! gain key]].", None),
        ("== door", "== door\n! secret Owl -> vault", "number-clash"),
    ],
)
def test_mistakes(old, new, code, language):
    found = turnto.check(load(CASTLE.replace(old, new)), language=language)
    assert {each.code for each in found} - {"unused-declaration", "never-gained"} == {code} - {None}


def test_an_offset_that_no_paragraph_uses():
    source = "! item key\n! offset key +4\n== a\n! gain key\n! end"
    assert problems(load(source)) == ["unused-declaration"]
