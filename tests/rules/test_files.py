"""Which files a `use` finds, and how the books of a series share them."""

import pytest

import turnto
from turnto.files.rules import built_in_names

STORY = "! use {}\n== a\n! end"


def problems(book):
    return [(each.code, each.name) for each in turnto.check(book)]


@pytest.mark.parametrize("name", built_in_names())
@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_built_in_files_are_clean(name, language):
    assert problems(turnto.load_text(f"! language {language}\n" + STORY.format(name))) == []


def test_a_chain_or_a_cycle_reads_each_file_once(load):
    files = {"sub/b.rules": "use c\nuse own\nstat B = C + 1", "sub/c.rules": "use b\nstat C = 1"}
    book = load(STORY.format("own"), 'use "sub/b"\nstat A = B + 1', files)
    assert turnto.play(book).stats == {"C": 1, "B": 2, "A": 3}


def test_a_file_may_build_on_its_built_in_namesake(load):
    files = {"fabled_lands.rules": "use fabled_lands\nstat LUCK = RANK + 1"}
    assert turnto.play(load(STORY.format("fabled_lands"), files=files)).stats["LUCK"] == 2


def test_a_built_in_system_may_have_parts(load, tmp_path, monkeypatch):
    shelf = tmp_path / "shelf"
    (shelf / "caves").mkdir(parents=True)
    (shelf / "caves.rules").write_text('use "caves/body"\nstat A = B + 1')
    (shelf / "caves/body.rules").write_text("stat B = 1")
    monkeypatch.setattr("turnto.files.rules.built_in_rules", lambda: shelf)
    assert turnto.play(load(STORY.format("caves"))).stats == {"B": 1, "A": 2}
    assert turnto.play(load(STORY.format('"caves/body"'))).stats == {"B": 1}
    assert problems(load(STORY.format('"caves/mind"'))) == [("undefined-name", "caves/mind")]


def test_a_file_that_uses_only_itself_finds_nothing(load):
    assert problems(load(STORY.format("own"), "use own")) == [("undefined-name", "own")]


def test_a_file_in_another_folder_is_suggested_by_its_path(load):
    book = load(STORY.format("magic"), files={"systems/magic.rules": "stat MANA"})
    (finding,) = turnto.check(book)
    assert "systems/magic" in finding.message


@pytest.mark.parametrize("name", ['"../outside"', '"..\\\\outside"', '"{root}/outside"'])
def test_a_file_outside_the_folder_is_refused(name, load, tmp_path):
    (tmp_path / "outside.rules").write_text("stat SECRET = 1")
    (tmp_path / "book").mkdir()
    book = load(STORY.format(name.format(root=tmp_path)))
    assert ([code for code, _ in problems(book)], book.rules.files) == (["undefined-name"], [])


def test_the_books_of_a_series_may_repeat_a_declaration_in_either_language(load):
    files = {
        "series.toml": 'books = ["one", "two"]',
        "one/story.turn": "! use fabled_lands\n! stat COMBAT = 6\n! item mail, defence = 3\n"
        "== a\n! gain mail\n-> two/a",
        "two/story.turn": "! правила fabled_lands\n! параметр СРАЖЕНИЕ = 6\n"
        "! предмет mail, защита = 3\n== a\n! end",
    }
    book = load(None, files=files)
    assert problems(book) == []
    assert turnto.play(book).stats["DEFENCE"] == 10
    files["two/story.turn"] = files["two/story.turn"].replace("= 6", "= 5")
    assert turnto.play(load(None, files=files), book="two").stats["COMBAT"] == 5
    files["two/story.turn"] = files["two/story.turn"].replace("= 5", "= 5, макс = 9")
    assert problems(load(None, files=files)) == [("duplicate-name", "СРАЖЕНИЕ")]
