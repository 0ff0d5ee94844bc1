"""A row of boxes by a paragraph's number."""

import pytest

import turnto
from books import outline
from player.interpreters import said
from rules.reading import first_printed, played, printed, problems
from turnto.walks.runner import run_walk

CITY = """\
! stat before
! stat after
! stat gifts
== city
! set before = ticks
! once
    ! gain 1 gifts
! tick 3
! set after = ticks
* Come again -> city
* Stay the night
    ! tick
* (if ticks = 3) Claim the prize
    ! end victory
"""


def numbers(report):
    return tuple(report["values"][each] for each in ("before", "after", "gifts"))


def test_each_visit_ticks_the_next_box_until_the_row_is_full(load):
    reports = played(load(CITY), "1", "1", "1")
    assert [*map(numbers, reports)] == [(0, 1, 1), (1, 2, 1), (2, 3, 1), (3, 3, 1)]


def test_every_tick_of_a_paragraph_is_in_the_same_row_and_a_save_keeps_it(load):
    reports = played(load(CITY), "2", "reload", "1", "reload", "3")
    assert numbers(reports[-1]) == (2, 3, 1)
    assert reports[-1]["ending"] == "victory"


def test_each_paragraph_has_a_row_of_its_own(load):
    book = load(
        "! stat n\n== a\n! tick 2\n! detour b\n! set n = ticks\n! end\n"
        "== b\n! tick 2\n! tick\n! return"
    )
    assert played(book)[-1]["values"]["n"] == 1


def test_the_screen_shows_the_row_on_arrival_and_after_each_tick(load):
    shown = said(played(load(CITY), "1")[1:], "instruction")
    assert shown[0] == "☒☐☐"
    assert [each for each in shown[1:] if "☐" in each] == ["☒☒☐"]


def test_on_paper_a_once_beside_the_row_has_a_letter(load):
    document = printed(load(CITY))
    assert document.sections[0].boxes == ["", "", "", "A"]
    lines = " ".join(outline(document.sections[0].blocks))
    assert "If box A above is empty" in lines
    assert "Tick the first empty box above." in lines


@pytest.mark.parametrize(
    ("size", "condition", "english", "russian"),
    [
        (1, "ticks = 0", "the box above is not yet ticked", "параграфа ещё не отмечена"),
        (1, "has ticks", "the box above is ticked", "клетка у номера параграфа отмечена"),
        (
            4,
            "ticks < 1",
            "none of the boxes above is ticked",
            "все клетки у номера параграфа пусты",
        ),
        (4, "ticks >= 4", "all the boxes above are ticked", "параграфа отмечены"),
        (4, "отметки = 2", "exactly 2 of the boxes above are ticked", "отмечены ровно 2 клетки"),
        (4, "not ticks = 4", "at least one of the boxes above is empty", "осталась пустая клетка"),
        (4, "ticks > 2", "the number of ticked boxes above is more than 2", "параграфа больше 2"),
    ],
)
def test_a_test_of_the_row(load, size, condition, english, russian):
    for language, words in (("en", english), ("ru", russian)):
        book = load(f"! language {language}\n== a\n! if {condition} -> a\n! отметить {size}\n! end")
        assert f"{words}, " in first_printed(book)[0]


def test_a_passage_that_reads_the_row_stays_under_its_number(load):
    story = "! item key\n== a\n! tick 2\n! if has key\n    Hm.\n    ! if ticks = 2 -> a\n! end"
    book = load(story, files={"book.toml": "[numbering]\nmove_spoilers = true\n"})
    assert len(printed(book).sections) == 1


def test_a_name_of_the_books_own_is_not_the_row(load):
    book = load("! stat ticks = 7\n== a\n! tick 2\n! gain отметки ticks\n! end")
    assert played(book)[-1]["values"]["ticks"] == 8


def test_a_walk_can_count_the_ticks(load, tmp_path):
    bundle = turnto.compile(load(CITY))
    walk = "expect ticks = 1\nchoose Come again\nexpect ticks = {}"
    assert run_walk(bundle, tmp_path, walk.format(2)).failure is None
    assert "ticks = 2" in run_walk(bundle, tmp_path, walk.format(3)).failure.message.render("en")


@pytest.mark.parametrize(
    ("lines", "codes"),
    [
        ("! tick 2\n! roll ticks\n    ? 0-2", []),
        ("! tick 2\n! roll ticks\n    ? 0-1", ["roll-gap"]),
        ("! if ticks = 0 -> a", ["undefined-name"]),
        ("! tick 2\n! tick 3", ["impossible-value"]),
        ("! tick 0", ["syntax"]),
        ("! tick 13", ["syntax"]),
        ("! tick 2\n! set ticks = 0", ["wrong-kind"]),
        ("! tick 2\n! lose 1 ticks", ["wrong-kind"]),
        ('! tick 2 as ""', ["silent-change"]),
        ('Tick a box now.\n! tick 2 as ""', []),
        ("* Wait\n    ! tick\n! if ticks = 1\n    * Go -> a", ["stale-condition"]),
    ],
)
def test_findings(load, lines, codes):
    assert problems(load(f"== a\n{lines}\n! end")) == codes
