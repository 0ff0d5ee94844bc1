"""Which book a file belongs to, when no folder is open."""

import pytest

GATE, YARD = "== gate\n-> yard\n", "== yard\n! end\n"


@pytest.mark.parametrize(
    "files",
    [
        {"a.turn": GATE, "part/b.turn": YARD},
        {"a.turn": GATE, "parts/two/b.turn": YARD},
        {"one/a.turn": GATE, "two/b.turn": YARD},
        {"a.turn": "! flag Key\n", "part/b.turn": "== yard\n! gain Key\n! end\n"},
        {"book.toml": "", "one/a.turn": "== gate\n! end\n", "two/b.turn": YARD},
        {"a.turn": "! use own\n" + GATE, "own.rules": "", "part/b.turn": YARD},
        {
            "series.toml": 'books = ["one", "two"]',
            "one/a.turn": "== gate\n-> two/yard\n",
            "two/part/b.turn": YARD,
        },
    ],
)
def test_the_book_is_found_from_any_of_its_files(desk, files):
    desk.write({f"shelf/book/{name}": text for name, text in files.items()})
    desk.write({"shelf/other.turn": GATE + YARD}).workspace.roots = []
    for number in range(256):
        (desk.folder / f"shelf/book/.git/{number}").mkdir(parents=True)
    homes = {desk.file(f"shelf/book/{name}")[0].home for name in files if "toml" not in name}
    assert homes == {desk.folder / "shelf/book"}


@pytest.mark.parametrize(
    "files",
    [
        {"a.turn": "== gate\n! end\n", "part/b.turn": YARD},
        {"a.turn": GATE, "old/a.turn": GATE + YARD},
        {"a.turn": '! title "A"\n' + GATE, "part/b.turn": '! title "B"\n' + YARD},
    ],
)
def test_other_books_nearby_stay_apart(desk, files):
    desk.write({f"a/b/c/d/{name}": text for name, text in files.items()}).workspace.roots = []
    for name in files:
        snapshot, path = desk.file(f"a/b/c/d/{name}")
        assert snapshot.home == path
