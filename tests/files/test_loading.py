import pytest

from books import write_files
from turnto.errors import FileError
from turnto.files.loading import load_book


def test_a_folder_is_one_book_in_name_order(tmp_path):
    names = ["10.turn", "2.turn", "b/1.TURN", "A.turn", ".hidden.turn", "~$lock.turn", "notes.txt"]
    folder = write_files(tmp_path / "Моя книга", {name: f"== p{n}" for n, name in enumerate(names)})
    book = load_book(folder)
    assert [file.path for file in book.files] == ["2.turn", "10.turn", "A.turn", "b/1.TURN"]
    assert (book.title, book.start.name.text) == ("Моя книга", "p1")


def test_a_file_is_a_book_named_by_its_stem(tmp_path):
    write_files(tmp_path, {"мои\u0306 том.turn": "== a", "other.turn": "== b"})
    book = load_book(tmp_path / "мои\u0306 том.turn")
    assert (book.name, list(book.paragraphs)) == ("мой том", ["a"])


@pytest.mark.parametrize(
    ("path", "words"),
    [("", "no .turn files"), ("gone.turn", "no file"), ("book.json", "not the source")],
)
def test_what_is_not_a_book_is_refused(tmp_path, path, words):
    with pytest.raises(FileError, match=words):
        load_book(write_files(tmp_path, {"book.json": "{}"}) / path)


def test_book_toml_sets_levels(tmp_path):
    settings = '[lint]\ntyped-number = "error"\ndead-end = "off"'
    book = load_book(write_files(tmp_path, {"a.turn": "== a", "book.toml": settings}))
    assert book.levels == {"typed-number": "error", "dead-end": "off"}


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ("[lint", "cannot be read"),
        (f"a = {'9' * 5000}", "cannot be read"),
        ("[lnit]", "Did you mean: lint"),
        ("lint = 3", "on a line of its own"),
        ('[lint]\ntyped-numbr = "off"', "Did you mean: typed-number"),
        ("[lint]\ntyped-number = false", "must be"),
        ('[lint]\nsyntax = "off"', "always an error"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_book_toml_is_explained(tmp_path, settings, words):
    with pytest.raises(FileError, match=words) as caught:
        load_book(write_files(tmp_path, {"a.turn": "== a", "book.toml": settings}))
    assert "book.toml" in caught.value.message.render("ru")
