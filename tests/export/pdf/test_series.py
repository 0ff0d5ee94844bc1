"""The volumes of a series, set by several processes at once."""

import multiprocessing
import tempfile

import pytest

import turnto
from turnto import processes
from turnto.export.formats import BuildOptions, render_book, write_book

BOOKS = ["long", "short", "last"]


@pytest.fixture
def series(tmp_path):
    for name in BOOKS:
        (tmp_path / name).mkdir()
        words = "word " * (900 if name == "long" else 1)
        story = f"== a\n{words}\n* On -> b\n== b\n\N{CJK UNIFIED IDEOGRAPH-4E00}\n! end victory\n"
        (tmp_path / name / "story.turn").write_text(story, encoding="utf-8")
    (tmp_path / "series.toml").write_text(f"books = {BOOKS}\n")
    return tmp_path


def built(series, jobs):
    told = []
    options = BuildOptions(progress=lambda *news: told.append(news), jobs=jobs)
    return *render_book(turnto.load(series), ["pdf"], options), told


def test_workers_give_the_same_bytes_warnings_and_progress(series, monkeypatch):
    alone = files, warnings, told = built(series, 1)
    assert list(files) == [name for name, pages in told if not pages]
    assert list(files) == [f"{each}.pdf" for each in BOOKS]
    assert {each.file for each in warnings} == set(files)
    for method in {processes.start_method(), "spawn"}:
        context = multiprocessing.get_context(method)
        monkeypatch.setattr(processes, "get_context", lambda _, context=context: context)
        assert built(series, 2) == alone


@pytest.mark.parametrize("mishap", ["interrupt", "lost worker", "faulty template"])
def test_a_mishap_leaves_no_file_and_no_worker(series, mishap, monkeypatch):
    def progress(_, pages):
        if not pages:
            return
        if mishap == "interrupt":
            raise KeyboardInterrupt
        if mishap == "lost worker" and len(children := multiprocessing.active_children()) == 2:
            children[0].kill()
            children[0].join()

    if mishap == "faulty template":
        (series / "book.toml").write_text('[print]\ntemplates = "own"\n')
        (series / "own").mkdir()
        (series / "own" / "title.html").write_text("{{ nothing }}")
    (scratch := series / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    failure = {"interrupt": KeyboardInterrupt, "lost worker": turnto.SetupError}
    with pytest.raises(failure.get(mishap, turnto.FileError)):
        write_book(
            turnto.load(series), ["pdf"], series / "dist", BuildOptions(progress=progress, jobs=2)
        )
    assert (multiprocessing.active_children(), (series / "dist").exists()) == ([], False)
    assert not any(scratch.iterdir())


def test_a_script_needs_no_main_guard(series, monkeypatch):
    monkeypatch.delattr(processes, "workers")
    assert len(turnto.build(series, to="pdf", out=series / "dist")) == len(BOOKS)
