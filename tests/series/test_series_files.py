import pytest
from PIL import Image

import turnto

END = "== a\n! end"


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ('books = ["one"]\ntitel = "T"', "Did you mean: title?"),
        ('books = ["one"]\ntitle = 3', "title in quotes"),
        ("# no books", "at least one folder"),
        ("books = []", "at least one folder"),
        ('books = "one"', "at least one folder"),
        ("books = [1]", "at least one folder"),
        ("books = [one]", "cannot be read"),
        ('books = ["one", "ONE"]', "“ONE” is listed twice"),
        ('books = ["onee"]', "Did you mean “one”?"),
        ('books = ["one", "third"]', "no folder “third”"),
        ('books = ["../one"]', "not inside"),
        ('books = ["/one"]', "not inside"),
        ('books = ["book one"]', "cannot be written in a link"),
        ('books = ["one/more"]', "cannot be written in a link"),
        ('books = ["."]', "cannot be written in a link"),
        ('books = ["one"]\nstarts = ["two"]', "“two”, which is not one of the books: one"),
        ('books = ["one"]\nstarts = []', "at least one folder"),
        ('books = ["one", "two"]\nstarts = ["two"]', "only planned"),
    ],
)
def test_a_bad_listing_is_explained(series, settings, words):
    with pytest.raises(turnto.FileError) as caught:
        turnto.load(series(settings, one=END, two="! planned"))
    assert words in str(caught.value)
    assert "series.toml" in caught.value.message.render("ru")


def test_a_linked_folder_outside_is_refused(series, tmp_path):
    root = series('books = ["one", "two"]', one=END)
    (tmp_path / "elsewhere").mkdir()
    (root / "two").symlink_to(tmp_path / "elsewhere")
    with pytest.raises(turnto.FileError, match="not inside"):
        turnto.load(root)


@pytest.mark.parametrize(
    ("file", "words"), [("two/notes.txt", "! planned"), ("shared.turn", "belongs to no book")]
)
def test_stories_belong_in_the_books_folders(series, file, words):
    with pytest.raises(turnto.FileError, match=words):
        turnto.load(series('books = ["one", "two"]', {"two/notes.txt": "", file: ""}, one=END))


def test_folders_match_like_other_names(series):
    books = {"ONE": "== a\n-> ВТОРОЙ/B", "второи\u0306": "== b\n! end"}
    root = series('books = ["One/", "Второй"]\nstarts = ["./one"]', **books)
    assert turnto.play(root).path == ["One/a", "Второй/b"]


def test_a_folder_that_is_not_listed_is_not_read(series):
    assert turnto.check(series('books = ["one"]', one=END, old="! nonsense")) == []


@pytest.mark.parametrize("part", ["one", "one/story.turn"])
def test_a_part_of_a_series_names_the_folder_to_give(series, part):
    root = series(one="== a\n-> two/a", two=END)
    with pytest.raises(turnto.FileError, match="part of a series") as caught:
        turnto.check(root / part)
    assert f"instead: {root} " in str(caught.value)


def test_the_listing_stands_for_its_folder(series):
    assert turnto.compile(series(one=END) / "series.toml")["id"] == "saga"


def test_a_books_own_levels_win(series):
    files = {
        "book.toml": '[lint]\nunreachable-paragraph = "error"',
        "two/book.toml": '[lint]\nunreachable-paragraph = "off"',
    }
    story = f"{END}\n== lost\n! end"
    root = series("", files, one=story, two=story, three=f"! allow unreachable-paragraph\n{story}")
    assert [(each.paragraph, each.severity) for each in turnto.check(root)] == [
        ("one/lost", "error")
    ]


def test_pictures_come_from_the_book_then_the_series_and_no_further(series, tmp_path):
    story = "== a\n![](map.png)\n![](crest.png)\n! end"
    root = series("", {"one/part/story.turn": story}, one="", two=story)
    for name in ("one/map.png", "map.png", "crest.png", "../beyond.png"):
        Image.new("L", (4, 4)).save(root / name)
    assert set(turnto.compile(root)["pictures"]) == {"one/map.png", "map.png", "crest.png"}
    (root / "two/story.turn").write_text("== a\n![](../../beyond.png)\n! end")
    assert [each.code for each in turnto.check(root)] == ["bad-picture"]
