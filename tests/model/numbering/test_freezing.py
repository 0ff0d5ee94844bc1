"""`freeze`, and the edits that follow it."""

import re

import pytest

import turnto
from long_books import long_book
from turnto.cli.main import run
from turnto.model.numbering.shuffle import number_paragraphs
from turnto.paper.assembly import make_document

TEXT = long_book(60, chapters=2)
NEW = "== {}\nA fresh page about {}, with nothing borrowed.\n* Back -> p1\n"


@pytest.fixture
def story(tmp_path):
    (path := tmp_path / "story.turn").write_text(TEXT)
    assert run(["freeze", str(tmp_path), "--seed", "5"]) == 0
    return path


@pytest.fixture
def before():
    return turnto.graph(turnto.load_text(TEXT), seed=5).numbers


def numbers_after(story, text):
    story.write_text(text)
    return turnto.graph(story.parent).numbers


def renamed(text, old, new):
    return re.sub(rf"\b{old}\b", new, text)


def prose_of(name):
    return TEXT.split(f"== {name}\n")[1].split("\n")[0]


def test_the_seed_no_longer_matters_by_either_path(story, before):
    assert turnto.graph(story.parent, seed=1).numbers == turnto.graph(story).numbers == before


def test_a_file_frozen_by_its_own_name_is_frozen_in_its_folder_too(tmp_path, before):
    (story := tmp_path / "story.turn").write_text(TEXT)
    assert turnto.freeze(story, seed=5) == [tmp_path / "story.numbers.toml"]
    assert turnto.graph(tmp_path).numbers == before


def test_new_paragraphs_take_gaps_in_their_chapter_and_then_the_end(story, before):
    text = re.sub(r"(?s)== p11\n.*?(?===)", "", TEXT).replace("-> p11\n", "-> p12\n")
    text = text.replace("== p20\n", NEW.format("x", "owls") + "== p20\n") + NEW.format("y", "eels")
    freed = before.pop("p11")
    assert numbers_after(story, text) == {**before, "x": freed, "y": 61}


def test_a_chapter_still_opens_before_its_own_numbers(story):
    story.write_text(TEXT.replace("== p20\n", NEW.format("x", "owls") + "== p20\n"))
    book = turnto.load(story)
    order = [
        each.number or each.title for each in make_document(book, number_paragraphs(book)).sections
    ]
    assert order == ["Part 0", *range(1, 31), "Part 30", *range(31, 62)]


@pytest.mark.parametrize(
    "prose", [prose_of("p7"), prose_of("p7") + " And one more thing.", "Quite other words now."]
)
def test_a_renamed_paragraph_keeps_its_number(story, before, prose):
    text = renamed(TEXT.replace(prose_of("p7"), prose), "p7", "cave") + NEW.format("x", "owls")
    before["cave"] = before.pop("p7")
    assert numbers_after(story, text) == {**before, "x": 61}


def test_all_can_be_renamed_at_once(story, before):
    after = numbers_after(story, re.sub(r"\bp(\d+)", r"q\1", TEXT))
    assert after == {f"q{name[1:]}": number for name, number in before.items()}


def test_the_number_follows_the_words_when_the_old_name_is_used_again(story, before):
    after = numbers_after(story, renamed(TEXT, "p7", "cave") + NEW.format("p7", "owls"))
    assert (after["cave"], after["p7"]) == (before["p7"], 61)


def test_freezing_again_records_what_is_new_and_moves_nothing(story, before):
    story.write_text(TEXT + NEW.format("x", "owls"))
    turnto.freeze(story, seed=9)
    after = numbers_after(story, TEXT + NEW.format("a", "eels") + NEW.format("x", "owls"))
    assert after == {**before, "x": 61, "a": 62}


def test_a_pin_on_a_frozen_number_is_an_error_that_says_what_to_do(story, before):
    story.write_text(
        TEXT.replace("== p3\n", f"== p3\n! secret {before['p9']} -> x\n") + NEW.format("x", "owls")
    )
    (finding,) = (each for each in turnto.check(story) if each.severity == "error")
    assert (finding.code, finding.paragraph, "frozen" in finding.hint) == (
        "number-clash",
        "p3",
        True,
    )


def test_a_book_with_errors_is_not_frozen(tmp_path):
    (tmp_path / "story.turn").write_text("== a\n-> b")
    assert (run(["freeze", str(tmp_path)]), list(tmp_path.glob("*.toml"))) == (1, [])


def test_each_book_of_a_series_has_its_own_file(tmp_path):
    (tmp_path / "series.toml").write_text('books = ["one", "two"]')
    for name in ("one", "two"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "story.turn").write_text(TEXT.replace("= Part", f"= {name}"))
    before = turnto.graph(tmp_path, seed=3).numbers
    assert turnto.freeze(tmp_path, seed=3) == [
        tmp_path / each / "numbers.toml" for each in ("one", "two")
    ]
    assert turnto.graph(tmp_path).numbers == before


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("version = 1", "version = 2", "newer Turnto"),
        ("turnto-numbers", "other", "not a file of frozen numbers"),
        ('"p0" = [1,', '"p0" = [0,', "the line for “p0” is damaged"),
        ('"p0" = [1,', '"p0" = [2,', "have the same number"),
    ],
)
def test_a_damaged_file(story, old, new, words):
    path = story.with_name("numbers.toml")
    path.write_text(path.read_text().replace(old, new))
    with pytest.raises(turnto.FileError, match=words):
        turnto.load(story)


def test_a_line_may_be_written_by_hand(tmp_path):
    (tmp_path / "story.turn").write_text("== a\n-> Ёж\n== Ёж\n! end")
    (tmp_path / "numbers.toml").write_text(
        'format = "turnto-numbers"\nversion = 1\n[paragraphs]\n"еж" = 9'
    )
    assert turnto.graph(tmp_path).numbers == {"a": 1, "Ёж": 9}
