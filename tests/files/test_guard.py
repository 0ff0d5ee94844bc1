"""A stranger's book reaches nothing outside its folder, and its own links still work."""

import io
import os
import sys
from pathlib import Path

import pytest
from PIL import Image

import turnto
from turnto.cli.main import run
from turnto.files.guard import Folder, OutsideError
from turnto.workspace.workspace import Workspace

STORY = "== a\nHome.\n! end victory\n"
PRIVATE = "== b\nPRIVATE words.\n! end\n"


@pytest.fixture
def book(tmp_path, monkeypatch):
    (folder := tmp_path / "book").mkdir()
    (folder / "part").mkdir()
    (folder / "a.turn").write_text(STORY)
    (tmp_path / "private").mkdir()
    (tmp_path / "private/b.turn").write_text(PRIVATE)
    Image.new("RGB", (4, 4)).save(tmp_path / "private/p.png")
    monkeypatch.chdir(folder)
    monkeypatch.setenv("TURNTO_DEBUG", "1")
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    return folder


@pytest.fixture
def refusal(book, monkeypatch, capsys):
    """What a command says as it fails, having not even asked the system about what is private."""
    private, touched = str(book.parent / "private"), []

    def watch(patch, name, follows):
        real = getattr(os, name)

        def watched(path=".", *more, **options):
            if not isinstance(path, int) and not resolving:
                resolving.append(path)
                parent, last = os.path.split(os.fspath(path))
                is_followed = follows and options.get("follow_symlinks", True)
                reached = os.path.realpath(path if is_followed else parent or ".")
                if reached.startswith(private) or str(Path(reached, last)) == private:
                    touched.append((name, path))
                resolving.clear()
            return real(path, *more, **options)

        patch.setattr(os, name, watched)

    def invoke(line):
        before = sorted(Path(private).iterdir())
        with monkeypatch.context() as patch:
            for name in ("stat", "listdir", "scandir", "lstat", "readlink"):
                watch(patch, name, follows=name not in ("lstat", "readlink"))
            assert run(line.split()) in (1, 2)
            assert touched == []
        assert sorted(Path(private).iterdir()) == before
        said = "".join(capsys.readouterr())
        assert "PRIVATE" not in said
        return said

    resolving = []
    return invoke


@pytest.mark.parametrize(
    ("link", "line"),
    [
        ("b.turn", "build . --to html"),
        ("part/b.turn", "check ."),
        ("book.toml", "check ."),
        ("book.toml", "check a.turn"),
        ("numbers.toml", "freeze ."),
        ("a.numbers.toml", "check a.turn"),
        ("part/a.walk", "test ."),
        ("a.walk", "prove a.turn"),
        ("walks", "test a.turn"),
        ("dist", "build . --to json"),
        ("dist", "build a.turn --to json"),
        ("dist/book.json", "build . --to json"),
    ],
)
def test_a_link_out_is_named_and_not_followed(book, refusal, link, line):
    (book / link).parent.mkdir(exist_ok=True)
    (book / link).symlink_to(book.parent / ("private/b.turn" if "." in link else "private"))
    assert f"{link} is a link that leads out" in refusal(line)


@pytest.mark.parametrize(
    "written",
    [
        "{private}/p.png",
        "{quoted}%2Fp.png",
        "%5C%5C{quoted}%5Cp.png",
        "%2E%2E/private/p.png",
        "..%5Cprivate%5Cp.png",
        "part/../../private/p.png",
        "door/p.png",
        "DOOR/../private/p.png",
    ],
)
def test_a_picture_outside_is_refused_untouched(book, refusal, written):
    private = str(book.parent / "private")
    (book / "door").symlink_to("../private")
    written = written.format(private=private, quoted=private.replace("/", "%2F"))
    (book / "a.turn").write_text(f"== a\n![x]({written})\n! end")
    assert "not inside" in refusal("check .")


@pytest.mark.parametrize("key", ["cover", "full_page", "fonts", "css", "templates"])
def test_so_is_a_file_that_the_settings_name(book, refusal, key):
    (book / "book.toml").write_text(f'[print]\n{key} = "../private/p.png"')
    assert "not inside" in refusal("check .")


def test_so_are_rules_and_the_books_of_a_series(book, refusal):
    (book / "a.turn").write_text('! use "../private/x"\n' + STORY)
    assert "../private/x" in refusal("check .")
    (book / "a.turn").rename(book / "part/a.turn")
    (book / "two").symlink_to("../private")
    (book / "series.toml").symlink_to("../private/b.turn")
    assert "series.toml is a link" in refusal("check .")
    (book / "series.toml").unlink()
    (book / "series.toml").write_text('books = ["part", "two"]')
    assert "not inside" in refusal("check .")


def test_rules_linked_from_outside_do_not_give_way_to_the_built_in_ones(book, refusal):
    (book / "a.turn").write_text("! use fabled_lands\n" + STORY)
    (book / "fabled_lands.rules").symlink_to("../private/b.turn")
    assert "fabled_lands.rules is a link" in refusal("check .")


def test_an_import_neither_reads_nor_writes_through_a_link(book, refusal):
    (book / "part/start.twee").symlink_to("../../private/b.turn")
    assert "start.twee is a link" in refusal("import part --out new")
    (book / "tale.txt").write_text("1\nTurn to 2.\n\n2\nThe end.\n")
    (book / "tale").symlink_to("../private")
    assert "tale is a link" in refusal("import tale.txt")


def test_an_editor_reads_on_without_settings_that_lead_out(book):
    (book / "book.toml").symlink_to("../private/b.turn")
    (fault,) = Workspace(book).snapshot().faults
    assert fault.summary.startswith("book.toml is a link")
    assert fault.source_line == ""


def test_a_bundle_cannot_choose_where_a_game_is_saved(book, monkeypatch, capsys):
    (book / "a.turn").write_text("== a\n* On -> b\n== b\n! end")
    (path,) = turnto.build(".", to="json")
    path.write_text(path.read_text().replace('"id":"book"', '"id":"../private/x"', 1))
    monkeypatch.setattr(sys, "stdin", io.StringIO("save\n"))
    run(["play", str(path)])
    assert "outside" in capsys.readouterr().out
    assert not (book.parent / "private/x.save.json").exists()


def test_what_the_user_names_may_be_a_link(book, monkeypatch):
    (book / "dist").symlink_to("../private")
    with pytest.raises(turnto.FileError, match="dist is a link"):
        turnto.build(".", to="json")
    assert run(["build", ".", "--to", "json", "--out", "dist"]) == 0
    turnto.build(".", to="html", out="dist")
    assert {"book.json", "book.html"} < {each.name for each in (book / "dist").iterdir()}
    (book / "b.turn").symlink_to("../private/b.turn")
    assert list(turnto.load("b.turn").paragraphs) == ["b"]


def test_the_users_own_dist_may_be_a_link(book, monkeypatch):
    monkeypatch.chdir(book.parent)
    Path("dist").symlink_to("private")
    turnto.build("book", to="json")
    assert Path("private/book.json").exists()


@pytest.mark.parametrize(
    "target", ["../b.txt", "../../book/b.txt", "{book}/b.txt", "{alias}/b.txt"]
)
def test_a_link_that_stays_inside_is_followed(book, target):
    (alias := book.parent / "alias").symlink_to(book)
    (book / "b.txt").write_text("== b\n! end")
    (book / "part/b.turn").symlink_to(target.format(book=book, alias=alias))
    assert list(turnto.load(alias).paragraphs) == ["a", "b"]


def test_a_chain_of_links_is_judged_by_where_it_leads(book):
    (book / "part/up").symlink_to("..")
    (book / "circle").symlink_to("circle")
    guard = Folder(book)
    assert guard.find("part/up/PART/up/a.turn") == book / "a.turn"
    with pytest.raises(OutsideError):
        guard.find("part/up/../private")
    assert not guard.holds(book / "circle")
