"""A story's plain tables."""

import pytest

import turnto
from books import document, load
from heroes.pages import lines
from player.interpreters import choices
from rules.reading import played
from turnto.bundle.format import plain_text


def book(rows, heading="== a", after="! end\n== 7\n! end victory\n== 9\n! end"):
    table = "".join(f"    {line}\n" for line in rows.splitlines())
    names = "! allow unreachable-paragraph, unused-declaration, never-gained\n! item map\n"
    return f"{names}{heading}\n! table\n{table}{after}"


def on_screen(report):
    rows = (each for each in report["events"] if each["type"] == "row")
    return ["#" * each["head"] + "|".join(map(plain_text, each["cells"])) for each in rows]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("A | B\n--- | ---\n1 | 2", ["#A|B", "1|2"]),
        ("| A | B |\n|:--|--:|\n| 1 | 2 |", ["#A|B", "1|2"]),
        ("a | b\n  c |   d", ["a|b", "c|d"]),
        ("| B\n---\n1 |", ["#|B", "1|"]),
        ("a | b | c\nd", ["a|b|c", "d||"]),
        ("a \\| b | c", ["a | b|c"]),
        ("* | ? x\n! x | -> y\n- | —", ["*|? x", "! x|-> y", "-|—"]),
        ("to [[x|y -> 7]] | b", ["to x|y (7)|b"]),
    ],
)
def test_paper_and_screen_have_the_same_cells(rows, expected):
    assert lines(document(book(rows)).sections[0].blocks)[: len(expected)] == expected
    assert on_screen(played(load(book(rows)))[0]) == expected


def test_a_cell_keeps_its_emphasis():
    (row, *_) = document(book("*a* | **b**")).sections[0].blocks[0].rows
    assert [(run.em, run.strong) for (run,) in row[1]] == [(True, False), (False, True)]


def test_links_are_choices_in_a_paragraph():
    source = book(
        "North | [[7]]\nSouth | [[(if has map) the marsh -> 9]]",
        after="== 7\n! end victory\n== 9\n! end",
    )
    asked, gone = played(load(source), "1")
    assert (choices(asked), gone["ending"]) == (["North, 7"], "victory")
    assert [each["text"] for each in asked["offer"]["closed"]] == ["the marsh"]
    assert turnto.check(load(source.replace("[[7]]", "[[8]]")))[0].code == "unknown-paragraph"


def test_on_a_page_a_link_only_prints_its_number():
    source = book("North | [[7]]", heading="= Roads", after="== a\n* Go -> 7\n== 7\n! end")
    (report,) = played(load(source))
    assert (on_screen(report), choices(report)) == (["North|7"], ["Go"])
    assert lines(document(source).sections[0].blocks) == ["North|7"]


def test_a_table_stands_in_a_block():
    source = """
        ! stat gold = 4
        == a
        ! screen
            ! table
                Gold | {gold}
        ! if gold > 9
            ! table
                rich | man
        ! end
    """
    assert on_screen(played(load(source))[0]) == ["Gold|4"]
    assert document(source).sections[0].blocks[1].blocks[0].kind == "grid"


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ("", "no rows"),
        ("a | b\n1 | 2 | 3\n4 | 5", "3 cells"),
        ("---\na", "no header"),
        ("a\n---\nb\n---", "one already"),
        ("a | b\n! gain map", "not a row"),
        ("a | [[take ! gain map]]", "command"),
        ("a | ![x](x.png)", "picture"),
        ("a | [[(must) 7]]", "must take"),
    ],
)
def test_a_mistake_is_told_once(rows, words):
    (found,) = turnto.check(load(book(rows)))
    assert words in found.message
    assert turnto.check(load(book(rows)), language="ru")[0].message != found.message
