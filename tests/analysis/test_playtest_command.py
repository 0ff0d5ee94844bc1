import json
import os
import select
import shlex
import signal
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest

from analysis.test_playtest import CAVES, TRAPS
from books import TURNTO
from turnto.cli.main import run


@pytest.fixture
def turnto(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TURNTO_DEBUG", "1")
    Path("caves.turn").write_text(dedent(CAVES))
    Path("traps.turn").write_text(dedent(TRAPS))

    def invoke(line):
        status = run(shlex.split(line))
        out, err = capsys.readouterr()
        return status, json.loads(out) if "--format json" in line else out + err

    return invoke


def test_json_is_one_document_even_with_a_report(turnto):
    status, found = turnto("playtest caves.turn --runs 200 --report out/r.html --format json")
    assert (status, found["runs"], found["choices"], found["unvisited"]) == (
        0,
        200,
        200,
        ["belfry"],
    )
    assert list(found["endings"]) == ["victory", "death", "end", "stuck", "unfinished"]
    assert Path("out/r.html").read_text(encoding="utf-8").lstrip().startswith("<!doctype html>")


def test_a_fault_fails_and_its_command_replays_it(turnto):
    status, text = turnto("playtest traps.turn --runs 200")
    assert (status, "divided by zero" in text, "from “cell” is closed" in text) == (1, True, True)
    status, text = turnto(text.splitlines()[-1].partition("Replay: turnto ")[2] + " --format json")
    assert (status, "divided by zero" in text["error"]) == (1, True)


def test_being_stuck_is_no_failure(turnto):
    Path("traps.turn").write_text(dedent(TRAPS).replace("6 / x", "6"))
    status, found = turnto("playtest traps.turn --runs 50 --format json")
    assert (status, found["faults"], found["stuck"][0]["paragraph"]) == (0, [], "cell")


def test_it_speaks_russian(turnto):
    _, text = turnto("playtest traps.turn --runs 1000 --language ru")
    assert "читателей: 1\u00a0000" in text
    assert "Из «cell» закрыты все пути" in text


def test_a_series_begins_in_its_first_book_or_the_one_named(turnto):
    for folder, story in (("one", "== a\n! end victory"), ("two", "== a\n* Sail -> three/port")):
        Path("saga", folder).mkdir(parents=True)
        Path("saga", folder, "story.turn").write_text(story)
    Path("saga/three").mkdir()
    Path("saga/three/story.turn").write_text("! planned")
    Path("saga/series.toml").write_text('books = ["one", "two", "three"]')
    line = "playtest saga --runs 4 --report r.html --format json"
    assert turnto(line)[1]["unvisited"] == ["two/a"]
    found = turnto(f"{line} --book two")[1]
    assert (found["unvisited"], found["endings"]["end"]) == (["one/a"], 4)


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        ("broken.turn", 1),
        ("nowhere.turn", 2),
        ("caves.turn --runs 0", 2),
        ("caves.turn --jobs 0", 2),
        ("caves.turn --max-choices 0", 2),
        ("caves.turn --book other", 2),
        ("caves.turn --report caves.turn", 2),
        ("caves.turn --runs 1 --report caves.turn/r.html", 2),
    ],
)
def test_failures(turnto, arguments, status):
    Path("broken.turn").write_text("== a\n-> b")
    found = turnto(f"playtest {arguments} --format json")
    assert (found[0], "error" in found[1]) == (status, True)


@pytest.mark.skipif(sys.platform != "linux", reason="it finds the workers in /proc")
def test_a_terminal_gets_a_bar_and_ctrl_c_leaves_nothing_running(turnto):
    screen, terminal = os.openpty()
    line = ["playtest", "caves.turn", "--runs", "1000000000", "--jobs", "2", "--format", "json"]
    with subprocess.Popen(
        [*TURNTO, *line],
        stdout=subprocess.PIPE,
        stderr=terminal,
        start_new_session=True,
        env={**os.environ, "TERM": "xterm"},
    ) as process:
        try:
            children, shown = Path(f"/proc/{process.pid}/task/{process.pid}/children"), b""
            while shown.count(b"Reading") < 25 or len(children.read_text().split()) < 2:
                assert select.select([screen], [], [], 60)[0]
                shown += os.read(screen, 4096)
            os.killpg(process.pid, signal.SIGINT)
            assert (process.wait(60), process.stdout.read()) == (130, b"")
        finally:
            process.kill()
    assert b"Traceback" not in shown + os.read(screen, 65536)
    with pytest.raises(ProcessLookupError):
        os.killpg(process.pid, 0)
    os.close(screen)
    os.close(terminal)
