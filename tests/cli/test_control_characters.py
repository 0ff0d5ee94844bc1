"""Nothing in a stranger's book can steer the terminal."""

import json
import re
from pathlib import Path

import pytest

from books import ROOT
from turnto.cli.main import run

CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
STORY = """\
! title "Sea\x9b"
== a "Sho\x9bre"
Sand *and \x9b2J shells* here.
* Swim\x9b31m -> b
* Sink\x7f -> c
== b
* On -> d
== c
! end death
== d
! end victory
"""


@pytest.fixture
def printed(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TURNTO_DEBUG", "1")
    Path("book").mkdir()
    Path("book/sea.turn").write_text(STORY, encoding="utf-8")

    def invoke(line):
        run(line.split())
        text = "".join(capsys.readouterr())
        assert not CONTROL.search(text)
        return text

    return invoke


@pytest.mark.parametrize(
    "line",
    [
        "play book --choose 1",
        "prove book",
        "graph book --format dot",
        "graph book --format svg",
        "check book --strict \x9bextra",
        "check missing\x9b",
    ],
)
def test_they_are_spelt_out(printed, line):
    assert "\\u009b" in printed(line)


def test_the_words_around_them_stay_whole(printed):
    assert "Sand and \\u009b2J shells here." in printed("play book --choose 1")


def test_json_keeps_its_meaning(printed):
    assert json.loads(printed("play book --format json"))["choices"] == ["Swim\x9b31m", "Sink\x7f"]


@pytest.mark.parametrize("settings", ['[print]\ncover = "\\u001b[8m.png"', '"\\u001b[8m" = 1'])
def test_a_setting_is_quoted_as_text(printed, settings):
    Path("book/book.toml").write_text(settings)
    assert "\\u001b[8m" in printed("check book")


def test_the_underline_stays_under_its_words(printed):
    Path("book/sea.turn").write_text("== a\n* \x9b -> gone\n", encoding="utf-8")
    line, underline = (each for each in printed("check book").splitlines() if " | " in each)
    assert underline.index("^") == line.index("gone")


def test_no_command_has_another_way_to_print():
    sources = (ROOT / "compiler/turnto").rglob("*.py")
    echoing = [
        each.name for each in sources if re.search(r"click\.s?echo", each.read_text("utf-8"))
    ]
    assert echoing == ["output.py"]
