import pytest

from books import load, write_files
from turnto.editor.map_data import paragraphs_saying
from turnto.ide.app_state import AppState
from turnto.ide.query import BadQuery, Query
from turnto.ide.routes.map import ROUTES, chart

SHAPES = {
    "widths": [50, 60, 70],
    "groups": [[0], [0], [1]],
    "links": [[0, 1], [1, 2]],
    "starts": [0],
}


def ask(folder, route, **fields):
    return Query(AppState(folder), fields).answer(route)


def test_a_layout_needs_neither_the_book_nor_the_lock(tmp_path):
    app_state = AppState(tmp_path)
    del app_state.lock
    layout = Query(app_state, SHAPES).answer(ROUTES["map-layout"])
    first, second, _ = boxes = layout["boxes"]
    assert [right - left for left, _, right, _ in boxes] == SHAPES["widths"]
    assert first[3] < second[1]
    assert [group for group, _ in layout["frames"]] == [(0,), (1,)]
    left, top, right, bottom = layout["curves"][0][3]
    assert (top, bottom) == (first[1], second[3])
    assert (left, right) == (min(first[0], second[0]), max(first[2], second[2]))


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("widths", []),
        ("widths", [50, 0, 50]),
        ("widths", [50, "wide", 50]),
        ("groups", [[0]]),
        ("groups", [[0], [0], [1, 2, 3]]),
        ("groups", [0, 0, 1]),
        ("links", [[0, 3]]),
        ("links", [[0, -1]]),
        ("links", [[0]]),
        ("starts", [3]),
        ("starts", None),
    ],
)
def test_shapes_that_make_no_sense_are_refused_by_name(tmp_path, field, value):
    with pytest.raises(BadQuery) as refusal:
        ask(tmp_path, ROUTES["map-layout"], **SHAPES | {field: value})
    assert field in refusal.value.message.render("en")


def test_chapters_books_and_paragraphs_that_are_not_there(tmp_path):
    files = {
        "series.toml": 'books = ["one", "two"]',
        "one/a.turn": '! title "One"\n= Dawn\n== a\n* 😀 -> Lost\n* Again -> lost\n* On -> b\n'
        "= Dusk\n== b\n* Sail -> two/quay\n* Stray -> lost\n",
        "two/a.turn": '! title "Two"\n! planned\n',
    }
    write_files(tmp_path, files)
    notes = ask(tmp_path, chart)
    assert {
        key: [title for _, title in each["parts"]]
        for each in notes["groups"]
        for key in each["keys"]
    } == {"one/a": ["One", "Dawn"], "one/b": ["One", "Dusk"], "two/quay": ["Two"]}
    lost, quay = notes["looseEnds"]
    assert lost == {
        "key": "one/lost",
        "name": "one/Lost",
        "isPlanned": False,
        "place": {"path": "one/a.turn", "line": 3, "start": 8, "end": 12},
        "sources": ["one/a", "one/b"],
    }
    assert (quay["key"], quay["isPlanned"]) == ("two/quay", True)


@pytest.mark.parametrize(
    ("words", "keys"),
    [
        ("ЕЛКА", ["a"]),
        ("old oak", ["a"]),
        ("oak", ["a", "b"]),
        ("climb", ["a"]),
        ("crown", ["b"]),
        ("victory", []),
        ("  ", []),
    ],
)
def test_words_are_sought_in_what_the_reader_sees(words, keys):
    book = load('== a\nЁлка, and an *old* oak.\n* Climb -> b\n== b "Crown"\nOaks.\n! end victory')
    assert paragraphs_saying(book, words) == keys
